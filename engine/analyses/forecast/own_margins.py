"""The ranges that the user's own rows give, and how far another survey's might differ from a pilot's."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from engine.analyses.effects.estimation import asked_of, outcome_of
from engine.analyses.effects.results import BATCH
from engine.analyses.forecast import margins
from engine.analyses.forecast.design import RESAMPLES
from engine.analyses.forecast.results import PilotOutlook
from engine.analyses.links.relearning import relearn
from engine.analyses.links.resampling import resampled_rows
from engine.analyses.links.results import Packed
from engine.analyses.links.votes import unpacked
from engine.clustering import intracluster_correlations
from engine.dataset import Array, Dataset
from engine.estimate.comparisons import DRAWS, comparisons
from engine.estimate.description import respondents
from engine.estimate.detail import in_thirds
from engine.estimate.findings import Comparison, Effect, Respondents
from engine.estimate.outcome import Outcome
from engine.estimate.time_order import TimeOrder
from engine.evaluate.precision import median
from engine.graphs.cpdag import extend
from engine.learn.kernel.entropy import Entropies
from engine.learn.learners import LEARNERS, Algorithm
from engine.learn.learning import learn
from engine.specification import Specification
from engine.support.tasks import Result
from engine.worlds.time_order import expected_tiers

DATA_VARIABLES = 40  # that are compared, drawn at random
SHUFFLED_VARIABLES = 10
REDRAWN_COUNTS = 200


def data_comparisons(
    spec: Specification,
    dataset: Dataset,
    algorithm: Algorithm,
    guides: Sequence[Packed] = (),
    batches: Sequence[Result] = (),
) -> Result:
    """A pilot is taken to have the time order that the survey will. Empty if the outcome never varies.

    `guides` are the study's own networks. Its `batches` of effects only save time, and change no figure.
    """
    rng = np.random.default_rng([spec.seed, 4])
    sample = _some_rows(dataset, margins.DATA_ROWS, rng)
    graphs = [unpacked(each, dataset.variables) for each in guides] or _networks(spec, sample, algorithm, rng)
    same_question = sample is dataset and spec.time_order is None
    sample = in_thirds(sample)
    assert spec.profile and spec.profile.outcome is not None
    target = spec.profile.outcome
    if spec.question.event is None and target not in sample.measurements:
        outcome, same_question = Outcome.of(sample, target, margins.evenest_answer(sample, target)), False
    else:  # margins are in points, never in the log odds that cases and controls are compared in
        outcome = outcome_of(spec, sample)
        same_question &= not outcome.case_control
        outcome = replace(outcome, case_control=False)
    order = _expected_order(spec, dataset.names, graphs[0], target, rng)
    variables = margins.some_variables(order, outcome, DATA_VARIABLES, rng)
    asked = replace(asked_of(spec, sample), exposures=(), by=None, varying=False)
    whole = TimeOrder.of_knowledge(spec.knowledge.unanswered, sample.all_names)
    whole = whole.joined(np.pad(order.before, (0, len(sample.all_names) - sample.variables)))

    def compared(outcome: Outcome, graphs: Sequence[Array], variables: Sequence[int]) -> list[Comparison]:
        return comparisons(sample, outcome, whole, graphs, asked, variables, DRAWS, spec.seed)

    known = _as_estimated(sample, outcome, batches if same_question else ())
    everything = [each for v in variables for each in known.get(v, ())]
    if missing := [v for v in variables if v not in known]:
        everything += compared(outcome, graphs, missing)
        everything.sort(key=lambda each: variables.index(each.effect.variable))
    found = margins.counted(everything)
    unsettled = list(dict.fromkeys(c.effect.variable for c in found if margins.is_unsettled(c.effect)))
    noise = _noise(sample, compared(_shuffled(outcome, rng), graphs, unsettled[:SHUFFLED_VARIABLES]))
    unexplained = margins.unexplained_correlation(sample, outcome, order)
    saved = margins.saved(sample, outcome, unexplained, found, dataset.rows, noise)
    if saved and found and spec.planning:

        def doubt_given(graph: Array) -> Array:
            other = margins.counted(compared(outcome, [graph], variables))
            doubts = margins.doubts(sample, other, saved["deviation"], noise)
            named = {margins.name_of(each.effect): doubt for each, doubt in zip(other, doubts, strict=True)}
            return np.array([named.get(margins.name_of(each.effect), np.nan) for each in found])

        complete = ~order.before.T & ~np.eye(sample.variables, dtype=bool)
        chances = _level_chance(sample, outcome), _counts_chance(sample, margins.counted(everything, 0), rng)
        saved["outlook"] = PilotOutlook(
            chance=round(math.hypot(*chances), 4),
            least_doubt=margins.short(np.fmin(doubt_given(graphs[0]), saved["doubt"])),
            most_doubt=margins.short(np.fmax(doubt_given(complete), saved["doubt"])),
            faint_links=LEARNERS[algorithm].additive,
        )
    return saved or {}


def _as_estimated(
    sample: Dataset, outcome: Outcome, batches: Sequence[Result]
) -> dict[int, list[Comparison]]:
    """The saved comparisons among everyone, of each variable whose figures were saved in full."""
    saved = (each for batch in batches for each in BATCH.validate_python(batch).comparisons)
    found: dict[int, list[Comparison]] = {}
    for variable, each in groupby((c for c in saved if c.effect.group is None), lambda c: c.effect.variable):
        own, everyone = list(each), np.ones(sample.rows, bool)
        given = {answer.answer: answer for answer in respondents(sample, variable, outcome, everyone)}
        if not any(_is_altered(c.effect, outcome) for c in own):
            found[variable] = [replace(c, effect=_with_counts(c.effect, given)) for c in own]
    return found


def _is_altered(effect: Effect, outcome: Outcome) -> bool:
    """Rounded to hide its cases, or drawn more often for being the user's own question."""
    hidden = outcome.binary and None in (effect.answer.cases, effect.reference.cases)
    return effect.own_question or bool(hidden and effect.difference)


def _with_counts(effect: Effect, given: dict[str, Respondents]) -> Effect:
    answer, reference = given[effect.answer.answer], given[effect.reference.answer]
    return replace(effect, answer=answer, reference=reference, variation=None)


def _some_rows(dataset: Dataset, most: int, rng: np.random.Generator) -> Dataset:
    """A clustered or stratified survey is kept whole, since part of it has another design effect."""
    if dataset.rows <= most or dataset.design.clusters is not None or dataset.design.strata is not None:
        return dataset
    return dataset.take_rows(np.sort(rng.choice(dataset.rows, most, replace=False)))


def _networks(
    spec: Specification, sample: Dataset, algorithm: Algorithm, rng: np.random.Generator
) -> list[Array]:
    """As an analysis has them. One network alone seems sure of its arrows, and gives too narrow a range."""
    constraints = spec.knowledge.constraints(sample.names)
    resamples = (resampled_rows(sample, "bootstrap", rng) for _ in range(RESAMPLES))
    return [
        learn(Entropies(sample), algorithm, spec.learning, constraints).graph,
        *(relearn(sample, rows, "bootstrap", algorithm, spec.learning, constraints)[0] for rows in resamples),
    ]


def _expected_order(
    spec: Specification, names: Sequence[str], graph: Array, outcome: int, rng: np.random.Generator
) -> TimeOrder:
    """Tiers that are promised but not yet written down are taken to agree with the pilot's network."""
    order = TimeOrder.of_knowledge(spec.knowledge.unanswered, names)
    if spec.time_order is None:
        return order
    dag = extend(graph, rng, spec.knowledge.constraints(names))
    dag[outcome] = False
    tiers = expected_tiers(dag, outcome, spec.time_order)
    if tiers is None:
        return order
    into_outcome = np.zeros_like(order.before)
    into_outcome[:, outcome] = True
    return order.joined(into_outcome).joined(tiers[:, None] < tiers)


def _shuffled(outcome: Outcome, rng: np.random.Generator) -> Outcome:
    values = outcome.values.copy()
    values[outcome.known] = rng.permutation(values[outcome.known])
    return replace(outcome, values=values)


def _noise(sample: Dataset, shuffled: Sequence[Comparison]) -> float:
    """How much the possible orders widen a variance by chance alone, since nothing causes this outcome."""
    found = [
        each
        for each in shuffled
        if each.effect.difference
        and each.standard_error
        and (each.effect.answer.share or 0) >= margins.LEAST_SHARE
    ]
    widths = np.array([margins.half_width(each.effect) for each in found])
    ratios = (widths / margins.sampling_half_widths(sample, found)) ** 2
    return max(float(ratios.mean()) - 1, 0) if found else 0.0


def _level_chance(sample: Dataset, outcome: Outcome) -> float:
    """The standard error of the logarithm of the outcome's deviation, which scales every margin."""
    centre = outcome.level(sample.design).level.estimate
    variance = replace(outcome, values=(outcome.values - centre) ** 2, binary=False).level(sample.design)
    return variance.standard_error / variance.level.estimate / 2


def _counts_chance(sample: Dataset, found: Sequence[Comparison], rng: np.random.Generator) -> float:
    """That of the median margin, as answers' counts vary and carry some across the line for being counted."""
    effects = [each.effect for each in found]
    widths = np.array([margins.half_width(each) for each in effects])
    shares = np.array([each.answer.share or 0 for each in effects])
    own, other = np.array([(each.answer.count, each.reference.count) for each in effects], float).T
    alike = np.nan_to_num(intracluster_correlations(sample)).clip(0, 1)[[each.variable for each in effects]]
    errors = np.sqrt((1 + (sample.design.cluster_size - 1) * alike) * (1 - shares) / own)
    times = np.exp(errors * rng.standard_normal((REDRAWN_COUNTS, len(effects))))
    changed = widths * np.sqrt((other / times + own) / (other + own))
    return float(np.nanstd(np.log(median(np.where(shares * times >= margins.LEAST_SHARE, changed, np.nan)))))
