"""Learn from a world's rows, and score each result against that world's truth."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from engine.analyses.forecast.results import Performance, Scores
from engine.dataset import Array, Dataset
from engine.evaluate.attempt import Attempt
from engine.evaluate.effects import effective_arms
from engine.evaluate.metrics import METRICS
from engine.evaluate.parameters import Families
from engine.graphs.dag import topological_order
from engine.learn.kernel.entropy import Entropies, shared_entropies
from engine.learn.learners import LEARNERS, Algorithm
from engine.learn.learning import learn, warm_up
from engine.learn.options import LearnOptions
from engine.simulate.structures import shuffled
from engine.worlds.time_order import constraints_of
from engine.worlds.world import World


class Examination:
    """One dataset from a world, of which only the variables `kept` may have been observed.

    `odds_ratio` is the smallest true effect that counts, or None for the paper's rule and errors.
    """

    def __init__(
        self, world: World, dataset: Dataset, odds_ratio: float | None, kept: Array | None = None
    ) -> None:
        self.world, self.odds_ratio = world, odds_ratio
        self.kept = np.arange(dataset.variables) if kept is None else kept
        self.dataset = dataset if kept is None else dataset.take_variables(kept)
        self.truth = world.dag if kept is None else among(world.dag, kept)
        self.target = self.kept.tolist().index(world.target)
        self.constraints = constraints_of(None if world.tiers is None else world.tiers[self.kept])
        self.graphs: dict[Algorithm, Array] = {}
        self._fitted: dict[bool, Families] = {False: {}, True: {}}

    @cached_property
    def entropies(self) -> Entropies:
        return shared_entropies(self.dataset)

    def learners(
        self, algorithms: Sequence[Algorithm], options: LearnOptions
    ) -> dict[Algorithm, Performance]:
        """The learners share one cache of counts, and the first to need a count pays for it."""
        warm_up()
        figures: dict[Algorithm, Performance] = {}
        scored: dict[tuple[bool, bytes], Scores] = {}
        for algorithm in algorithms:
            found = learn(self.entropies, algorithm, options, self.constraints, simulated=True)
            self.graphs[algorithm] = found.graph
            additive = self.dataset.design.gaps is not None and LEARNERS[algorithm].additive
            if (same := (additive, found.graph.tobytes())) not in scored:
                scored[same] = self.score(found.graph, additive)
            figures[algorithm] = {**scored[same], "seconds": found.seconds, "limits": list(found.limits)}
        return figures

    def graph(self, algorithm: Algorithm, options: LearnOptions) -> Array:
        """Learned now if it was not among those scored."""
        if algorithm in self.graphs:
            return self.graphs[algorithm]
        return learn(self.entropies, algorithm, options, self.constraints, simulated=True).graph

    def guess(self) -> Scores:
        """The score of a graph with the right shape, whose variables are placed at random."""
        additive = all(LEARNERS[algorithm].additive for algorithm in self.graphs)
        return self.score(shuffled(self.truth, np.random.default_rng([self.world.seed, 3])), additive)

    def score(self, graph: Array, additive: bool = False) -> Scores:
        """`additive` says which learners' filling of the gaps its tables are fitted to."""
        dataset, seed = self.entropies.filled_for(additive), self.world.seed
        attempt = Attempt(
            self.truth,
            graph,
            dataset,
            self.target,
            self._true_effects,
            self.odds_ratio,
            self._arms,
            seed,
            self.constraints,
            self._fitted[additive],
        )
        figures = {
            name: m.compute(attempt)
            for name, m in METRICS.items()
            if m.compute and m.applies(dataset.continuous)
        }
        return {name: None if math.isnan(figure) else float(figure) for name, figure in figures.items()}

    @cached_property
    def _arms(self) -> list[Array] | None:
        if self.odds_ratio is None or self.dataset.continuous:
            return None
        return effective_arms(self.dataset, self.target)

    @cached_property
    def _true_effects(self) -> list[Array] | None:
        effects = self.world.true_effects(self.dataset.rows)
        return None if effects is None else [effects[variable] for variable in self.kept]


def among(dag: Array, kept: Array) -> Array:
    """The truth about some variables: a causes b directly, or only through variables left out.

    Two variables that merely share a cause that was left out are not linked.
    """
    reach = dag.copy()
    left_out = np.ones(len(dag), bool)
    left_out[kept] = False
    for variable in topological_order(dag):
        if left_out[variable]:
            reach |= np.outer(reach[:, variable], reach[variable])
    return reach[np.ix_(kept, kept)]
