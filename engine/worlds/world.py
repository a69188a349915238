"""One simulated world: its truth, what its team knows, and how it is surveyed."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from engine.dataset import Array, Dataset
from engine.evaluate.interventions import interventions
from engine.simulate.dense import DenseNetwork
from engine.simulate.dense_effects import dense_interventions
from engine.simulate.gaussian import GaussianNetwork
from engine.simulate.interviewing import Interviewing
from engine.simulate.network import Network
from engine.simulate.sampling import sample

AnyNetwork = Network | DenseNetwork | GaussianNetwork

# A dense world's effects are simulated once for all usual sizes. Their error stays under a survey's own.
ONE_TRUTH_FOR, ONE_TRUTH_UP_TO = 5000, 40_000
TRUTH_STEP = 4  # any other world's serve the sizes up to each power of this
BYTES_PER_VARIABLE = 5000  # of small objects


@dataclass(frozen=True, eq=False)
class World:
    network: AnyNetwork
    target: int  # the outcome, whose causes are judged
    seed: int
    interviewing: Interviewing = field(default_factory=Interviewing)
    tiers: Array | None = None  # the time order that is known, as in `engine.worlds.time_order`
    event: int = 1  # the target's answer of interest

    @property
    def dag(self) -> Array:
        return self.network.dag

    def sample(self, rows: int) -> Dataset:
        """A smaller sample is the start of a larger one, so asking for the largest first saves time."""
        held, work = self._samples, self.interviewing
        if rows > max(held, default=0):
            held.clear()
            dataset = sample(self.network, rows, self.seed, work.cluster_size, work.icc, work.icc_of)
            held[rows] = work.applied(dataset, self.seed)
        elif rows not in held:
            largest = held[max(held)]
            held.clear()
            held.update({largest.rows: largest, rows: largest.take_rows(np.arange(rows))})
        return held[rows]

    def forget_rows(self) -> None:
        self._samples.clear()

    @cached_property
    def table_bytes(self) -> int:
        """Roughly all that it holds without its rows."""
        network = self.network.core if isinstance(self.network, DenseNetwork) else self.network
        tables = network.tables if isinstance(network, Network) else ()
        return BYTES_PER_VARIABLE * len(self.dag) + 8 * self.dag.size + sum(t.rows.nbytes for t in tables)

    @cached_property
    def _samples(self) -> dict[int, Dataset]:
        """The largest so far, and the latest."""
        return {}

    def true_effects(self, rows: int) -> list[Array] | None:
        """The target's `interventions`, precise enough to judge a survey of `rows`. None if continuous."""
        if not isinstance(self.network, DenseNetwork):
            rows = TRUTH_STEP ** math.ceil(math.log(rows, TRUTH_STEP))
        elif rows <= ONE_TRUTH_UP_TO:
            rows = ONE_TRUTH_FOR
        if rows not in self._true_effects:
            self._true_effects[rows] = self._interventions(rows)
        return self._true_effects[rows]

    @cached_property
    def _true_effects(self) -> dict[int, list[Array] | None]:
        return {}

    def _interventions(self, rows: int) -> list[Array] | None:
        if isinstance(self.network, GaussianNetwork):
            return None
        if isinstance(self.network, DenseNetwork):
            return dense_interventions(self.network, self.target, self.seed, rows)
        return interventions(self.network, self.target, self.seed, rows)
