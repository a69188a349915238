"""What the forecast's tasks save."""

from typing import Any, NotRequired, TypedDict

from engine.evaluate.metrics import Metric
from engine.learn.learners import Algorithm

Scores = dict[Metric, float | None]  # None is undefined; a study may be older than a metric, and lack it
Performance = dict[
    str, Any
]  # a learner's `Scores`, its CPU "seconds", and the ids of the "limits" it reached
Signals = dict[str, float]


class Features(TypedDict):
    entropies: list[float]
    concentrations: list[float]


class PilotOutlook(TypedDict):
    """What another survey might find that a pilot did not. The lists are by comparison."""

    chance: float  # the standard error of the logarithm of the pilot's margin
    least_doubt: list[float]  # were the one network that was learned certain
    most_doubt: list[float]  # were every link possible
    faint_links: bool  # the data call for a learner of many small links, so more rows will show more


class SavedComparisons(TypedDict):
    """The outcome, then the fields of `Comparisons`."""

    prevalence: float | None
    deviation: float
    icc: float
    sampling: list[float]
    observed: list[float]
    doubt: list[float]
    crude: list[float]
    answer_part: list[float]
    alike: list[float]
    ordered: list[float]
    variables: NotRequired[list[int]]  # of each comparison
    outlook: NotRequired[PilotOutlook]  # of a pilot


class Information(TypedDict):
    """A world's comparisons by linear regression. `sampling` is for one respondent."""

    variables: list[int]
    sampling: list[float]
    doubt: list[float]
    answer_part: list[float]


class Scored(TypedDict):
    learners: dict[Algorithm, Performance]
    comparisons: NotRequired[
        SavedComparisons | None
    ]  # not under a stress; None where the outcome never varies


class Trial(Scored):
    true_links: int
    max_parents: int
    guess: NotRequired[Scores]  # in the first few worlds
    features: NotRequired[Features]  # these two, at the size of the user's own data
    signals: NotRequired[Signals]
