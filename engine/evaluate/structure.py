"""How much of the true structure a learned graph recovers."""

import math

import numpy as np

from engine.dataset import Array
from engine.graphs.cpdag import cpdag_of
from engine.graphs.knowledge import Constraints


def share(part: float | np.number, whole: float | np.number) -> float:
    """0/0 is undefined, and so NaN."""
    return float(part / whole) if whole else math.nan


def recovery(true_dag: Array, learned: Array, constraints: Constraints | None = None) -> dict[str, float]:
    """Precision and recall of the skeleton and of the v-structures, and the SHD between CPDAGs.

    `learned` is a CPDAG, or any graph with undirected links set both ways. It is judged as it stands,
    against the arrows that data and the `constraints` together could settle.
    """
    true_links, learned_links = true_dag | true_dag.T, learned | learned.T
    links_found = np.count_nonzero(true_links & learned_links)
    arrows = learned & ~learned.T
    colliders_found = _count_colliders(true_dag & arrows, true_links | learned_links)
    differs = cpdag_of(true_dag, constraints) != learned
    return {
        "skeleton_precision": share(links_found, np.count_nonzero(learned_links)),
        "skeleton_recall": share(links_found, np.count_nonzero(true_links)),
        "v_precision": share(colliders_found, _count_colliders(arrows, learned_links)),
        "v_recall": share(colliders_found, _count_colliders(true_dag, true_links)),
        "shd": float(np.count_nonzero(differs | differs.T) // 2),
    }


def arrowheads(true_dag: Array, learned: Array) -> tuple[float, float]:
    """Precision and recall of the learned arrows, against the arrows of the true CPDAG."""
    truth = cpdag_of(true_dag)
    true_arrows, arrows = truth & ~truth.T, learned & ~learned.T
    found = np.count_nonzero(true_arrows & arrows)
    return share(found, np.count_nonzero(arrows)), share(found, np.count_nonzero(true_arrows))


def _count_colliders(arrows: Array, links: Array) -> int:
    """The number of a -> child <- b among `arrows` in which `links` does not join a and b."""
    marks = arrows.astype(np.float32)
    common_children = np.triu(marks @ marks.T, 1)
    return int(common_children[~links].sum(dtype=np.float64))
