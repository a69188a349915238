"""What can be measured without the truth, alike on the user's data and on a simulated world.

The pooled regression reads these by name, and must be fitted again after any change here.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from engine.dataset import Array, Dataset
from engine.graphs.cpdag import colliders, extend
from engine.graphs.dag import ancestors
from engine.graphs.knowledge import Constraints
from engine.learn.kernel.entropy import Entropies
from engine.learn.learners import Algorithm
from engine.learn.learning import learn
from engine.learn.options import LearnOptions
from engine.worlds.profile import margins_of
from engine.worlds.residuals import capped_scores, leftover_dependence
from engine.worlds.time_order import constraints_of

Named = Iterator[tuple[str, float]]

COMPARED = ("pc", "ges", "order-bic", "order-qnml")  # the learners whose graphs are read
GAIN_STEPS = (0, 2, 5, 15, 50, 200)
DESIGN = ("rows", "variables", "continuous", "design_effect", "named_outcome")  # known, not measured


def signals(
    dataset: Dataset,
    entropies: Entropies,
    learned: Mapping[Algorithm, Array],
    options: LearnOptions,
    outcome: int | None,
    design_effect: float,
    tiers: Array | None = None,
) -> dict[str, float]:
    """`learned` holds any graphs already learned from all the rows with these options and `tiers`."""
    constraints = constraints_of(tiers)
    graphs = _graphs(dataset, entropies, learned, options, constraints)
    dag = extend(graphs["order-qnml"], np.random.default_rng(0), constraints)
    likelihoods = _Likelihoods(dataset, entropies, dag)
    design = (
        np.log(dataset.rows),
        np.log(dataset.variables),
        dataset.continuous,
        np.log(design_effect),
        outcome is not None,
    )
    named = [
        *zip(DESIGN, design, strict=True),
        *_columns(dataset),
        *_agreement(graphs),
        *(pair for algorithm in COMPARED for pair in _shape(algorithm, graphs[algorithm])),
        *likelihoods.links(),
        *likelihoods.near_misses(),
        *_missed(dataset, dag, outcome),
        *likelihoods.predictability(),
        *likelihoods.of_outcome(outcome),
    ]
    return {name: float(value) for name, value in named}


def _graphs(
    dataset: Dataset,
    entropies: Entropies,
    learned: Mapping[Algorithm, Array],
    options: LearnOptions,
    constraints: Constraints | None,
) -> dict[str, Array]:
    """Every learner on all rows, a lenient GES, and searches on a half and a quarter of the rows."""
    finest: Algorithm = "order-bic" if dataset.continuous else "order-qnml"
    graphs: dict[str, Array] = {}
    for algorithm in COMPARED:
        if algorithm == "order-qnml" and dataset.continuous:
            graphs[algorithm] = graphs[finest]
        else:
            known = learned.get(algorithm)
            graphs[algorithm] = (
                learn(entropies, algorithm, options, constraints).graph if known is None else known
            )
    lenient = options.changed(penalty_discount=0.5 * options.penalty_discount)
    graphs["lenient"] = learn(entropies, "ges", lenient, constraints).graph
    shuffled = np.random.default_rng(0).permutation(dataset.rows)
    half = Entropies(dataset.take_rows(np.sort(shuffled[: dataset.rows // 2])))
    graphs["half-ges"] = learn(half, "ges", options, constraints).graph
    graphs["half-order"] = learn(half, finest, options, constraints).graph
    quarter = Entropies(dataset.take_rows(np.sort(shuffled[-(dataset.rows // 4) :])))
    graphs["quarter-ges"] = learn(quarter, "ges", options, constraints).graph
    return graphs


def _mean(values: Array | np.generic) -> float:
    return float(values.mean()) if values.size else 0.0


def _quantiles(name: str, values: Array, shares: tuple[float, ...]) -> Named:
    found = np.quantile(values, shares) if values.size else np.zeros(len(shares))
    return zip((f"{name}_q{share}" for share in shares), found, strict=True)


def _columns(dataset: Dataset) -> Named:
    margins = margins_of(dataset)
    levels = np.array([len(margin) for margin in margins])
    others = np.array([1 - margin.max() for margin in margins])
    yield "levels", _mean(np.log(levels))
    yield "levels_most", np.log(levels.max(initial=1))
    yield "binary", _mean(levels == 2)
    yield from _quantiles("minority", np.sqrt(others), (0.1, 0.5, 0.9))
    for rows in (10, 50, 200):
        yield f"minority_under_{rows}", _mean(others * dataset.rows < rows)


def _agreement(graphs: dict[str, Array]) -> Named:
    """How many links and colliders each search finds, and how many of them the others confirm."""
    linked = {name: graph | graph.T for name, graph in graphs.items()}
    found = {name: colliders(graph) for name, graph in graphs.items()}
    for name, graph in graphs.items():
        links = linked[name].sum()
        yield f"{name}_links", np.sqrt(links / 2 / len(graph))
        yield f"{name}_colliders", np.sqrt(len(found[name]) / len(graph))
        if name not in COMPARED:
            continue
        yield f"{name}_few_colliders", 1 / (1 + len(found[name]))
        for other in graphs:
            if other != name:
                yield f"{name}_links_in_{other}", ((linked[name] & linked[other]).sum() + 1) / (links + 2)
                shared = len(found[name] & found[other])
                yield f"{name}_colliders_in_{other}", (shared + 0.5) / (len(found[name]) + 1)


def _shape(name: str, graph: Array) -> Named:
    linked, arrows = graph | graph.T, graph & ~graph.T
    degrees, parents, children = linked.sum(axis=0), arrows.sum(axis=0), arrows.sum(axis=1)
    steps = linked.astype(np.float32)
    yield f"{name}_isolated", _mean(degrees == 0)
    yield f"{name}_leaves", _mean(degrees == 1)
    yield f"{name}_directed", 2 * arrows.sum() / max(linked.sum(), 1)
    yield f"{name}_in_triangles", _mean((steps @ steps)[linked] > 0)
    yield f"{name}_most_links", np.log1p(degrees.max())
    yield f"{name}_most_parents", np.log1p(parents.max())
    yield f"{name}_most_children", np.log1p(children.max())
    yield f"{name}_roots", _mean((degrees == children) & (degrees > 0))
    yield f"{name}_sinks", _mean((degrees == parents) & (degrees > 0))
    yield f"{name}_three_parents", _mean(parents >= 3)


def _missed(dataset: Dataset, dag: Array, outcome: int | None) -> Named:
    """Pairs that look linked but were not, beyond those expected by chance, and the colliders they imply."""
    unlinked = ~(dag | dag.T | np.eye(len(dag), dtype=bool))
    parents, links, found = dag.sum(axis=0), dag.sum(), len(colliders(dag))
    overall, trend = leftover_dependence(dataset, dag)
    for name, scores in (("leftover", overall), ("trend", trend)):
        yield f"{name}_mean", np.arcsinh(3 * _mean(scores[unlinked]))
        for step, chance in ((2.326, 1e-2), (3.09, 1e-3), (3.719, 1e-4), (5.0, 0.0)):
            excess = ((scores > step) - chance) * unlinked
            yield f"{name}_links_{step}", np.arcsinh(4 * excess.sum() / 2 / (links + 2))
            yield f"{name}_colliders_{step}", np.arcsinh(4 * (excess @ parents).sum() / 2 / (found + 2))
    suspects = (np.maximum(overall, trend) > 3.4) & unlinked
    yield "suspects_two_steps", _mean(((dag | dag.T).astype(np.float32) @ (dag | dag.T) > 0)[suspects])
    yield "suspects_most", np.log1p(suspects.sum(axis=0).max())
    yield "suspects_of_isolated", np.sqrt(_mean(suspects.any(axis=0) & ~(dag | dag.T).any(axis=0)))
    yield "outcome_suspects", 0.0 if outcome is None else np.log1p(suspects[outcome].sum())


class _Likelihoods:
    """The likelihood behind each link of a learned DAG, and behind each link that it left out."""

    def __init__(self, dataset: Dataset, entropies: Entropies, dag: Array) -> None:
        self.dag, self.rows = dag, dataset.rows
        families = [np.flatnonzero(column).tolist() for column in dag.T]
        self.gains = np.column_stack([entropies.parent_gains(c, pa) for c, pa in enumerate(families)])
        self.pair_gains = np.column_stack([entropies.parent_gains(c, []) for c in range(len(dag))])
        self.freedom: Array = np.ones(dag.shape)
        self.pair_freedom: Array = np.ones(dag.shape)
        alone = np.array([entropies.entropy([v]) for v in range(len(dag))])
        given = np.array(
            [entropies.entropy([*pa, c]) - entropies.entropy(pa) for c, pa in enumerate(families)]
        )
        self.explained = 1 - np.exp(2 * (given - alone))
        self.pair_explained = 1 - np.exp(-2 * self.pair_gains / self.rows)
        self.entropy = np.zeros(len(dag))
        if not dataset.continuous:
            levels = np.array([max(2.0, len(margin)) for margin in margins_of(dataset)])
            configurations = np.array([levels[pa].prod() for pa in families])
            self.pair_freedom = np.outer(levels - 1, levels - 1)
            self.freedom = self.pair_freedom * configurations / np.where(dag, levels[:, None], 1)
            self.entropy = alone
            self.explained = (alone - given) / (alone + 1e-9)
            self.pair_explained = self.pair_gains / self.rows / (alone + 1e-9)
        self.pair_scores = capped_scores(2 * self.pair_gains, self.pair_freedom)

    def links(self) -> Named:
        gains, freedom = np.maximum(self.gains[self.dag], 0), self.freedom[self.dag]
        surplus = gains - 0.5 * np.log(self.rows) * freedom
        for step in GAIN_STEPS:
            yield f"gain_under_{step}", _mean(surplus < step)
        yield from _quantiles("gain", np.log1p(gains / freedom), (0.1, 0.3, 0.5, 0.7, 0.9))
        yield from _quantiles("information", np.sqrt(gains / self.rows), (0.25, 0.5, 0.75))
        yield "link_freedom", _mean(np.log(freedom))
        alone = self.pair_scores[self.dag]
        yield "links_unseen_alone", _mean(alone < 2.3)
        yield "links_clearer_together", _mean(self.pair_gains[self.dag] < gains)

    def near_misses(self) -> Named:
        """Dependence that the learned network leaves unexplained, which points to missed links."""
        variables = len(self.dag)
        lineage = ancestors(self.dag) | np.eye(variables, dtype=bool)
        related = lineage.T.astype(np.float32) @ lineage > 0
        apart = self.pair_scores[np.triu(~related)]
        given = capped_scores(2 * self.gains, self.freedom)[~lineage.T & ~self.dag]
        yield "pairs_related", _mean(related)
        yield "pairs_dependent", _mean(self.pair_scores > 3)
        for name, scores in (("apart", apart), ("unlinked", given)):
            yield f"{name}_mean", np.arcsinh(3 * _mean(scores))
            for step in (1.6, 2.3, 3.1, 4.0):
                yield f"{name}_over_{step}", np.sqrt(_mean(scores > step))
            yield f"{name}_misses", np.log1p((scores > 3.1).sum() / variables * 10)

    def predictability(self) -> Named:
        for step in (0.05, 0.25, 0.5, 0.8, 0.97):
            yield f"explained_over_{step}", np.sqrt(_mean(self.explained > step))
        for step in (0.5, 0.8, 0.97):
            yield f"near_copies_{step}", np.sqrt(_mean(self.pair_explained.max(axis=0) > step))

    def of_outcome(self, outcome: int | None) -> Named:
        figures = {
            "parents": np.log1p(self.dag.sum(axis=0)),
            "children": np.log1p(self.dag.sum(axis=1)),
            "ancestors": np.log1p(ancestors(self.dag).sum(axis=0)),
            "entropy": self.entropy,
            "explained": np.sqrt(np.maximum(self.explained, 0)),
            "closest": np.sqrt(np.maximum(self.pair_explained.max(axis=0), 0)),
            "dependent": np.log1p((self.pair_scores > 3).sum(axis=0)),
        }
        for name, values in figures.items():
            yield f"outcome_{name}", 0.0 if outcome is None else values[outcome]
