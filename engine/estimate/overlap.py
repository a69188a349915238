"""Whether those who gave one answer have anyone to be compared with."""

import numpy as np

from engine.dataset import Array, Dataset

CLEARLY_ABSENT = 10  # respondents of a group would have given an answer by chance, and none did
GROUPS = 256  # the codes that an answer can have, the last of which stands for a gap


def beyond_reach(dataset: Dataset, variable: int, earlier: tuple[int, ...], rows: Array) -> Array:
    """[answer, row]: the row is in a group, by something earlier, in which nobody gave that answer."""
    size, gaps = int(dataset.levels[variable]), dataset.design.gaps
    among = slice(None) if len(rows) == dataset.rows else rows
    answers = dataset.values[variable, among].astype(np.intp) * GROUPS
    beyond = np.zeros((size, len(rows)), bool)
    for other in earlier:
        groups, count = dataset.values[other, among], dataset.levels[other]
        if gaps is not None:
            groups = np.where(gaps[other, among], GROUPS - 1, groups)
        table = np.bincount(answers + groups, minlength=size * GROUPS).reshape(size, GROUPS)
        if table[:, :count].all():
            continue
        expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / len(rows)
        absent = (table == 0) & (expected >= CLEARLY_ABSENT) & (np.arange(GROUPS) < count)
        beyond |= absent[:, groups]
    return beyond
