"""The one frozen description of a study, built by the wizard or the command line."""

from typing import Literal, NamedTuple, Self

from pydantic import Field, field_validator, model_validator

from engine import limits
from engine.errors import UserError
from engine.frozen import Frozen
from engine.graphs.knowledge import Knowledge
from engine.learn.options import LearnOptions
from engine.survey.choices import Preparation, PreparationRecord, ReadOptions
from engine.vocabulary import (
    ALGORITHMS,
    EFFECT_METRICS,
    METRICS,
    PUBLISHED_STRUCTURES,
    STRUCTURES,
    Algorithm,
    Metric,
    Resampling,
    Structure,
)

Effort = Literal["quick", "standard", "thorough"]
Strength = Literal["unknown", "weak", "moderate", "strong"]
Balance = Literal["unknown", "even", "uneven", "lopsided"]

STRENGTHS: dict[Strength, str] = {
    "unknown": "Not sure: try everything from faint to near-certain links",
    "weak": "Mostly weak: a cause moves an answer from 50% to about 60%, as with attitudes",
    "moderate": "Moderate: from 50% to about 75%, as schooling does for a clinic birth",
    "strong": "Mostly strong: from 50% to 90% or more, as electricity does for owning a fridge",
}
BALANCES: dict[Balance, str] = {
    "unknown": "Not sure: try a broad mix",
    "even": "Mostly even: answers split about equally, like sex or wealth thirds",
    "uneven": "Uneven: one answer often gets about 70%, like rural residence",
    "lopsided": "Lopsided: one answer often gets 90% or more, like a rare illness",
}


class Size(NamedTuple):
    variables: int
    samples: int


class Worlds(Frozen):
    """How worlds are simulated. A profile overrides levels, strength, balance and clustering."""

    kind: Literal["realistic", "published"] = "realistic"
    structures: tuple[Structure, ...] = ()  # empty: all that the kind has
    levels: float = 3.0
    alpha: float = Field(20.0, gt=0)
    max_parents: int | None = Field(None, ge=1)
    strength: Strength = "unknown"
    balance: Balance = "unknown"
    cluster_size: float = Field(1.0, ge=1)
    icc: float = Field(0.0, ge=0, le=0.9)
    continuous: bool = False
    odds_ratio: float = Field(1.5, gt=1)  # realistic worlds: the smallest effect that counts

    @property
    def structure_types(self) -> tuple[Structure, ...]:
        every = PUBLISHED_STRUCTURES if self.kind == "published" else tuple(STRUCTURES)
        return tuple(s for s in STRUCTURES if s in (self.structures or every))

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if not 2 <= self.levels <= limits.MAX_AVERAGE_LEVELS:
            raise UserError(
                f"An average of {self.levels:g} answers per question is outside the limit: "
                f"enter from 2 to {limits.MAX_AVERAGE_LEVELS}.",
                "levels",
            )
        if self.icc > 0 and self.cluster_size < 2:
            raise UserError(
                "An intra-cluster correlation needs clusters: enter 2 or more respondents per cluster.",
                "cluster_size",
            )
        return self


class Goals(Frozen):
    """A design is good enough when `share` of the worlds meet every threshold.

    A threshold is a floor, except on `wrong_effects`, where it is a ceiling.
    """

    thresholds: dict[Metric, float] = Field(default={"pcor": 0.8})
    share: float = Field(0.8, gt=0, lt=1)
    cost_per_respondent: float | None = Field(None, ge=0)
    currency: str = ""
    incomplete_share: float = Field(0.0, ge=0, le=0.9)

    @field_validator("thresholds")
    @classmethod
    def _shares(cls, thresholds: dict[Metric, float]) -> dict[Metric, float]:
        if not thresholds or "shd" in thresholds or not all(0 <= t <= 1 for t in thresholds.values()):
            raise UserError("Set at least one goal, as a share from 0 to 1.", "thresholds")
        return {metric: thresholds[metric] for metric in METRICS if metric in thresholds}


class Notes(Frozen):
    """The user's own words, and how the datasheet is printed. They change no result."""

    title: str = ""
    team: str = ""
    collected_by: str = ""
    purpose: str = ""
    place: str = ""
    period: str = ""
    recommendations: str = ""
    logo: str = ""  # a PNG or JPEG image in base64
    paper: Literal["A4", "Letter"] = "A4"


class SurveySource(Frozen):
    kind: Literal["survey"] = "survey"
    path: str
    checksum: str
    reading: ReadOptions
    preparation: Preparation
    record: PreparationRecord


class NetworkSource(Frozen):
    """A known network. The dataset is sampled from it, so the forecast can be checked."""

    kind: Literal["network"] = "network"
    path: str
    checksum: str


class Profile(Frozen):
    """Totals of a real dataset, for worlds to copy. Continuous data have empty margins."""

    rows: int
    names: tuple[str, ...]
    margins: tuple[tuple[float, ...], ...]
    outcome: int | None = None
    cluster_size: float = 1.0
    icc: float = 0.0


class Specification(Frozen):
    """A study.

    `plan` covers the whole grid of `variables` x `samples`; its source, if any, is a pilot.
    `assess` is about `size`: the most variables and the fewest samples listed. Its other values
    are the what-if sizes, which are chosen automatically where none is listed. Without a source
    it rests on typed characteristics. `learn` only learns the network, with one algorithm.
    """

    kind: Literal["plan", "assess", "learn"]
    variables: tuple[int, ...]
    samples: tuple[int, ...]
    algorithms: tuple[Algorithm, ...] = tuple(ALGORITHMS)
    learning: LearnOptions = Field(default_factory=LearnOptions)
    worlds: Worlds = Field(default_factory=Worlds)
    goals: Goals = Field(default_factory=Goals)
    effort: Effort = "standard"
    trials: int | None = Field(None, ge=1, le=1000)  # per structure type and size; None: until stable
    what_if: bool = True
    stress: bool = True
    resamples: int = Field(200, ge=0, le=10_000)
    resampling: Resampling = "bootstrap"
    knowledge: Knowledge = Field(default_factory=Knowledge)
    seed: int = Field(0, ge=0, lt=2**63)
    source: SurveySource | NetworkSource | None = None
    profile: Profile | None = None
    notes: Notes = Field(default_factory=Notes)

    @property
    def size(self) -> Size:
        return Size(self.variables[-1], self.samples[0])

    @property
    def metrics(self) -> tuple[Metric, ...]:
        return tuple(m for m in METRICS if not (self.worlds.continuous and m in EFFECT_METRICS))

    @property
    def thresholds(self) -> dict[Metric, float]:
        """The goals that apply. Continuous data have no odds ratios, so links stand in for them."""
        kept = {m: t for m, t in self.goals.thresholds.items() if m in self.metrics}
        return kept or {"skeleton_precision": 0.8, "skeleton_recall": 0.8}

    @field_validator("variables", "samples")
    @classmethod
    def _ascending(cls, values: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted(set(values)))

    @field_validator("algorithms")
    @classmethod
    def _in_order(cls, chosen: tuple[Algorithm, ...]) -> tuple[Algorithm, ...]:
        if not chosen:
            raise UserError("Choose at least one learner.", "algorithms")
        return tuple(algorithm for algorithm in ALGORITHMS if algorithm in chosen)

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        for field, words, low, high in (
            ("variables", "variables", 2, limits.MAX_VARIABLES),
            ("samples", "respondents", limits.MIN_ROWS, limits.MAX_ROWS),
        ):
            values = getattr(self, field)
            if not values or values[0] < low or values[-1] > high:
                raise UserError(f"The number of {words} must be from {low} to {high:,}.", field)
        if self.variables[-1] * self.samples[-1] > limits.MAX_CELLS:
            raise UserError(
                f"Variables times respondents is over the limit of {limits.MAX_CELLS:,}: lower one of them.",
                "samples",
            )
        if self.worlds.continuous and self.algorithms == ("order-qnml",):
            raise UserError("qNML scores categories only: choose another learner.", "algorithms")
        return self

    @property
    def learners(self) -> tuple[Algorithm, ...]:
        """The chosen algorithms that suit the kind of data."""
        return tuple(a for a in self.algorithms if not (self.worlds.continuous and a == "order-qnml"))
