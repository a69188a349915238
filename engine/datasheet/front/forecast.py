"""Page one of a forecast: the verdict, one chart, what can be trusted and what to do next."""

from engine.datasheet.advice import next_steps
from engine.datasheet.charts import curves, ranges, readings
from engine.datasheet.front.caveat import main_caveat
from engine.datasheet.model import Bullets, Exhibit, Paragraph, Subheading, Summary
from engine.datasheet.outlook import Outlook
from engine.datasheet.phrases import goals_in_words
from engine.datasheet.reliance import grades
from engine.datasheet.verdict import verdict
from engine.datasheet.wording import labelled, sentences
from engine.messages import tr


def summary(outlook: Outlook, about_network: str) -> Summary:
    steps = [*filter(None, [about_network]), *next_steps(outlook)]
    if not outlook.complete:
        steps = [tr("Resume the study and let it finish before acting on any figure here.")]
    blocks = (
        Paragraph(labelled(tr("Goal"), goals_in_words(outlook.spec.thresholds))),
        Paragraph(_basis(outlook), "note"),
        _exhibit(outlook),
        Subheading(tr("How far this can be trusted")),
        grades(outlook),
        Subheading(tr("What to do next")),
        Bullets(tuple(steps), numbered=True),
        Paragraph(main_caveat(outlook), "warning"),
    )
    return Summary(*verdict(outlook), blocks)


def _basis(outlook: Outlook) -> str:
    return sentences(
        tr(
            "We tested the analysis on simulated worlds: invented populations whose true causes are known. "
            "A variable is one question, and two are linked when one directly affects the other."
        ),
        outlook.design,
    )


def _exhibit(outlook: Outlook) -> Exhibit:
    """When planning, how the goal comes nearer, if it is in sight. Otherwise, every figure's range."""
    if outlook.planning and len(outlook.sample_sizes) > 1 and outlook.forecast.headline.share >= 0.2:
        title = tr("Chance of meeting the goal")
        return Exhibit(title, (curves.share_curves(outlook),), str(readings.SHARE_CURVES))
    return Exhibit(tr("What to expect"), (ranges.overview(outlook, outlook.algorithm),), str(readings.BARS))
