"""What the simulated trials show. The datasheet puts these into words and adds no figure of its own."""

from dataclasses import dataclass, field
from typing import Literal

from engine.dataset import Array
from engine.evaluate.metrics import Metric, Topic
from engine.learn.learners import Algorithm
from engine.specification import Size
from engine.support.structures import Stress, Structure


@dataclass(frozen=True, eq=False)
class Figure:
    """One metric across worlds. Summaries are NaN when no world defines it."""

    values: Array  # one for each world in which the metric is defined
    structures: tuple[Structure, ...]  # of those worlds
    undefined: int  # worlds left out because the metric was 0/0
    median: float
    q25: float
    q75: float
    low: float  # low to high is the 90% range
    high: float
    error: float  # the simulation's standard error on the median


Figures = dict[Metric, Figure]


@dataclass(frozen=True)
class ExpectedArrows:
    """Medians over the worlds: of the links drawn, and of those with a trusted direction, with quartiles."""

    size: Size
    links: int
    trusted: int
    q25: int
    q75: int


@dataclass(frozen=True)
class Recommendation:
    """The design to choose for one number of variables, or the closest to the goals.

    `status` is "met" when `samples` lies inside the sizes tried, "met-at-smallest" when the
    smallest size tried is enough (fewer may do), and "not-met" when no size tried is; `samples`
    and `algorithm` then name what comes closest. Nothing is extrapolated.
    """

    variables: int
    status: Literal["met", "met-at-smallest", "not-met"]
    algorithm: Algorithm
    samples: int
    # The 90% range of `samples` from simulation error and the choice of learner;
    # None is beyond the largest size tried.
    samples_range: tuple[int | None, int | None]
    share: float  # of worlds that meet the goals at `samples`; NaN if none can be judged
    share_error: float
    tried: Size  # the smallest simulated size that reaches `samples`, in whole clusters
    median_samples: int | None  # where half the worlds meet the goals, the paper's rule
    reachable: dict[Metric, float]  # what the stated share of worlds reach at `samples`, goal by goal
    enrol: int  # allowing for incomplete interviews, in whole clusters
    clusters: int | None
    budget: float | None
    per_cluster: int | None = None  # to enrol in each
    figures: Figures = field(default_factory=dict)  # at `samples` itself, on the curve that gave it
    # Where a pilot sets the margins: the sizes that would do, in 90% of the surveys that might follow it.
    pilot_range: tuple[int | None, int | None] | None = None


@dataclass(frozen=True)
class Fieldwork:
    """A survey of whole clusters, all of one size."""

    samples: int  # complete interviews
    enrol: int  # allowing for incomplete ones
    clusters: int | None
    per_cluster: int | None  # to enrol in each
    cost: float | None


@dataclass(frozen=True)
class PowerPoint:
    """What a survey of one size can show, in the typical world."""

    fieldwork: Fieldwork
    power: float
    power_range: tuple[float, float]  # 90%
    margin: float
    smallest_difference: float | None  # that is seen with the wanted power; None if none is
    simulated: bool  # False beyond the sizes tried, where margins are scaled by the root of the size


@dataclass(frozen=True)
class Textbook:
    """The size for two equal groups with nothing to adjust for, and the factors that lead to ours."""

    simple: int  # both groups together, in a simple random sample
    design_effect: float  # 1 + (m − 1)ρ
    samples: int  # their product
    uneven_answers: float  # since answers do not split the respondents in half
    clustering: float  # under 1, since most answers also vary within a cluster
    adjustment: float  # the rest: other variables held fixed, their unknown order, weights and gaps


@dataclass(frozen=True)
class Precision:
    """What can be shown about effects, with the headline's number of variables.

    Differences and margins are shares, unless `prevalence` is None: the outcome is then measured, and
    they are in its units or, without data, in standard deviations.
    """

    difference: float  # the smallest that matters
    prevalence: float | None
    wanted_power: float
    ordered_share: float  # of the comparisons, whose variable is known to come before the outcome
    here: PowerPoint  # the rows in hand, or the recommended survey
    needed: PowerPoint | None  # the smallest with the wanted power; None if no survey within limits has it
    curve: tuple[PowerPoint, ...]  # ascending, through all the others: the chart, and the slider's stops
    textbook: Textbook
    cheapest: Fieldwork | None = None  # as `needed`, with the best size of cluster; needs both costs
    affordable: PowerPoint | None = None  # the most that the stated budget buys


Trust = Literal["sound", "lead", "unsound", "unknown"]  # rely on it, a lead to test, do not, cannot tell
Remedy = Literal["time-order", "fewer-questions", "more-clusters", "more-people"]  # cheapest first


@dataclass(frozen=True)
class DesignStep:
    """A change of design, and how it moves the typical world's `metric`."""

    remedy: Remedy
    metric: Metric
    before: float
    after: float
    variables: int
    fieldwork: Fieldwork


@dataclass(frozen=True)
class TopicGrade:
    """One line of the verdict. For effects, the figures to quote are in `Precision.here`."""

    topic: Topic
    trust: Trust
    right: float | None  # links and directions: the share of those claimed that are right
    found: float | None  # the share of the real ones that are found; for effects, the power
    step: DesignStep | None  # the cheapest that clearly helps; None if none was found, or none is needed


@dataclass(frozen=True, eq=False)
class Similarity:
    """The data beside the median world, by quantiles of column entropies and of pairwise concentrations."""

    cosine: float
    real_entropies: Array
    simulated_entropies: Array
    real_concentrations: Array
    simulated_concentrations: Array


@dataclass(frozen=True, eq=False)
class StressTests:
    """The same worlds at one size, without and with each stress."""

    size: Size
    baseline: dict[Algorithm, Figures]
    stressed: dict[Stress, dict[Algorithm, Figures]]
    hidden_share: float  # of variables, hidden where they are common causes
    incomplete_share: float  # of interviews, left out for a missing answer


@dataclass(frozen=True, eq=False)
class Forecast:
    """`plan` has every size of its grid; `assess` has its own size and the what-if sizes."""

    figures: dict[Size, dict[Algorithm, Figures]]
    shares: dict[Size, dict[Algorithm, float]]  # of worlds meeting all goals
    # plan: one for each number of variables, ascending. assess: one, over its sample sizes.
    recommendations: tuple[Recommendation, ...]
    # plan: the one for the most variables that meet the goals, or the closest. assess: the only one.
    headline: Recommendation
    algorithm: Algorithm  # the learner to use; for assess, on the rows in hand
    chance: dict[Size, dict[Metric, float]]  # what guessing as many links at random would score
    stress: StressTests | None
    similarity: Similarity | None
    conditioned: bool  # whether signals measured in the user's data shaped the figures
    unfamiliar: bool  # the data look like none of the worlds, so the ranges were widened
    actual: dict[Algorithm, Figures] | None  # a known network: what is really recovered at its size
    worlds: dict[Size, int]  # trials finished at each size
    stable: bool | None  # whether trials stopped because the result settled; None if their number was fixed
    seconds: dict[Algorithm, float]  # mean CPU time of one search
    limits: dict[str, int]  # each search limit reached, by its id, and in how many trials
    precision: Precision | None = None  # None where the trials hold no margins, as in release 0.1.0
    grades: tuple[TopicGrade, ...] = ()  # effects, links and directions
    uncorrected: tuple[tuple[Algorithm, Metric], ...] = ()  # scores that the regression was not fitted for
    arrows: ExpectedArrows | None = None  # of a plan
    informed: int = 0  # worlds whose information steadied the headline's margins
