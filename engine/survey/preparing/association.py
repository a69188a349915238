"""How closely two columns go together, on codes where 0 is a gap."""

from typing import NamedTuple

import numpy as np

from engine.dataset import Array

FIXES = 0.95  # the share of the information, or the rank correlation, of a recode
REPEATS = 0.85  # and of another measure of the same thing


class Detail(NamedTuple):
    """A column in as much detail as its rows can bear: its own values, or fine ranges of them."""

    codes: Array
    size: int
    numeric: bool


def cross_table(first: Array, second: Array, shape: tuple[int, int]) -> Array:
    cells = first.astype(np.int32) * shape[1] + second
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)


def entropy(counts: Array) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(-(shares * np.log(shares)).sum())


def information(table: Array) -> float:
    """The mutual information of a table of counts, in nats a row."""
    return entropy(table.sum(0)) + entropy(table.sum(1)) - entropy(table)


def g_statistic(first: Array, second: Array) -> tuple[float, int]:
    """The statistic of the test of independence and its degrees of freedom, over rows with both answers."""
    table = cross_table(first, second, (int(first.max()) + 1, int(second.max()) + 1))[1:, 1:]
    freedom = (np.count_nonzero(table.sum(0)) - 1) * (np.count_nonzero(table.sum(1)) - 1)
    return max(2 * table.sum() * information(table), 0.0), int(freedom)


def is_recode(first: Detail, second: Detail, closeness: float = FIXES) -> bool:
    """True where one column all but fixes the other, as age in years fixes the age group."""
    table = cross_table(first.codes, second.codes, (first.size, second.size))[1:, 1:]
    total, margins = table.sum(), (table.sum(1), table.sum(0))
    if total < 50 or any(total - margin.max() < 10 for margin in margins):
        return False
    # The edges of fine ranges do not fall on a recode's own cut points, which blurs the match.
    needed = closeness - 0.05 if first.numeric != second.numeric else closeness
    if information(table) >= needed * min(map(entropy, margins)):
        return True
    if not (first.numeric and second.numeric):
        return False
    ranks = [margin.cumsum() - margin / 2 - total / 2 for margin in margins]
    spread = np.sqrt(np.prod([margin @ rank**2 for margin, rank in zip(margins, ranks, strict=True)]))
    return bool(abs(ranks[0] @ table @ ranks[1]) >= closeness * spread)
