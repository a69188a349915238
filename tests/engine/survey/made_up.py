"""Made-up columns, and a plain view of what was read."""

import numpy as np


def drawn(values, rows=300, seed=0, shares=None):
    return np.random.default_rng(seed).choice(list(values), rows, p=shares).tolist()


def questions(count=2, rows=300):
    return {f"q{number}": drawn(["no", "yes"], rows, 100 + number) for number in range(count)}


def cells(survey):
    return {column.name: [column.answer(code) for code in column.codes] for column in survey.columns}
