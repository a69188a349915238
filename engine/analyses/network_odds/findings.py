"""The odds ratios on the outcome, across the network's resamples."""

from dataclasses import dataclass


@dataclass(frozen=True)
class OddsRatio:
    """The odds of `outcome_answer` when everyone is given `answer` rather than `reference`.

    The odds are against the outcome's own reference answer. `odds_ratio` is the median of the
    resamples in which the variable is a cause. `low` to `high` holds 95% of all the resamples,
    counting as 1 those in which it is not.
    """

    variable: int
    answer: str
    reference: str
    outcome_answer: str
    odds_ratio: float
    low: float
    high: float
    cause_share: float  # of resamples whose network makes the variable a cause of the outcome
    direction_known: bool  # False: networks that fit equally well disagree on whether it is a cause

    @property
    def clear(self) -> bool:
        return self.direction_known and not self.low <= 1 <= self.high


@dataclass(frozen=True)
class OddsRatios:
    outcome: int
    reference: str  # the outcome's answer that the odds are against
    effects: tuple[OddsRatio, ...]  # clearest first; empty when nothing leads to the outcome
