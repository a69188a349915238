"""Whether those who gave one answer have anyone to be compared with."""

import numpy as np

from engine.dataset import Array, Dataset

CLEARLY_ABSENT = 10  # respondents of a group would have given an answer by chance, and none did


def beyond_reach(dataset: Dataset, variable: int, earlier: tuple[int, ...], rows: Array) -> Array:
    """[answer, row]: the row is in a group, by something earlier, in which nobody gave that answer."""
    size, answers = int(dataset.levels[variable]), dataset.values[variable, rows].astype(np.int64)
    beyond = np.zeros((size, len(rows)), bool)
    for other in earlier:
        answered = dataset.design.answered(other, dataset.rows)[rows]
        groups = np.where(answered, dataset.values[other, rows], dataset.levels[other])
        table = np.bincount(groups * size + answers, minlength=(dataset.levels[other] + 1) * size)
        table = table.reshape(-1, size)
        absent = (table == 0) & (np.outer(table.sum(axis=1), table.sum(axis=0)) >= CLEARLY_ABSENT * len(rows))
        absent[-1] = False
        if absent.any():
            beyond |= absent.T[:, groups]
    return beyond
