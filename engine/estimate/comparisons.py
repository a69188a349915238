"""Compare each answer of some variables with its reference, before any judgement across comparisons."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from engine.dataset import Array, Dataset
from engine.estimate.adjustment import Adjuster
from engine.estimate.columns import Columns
from engine.estimate.description import respondents, usual_reference, wordings
from engine.estimate.findings import Adjustment, Comparison, Effect, Ranged
from engine.estimate.network import Guidance
from engine.estimate.outcome import Outcome
from engine.estimate.overlap import beyond_reach
from engine.estimate.pooling import Job, Pooled, pooled
from engine.estimate.time_order import TimeOrder

IMPUTATION_STREAM, ORDER_STREAM = 700, 701  # keep these random numbers apart from the study's others
DRAWS = 12
MOST_ANSWERS = 20  # of one variable that are compared, the commonest
FEWEST_RESPONDENTS = 10  # with an answer, for it to be compared
FEWEST_COMPARABLE = 3.0  # as if 6 respondents were set beside 6 alike
MOST_BEYOND_REACH = 0.5  # of the respondents
RISK_RATIO_PER_DEVIATION = 0.91  # on the log scale (VanderWeele and Ding)


@dataclass(frozen=True)
class Asked:
    """The user's question, by the numbers of its variables and answers."""

    exposures: tuple[int, ...] = ()
    by: int | None = None
    references: Mapping[int, int] = field(default_factory=dict)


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
    """`graphs` are the learned network, then any from resamples. No variable's figures depend on the list."""
    columns, guidance = Columns(dataset), Guidance(graphs, outcome.variable)
    adjuster = Adjuster(dataset, columns, order, guidance)
    parts: list[_Part] = []
    for variable in range(dataset.variables) if variables is None else variables:
        if variable == outcome.variable:
            continue
        held = adjuster.held(variable, draws, np.random.default_rng([seed, ORDER_STREAM, variable]))
        for group, among in groups(dataset, asked.by).items():
            if group is None or variable != asked.by:
                parts.append(_Part(dataset, outcome, adjuster, asked, variable, held, group, among))
    jobs: dict[object, Job] = {part: part.job for part in parts if part.job}
    found = pooled(dataset, columns, outcome, jobs, np.random.default_rng([seed, IMPUTATION_STREAM]))
    return [comparison for part in parts for comparison in part.comparisons(found.get(part))]


def groups(dataset: Dataset, by: int | None) -> dict[str | None, Array]:
    """The rows of everyone, then of each answer to `by`."""
    found: dict[str | None, Array] = {None: np.ones(dataset.rows, bool)}
    if by is not None:
        answered = dataset.design.answered(by, dataset.rows)
        found |= {
            name: answered & (dataset.values[by] == code) for code, name in enumerate(wordings(dataset, by))
        }
    return found


class _Part:
    """One variable, in one group."""

    def __init__(
        self,
        dataset: Dataset,
        outcome: Outcome,
        adjuster: Adjuster,
        asked: Asked,
        variable: int,
        held: Array,
        group: str | None,
        among: Array,
    ) -> None:
        self.dataset, self.outcome, self.variable = dataset, outcome, variable
        guidance, unasked = adjuster.guidance, dataset.design.unasked
        later = bool(adjuster.known.before[outcome.variable, variable])
        skipped = np.zeros(dataset.rows, bool) if unasked is None else unasked[variable] & outcome.known
        self.rows = np.flatnonzero(among & outcome.known & ~skipped)
        self.given = respondents(dataset, variable, outcome, among)
        self.reference = asked.references.get(variable, usual_reference(dataset, variable))
        counts = np.array([each.count or 0 for each in self.given])
        others = (code for code in np.argsort(-counts, kind="stable").tolist() if code != self.reference)
        self.listed = sorted(list(others)[: MOST_ANSWERS - 1])
        compared = [code for code in (self.reference, *self.listed) if counts[code] >= FEWEST_RESPONDENTS]
        self.compared = sorted(compared) if self.reference in compared and not later else []
        self.job = None
        if len(self.compared) > 1:
            codes = np.full(len(counts), len(self.compared))  # the answers that are not compared share one
            codes[self.compared] = range(len(self.compared))
            self.job = Job(variable, self.rows, held, codes)
        self.near = bool(guidance.near[variable])
        self.blank = Effect(
            variable=variable,
            answer=self.given[self.reference],
            reference=self.given[self.reference],
            group=group,
            own_question=variable in asked.exposures,
            among_asked=bool(skipped.any()),
            order_known=bool(adjuster.known.before[variable, outcome.variable]),
            cause_share=float(guidance.cause_share[variable]),
            adjustment=Adjustment((), (), ()) if later else adjuster.explained(variable, held),
            unadjusted=None,
            finding="later" if later else "no-comparison",
        )

    def comparisons(self, found: Pooled | None) -> list[Comparison]:
        if found:
            answered = self.rows[self.dataset.design.answered(self.variable, self.dataset.rows)[self.rows]]
            beyond = beyond_reach(self.dataset, self.variable, self.blank.adjustment.earlier, answered)
        listed = []
        for code in self.listed:
            effect = replace(self.blank, answer=self.given[code])
            if (
                found
                and code in self.compared
                and (beyond[code] | beyond[self.reference]).mean() <= MOST_BEYOND_REACH
            ):
                listed.append(self._estimated(effect, found, self.compared.index(code)))
            else:
                listed.append(Comparison(effect))
        return listed

    def _estimated(self, effect: Effect, found: Pooled, answer: int) -> Comparison:
        levels, reference = found.levels, self.compared.index(self.reference)
        comparable = float(found.comparable[answer, reference])
        if comparable < FEWEST_COMPARABLE:
            return Comparison(effect)
        difference = levels.difference(answer, reference)
        if self.outcome.binary:
            risk_ratio = levels.risk_ratio(answer, reference)
        else:
            step = RISK_RATIO_PER_DEVIATION / (float(np.std(self.outcome.values[self.rows])) or math.inf)
            risk_ratio = Ranged(
                *(math.exp(min(max(step * each, -50), 50)) for each in vars(difference).values())
            )
        own, other = effect.answer.level, effect.reference.level
        assert effect.answer.count and effect.reference.count
        return Comparison(
            replace(
                effect,
                finding="unclear",
                unadjusted=None if own is None or other is None else own - other,
                difference=difference,
                odds_ratio=levels.odds_ratio(answer, reference) if self.outcome.binary else None,
                if_all_gave_answer=levels.difference(answer, -1),
                if_all_gave_reference=levels.difference(reference, -1),
            ),
            near=self.near,
            p_value=levels.p_value(answer, reference),
            standard_error=levels.standard_error(answer, reference),
            information_kept=comparable * (1 / effect.answer.count + 1 / effect.reference.count),
            risk_ratio=risk_ratio,
        )
