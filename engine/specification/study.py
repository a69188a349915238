"""The whole of a study."""

from typing import Literal, NamedTuple, Self

from pydantic import Field, field_validator, model_validator

from engine import limits
from engine.errors import UserError
from engine.frozen import Frozen
from engine.graphs.knowledge import Knowledge
from engine.learn.options import LearnOptions
from engine.specification.goals import Goals
from engine.specification.notes import Notes
from engine.specification.question import Question
from engine.specification.sources import NetworkSource, Profile, SurveySource
from engine.specification.worlds import Worlds
from engine.vocabulary import (
    ALGORITHMS,
    EFFECT_METRICS,
    METRICS,
    Algorithm,
    Metric,
    Resampling,
)

Effort = Literal["quick", "standard", "thorough"]


class Size(NamedTuple):
    variables: int
    samples: int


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
    question: Question = Field(default_factory=Question)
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
