"""A dataset as the columns of a regression."""

import numpy as np

from engine.dataset import Array, Dataset

MOST_ANSWERS = 12  # of one variable that get a column; the rarer ones share another
TAIL = 0.005  # of a measurement's numbers at each end are pulled in, so that one cannot steer a slope


class Columns:
    """`matrix[column, row]`, of which `owner[column]` is the variable. Blank cells are for filling.

    Each answer but the commonest has an indicator, and so has "not asked". A measurement has its
    number too, so that holding age fixed means more than holding its range fixed.
    """

    def __init__(self, dataset: Dataset) -> None:
        self.answers = dataset.values.copy()
        blocks = [_block(dataset, variable) for variable in range(dataset.variables)]
        self.matrix = np.vstack(blocks)
        self.owner = np.repeat(np.arange(dataset.variables), [len(block) for block in blocks])

    def copy_answers(self, variable: int, takers: Array, givers: Array) -> None:
        own = np.flatnonzero(self.owner == variable)[:, None]
        self.answers[variable, takers] = self.answers[variable, givers]
        self.matrix[own, takers] = self.matrix[own, givers]


def _block(dataset: Dataset, variable: int) -> Array:
    answers, design = dataset.values[variable], dataset.design
    answered = design.answered(variable, dataset.rows)
    counts = np.bincount(answers[answered], minlength=1)
    common_first = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    columns = [(answers == answer) & answered for answer in common_first[1:MOST_ANSWERS]]
    if len(common_first) > MOST_ANSWERS:
        columns.append(np.isin(answers, common_first[MOST_ANSWERS:]) & answered)
    if design.unasked is not None and design.unasked[variable].any():
        columns.append(design.unasked[variable])
    if variable in dataset.measurements and answered.any():
        columns.append(_scores(dataset.measurements[variable], answered))
    return np.array(columns, np.float32).reshape(-1, dataset.rows)


def _scores(numbers: Array, answered: Array) -> Array:
    """With the spread of an even indicator, so that one prior suits both kinds of column."""
    answered = answered & ~np.isnan(numbers)
    scores = np.zeros(len(numbers))
    if answered.any():
        known = np.clip(numbers[answered], *np.quantile(numbers[answered], [TAIL, 1 - TAIL]))
        scores[answered] = (known - known.mean()) / (2 * known.std() or 1)
    return scores
