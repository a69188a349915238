"""What the learned networks say about the way from each variable to the outcome."""

from collections.abc import Sequence

import numpy as np

from engine.dataset import Array

SURE = 0.75  # of the networks have an arrow, for it to order two variables that the team did not
POSSIBLE = 0.25  # of the networks have a link, for an effect to be able to pass along it


class Guidance:
    """`graphs` are the search of all the rows, then those of any resamples."""

    def __init__(self, graphs: Sequence[Array], outcome: int) -> None:
        single, self.outcome = graphs[0], outcome
        arrows, either, causes = np.zeros(single.shape), np.zeros(single.shape), np.zeros(len(single))
        for graph in graphs:
            arrows += graph & ~graph.T
            either += graph
            causes += _reached(graph.T, outcome, np.arange(len(graph)) != outcome)
        self.cause_share = causes / len(graphs)
        self.sure = (arrows >= SURE * len(graphs)) & single & ~single.T
        self._possible = single | (either >= POSSIBLE * len(graphs))
        self._usual = either >= 0.5 * len(graphs)
        parents = self._usual[:, outcome]
        self.near = parents | self._usual[:, parents].any(axis=1)  # within two steps of the outcome

    def may_follow(self, variable: int) -> Array:
        """The variables that this one may affect."""
        return _reached(self._possible, variable, np.ones(len(self._possible), bool))

    def on_the_way(self, variable: int) -> Array:
        """The variables on a path that leads from this one to the outcome in most networks."""
        between = np.ones(len(self._usual), bool)
        between[[variable, self.outcome]] = False
        onwards, backwards = (
            _reached(self._usual, variable, between),
            _reached(self._usual.T, self.outcome, between),
        )
        return onwards & backwards & between

    def neighbours(self, variable: int) -> Array:
        return self._possible[variable] | self._possible[:, variable]


def _reached(graph: Array, start: int, through: Array) -> Array:
    """The ends of the paths from `start` that pass only `through` those variables."""
    reached, frontier = np.zeros(len(graph), bool), graph[start]
    while frontier.any():
        reached |= frontier
        frontier = graph[frontier & through].any(axis=0) & ~reached
    return reached
