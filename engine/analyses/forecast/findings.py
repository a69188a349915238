"""What the simulated trials show. The datasheet puts these into words and adds no figure of its own."""

from dataclasses import dataclass
from typing import Literal

from engine.dataset import Array
from engine.evaluate.metrics import Metric
from engine.learn.learners import Algorithm
from engine.specification import Size
from engine.vocabulary import Stress, Structure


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
    # The 90% range of `samples` from simulation error; None is beyond the largest size tried.
    samples_range: tuple[int | None, int | None]
    share: (
        float  # of worlds that meet the goals at `samples`, from the monotone fit; NaN if none can be judged
    )
    share_error: float
    tried: Size  # the smallest simulated size with at least `samples` respondents
    median_samples: int | None  # where half the worlds meet the goals, the paper's rule
    reachable: dict[Metric, float]  # what the stated share of worlds reach at `tried`, goal by goal
    enrol: int  # allowing for incomplete interviews, in whole clusters
    clusters: int | None
    budget: float | None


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
    shares: dict[Size, dict[Algorithm, float]]  # of worlds meeting all goals, by the monotone fit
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
    limits: dict[str, int]  # each search limit reached, in words, and in how many trials
