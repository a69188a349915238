"""The margin of error and the power of a survey's comparisons."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import NamedTuple, Self

import numpy as np

from engine.dataset import Array

Z_95 = 1.959964
HALVINGS = 20


class Stake(NamedTuple):
    """The difference to be seen, and the outcome that it is a difference in."""

    difference: float
    prevalence: float | None  # None for a measured outcome
    deviation: float  # between respondents

    def raised_variance(self, difference: Array | float) -> Array | float:
        """Of the outcome at the changed risk, over that at today's. The risk moves towards a half."""
        if self.prevalence is None:
            return 1.0
        raised = np.minimum(min(self.prevalence, 1 - self.prevalence) + difference, 1)
        return raised * (1 - raised) / self.deviation**2

    @property
    def largest_difference(self) -> float:
        return 5 * self.deviation if self.prevalence is None else max(self.prevalence, 1 - self.prevalence)


@dataclass(frozen=True, eq=False)
class Comparisons:
    """Arrays [..., comparison] for answers against their references, padded with NaN.

    Variances are in units of the outcome's own, so that they serve for any prevalence.
    """

    sampling: Array  # the difference's variance, were both answers at the outcome's overall level
    observed: Array  # the factor on that at the levels which they really have
    doubt: Array  # the variance that more respondents would leave, since the order of causes is unknown
    crude: Array  # 1/n₁ + 1/n₀: what `sampling` would be with no design and nothing to adjust for
    answer_part: Array  # n₀ / (n₁ + n₀): the answer's part of that
    alike: Array  # ρx·ρy, by which each further respondent of a cluster adds to the design effect
    ordered: Array  # 1 where the variable is known to come before the outcome

    @classmethod
    def stacked(cls, each: Sequence[Self]) -> Self:
        width = max([1, *(one.sampling.shape[-1] for one in each)])

        def stack(name: str) -> Array:
            whole = np.full((len(each), *each[0].sampling.shape[:-1], width), np.nan)
            for place, one in enumerate(each):
                values = getattr(one, name)
                whole[place, ..., : values.shape[-1]] = values
            return whole

        return cls(*(stack(field.name) for field in fields(cls)))

    def take(self, places: Array | int) -> Self:
        return type(self)(*(getattr(self, field.name)[places] for field in fields(self)))

    def with_more_rows(self, times: Array | float) -> Self:
        return replace(self, sampling=self.sampling / times, crude=self.crude / times)

    def design_effects(self, cluster_size: float) -> Array:
        return 1 + (cluster_size - 1) * self.alike

    def regrouped(self, cluster_size: float, new_size: float) -> Self:
        """The same number of respondents, in clusters of another size."""
        change = self.design_effects(new_size) / self.design_effects(cluster_size)
        return replace(self, sampling=self.sampling * change)

    def margin(self, stake: Stake) -> Array:
        """The median half-width of the 95% ranges."""
        return Z_95 * stake.deviation * median(np.sqrt(self.sampling * self.observed + self.doubt))

    def power(self, stake: Stake, difference: Array | None = None) -> Array:
        """The mean chance that a range lies above 0 when the truth is the stake's difference, or this one.

        Each range is rescaled to the variance at the raised risk, without which a rare outcome
        would look far easier to study than it is.
        """
        from scipy.special import ndtr

        seen = stake.difference if difference is None else difference[..., None]
        raised = 1 + self.answer_part * (stake.raised_variance(seen) - 1)
        errors = stake.deviation * np.sqrt(self.sampling * raised + self.doubt)
        return mean(ndtr(seen / np.maximum(errors, 1e-300) - Z_95))

    def smallest_difference(self, stake: Stake, power: float) -> Array:
        """That is seen with this power; infinity where none is."""
        low = np.zeros(self.sampling.shape[:-1])
        high = low + stake.largest_difference
        at_most = self.power(stake, high)
        for _ in range(HALVINGS):
            middle = (low + high) / 2
            enough = self.power(stake, middle) >= power
            low, high = np.where(enough, low, middle), np.where(enough, middle, high)
        return np.where(np.isnan(at_most), np.nan, np.where(at_most >= power, high, np.inf))


def mean(values: Array) -> Array:
    """Over the last axis, leaving out NaN, and without a warning where all are."""
    counts = (~np.isnan(values)).sum(axis=-1)
    return np.where(counts > 0, np.nansum(values, axis=-1) / np.maximum(counts, 1), np.nan)


def median(values: Array) -> Array:
    """Likewise."""
    ordered, counts = np.sort(values, axis=-1), (~np.isnan(values)).sum(axis=-1, keepdims=True)
    under, over = (np.take_along_axis(ordered, place, axis=-1) for place in ((counts - 1) // 2, counts // 2))
    return (under + over)[..., 0] / 2
