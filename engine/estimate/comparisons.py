"""Compare each answer of some variables with its reference, before any judgement across comparisons."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from engine.dataset import Array, Dataset
from engine.estimate import variation
from engine.estimate.adjustment import Adjuster, beyond_reach
from engine.estimate.columns import Columns
from engine.estimate.description import respondents, usual_reference, wordings
from engine.estimate.detail import assignment, widened
from engine.estimate.findings import Adjustment, Comparison, Effect, Finding, Ranged, Variation
from engine.estimate.judgement import FALSE_DISCOVERY_RATE
from engine.estimate.losses import uneven_loss
from engine.estimate.network import Guidance
from engine.estimate.outcome import Outcome
from engine.estimate.pooling import Pooled, Pooler, PoolingJob
from engine.estimate.ranges import exponential
from engine.estimate.time_order import TimeOrder

IMPUTATION_STREAM, ORDER_STREAM = 700, 701  # keep these random numbers apart from the study's others
DRAWS = 12
# Of those, evenly spaced, for a variable that was not asked about and has no known place.
SCREENING_FITS = 6
MOST_ANSWERS = 20  # of one variable that are compared, the commonest
FEWEST_RESPONDENTS = 10  # with an answer, for it to be compared
FEWEST_CLUSTERS = 2  # with an answer that whole clusters gave, or nothing shows how much they differ anyway
FEWEST_COMPARABLE = 3.0  # as if 6 respondents were set beside 6 alike
MOST_BEYOND_REACH = 0.5  # of the respondents
# VanderWeele and Ding's stand-ins for a risk ratio, on the log scale. That for odds is the cautious one.
RISK_RATIO_PER_DEVIATION, RISK_RATIO_PER_ODDS = 0.91, 0.5


@dataclass(frozen=True)
class Asked:
    """The user's question, by the numbers of its variables and answers."""

    exposures: tuple[int, ...] = ()
    by: int | None = None
    references: Mapping[int, int] = field(default_factory=dict)
    unsound: Collection[int] = ()  # whose plain comparison would mislead, given how the study was done
    parts: Collection[int] = ()  # from which the outcome is computed, and which are never held fixed
    varying: bool = False  # whether to look for effects that differ by background


def comparisons(
    dataset: Dataset,
    outcome: Outcome,
    order: TimeOrder,
    graphs: Sequence[Array],
    asked: Asked = Asked(),
    variables: Iterable[int] | None = None,
    draws: int = DRAWS,
    seed: int = 0,
) -> list[Comparison]:
    """`graphs` are the learned network, then any from resamples. No variable's figures depend on the list.

    `order` covers the columns that were set aside too.
    """
    variables = range(dataset.variables) if variables is None else variables
    dataset, graphs = widened(dataset, graphs)
    columns, guidance = Columns(dataset), Guidance(graphs, outcome.variable)
    adjuster = Adjuster(dataset, columns, order, guidance, asked.parts)
    pooler = Pooler(dataset, columns, outcome, [seed, IMPUTATION_STREAM])
    parts: list[_Part] = []
    for variable in (each for each in variables if each != outcome.variable):
        exposure = _exposure(pooler, adjuster, asked, variable, draws, seed)
        for group, among in groups(dataset, asked.by).items():
            if group is None or variable != asked.by:
                parts.append(_Part(exposure, group, among))
    found = _compared(pooler, parts)
    within = {split: split.parts() for part in parts for split in part.splits}
    found |= _compared(pooler, [part for own in within.values() for part in own])
    for split, own in within.items():
        split.settle(found[split.part], [found[part] for part in own])
    return [comparison for part in parts for comparison in found[part].values()]


def comparisons_supposing(
    dataset: Dataset,
    outcome: Outcome,
    cases: Sequence[tuple[TimeOrder, int]],
    graphs: Sequence[Array],
    asked: Asked,
    draws: int,
    seed: int,
) -> list[list[Comparison]]:
    """Among everyone, for each variable under an order of its own. They share the fillings of the blanks."""
    if not cases:
        return []
    dataset, graphs = widened(dataset, graphs)
    columns, guidance = Columns(dataset), Guidance(graphs, outcome.variable)
    pooler, parts = Pooler(dataset, columns, outcome, [seed, IMPUTATION_STREAM]), []
    for order, variable in cases:
        adjuster = Adjuster(dataset, columns, order, guidance, asked.parts)
        exposure = _exposure(pooler, adjuster, asked, variable, draws, seed)
        parts.append(_Part(exposure, None, np.ones(dataset.rows, bool)))
    return [list(found.values()) for found in _compared(pooler, parts).values()]


def _exposure(
    pooler: Pooler, adjuster: Adjuster, asked: Asked, variable: int, draws: int, seed: int
) -> "_Exposure":
    held = adjuster.held(variable, draws, np.random.default_rng([seed, ORDER_STREAM, variable]))
    if pooler.outcome.scale == "odds":  # absorbing takes a linear model, which has no odds
        held[:, list(pooler.columns.factors)] = False
    return _Exposure(pooler.dataset, pooler.outcome, adjuster, asked, variable, held)


def groups(dataset: Dataset, by: int | None) -> dict[str | None, Array]:
    """The rows of everyone, then of each answer to `by`."""
    found: dict[str | None, Array] = {None: np.ones(dataset.rows, bool)}
    if by is not None:
        answered = dataset.design.answered(by, dataset.rows)
        found |= {
            name: answered & (dataset.values[by] == code) for code, name in enumerate(wordings(dataset, by))
        }
    return found


def _compared(pooler: Pooler, parts: list["_Part"]) -> dict["_Part", dict[int, Comparison]]:
    found = pooler.pooled({part: part.job for part in parts if part.job})
    return {part: part.comparisons(found.get(part)) for part in parts}


class _Exposure:
    """One variable, with what is held fixed for it in every group."""

    def __init__(
        self, dataset: Dataset, outcome: Outcome, adjuster: Adjuster, asked: Asked, variable: int, held: Array
    ) -> None:
        self.dataset, self.outcome, self.variable, self.held = dataset, outcome, variable, held
        self.assignment = assignment(dataset, variable)
        held[:, self.assignment.fixing] = False
        self.reference = asked.references.get(variable, usual_reference(dataset, variable))
        self.own_question, self.guidance = variable in asked.exposures, adjuster.guidance
        self.order_known = bool(adjuster.known.before[variable, outcome.variable])
        self.barred: Finding | None = "unsound" if variable in (*asked.unsound, *asked.parts) else None
        if adjuster.known.before[outcome.variable, variable]:
            self.barred = "later"
        self.adjustment = Adjustment((), (), ()) if self.barred else adjuster.explained(variable, held)
        drawn = dataset.variables - (dataset.aside.variables if dataset.aside else 0)
        self.earlier = tuple(other for other in self.adjustment.earlier if other < drawn)
        self.backgrounds = tuple(v for v in self.earlier if dataset.levels[v] <= variation.MOST_GROUPS)
        if not (asked.varying and self.order_known):
            self.backgrounds = ()


class _Part:
    """One variable, in one group."""

    def __init__(self, exposure: _Exposure, group: str | None, among: Array) -> None:
        self.exposure, self.among = exposure, among
        dataset, outcome, variable = exposure.dataset, exposure.outcome, exposure.variable
        unasked, reference = dataset.design.unasked, exposure.reference
        skipped = np.zeros(dataset.rows, bool) if unasked is None else unasked[variable] & outcome.known
        self.rows = np.flatnonzero(among & outcome.known & ~skipped)
        self.answered = self.rows[dataset.design.answered(variable, dataset.rows)[self.rows]]
        self.given = respondents(dataset, variable, outcome, among)
        counts = np.array([each.count or 0 for each in self.given])
        others = (code for code in np.argsort(-counts, kind="stable").tolist() if code != reference)
        self.listed = sorted(list(others)[: MOST_ANSWERS - 1])
        enough = (counts >= FEWEST_RESPONDENTS) & (self._clusters_giving() >= FEWEST_CLUSTERS)
        compared = [code for code in (reference, *self.listed) if enough[code]]
        self.compared = sorted(compared) if reference in compared and not exposure.barred else []
        self.job, self.splits = None, list[_Split]()
        if len(self.compared) > 1:
            codes = np.full(len(counts), len(self.compared))  # the answers that are not compared share one
            codes[self.compared] = range(len(self.compared))
            backgrounds = exposure.backgrounds if group is None else ()
            most = None if exposure.own_question or exposure.order_known else SCREENING_FITS
            self.job = PoolingJob(
                variable,
                self.rows,
                exposure.held,
                codes,
                codes[reference],
                exposure.assignment,
                backgrounds,
                most,
            )
        self.blank = Effect(
            variable=variable,
            answer=self.given[reference],
            reference=self.given[reference],
            group=group,
            own_question=exposure.own_question,
            among_asked=bool(skipped.any()),
            order_known=exposure.order_known,
            cause_share=float(exposure.guidance.cause_share[variable]),
            adjustment=exposure.adjustment,
            unadjusted=None,
            finding=exposure.barred or "no-comparison",
            grouping=exposure.assignment.grouping,
        )

    def _clusters_giving(self) -> Array | float:
        """For each answer, the clusters in which most gave it, if that is how answers fell."""
        exposure = self.exposure
        clusters, size = exposure.assignment.design.clusters, exposure.dataset.levels[exposure.variable]
        if clusters is None or not exposure.assignment.by_cluster:
            return math.inf
        cells = clusters[self.answered] * size + exposure.dataset.values[exposure.variable, self.answered]
        table = np.bincount(cells, minlength=(clusters.max() + 1) * size).reshape(-1, size)
        return (2 * table > table.sum(axis=1, keepdims=True)).sum(axis=0)

    def comparisons(self, found: Pooled | None) -> dict[int, Comparison]:
        """By the answer's code. It notes too the splits that are worth a fit of their own."""
        exposure = self.exposure
        listed = {code: Comparison(replace(self.blank, answer=self.given[code])) for code in self.listed}
        if not found:
            return listed
        beyond = beyond_reach(exposure.dataset, exposure.variable, exposure.earlier, self.answered)
        for code in set(self.listed) & set(self.compared):
            if (beyond[code] | beyond[exposure.reference]).mean() <= MOST_BEYOND_REACH:
                listed[code] = self._estimated(listed[code].effect, found, code)
        if found.alike.size:
            tried = found.alike.size * (1 if exposure.own_question else exposure.dataset.variables)
            best = found.alike.argmin(axis=1)[found.alike.min(axis=1) * tried < FALSE_DISCOVERY_RATE]
            self.splits = [_Split(self, exposure.backgrounds[place]) for place in np.unique(best)]
        return listed

    def _estimated(self, effect: Effect, found: Pooled, code: int) -> Comparison:
        exposure, levels, outcome = self.exposure, found.levels, self.exposure.outcome
        pair = answer, reference = self.compared.index(code), self.compared.index(exposure.reference)
        comparable = float(found.comparable[pair])
        if comparable < FEWEST_COMPARABLE:
            return Comparison(effect)
        difference, p_value = levels.difference(*pair), levels.p_value(*pair)
        effect = replace(effect, finding="unclear", difference=difference)
        if outcome.scale == "odds":
            effect = replace(effect, odds_ratio=exponential(difference))
            risk_ratio = exponential(difference, RISK_RATIO_PER_ODDS)
        else:
            own, other = effect.answer.level, effect.reference.level
            effect = replace(effect, unadjusted=None if own is None or other is None else own - other)
            codes = code, exposure.reference
            loss = uneven_loss(exposure.dataset, outcome, exposure.variable, codes, self.among, difference)
            if loss:
                difference = Ranged(difference.estimate, loss.low, loss.high)
                effect = replace(effect, loss=loss, difference=difference)
                p_value = 1.0 if loss.low <= 0 <= loss.high else p_value
            else:
                effect = replace(
                    effect,
                    odds_ratio=levels.odds_ratio(*pair) if outcome.binary else None,
                    risk_ratio=levels.risk_ratio(*pair) if outcome.binary else None,
                    if_all_gave_answer=levels.difference(answer, -1),
                    if_all_gave_reference=levels.difference(reference, -1),
                    adjusted_reference=float(levels.levels[:, reference].mean()),
                )
            risk_ratio = effect.risk_ratio or exponential(
                difference, RISK_RATIO_PER_DEVIATION / (float(np.std(outcome.values[self.rows])) or math.inf)
            )
        assert effect.answer.count and effect.reference.count
        return Comparison(
            effect,
            near=bool(exposure.guidance.near[exposure.variable]),
            p_value=p_value,
            standard_error=levels.standard_error(*pair),
            information_kept=comparable * (1 / effect.answer.count + 1 / effect.reference.count),
            risk_ratio=risk_ratio,
            splits=found.alike.shape[1],
        )


@dataclass(frozen=True)
class _Split:
    """A variable's comparisons, made again within each group of a background variable."""

    part: _Part
    by: int

    def parts(self) -> list[_Part]:
        every = groups(self.part.exposure.dataset, self.by).items()
        return [_Part(self.part.exposure, group, among) for group, among in every if group is not None]

    def settle(self, overall: dict[int, Comparison], within: list[dict[int, Comparison]]) -> None:
        """Each comparison keeps the split by which it differs most clearly."""
        for code, comparison in overall.items():
            effects = [own[code].effect for own in within if code in own]
            # Where cases are withheld, a difference beside the other answer's level would give them away.
            shown = [e for e in effects if e.answer.level is not None and e.reference.level is not None]
            found = tuple((e.group, e.difference) for e in shown if e.group is not None and e.difference)
            p_value, effect = variation.tested([difference for _, difference in found]), comparison.effect
            if effect.difference and p_value < (effect.variation.p_value if effect.variation else 1):
                varying = replace(effect, variation=Variation(self.by, found, p_value))
                overall[code] = replace(comparison, effect=varying)
