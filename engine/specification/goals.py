"""What a design must achieve, and what it costs."""

from pydantic import Field, field_validator

from engine.errors import UserError
from engine.frozen import Frozen
from engine.vocabulary import (
    METRICS,
    Metric,
)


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
