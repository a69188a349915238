"""The user's own question about the outcome. Changing it leaves the learned network as it is."""

from pydantic import Field

from engine.frozen import Frozen


class Question(Frozen):
    """Columns and answers are named as in the prepared dataset."""

    event: str | None = None  # the outcome's answer of interest; None for a measured outcome
    exposures: tuple[str, ...] = ()  # reported first, and a family of their own among the comparisons
    by: str | None = None  # effects are also given within each of its answers
    difference: float | None = Field(None, gt=0, lt=1e15)  # the smallest that matters; None: the usual
    references: dict[str, str] = Field(default_factory=dict)  # by column, where the user picked one
