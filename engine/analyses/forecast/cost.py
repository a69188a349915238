"""What trials cost on the reference machine, and how many of them each effort can afford.

The number of trials follows from these formulae and never from a clock, so a seed fixes the result.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from engine.analyses.forecast import design
from engine.learn.learners import LEARNERS, Algorithm
from engine.simulate.recipe import DENSE_SHARE
from engine.specification import Effort, Size, Specification
from engine.worlds.choice import clustering


class Allowance(NamedTuple):
    """The price that the trials may reach were nothing left out, and bounds on those of a structure type."""

    seconds: float
    fewest: int
    first: int
    most: int
    known: int  # samples of a known network


ALLOWANCES: dict[Effort, Allowance] = {
    "quick": Allowance(seconds=16, fewest=2, first=10, most=10, known=6),
    "standard": Allowance(seconds=85, fewest=4, first=12, most=40, known=20),
    "thorough": Allowance(seconds=1200, fewest=10, first=40, most=160, known=60),
}
# Times the allowance that may be spent to reach the first batch: with rows in hand, and for a plan.
STRETCH, PLAN_STRETCH = 3.0, 4.0
MOST_SCOUTS = 3
INFORMED = 6  # times the first batch, with which alone a size moves by 6% from seed to seed

# Prices in seconds for 40 variables of three levels: a fixed part, and a part for each 5,000 rows.
_WORLD = (0.008, 0.003)  # its share of being built, and its sample
_CLUSTERING = (0.01, 0.015)
_FILLING = (0.07, 0.06)  # the gaps, for one kind of learner
_SCORING = (0.002, 0.0003)  # one learned graph
_SIGNALS = (0.03, 0.02)  # beyond the learners' own searches
_DENSE_SCORING, _DENSE_ADDITIVE_SCORING, _DENSE_TRUTH = 0.015, 0.12, 0.06
_COMPARISONS, _LIGHT_COMPARISONS = 0.15, 0.03
_INFORMATION = 0.04  # of a world, with all of its building
_PUBLISHED_FACTOR = 1.5  # their hubs have far more parents


class Rates(NamedTuple):
    """The share of each price that the work takes."""

    world: float = 1.0
    filling: float = 1.0
    dense_search: float = 1.0
    dense_scoring: float = 1.0
    signals: float = 1.0
    comparisons: float = 1.0
    additive_vote: float = 1.0  # beside a whole search


# Prices fix how many worlds a study has. So quicker code changes only these, and a study gets shorter.
MEASURED = Rates(
    world=0.4,
    filling=0.22,
    dense_search=0.42,
    dense_scoring=0.25,
    signals=0.5,
    comparisons=0.7,
    additive_vote=0.4,
)


def _seconds(parts: tuple[float, float], size: Size) -> float:
    return parts[0] + parts[1] * size.samples / 5000


@dataclass(frozen=True)
class Costs:
    """In CPU seconds. The learner `chosen` from the data, if any, tells whether the worlds are dense."""

    spec: Specification
    chosen: Algorithm | None = None
    rates: Rates = MEASURED

    @property
    def priced(self) -> "Costs":
        """For spending an allowance."""
        return replace(self, rates=Rates())

    @property
    def dense(self) -> float:
        """The share of the worlds that are."""
        if self.spec.worlds.kind == "published" or self.spec.worlds.max_parents:
            return 0.0
        if self.chosen is None:
            return DENSE_SHARE
        return 1.0 if LEARNERS[self.chosen].additive else 0.02

    @property
    def levels(self) -> float:
        profile = self.spec.profile
        if profile and profile.margins:
            return float(np.mean([len(margin) for margin in profile.margins]))
        return self.spec.worlds.levels

    @property
    def has_gaps(self) -> bool:
        return bool(self.spec.profile and any(self.spec.profile.gaps))

    def search(self, algorithm: Algorithm, size: Size) -> float:
        width, cost = (size.variables / 40) ** 1.6, LEARNERS[algorithm].cost
        dense = self.dense * cost.dense * self.rates.dense_search
        if self.spec.worlds.continuous:
            return (cost.fixed + dense) * width
        seconds = _seconds((cost.fixed, cost.per_5000_rows), size)
        seconds += dense * (size.samples / 5000) ** cost.dense_power
        published = _PUBLISHED_FACTOR if self.spec.worlds.kind == "published" else 1
        return seconds * width * (self.levels / 3) ** 0.5 * published

    def world(self, size: Size) -> float:
        clustered = clustering(self.spec)[1] > 0
        seconds = _seconds(_WORLD, size) * (1 + self.dense) + _seconds(_CLUSTERING, size) * clustered
        return seconds * size.variables / 40 * self.rates.world

    def filling(self, size: Size, learners: tuple[Algorithm, ...]) -> float:
        kinds = len({LEARNERS[algorithm].additive for algorithm in learners})
        each = _seconds(_FILLING, size) * size.variables / 40 * self.levels / 3 * self.rates.filling
        return self.has_gaps * kinds * each

    def scoring(self, size: Size, learners: tuple[Algorithm, ...]) -> float:
        width = size.variables / 40
        if self.spec.worlds.kind == "published":  # their many parents make interventions dear
            return 3 * _seconds(_SCORING, size) * len(learners) * width * min(2.5 * width**2, 10)
        dense = sum(_DENSE_ADDITIVE_SCORING if LEARNERS[a].additive else _DENSE_SCORING for a in learners)
        dense = self.dense * (dense + _DENSE_TRUTH) * self.rates.dense_scoring
        return (_seconds(_SCORING, size) * len(learners) + dense) * width

    def variant(self, size: Size, learners: tuple[Algorithm, ...] = ()) -> float:
        learners = learners or design.varied_learners(self.spec, self.chosen)
        searches = sum(self.search(algorithm, size) for algorithm in learners)
        return (
            0.002 + searches + self.world(size) + self.filling(size, learners) + self.scoring(size, learners)
        )

    def signals(self, size: Size) -> float:
        width = (size.variables / 40) ** 1.6
        return _seconds(_SIGNALS, size) * width * (1 + 2 * self.dense) * self.rates.signals

    def trial(self, size: Size, focus: design.Focus | None = None) -> float:
        spec, at_anchor = self.spec, size == design.anchor(self.spec)
        learners = focus.learners if focus else design.learners_at(spec, size, self.chosen)
        learners = tuple(LEARNERS) if at_anchor else learners
        light = design.compares_data(spec) or spec.worlds.kind == "published"
        comparisons = _LIGHT_COMPARISONS if light else _COMPARISONS
        if spec.assessing and design.compares_data(spec) and not self.dense > 0.5:
            comparisons /= 5  # few of the many worlds are compared
        comparisons *= (0.3 + 0.7 * min(size.variables, 60) / 40) * min(size.samples / 5000 + 0.3, 1.3)
        comparisons *= self.rates.comparisons * (focus is None or size in focus.compared)
        return self.variant(size, learners) + comparisons + at_anchor * self.signals(size)

    def one_round(self) -> float:
        """One more world of every structure type, with every learner, size and stress."""
        return self._trials() + len(design.variants(self.spec)) * self._variants()

    def _trials(self, focus: design.Focus | None = None) -> float:
        each = sum(self.trial(size, focus) for size in design.simulated_sizes(self.spec))
        return each * len(self.spec.worlds.structure_types)

    def _variants(self, focus: design.Focus | None = None) -> float:
        spec = self.spec
        middling = Size(spec.variables[len(spec.variables) // 2], spec.samples[len(spec.samples) // 2])
        if focus and focus.compared:
            middling = sorted(focus.compared)[len(focus.compared) // 2]
        each = self.variant(spec.size if spec.assessing else middling, focus.learners if focus else ())
        return each * len(spec.worlds.structure_types)

    def scouts(self) -> int | None:
        """A plan's trials with everything in them, which say where to spend the rest. None: all are such."""
        if not (self.spec.planning and design.is_sparing(self.spec)):
            return None
        return int(np.clip(self._cap() // 4, 1 if self.chosen else 2, MOST_SCOUTS))

    def _cap(self) -> int:
        allowance = ALLOWANCES[self.spec.effort]
        affordable = allowance.seconds / self.priced.one_round()
        stretched = min(affordable * (PLAN_STRETCH if self.spec.planning else STRETCH), allowance.first)
        return int(np.clip(max(affordable, stretched), allowance.fewest, allowance.most))

    def trial_counts(self) -> list[int]:
        """The numbers of trials after which the recommendation is looked at; the last is the cap."""
        spec = self.spec
        if spec.trials:
            return [max(spec.trials, spec.trials_done)]
        cap = self._cap()
        first = cap if spec.effort == "quick" else min(ALLOWANCES[spec.effort].first, cap)
        return sorted(
            {max(count, spec.trials_done) for count in (*range(first, cap, max(2, first // 3)), cap)}
        )

    def informed_trials(self) -> int:
        """Those whose information steadies a plan's size, where their margins alone decide it."""
        spec = self.spec
        decided_otherwise = design.compares_data(spec) or design.by_network(spec)
        if not self.scouts() or decided_otherwise or spec.worlds.kind == "published":
            return 0
        return min(self._cap(), ALLOWANCES[spec.effort].first) * INFORMED

    def information(self, variables: int) -> float:
        """Of one world of every structure type."""
        return _INFORMATION * variables / 40 * len(self.spec.worlds.structure_types)

    def whole_forecast(self) -> float:
        return self.after(0)

    def after(self, done: int, focus: design.Focus | None = None) -> float:
        """What follows `done` trials, if it settles two thirds of the way from there to the cap."""
        spec, counts = self.spec, self.trial_counts()
        known = ALLOWANCES[spec.effort].known if spec.source and spec.source.kind == "network" else 0
        trials, scouts = (max(counts[0], done) + 2 * counts[-1]) / 3, self.scouts()
        if scouts and not focus:
            leaders = spec.learners
            if design.drops_learners(spec, self.chosen):
                leaders = design.varied_learners(spec, self.chosen)[-1:]
            middle = spec.samples[len(spec.samples) // 2]
            focus = design.Focus(leaders, frozenset(Size(p, middle) for p in spec.variables))
        varied = range(0 if spec.planning else done, round(trials))  # a plan's wait until its size is known
        variants = sum(len(design.variants(spec, number, focus)) for number in varied)
        seconds = (trials - done) * self._trials(focus) + variants * self._variants(focus)
        if scouts and not done:
            sizes = design.rungs(spec, self.chosen)[0]
            more = sum(self.trial(size) - self.trial(size, focus) for size in sizes)
            seconds += scouts * len(spec.worlds.structure_types) * more
        seconds += self.informed_trials() * self.information(spec.variables[-1])
        return seconds + known * self.trial(spec.size)


def likely_costs(spec: Specification) -> Costs:
    """Before a learner is chosen. A file with a sample design or gaps is a real survey, and so dense."""
    profile = spec.profile
    if profile is None or len(spec.learners) == 1:
        return Costs(spec)
    real = profile.weighting > 1 or profile.cluster_size > 1 or any(profile.gaps)
    fitting = [each for each in spec.learners if LEARNERS[each].additive == real]
    return Costs(spec, (fitting or spec.learners)[-1])


def trial_memory(spec: Specification, size: Size) -> int:
    return size.variables * size.samples * (24 if spec.worlds.continuous else 6) + 100_000_000
