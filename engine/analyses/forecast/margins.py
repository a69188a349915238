"""Run the real estimator of effects, on the user's rows or a world's, and keep how wide its ranges are."""

from collections.abc import Sequence

import numpy as np
from scipy.special import stdtrit

from engine.analyses.effects.estimation import asked_of, outcome_of
from engine.analyses.forecast.design import compares_data
from engine.analyses.forecast.results import SavedComparisons
from engine.analyses.forecast.scoring import Examination
from engine.clustering import intracluster_correlations
from engine.dataset import Array, Dataset, Design
from engine.estimate.columns import Columns
from engine.estimate.comparisons import DRAWS, Asked, comparisons
from engine.estimate.findings import Comparison, Effect, Respondents
from engine.estimate.judgement import judged
from engine.estimate.outcome import Outcome
from engine.estimate.thirds import in_thirds
from engine.estimate.time_order import TimeOrder
from engine.estimate.variance import Sampling
from engine.evaluate.precision import Z_95
from engine.learn.kernel.entropy import Entropies
from engine.learn.learners import LEARNERS, Algorithm
from engine.learn.learning import learn
from engine.specification import Specification
from engine.tasks import Result

LEAST_SHARE = 0.05  # of the respondents give an answer, for its comparison to count
DATA_VARIABLES = 40  # that are compared, drawn at random
WORLD_EFFORT, LIGHT_EFFORT = (6, 4), (2, 2)  # variables, and draws of the order for each
DATA_ROWS, WORLD_ROWS = 100_000, 6000  # beyond which margins only shrink as the root of the rows
ENOUGH_CASES = 400  # a rare outcome is given the rows that hold this many
ENOUGH_CLUSTERS = 200
FEW_CASES = 2.5  # stands in for a count too small to show


def data_comparisons(spec: Specification, dataset: Dataset, algorithm: Algorithm) -> Result:
    """A pilot is taken to have the time order that the survey will. Empty if the outcome never varies."""
    rng = np.random.default_rng([spec.seed, 4])
    sample = _some_rows(dataset, DATA_ROWS, rng)
    graph = learn(
        Entropies(sample), algorithm, spec.learning, spec.knowledge.constraints(dataset.names)
    ).graph
    sample = in_thirds(sample)
    assert spec.profile and spec.profile.outcome is not None
    target, order = spec.profile.outcome, TimeOrder.of_knowledge(spec.knowledge, dataset.names)
    if spec.question.event is None and target not in sample.measurements:
        outcome = Outcome.of(sample, target, _evenest_answer(sample, target))
    else:
        outcome = outcome_of(spec, sample)
    if spec.time_order in ("outcome", "tiers"):
        into_outcome = np.zeros_like(order.before)
        into_outcome[:, outcome.variable] = True
        order = order.joined(into_outcome)
    variables = _some_variables(order, outcome, DATA_VARIABLES, rng)
    asked = Asked(references=asked_of(spec, sample).references)
    found = comparisons(sample, outcome, order, [graph], asked, variables, DRAWS, spec.seed)
    return _saved(sample, outcome, order, found, dataset.rows) or {}


def world_comparisons(
    spec: Specification, examination: Examination, algorithm: Algorithm
) -> SavedComparisons | None:
    """Once for all the learners, since the graph hardly moves a range's width."""
    world, dataset, target = examination.world, examination.dataset, examination.target
    if compares_data(spec):  # gaps widen the ranges alike at every size, and filling them again is slow
        dataset = examination.entropies.filled_for(LEARNERS[algorithm].additive)
    rng = np.random.default_rng([world.seed, 4])
    published = spec.worlds.kind == "published"  # those are for the paper's figures, and margins are an aside
    event, rows = None, WORLD_ROWS // 2 if published else WORLD_ROWS
    if not dataset.continuous:
        shares = np.bincount(dataset.values[target], minlength=dataset.levels[target]) / dataset.rows
        event = (
            world.event if spec.question.event or spec.worlds.prevalence else _evenest_answer(dataset, target)
        )
        rarer = min(shares[event], 1 - shares[event])
        rows = int(np.clip(ENOUGH_CASES / max(rarer, 1e-9), rows, DATA_ROWS))
    rows = max(rows, round(ENOUGH_CLUSTERS * dataset.design.cluster_size))
    sample = in_thirds(dataset.take_rows(np.arange(rows)) if dataset.rows > rows else dataset)
    outcome = Outcome.of(sample, target, event)
    order = TimeOrder.of_tiers(
        np.full(dataset.variables, -1) if world.tiers is None else world.tiers[examination.kept]
    )
    count, draws = LIGHT_EFFORT if published or compares_data(spec) else WORLD_EFFORT
    variables = _some_variables(order, outcome, count, rng)
    commonest = {v: int(np.bincount(sample.values[v]).argmax()) for v in variables}
    graphs = [examination.graphs[algorithm]]
    found = comparisons(sample, outcome, order, graphs, Asked(references=commonest), variables, draws)
    return _saved(sample, outcome, order, found, dataset.rows)


def _evenest_answer(dataset: Dataset, variable: int) -> int:
    """The most cautious event, where none is named."""
    return int(abs(np.bincount(dataset.values[variable]) / dataset.rows - 0.5).argmin())


def _some_rows(dataset: Dataset, most: int, rng: np.random.Generator) -> Dataset:
    """A clustered or stratified survey is kept whole, since part of it has another design effect."""
    if dataset.rows <= most or dataset.design.clusters is not None or dataset.design.strata is not None:
        return dataset
    return dataset.take_rows(np.sort(rng.choice(dataset.rows, most, replace=False)))


def _some_variables(order: TimeOrder, outcome: Outcome, most: int, rng: np.random.Generator) -> list[int]:
    """Of those that are not later than the outcome."""
    drawn = rng.permutation(len(order.before)).tolist()
    return [v for v in drawn if v != outcome.variable and not order.before[outcome.variable, v]][:most]


def _saved(
    sample: Dataset, outcome: Outcome, order: TimeOrder, found: Sequence[Comparison], rows: int
) -> SavedComparisons | None:
    """Scaled from the `sample` to all the `rows`."""
    if not outcome.known.any() or not (level := outcome.level(sample.design)).deviation:
        return None
    printed = {(each.variable, each.answer.answer): each for each in judged(found, matters=0)}
    correlations = np.nan_to_num(intracluster_correlations(sample)).clip(0, 1)
    unexplained = _unexplained_correlation(sample, outcome, order)
    multiplier = stdtrit(Sampling(sample.design, sample.rows).freedom, 0.975)
    table = []
    for comparison in found:
        effect = printed[comparison.effect.variable, comparison.effect.answer.answer]
        if effect.difference and comparison.standard_error and (effect.answer.share or 0) >= LEAST_SHARE:
            error = multiplier * comparison.standard_error / Z_95 / level.deviation
            alike = correlations[effect.variable] * unexplained
            table.append(
                (*_variances(effect, error, level.deviation, outcome.binary), alike, effect.order_known)
            )
    sampling, observed, doubt, crude, answer_part, alike, ordered = np.array(table, float).reshape(-1, 7).T
    return {
        "prevalence": round(level.level.estimate, 6) if outcome.binary else None,
        "deviation": level.deviation,
        "icc": round(float(correlations[outcome.variable]), 4),
        "sampling": _short(sampling * sample.rows / rows),
        "observed": _short(observed),
        "doubt": _short(doubt),
        "crude": _short(crude * sample.rows / rows),
        "answer_part": _short(answer_part),
        "alike": _short(alike),
        "ordered": _short(ordered),
    }


def _unexplained_correlation(sample: Dataset, outcome: Outcome, order: TimeOrder) -> float:
    """How alike a cluster's outcomes are once their causes are allowed for, which is what widens a range."""
    if sample.design.clusters is None:
        return 0.0
    columns, rows = Columns(sample), outcome.known
    causes = (columns.owner != outcome.variable) & ~order.before[outcome.variable, columns.owner]
    matrix, values = columns.matrix[causes][:, rows], outcome.values[rows] - outcome.values[rows].mean()
    matrix -= matrix.mean(axis=1, keepdims=True)
    left = values - np.linalg.solve(matrix @ matrix.T + np.eye(len(matrix)), matrix @ values) @ matrix
    residuals = Dataset(
        left[None], np.zeros(1, np.int64), design=Design(clusters=sample.design.clusters[rows])
    )
    return float(np.nan_to_num(intracluster_correlations(residuals)[0]).clip(0, 1))


def _variances(effect: Effect, error: float, deviation: float, binary: bool) -> tuple[float, ...]:
    """Split a range's width into the first five fields of `Comparisons`. `error` is in deviations."""
    answer, reference, ranged = effect.answer, effect.reference, effect.difference
    assert ranged and answer.count and reference.count
    part = reference.count / (answer.count + reference.count)
    at_their_levels = 1.0
    if binary:
        at_their_levels = (part * _spread(answer) + (1 - part) * _spread(reference)) / deviation**2
    sampling = error**2 / at_their_levels
    whole = ((ranged.high - ranged.low) / 2 / Z_95 / deviation) ** 2
    # With the order settled, any other width is a lopsided range of few cases, which more rows cure.
    unsettled = effect.adjustment.either_way or not effect.order_known
    doubt = max(whole - error**2, 0) if unsettled else 0
    return sampling, (whole - doubt) / sampling, doubt, 1 / answer.count + 1 / reference.count, part


def _spread(group: Respondents) -> float:
    """The outcome's variance under one answer."""
    few = min(FEW_CASES / (group.count or 1), 0.5)
    level = few if group.level is None else min(max(group.level, few), 1 - few)
    return level * (1 - level)


def _short(values: Array) -> list[float]:
    return [float(f"{value:.3g}") for value in values]
