"""Run the real estimator of effects in a world, and split the width of its ranges into parts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import stdtrit

from engine.analyses.forecast.design import PUBLISHED_ROWS, compares_data
from engine.analyses.forecast.results import SavedComparisons
from engine.analyses.forecast.scoring import Examination
from engine.clustering import intracluster_correlations
from engine.dataset import Array, Dataset, Design
from engine.estimate.columns import Columns
from engine.estimate.comparisons import Asked, comparisons
from engine.estimate.detail import in_thirds
from engine.estimate.findings import Comparison, Effect, Respondents
from engine.estimate.judgement import judged
from engine.estimate.outcome import Outcome
from engine.estimate.time_order import TimeOrder
from engine.estimate.variance import TaylorVariance
from engine.evaluate.precision import Z_95
from engine.learn.learners import LEARNERS, Algorithm
from engine.specification import Specification
from engine.worlds.world import World

LEAST_SHARE = 0.05  # of the respondents give an answer, for its comparison to count
WORLD_EFFORT, LIGHT_EFFORT = (6, 4), (2, 2)  # variables, and draws of the order for each
DATA_ROWS, WORLD_ROWS = 100_000, 6000  # beyond which margins only shrink as the root of the rows
ENOUGH_CASES = 400  # a rare outcome is given the rows that hold this many
ENOUGH_CLUSTERS = 200
NEARLY_ALL = 0.8  # of the rows that are enough
VARIABLE_STREAM = 4
FEW_CASES = 2.5  # stands in for a count too small to show


def world_comparisons(
    spec: Specification, examination: Examination, algorithm: Algorithm
) -> SavedComparisons | None:
    """Once for all the learners, since the graph hardly moves a range's width."""
    world, dataset, target = examination.world, examination.dataset, examination.target
    if compares_data(spec):  # gaps widen the ranges alike at every size, and filling them again is slow
        dataset = examination.entropies.filled_for(LEARNERS[algorithm].additive)
    published = spec.worlds.kind == "published"
    event, rows = event_of(spec, world, dataset, target), PUBLISHED_ROWS if published else WORLD_ROWS
    if event is not None:
        share = np.count_nonzero(dataset.values[target] == event) / dataset.rows
        rows = int(np.clip(ENOUGH_CASES / max(min(share, 1 - share), 1e-9), rows, DATA_ROWS))
    rows = max(rows, round(ENOUGH_CLUSTERS * dataset.design.cluster_size))
    if spec.assessing and compares_data(spec) and dataset.rows > spec.size.samples >= NEARLY_ALL * rows:
        return None  # the data's own margins already shrink as the root of the rows
    sample = in_thirds(dataset.take_rows(np.arange(rows)) if dataset.rows > rows else dataset)
    outcome = Outcome.of(sample, target, event)
    order = TimeOrder.of_tiers(
        np.full(dataset.variables, -1) if world.tiers is None else world.tiers[examination.kept]
    )
    count, draws = LIGHT_EFFORT if published or compares_data(spec) else WORLD_EFFORT
    variables = some_variables(order, outcome, count, np.random.default_rng([world.seed, VARIABLE_STREAM]))
    commonest = {v: int(np.bincount(sample.values[v]).argmax()) for v in variables}
    graphs = [examination.graph(algorithm, spec.learning)]
    found = comparisons(sample, outcome, order, graphs, Asked(references=commonest), variables, draws)
    # With the data's own clusters, the data's own likeness is used.
    regrouped = not compares_data(spec) or spec.worlds.cluster_size > 1
    unexplained = unexplained_correlation(sample, outcome, order) if regrouped else 0.0
    return saved(sample, outcome, unexplained, counted(found), dataset.rows)


def event_of(spec: Specification, world: World, dataset: Dataset, target: int) -> int | None:
    if dataset.continuous:
        return None
    return world.event if spec.question.event or spec.worlds.prevalence else evenest_answer(dataset, target)


def evenest_answer(dataset: Dataset, variable: int) -> int:
    """The most cautious event, where none is named."""
    return int(abs(np.bincount(dataset.values[variable]) / dataset.rows - 0.5).argmin())


def some_variables(order: TimeOrder, outcome: Outcome, most: int, rng: np.random.Generator) -> list[int]:
    """Of those that are not later than the outcome."""
    drawn = rng.permutation(len(order.before)).tolist()
    return [v for v in drawn if v != outcome.variable and not order.before[outcome.variable, v]][:most]


def counted(found: Sequence[Comparison], least_share: float = LEAST_SHARE) -> list[Comparison]:
    """Those that have a range and a common enough answer, with their ranges as they would be printed."""
    printed = {name_of(each): each for each in judged(found, matters=0)}
    ranged = (replace(each, effect=printed[name_of(each.effect)]) for each in found if each.standard_error)
    return [
        each for each in ranged if each.effect.difference and (each.effect.answer.share or 0) >= least_share
    ]


def name_of(effect: Effect) -> tuple[int, str]:
    return effect.variable, effect.answer.answer


def half_width(effect: Effect) -> float:
    assert effect.difference
    return (effect.difference.high - effect.difference.low) / 2


def sampling_half_widths(sample: Dataset, found: Sequence[Comparison]) -> Array:
    multiplier = stdtrit(TaylorVariance(sample.design, sample.rows).freedom, 0.975)
    return multiplier * np.array([each.standard_error for each in found], float)


def is_unsettled(effect: Effect) -> bool:
    """With the order settled, any other width is a lopsided range of few cases, which more rows cure."""
    return bool(effect.adjustment.either_way) or not effect.order_known


def doubts(sample: Dataset, found: Sequence[Comparison], deviation: float, noise: float) -> Array:
    """The variance that more rows would leave. `noise` is what chance adds, as a part of the sampling's."""
    whole = np.array([half_width(each.effect) for each in found])
    left = np.maximum(whole**2 - (1 + noise) * sampling_half_widths(sample, found) ** 2, 0)
    return left * [is_unsettled(each.effect) for each in found] / (Z_95 * deviation) ** 2


def saved(
    sample: Dataset,
    outcome: Outcome,
    unexplained: float,
    found: Sequence[Comparison],
    rows: int,
    noise: float = 0.0,
) -> SavedComparisons | None:
    """The `counted` comparisons, scaled from the `sample` to all the `rows`."""
    if not outcome.known.any() or not (level := outcome.level(sample.design)).deviation:
        return None
    correlations = np.nan_to_num(intracluster_correlations(sample)).clip(0, 1)
    errors = sampling_half_widths(sample, found) / Z_95 / level.deviation
    doubt = doubts(sample, found, level.deviation, noise)
    table = [
        (
            *_variances(each.effect, error, left, level.deviation, outcome.binary),
            correlations[each.effect.variable] * unexplained,
            each.effect.order_known,
        )
        for each, error, left in zip(found, errors, doubt, strict=True)
    ]
    sampling, observed, crude, answer_part, alike, ordered = np.array(table, float).reshape(-1, 6).T
    return {
        "prevalence": round(level.level.estimate, 6) if outcome.binary else None,
        "deviation": level.deviation,
        "icc": round(float(correlations[outcome.variable]), 4),
        "sampling": short(sampling * sample.rows / rows),
        "observed": short(observed),
        "doubt": short(doubt),
        "crude": short(crude * sample.rows / rows),
        "answer_part": short(answer_part),
        "alike": short(alike),
        "ordered": short(ordered),
        "variables": [each.effect.variable for each in found],
    }


def unexplained_correlation(sample: Dataset, outcome: Outcome, order: TimeOrder) -> float:
    """How alike a cluster's outcomes are once their causes are allowed for, which is what widens a range."""
    if sample.design.clusters is None or not outcome.known.any():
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


def _variances(
    effect: Effect, error: float, doubt: float, deviation: float, binary: bool
) -> tuple[float, ...]:
    """The fields `sampling`, `observed`, `crude` and `answer_part` of a range. `error` is in deviations."""
    answer, reference = effect.answer, effect.reference
    assert answer.count and reference.count
    part = reference.count / (answer.count + reference.count)
    at_their_levels = 1.0
    if binary:
        at_their_levels = (part * _spread(answer) + (1 - part) * _spread(reference)) / deviation**2
    shrinking = (half_width(effect) / Z_95 / deviation) ** 2 - doubt
    sampling = (shrinking if is_unsettled(effect) else error**2) / at_their_levels
    return sampling, shrinking / sampling, 1 / answer.count + 1 / reference.count, part


def _spread(group: Respondents) -> float:
    """The outcome's variance under one answer."""
    few = min(FEW_CASES / (group.count or 1), 0.5)
    level = few if group.level is None else min(max(group.level, few), 1 - few)
    return level * (1 - level)


def short(values: Array) -> list[float]:
    return [float(f"{value:.3g}") for value in values]
