"""A world's margins as linear regressions would give them, all from one table of cross-products.

They cost a small part of the real estimator's, so they can be had in many more worlds.
"""

from typing import NamedTuple

import numpy as np

from engine.analyses.forecast.design import INFORMATION_ROWS
from engine.analyses.forecast.margins import (
    LEAST_SHARE,
    VARIABLE_STREAM,
    WORLD_EFFORT,
    event_of,
    short,
    some_variables,
)
from engine.analyses.forecast.results import Information
from engine.dataset import Array, Dataset
from engine.estimate.adjustment import Adjuster
from engine.estimate.columns import Columns
from engine.estimate.comparisons import ORDER_STREAM
from engine.estimate.detail import in_thirds
from engine.estimate.network import Guidance
from engine.estimate.outcome import Outcome
from engine.estimate.time_order import TimeOrder
from engine.graphs.cpdag import cpdag_of
from engine.simulate.sampling import PILOT_CLUSTER_SIZE, rough_sample
from engine.specification import Specification
from engine.worlds.choice import WorldKey, passing_world
from engine.worlds.time_order import constraints_of
from engine.worlds.world import World

MOST_VARIABLES = 24
RIDGE = 1.5  # respondents' worth, about what the estimator's priors give
MOST_INFLATION = 20  # of a variance by adjusting, beyond which the estimator mostly gives no figure
DOUBT_SHOWN = 0.6  # of the variance between a few orders, which is what a range of their mixture gains


class Contrasts(NamedTuple):
    """[variable, answer]: each against its variable's commonest, in units of the outcome's deviation."""

    variance: Array  # that more rows would shrink
    doubt: Array  # between orders, beyond chance
    bare: Array  # the variance for an outcome that nothing explains, with no clusters


def measure_information(spec: Specification, keys: list[WorldKey]) -> dict[str, Information]:
    return {key.structure: world_information(spec, passing_world(spec, key)) for key in keys}


def world_information(spec: Specification, world: World) -> Information:
    """The true graph stands in for a learned one. The rows have no gaps or weights, and small clusters."""
    work = world.interviewing
    rows = rough_sample(world.network, INFORMATION_ROWS, work.icc, work.icc_of)
    event, rows = event_of(spec, world, rows, world.target), in_thirds(rows)
    outcome, columns = Outcome.of(rows, world.target, event), Columns(rows)
    order = TimeOrder.of_tiers(np.full(rows.variables, -1) if world.tiers is None else world.tiers)
    rng = np.random.default_rng([world.seed, VARIABLE_STREAM])  # so that the estimator's are among them
    variables = some_variables(order, outcome, MOST_VARIABLES, rng)
    counts = _common_answers(rows, variables)
    if not (counts[:, 1:].any() and outcome.values.std()):
        return Information(variables=[], sampling=[], doubt=[], answer_part=[])
    guidance = Guidance([cpdag_of(world.dag, constraints_of(world.tiers))], world.target)
    adjuster = Adjuster(rows, columns, order, guidance, ())
    held = [adjuster.held(v, WORLD_EFFORT[1], np.random.default_rng([0, ORDER_STREAM, v])) for v in variables]
    alike = work.icc * (work.cluster_size - 1) / (PILOT_CLUSTER_SIZE - 1)
    found = contrasts(columns, outcome.values, variables, np.array(held), counts.shape[1] - 1, alike)
    place, answer = np.nonzero(counts[:, 1:])
    own, reference = counts[place, answer + 1], counts[place, 0]
    kept = found.bare[place, answer] < MOST_INFLATION * (1 / own + 1 / reference)
    listed = place[kept], answer[kept]
    return Information(
        variables=np.array(variables)[place[kept]].tolist(),
        sampling=short(found.variance[listed] * INFORMATION_ROWS),
        doubt=short(DOUBT_SHOWN * found.doubt[listed]),
        answer_part=short((reference / (own + reference))[kept]),
    )


def _common_answers(rows: Dataset, variables: list[int]) -> Array:
    """[variable, answer]: their counts, commonest first as in `Columns`, and 0 for any that is too rare."""
    counts = [np.bincount(rows.values[v], minlength=rows.levels.max()) for v in variables]
    ordered = -np.sort(-np.array(counts).reshape(-1, rows.levels.max()))
    ordered *= ordered >= LEAST_SHARE * rows.rows
    return ordered[:, : ordered.any(axis=0).sum()]


def contrasts(
    columns: Columns, outcome: Array, variables: list[int], held: Array, answers: int, alike: float
) -> Contrasts:
    """For the first so many `answers` of each variable. `held[variable, draw]` is what to adjust for.

    Rows come in clusters of `PILOT_CLUSTER_SIZE`. An exposure whose sum over a cluster varies f times as
    much as by chance has a design effect of 1 + `alike` × (f − 1).
    """
    matrix = np.vstack([columns.matrix, outcome / outcome.std()], dtype=np.float32)
    matrix -= matrix.mean(axis=1, keepdims=True)
    products = (matrix @ matrix.T).astype(float)
    pulls, bare, explained = _regressions(products, *_listed(columns, variables, held, answers), answers)
    left, slopes = 1 - explained[..., None] / len(outcome), pulls @ products[-1, :-1]
    totals = matrix[:-1].reshape(len(matrix) - 1, -1, PILOT_CLUSTER_SIZE) @ np.ones(PILOT_CLUSTER_SIZE, "f")
    clustered = _squares(pulls, totals @ totals.T) / bare
    variance = (left * bare * (1 + alike * np.maximum(clustered - 1, 0))).mean(axis=1)
    chance = (left * _squares(pulls - pulls.mean(axis=1, keepdims=True), products[:-1, :-1])).mean(axis=1)
    doubt = np.maximum(slopes.var(axis=1) - chance, 0)
    return Contrasts(variance + DOUBT_SHOWN * chance, doubt, np.median(bare, axis=1))


def _listed(columns: Columns, variables: list[int], held: Array, answers: int) -> tuple[Array, Array]:
    """[variable, draw, place]: each fit's columns, the compared first, and which are more than padding."""
    own = (columns.owner == np.array(variables)[:, None])[:, None]
    if columns.places:  # a measurement's own number is its last column, and is no answer
        own &= own[..., ::-1].cumsum(axis=-1)[..., ::-1] > 1
    used, compared = held[..., columns.owner] | own, own & (own.cumsum(axis=-1) <= answers)
    width = max(used.sum(axis=-1).max(), answers)
    listed = np.argsort(-(used + 2 * compared), axis=-1, kind="stable")[..., :width]
    return listed, np.take_along_axis(used, listed, axis=-1)


def _regressions(products: Array, listed: Array, real: Array, answers: int) -> tuple[Array, Array, Array]:
    """The last column of the cross-`products` on each list of the others.

    Returns [..., answer, column] the mixture of columns that gives each of the first slopes, its variance,
    and the sum of squares that the fit explains.
    """
    unit, with_outcome = np.eye(listed.shape[-1]), products[-1, listed] * real
    grams = products[listed[..., None], listed[..., None, :]] * (real[..., None] & real[..., None, :])
    wanted = np.broadcast_to(unit[:, :answers], (*listed.shape, answers))
    solved = np.linalg.solve(grams + RIDGE * unit, np.concatenate([wanted, with_outcome[..., None]], axis=-1))
    pulls = np.zeros((*listed.shape[:-1], answers, len(products) - 1))
    np.put_along_axis(pulls, listed[..., None, :], (solved[..., :-1] * real[..., None]).mT, axis=-1)
    bare = solved[..., :answers, :answers].diagonal(axis1=-2, axis2=-1)
    return pulls, bare, np.vecdot(solved[..., -1], with_outcome)


def _squares(mixtures: Array, products: Array) -> Array:
    return np.vecdot(np.tensordot(mixtures, products, 1), mixtures)
