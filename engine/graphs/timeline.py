"""The time order as a person edits it: a stage for each column, named by its place beside the outcome."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from engine.support.messages import Message

Tiers = tuple[tuple[str, ...], ...]
FEWEST_EARLIER = 2  # stages between birth and the outcome


class TimelineStage(NamedTuple):
    name: Message
    meaning: Message


BIRTH = TimelineStage(
    Message("From birth"), Message("Nothing else causes it, as with age, sex or ethnic group.")
)
LONG_BEFORE = TimelineStage(
    Message("Long before"), Message("Settled years earlier, as schooling usually is.")
)
SHORTLY_BEFORE = TimelineStage(
    Message("Shortly before"), Message("Settled later than that, but before the outcome.")
)
SAME_TIME = TimelineStage(
    Message("Same time"), Message("It could be a cause of the outcome, or a result of it.")
)
AFTER = TimelineStage(Message("After"), Message("It came later, so it cannot be a cause of the outcome."))
UNSURE = TimelineStage(Message("Not sure"), Message("Nothing is assumed about it."))
NUMBERED = Message("Nothing in a later stage can cause it.")


@dataclass(frozen=True)
class Timeline:
    """Stage 0 is birth, and `earlier` stages follow. With an `outcome`, its own and `later` ones come next.

    `settled` holds what a person said, with None for "not sure". A `proposal` is never part of the
    `tiers` until it is placed. Its tiers are birth, long and shortly before, the outcome's, after.
    """

    outcome: str | None = None
    earlier: int = FEWEST_EARLIER
    later: int = 1
    settled: dict[str, int | None] = field(default_factory=dict)
    assumed: tuple[str, ...] = ()  # to come first, unless a person says otherwise
    proposal: Tiers = ()

    @classmethod
    def of(cls, tiers: Tiers, outcome: str | None) -> Self:
        """Tiers that leave the outcome out say nothing about its place, so their stages are only numbered."""
        places = {name: number for number, tier in enumerate(tiers) for name in tier}
        own = places.get(outcome) if outcome else None
        if outcome is None or own == 0 or (own is None and any(tiers[1:])):
            return cls(None, max(FEWEST_EARLIER + 1, len(tiers) - 1), 0, dict(places))
        own = own or 1
        added = max(0, FEWEST_EARLIER + 1 - own)
        settled = {name: n + added * (n >= own) for name, n in places.items() if name != outcome}
        return cls(outcome, own - 1 + added, max(1, len(tiers) - 1 - own), dict(settled))

    @property
    def stages(self) -> list[TimelineStage]:
        def numbered(name: Message, count: int, meaning: Message) -> list[TimelineStage]:
            return [TimelineStage(name.given(number=n + 1), meaning) for n in range(count)]

        if self.outcome is None:
            return [BIRTH, *numbered(Message("Stage {number}"), self.earlier, NUMBERED)]
        earlier, later = [LONG_BEFORE, SHORTLY_BEFORE], [AFTER]
        if self.earlier > FEWEST_EARLIER:
            earlier = numbered(Message("Before: {number}"), self.earlier, NUMBERED)
        if self.later > 1:
            later = numbered(Message("After: {number}"), self.later, AFTER.meaning)
        return [BIRTH, *earlier, SAME_TIME, *later]

    @cached_property
    def proposed(self) -> dict[str, int]:
        """The stage of each column whose proposal still waits for a person."""
        stages = (0, 1, self.earlier, self.earlier + 1, self.earlier + 2) if self.outcome else (0, 1, 2)
        return {
            name: stage
            for stage, tier in zip(stages, self.proposal, strict=False)
            for name in tier
            if name not in self.settled and name not in (self.outcome, *self.assumed)
        }

    @property
    def overruled(self) -> list[str]:
        """Those assumed to come first that a person has put elsewhere."""
        return [name for name in self.assumed if self.stage_of(name) != 0]

    def stage_of(self, name: str) -> int | None:
        """As it is shown: settled, or else assumed or proposed."""
        if name in self.settled:
            return self.settled[name]
        return 0 if name in self.assumed else self.proposed.get(name)

    def placed(self, names: Iterable[str], stage: int | None) -> Self:
        return replace(self, settled=self.settled | dict.fromkeys(names, stage))

    def proposing(self, proposal: Tiers, assumed: tuple[str, ...] = ()) -> Self:
        return replace(self, proposal=proposal, assumed=assumed)

    def with_another_stage(self) -> Self:
        """An empty one, just before the outcome's."""
        settled = {name: stage and stage + (stage > self.earlier) for name, stage in self.settled.items()}
        return replace(self, earlier=self.earlier + 1, settled=settled)

    def in_order(self, names: Sequence[str]) -> list[str]:
        """The columns to ask about, earliest first."""
        stages = self.proposed | dict.fromkeys(self.assumed, 0) | self.settled
        asked = [name for name in names if name != self.outcome]
        return sorted(
            asked, key=lambda name: len(self.stages) if stages.get(name) is None else stages[name] or 0
        )

    def tiers(self, names: Sequence[str]) -> Tiers:
        """What was settled about `names`. An empty stage keeps its place, and so its name."""
        places = {name: stage for name in names if (stage := self.settled.get(name)) is not None}
        if self.outcome and any(places.values()):
            places[self.outcome] = self.earlier + 1
        return tuple(
            tuple(name for name in names if places.get(name) == stage)
            for stage in range(max(places.values(), default=-1) + 1)
        )
