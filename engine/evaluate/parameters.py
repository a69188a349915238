"""Maximum-likelihood probability tables for a given DAG."""

import math

import numpy as np

from engine.dataset import Array, Dataset
from engine.simulate.network import Network, parents_of
from engine.simulate.tables import (
    DENSE_CELLS,
    SparseTable,
    Table,
    configuration_keys,
    hashing_multipliers,
    strides,
)

Families = dict[tuple[int, tuple[int, ...]], tuple[Table, Array]]  # by child and parents


def fit(dag: Array, dataset: Dataset, fitted: Families | None = None) -> Network:
    """Each row holds the observed, weighted shares, so a zero cell stays zero.

    The likelihood says nothing about a configuration that nobody had. It gets the variable's overall
    shares: equal shares would make up a large effect on any lopsided variable. `fitted` keeps the tables
    for other graphs of the same dataset.
    """
    parents, fitted = parents_of(dag), {} if fitted is None else fitted
    tables, unseen = [], []
    for child, own in enumerate(parents):
        if (child, own) not in fitted:
            fitted[child, own] = _fit_table(dataset, child, own)
        table, totals = fitted[child, own]
        tables.append(table)
        unseen += [(child, level) for level, total in enumerate(totals.tolist()) if not total]
    return Network(parents, tuple(tables), dataset.names, dataset.answers, tuple(unseen))


def _fit_table(dataset: Dataset, child: int, parents: tuple[int, ...]) -> tuple[Table, Array]:
    """The child's table, and how often each of its answers was given."""
    values, answers = dataset.values, int(dataset.levels[child])
    weights = dataset.design.weights
    parent_levels = dataset.levels[list(parents)].tolist()
    configurations = math.prod(parent_levels)
    if configurations * answers <= DENSE_CELLS:
        cells = np.zeros(dataset.rows, np.uint16)  # DENSE_CELLS numbers fit, and are quick to add
        for variable, levels in zip((*parents, child), (*parent_levels, answers), strict=True):
            cells *= levels
            cells += values[variable]
        rows, totals = _shares(cells, weights, configurations, answers)
        return Table(rows, strides(parent_levels)), totals
    multipliers = hashing_multipliers(len(parents))
    keys, numbers = np.unique(configuration_keys(parents, multipliers, values), return_inverse=True)
    rows, totals = _shares(numbers * answers + values[child], weights, len(keys) + 1, answers)
    return SparseTable(rows, multipliers, keys), totals


def _shares(cells: Array, weights: Array | None, configurations: int, answers: int) -> tuple[Array, Array]:
    counts = (
        np.bincount(cells, weights, configurations * answers).astype(float, copy=False).reshape(-1, answers)
    )
    sizes = counts @ np.ones(answers)  # many times as quick as `sum` along so short an axis
    seen = np.flatnonzero(sizes)
    totals = np.ones(len(seen)) @ counts[seen]
    shares = np.tile(totals / totals.sum(), (configurations, 1))
    shares[seen] = counts[seen] / sizes[seen, None]
    return shares, totals
