"""Continuous data as answers that can be compared, with their numbers kept for adjusting."""

from dataclasses import replace

import numpy as np

from engine.dataset import Dataset
from engine.survey.preparing.ranges import quantile_cuts, range_names


def in_thirds(dataset: Dataset) -> Dataset:
    """Each variable in up to three ranges of about equal size. Categories are returned as they are."""
    if not dataset.continuous:
        return dataset
    codes, answers, measurements = np.zeros(dataset.values.shape, np.uint8), [], {}
    for variable, numbers in enumerate(dataset.values):
        answered = dataset.design.answered(variable, dataset.rows)
        distinct, counts = np.unique(numbers[answered], return_counts=True)
        cuts = quantile_cuts(distinct, counts, 3)
        codes[variable, answered] = np.searchsorted(cuts, numbers[answered], side="right")
        answers.append(tuple(range_names(distinct, cuts)))
        measurements[variable] = np.where(answered, numbers, np.nan)
    levels = np.array([len(each) for each in answers])
    return replace(dataset, values=codes, levels=levels, answers=tuple(answers), measurements=measurements)
