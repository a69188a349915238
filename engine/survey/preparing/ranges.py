"""Cut numbers into ranges, and name the ranges."""

from itertools import pairwise

import numpy as np

from engine.dataset import Array
from engine.survey.numerals import number_text


def quantile_cuts(values: Array, counts: Array, groups: int) -> tuple[float, ...]:
    """Cuts among ascending distinct values that make groups as equal as ties allow.

    Each group takes its share of the rows that are left, so a pile of zeros makes one group
    and the rest is still split.
    """
    below = np.cumsum(counts)[:-1]  # the rows below each possible cut
    total, start, cuts = counts.sum(), 0, []
    for left in range(groups, 1, -1):
        if start >= len(below):
            break
        done = below[start - 1] if start else 0
        place = start + int(np.abs(below[start:] - (done + (total - done) / left)).argmin())
        if min(below[place] - done, total - below[place]) >= total / groups / 10:
            cuts.append(_rounded(values, below, place))
        start = max(place + 1, int(np.searchsorted(values, cuts[-1]))) if cuts else place + 1
    return tuple(sorted(set(cuts)))


def _rounded(values: Array, below: Array, place: int) -> float:
    """The shortest number that cuts within 1% of the rows of the exact place."""
    exact = float(values[place + 1])
    for digits in range(2, 15):
        nearest = float(f"{exact:.{digits}g}")
        step = 10.0 ** (np.floor(np.log10(abs(exact) or 1)) - digits + 1)
        for cut in (nearest, float(f"{nearest + step:.{digits}g}")):
            at = int(np.searchsorted(values, cut)) - 1
            if 0 <= at < len(below) and abs(below[at] - below[place]) <= 0.01 * below[-1]:
                return cut
    return exact


def range_names(values: Array, cuts: tuple[float, ...]) -> list[str]:
    """The outer ranges are open, since the smallest and largest values are someone's own."""
    if not cuts:
        return ["any number"]
    whole = not (values % 1).any()
    edges = np.ceil(cuts).tolist() if whole else list(cuts)
    names = [f"under {number_text(edges[0])}"]
    for low, high in pairwise(edges):
        upper = number_text(high - 1) if whole else f"under {number_text(high)}"
        names.append(upper if whole and low == high - 1 else f"{number_text(low)} to {upper}")
    names.append(f"{number_text(edges[-1])} or more")
    if len(values) > 1 and values[0] in (0, 1) and values[1] >= cuts[0] > values[0]:
        names[0] = number_text(values[0])
    return names
