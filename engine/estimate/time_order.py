"""What is known to come before what, and the adjustments that the rest leaves possible."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.dataset import Array, Dataset
from engine.graphs.dag import ancestors
from engine.graphs.knowledge import Knowledge

FEWEST_SKIPPED = 20  # respondents with one answer, none of them asked a question, to show that it follows


@dataclass(frozen=True, eq=False)
class TimeOrder:
    """`before[a, b]`: b cannot be a cause of a. Nothing causes the variables that are `first`."""

    before: Array
    first: Array

    @classmethod
    def of_tiers(cls, tiers: Array, first: Array | None = None) -> Self:
        """`tiers` counts from 0, and is -1 for a variable in none, which tier 0 alone is known to precede."""
        first = np.zeros(len(tiers), bool) if first is None else first
        placed = tiers >= 0
        before = (tiers[:, None] < tiers) & placed[:, None] | np.outer(tiers == 0, ~placed)
        return cls((before | first[:, None]) & ~first, first)

    @classmethod
    def of_knowledge(cls, knowledge: Knowledge, names: Sequence[str]) -> Self:
        """A forbidden arrow says nothing of time: its cause may still act through another variable."""
        tier_of = {name: number for number, tier in enumerate(knowledge.tiers) for name in tier}
        tiers = np.array([tier_of.get(name, -1) for name in names])
        order = cls.of_tiers(tiers, np.isin(names, knowledge.first))
        required = np.zeros_like(order.before)
        known = knowledge.with_answers.within(names)
        for cause, effect in known.required + known.before:
            required[names.index(cause), names.index(effect)] = True
        return order.joined(required)

    def joined(self, arrows: Array) -> Self:
        """With those of the arrows that contradict neither this order nor the arrows before them."""
        before = ancestors(self.before)
        for a, b in np.argwhere(arrows & ~self.first):
            if a != b and not before[a, b] and not before[b, a]:
                earlier, later = before[:, a].copy(), before[b].copy()
                earlier[a] = later[b] = True
                before |= np.outer(earlier, later)
        return type(self)(before, self.first)

    def supposing(self, earlier: int, later: int) -> Self:
        arrow = np.zeros_like(self.before)
        arrow[earlier, later] = True
        return self.joined(arrow)

    def earlier(self, variable: int) -> Array:
        """What is always held fixed. No variable lies on the way from one that is first to another."""
        held = self.before[:, variable] | self.first
        held[variable] = False
        return held

    def undecided(self, variable: int, outcome: int | None = None) -> Array:
        """The variables that may come on either side of this one, supposing that it precedes the outcome."""
        open_ = ~(self.earlier(variable) | self.before[variable])
        open_[variable] = False
        if outcome is not None:
            open_ &= ~self.before[outcome]
            open_[outcome] = False
        return open_

    def adjustments(self, variable: int, undecided: Array, draws: int, rng: np.random.Generator) -> Array:
        """[draw, variable]: what comes earlier in each of several orders that agree with this one.

        The variable's own place moves evenly from early to late, and the second half of the draws
        mirror the first, so that a few of them already give a steady mean.
        """
        peers = np.flatnonzero(undecided)
        held = np.tile(self.earlier(variable), (draws, 1))
        if not peers.size:
            return held
        among = self.before[np.ix_(peers, peers)]
        times = rng.random(((draws + 1) // 2, len(peers)))
        times = np.vstack([times, 1 - times[::-1][draws % 2 :]])
        after_causes = np.maximum(times, (among * times[..., None]).max(axis=1))
        orders = np.lexsort((np.broadcast_to(among.sum(axis=0), times.shape), after_causes))
        for draw, order in enumerate(peers[orders]):
            held[draw, order[: int((draw + 0.5) / draws * (len(peers) + 1))]] = True
        return held


def gates(dataset: Dataset) -> Array:
    """[a, b]: question b follows up on question a, since nobody who gave some answer to a was asked it."""
    found = np.zeros((dataset.variables,) * 2, bool)
    unasked, gaps = dataset.design.unasked, dataset.design.gaps
    if unasked is None or gaps is None or dataset.continuous:
        return found
    skips: dict[bytes, list[int]] = {}  # questions that the same people skipped are looked at together
    for follower in np.flatnonzero(unasked.any(axis=1)).tolist():
        skips.setdefault(unasked[follower].tobytes(), []).append(follower)
    skipping = [(followers, np.flatnonzero(unasked[followers[0]])) for followers in skips.values()]
    for gate, (answers, answered) in enumerate(zip(dataset.values, ~gaps, strict=True)):
        given = np.bincount(answers[answered], minlength=dataset.levels[gate])
        for followers, rows in skipping:
            skipped = np.bincount(answers[rows], answered[rows], len(given))[: len(given)]
            found[gate, followers] = ((skipped >= 0.99 * given) & (given >= FEWEST_SKIPPED)).any()
    return found
