"""How closely two columns go together, on codes where 0 is a gap."""

from typing import NamedTuple

import numpy as np

from engine.dataset import Array

FIXES = 0.95  # the share of the information, or the rank correlation, of a recode
REPEATS = 0.85  # and of another measure of the same thing


class FineCodes(NamedTuple):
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


def go_together(first: FineCodes, second: FineCodes, closeness: float = FIXES) -> bool:
    """True where one column all but fixes the other, as age fixes the age group, or both rise together."""
    shape = (first.size, second.size)
    table = cross_table(first.codes, second.codes, shape)[1:, 1:]
    total, margins = table.sum(), (table.sum(1), table.sum(0))
    if total < 50 or any(total - margin.max() < 10 for margin in margins):
        return False
    if first.numeric and second.numeric:
        ranks = [_centred_ranks(margin) for margin in margins]
        spread = np.sqrt(np.prod([margin @ rank**2 for margin, rank in zip(margins, ranks, strict=True)]))
        if abs(ranks[0] @ table @ ranks[1]) >= closeness * spread:
            return True
    # The edges of fine ranges do not fall on a recode's own cut points, which blurs the match.
    needed = closeness - 0.05 if first.numeric != second.numeric else closeness
    own = entropy(margins[1]), entropy(margins[0])
    shared, most = sum(own) - entropy(table), min(own)
    if shared < needed * most:
        return False
    # With few rows to a cell, any two columns seem to fix each other, as they still do when shuffled.
    one, other = _answered(first.codes, second.codes)
    by_chance = information(cross_table(one, np.random.default_rng(0).permutation(other), shape))
    return by_chance < most / 2 and shared - by_chance >= needed * (most - by_chance)


def rank_correlation(first: Array, second: Array) -> float:
    """Spearman's, over the rows with both answers."""
    ranks = [_centred_ranks(np.bincount(codes))[codes] for codes in _answered(first, second)]
    return float(np.corrcoef(ranks)[0, 1])


def misplaced(measurement: Array, recode: Array) -> float:
    """How many rows cut points on the measurement get wrong, as a share of those off the commonest answer."""
    amounts, answers = _answered(measurement, recode)
    ranks, counts = _centred_ranks(np.bincount(amounts))[amounts], np.bincount(answers)
    order = np.argsort(np.bincount(answers, ranks) / np.maximum(counts, 1))
    expected = order[np.searchsorted(counts[order].cumsum(), ranks + len(ranks) / 2)]
    return float(np.count_nonzero(expected != answers) / (len(answers) - counts.max()))


def _answered(first: Array, second: Array) -> tuple[Array, Array]:
    both = (first > 0) & (second > 0)
    return first[both], second[both]


def _centred_ranks(counts: Array) -> Array:
    return counts.cumsum() - counts / 2 - counts.sum() / 2
