"""Probability tables that are safe to save and share, for the BIF file."""

import math

import numpy as np

from engine.analyses.links.findings import Tables
from engine.analyses.links.results import SavedTable
from engine.dataset import Array, Dataset
from engine.simulate.network import parents_of

FEWEST_RESPONDENTS = 3  # a smaller count could point to one person
LARGEST_TABLE = 250_000  # cells


def saved_tables(dag: Array, dataset: Dataset) -> list[SavedTable] | None:
    """Each variable's parents, overall shares, and the rows that differ from those. None if too large."""
    families = list(enumerate(parents_of(dag)))
    if any(math.prod(dataset.levels[[*own, child]].tolist()) > LARGEST_TABLE for child, own in families):
        return None
    return [_saved_table(dataset, child, own) for child, own in families]


def _saved_table(dataset: Dataset, child: int, parents: tuple[int, ...]) -> SavedTable:
    """Counts of 0, 1 and 2 look alike: each stands as one respondent, or fewer if fewer are expected."""
    family = [*parents, child]
    shape = dataset.levels[family]
    cells = np.ravel_multi_index(tuple(dataset.values[family]), tuple(shape))
    counts = np.bincount(cells, minlength=shape.prod()).reshape(-1, shape[-1])
    totals = counts.sum(axis=0)
    overall = _shares(np.where(totals < FEWEST_RESPONDENTS, 1, totals))
    counts[counts < FEWEST_RESPONDENTS] = 0
    common = np.flatnonzero(counts.any(axis=1))
    counts = counts[common]
    stand_ins = np.minimum(1, counts.sum(axis=1, keepdims=True) * overall)
    return {
        "parents": list(parents),
        "overall": overall.tolist(),
        "configurations": common.tolist(),
        "rows": _shares(np.where(counts > 0, counts, stand_ins)).tolist(),
    }


def _shares(counts: Array) -> Array:
    return np.round(counts / counts.sum(axis=-1, keepdims=True), 7)


def full_tables(saved: list[SavedTable]) -> Tables:
    tables = []
    for family in saved:
        configurations = math.prod(len(saved[parent]["overall"]) for parent in family["parents"])
        table = np.tile(family["overall"], (configurations, 1))
        if family["configurations"]:
            table[family["configurations"]] = family["rows"]
        tables.append(table / table.sum(axis=1, keepdims=True))
    return Tables(tuple(tuple(family["parents"]) for family in saved), tuple(tables))
