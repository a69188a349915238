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
from engine.learn.learners import Algorithm, suited_to
from engine.learn.learning import learn
from engine.learn.options import LearnOptions
from engine.worlds.likelihoods import Likelihoods
from engine.worlds.profile import margins_of, weighting_effect
from engine.worlds.residuals import capped_scores, leftover_dependence
from engine.worlds.time_order import constraints_of

Named = Iterator[tuple[str, float]]

COMPARED = ("pc", "ges", "order-bic", "order-qnml", "order-additive")  # the learners whose graphs are read
GAIN_STEPS = (0, 2, 5, 15, 50, 200)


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
    graphs = _graphs(entropies, learned, options, constraints)
    dag = extend(graphs["order-qnml"], np.random.default_rng(0), constraints)
    likelihoods = Likelihoods(entropies, dag)
    named = [
        *_design(dataset, design_effect),
        *_time_order(constraints, outcome),
        *_columns(dataset),
        *_agreement(graphs),
        *(pair for algorithm in COMPARED for pair in _shape(algorithm, graphs[algorithm])),
        *_links(likelihoods),
        *_near_misses(likelihoods),
        *_missed(entropies, dag, outcome),
        *_predictability(likelihoods),
        *_of_outcome(likelihoods, graphs["order-additive"], outcome),
    ]
    return {name: float(value) for name, value in named}


def _graphs(
    entropies: Entropies, learned: Mapping[Algorithm, Array], options: LearnOptions, known: Constraints | None
) -> dict[str, Array]:
    """The compared learners on all rows, a lenient GES, and searches on a half and a quarter of the rows."""
    dataset = entropies.dataset
    graphs: dict[str, Array] = {}
    for algorithm in COMPARED:
        if algorithm not in suited_to(dataset.continuous):
            graphs[algorithm] = graphs["order-bic"]
        elif algorithm in learned:
            graphs[algorithm] = learned[algorithm]
        else:
            graphs[algorithm] = learn(entropies, algorithm, options, known).graph
    lenient = options.changed(penalty_discount=0.5 * options.penalty_discount)
    graphs["lenient"] = learn(entropies, "ges", lenient, known).graph
    shuffled = np.random.default_rng(0).permutation(dataset.rows)
    half = entropies.resampled(shuffled[: dataset.rows // 2])
    graphs["half-ges"] = learn(half, "ges", options, known).graph
    graphs["half-order"] = learn(
        half, "order-bic" if dataset.continuous else "order-qnml", options, known
    ).graph
    quarter = entropies.resampled(shuffled[-(dataset.rows // 4) :])
    graphs["quarter-ges"] = learn(quarter, "ges", options, known).graph
    return graphs


def _design(dataset: Dataset, design_effect: float) -> Named:
    gaps = dataset.design.gaps
    yield "rows", np.log(dataset.rows)
    yield "variables", np.log(dataset.variables)
    yield "continuous", dataset.continuous
    yield "design_effect", np.log(design_effect)
    yield "weighting", np.log(weighting_effect(dataset.design))
    yield "gaps", 0.0 if gaps is None else np.sqrt(gaps.mean())


def _time_order(constraints: Constraints | None, outcome: int | None) -> Named:
    """The shares of pairs, and of the outcome's pairs, whose order is known."""
    barred = np.zeros((0, 0), bool) if constraints is None else constraints.forbidden
    placed = constraints is not None and outcome is not None
    yield "ordered", 2 * _mean(barred)
    yield "named_outcome", outcome is not None
    yield "before_outcome", _mean(barred[outcome]) if placed else 0.0
    yield "after_outcome", _mean(barred[:, outcome]) if placed else 0.0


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


def _missed(entropies: Entropies, dag: Array, outcome: int | None) -> Named:
    """Pairs that look linked but were not, beyond those expected by chance, and the colliders they imply."""
    unlinked = ~(dag | dag.T | np.eye(len(dag), dtype=bool))
    parents, links, found = dag.sum(axis=0), dag.sum(), len(colliders(dag))
    overall, trend, misfit = leftover_dependence(entropies.filled, dag, entropies.inflation)
    yield "misfit", np.log(max(_mean(misfit[unlinked]), 0.1))
    yield from _quantiles("misfit", np.log1p(misfit[unlinked]), (0.5, 0.75, 0.9))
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


def _pair_scores(found: Likelihoods) -> Array:
    return capped_scores(2 * found.pair_gains, found.pair_freedom)


def _links(found: Likelihoods) -> Named:
    gains, freedom = found.gains[found.dag], found.freedom[found.dag]
    surplus = gains - 0.5 * np.log(found.rows) * freedom
    for step in GAIN_STEPS:
        yield f"gain_under_{step}", _mean(surplus < step)
    yield from _quantiles("gain", np.log1p(gains / freedom), (0.1, 0.3, 0.5, 0.7, 0.9))
    yield from _quantiles("information", np.sqrt(gains / found.rows), (0.25, 0.5, 0.75))
    yield "link_freedom", _mean(np.log(freedom))
    yield "links_unseen_alone", _mean(_pair_scores(found)[found.dag] < 2.3)
    yield "links_clearer_together", _mean(found.pair_gains[found.dag] < gains)
    for share in (0.02, 0.2, 0.6):
        yield f"stand_ins_{share}", np.sqrt(_mean(found.left_by_stand_ins[found.dag] < share))


def _near_misses(found: Likelihoods) -> Named:
    """Dependence that the learned network leaves unexplained, which points to missed links."""
    variables, alone = len(found.dag), _pair_scores(found)
    lineage = ancestors(found.dag) | np.eye(variables, dtype=bool)
    related = lineage.T.astype(np.float32) @ lineage > 0
    given = capped_scores(2 * found.gains, found.freedom)[~lineage.T & ~found.dag]
    yield "pairs_related", _mean(related)
    yield "pairs_dependent", _mean(alone > 3)
    for name, scores in (("apart", alone[np.triu(~related)]), ("unlinked", given)):
        yield f"{name}_mean", np.arcsinh(3 * _mean(scores))
        for step in (1.6, 2.3, 3.1, 4.0):
            yield f"{name}_over_{step}", np.sqrt(_mean(scores > step))
        yield f"{name}_misses", np.log1p((scores > 3.1).sum() / variables * 10)


def _predictability(found: Likelihoods) -> Named:
    for step in (0.05, 0.25, 0.5, 0.8, 0.97):
        yield f"explained_over_{step}", np.sqrt(_mean(found.explained > step))
    for step in (0.5, 0.8, 0.97):
        yield f"near_copies_{step}", np.sqrt(_mean(found.pair_explained.max(axis=0) > step))


def _of_outcome(found: Likelihoods, additive: Array, outcome: int | None) -> Named:
    figures = {
        "parents": np.log1p(found.dag.sum(axis=0)),
        "children": np.log1p(found.dag.sum(axis=1)),
        "ancestors": np.log1p(ancestors(found.dag).sum(axis=0)),
        "additive_links": np.log1p((additive | additive.T).sum(axis=0)),
        "entropy": found.entropy * (not found.dataset.continuous),
        "explained": np.sqrt(found.explained),
        "closest": np.sqrt(found.pair_explained.max(axis=0)),
        "dependent": np.log1p((_pair_scores(found) > 3).sum(axis=0)),
    }
    for name, values in figures.items():
        yield f"outcome_{name}", 0.0 if outcome is None else values[outcome]
