"""The line that says how to read each kind of chart, on screen and on paper."""

from engine.messages import Message

METRIC_MAP = Message(
    "Each cell is one design, and its number is the typical (median) world. Darker is better."
)
SHARE_MAP = Message(
    "Each cell is one design. The darker it is, the greater its chance: the share of worlds that meet the "
    "goal."
)
SHARE_CURVES = Message(
    "The chance is the share of worlds that succeed. A survey is large enough where its line rises above "
    "the level one."
)
VIOLINS = Message("A shape is widest where most worlds fall, and the number above it is the median.")
BARS = Message("The dot is the typical world. The longer the bar, the less certain the result.")
CURVES = Message(
    "Lines follow the typical world. Around the solid line, the darker band holds half the worlds and the "
    "lighter 9 in 10."
)
SIMILARITY = Message("The closer the two lines, the more the simulated worlds resemble these data.")
ACTUAL = Message(
    "Each mark is one figure of one learner. Above the diagonal, the forecast was too high. A 90% range "
    "that crosses the diagonal held the actual value."
)
