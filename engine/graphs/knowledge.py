"""What the team already knows about arrows."""

from typing import NamedTuple

from engine.dataset import Array
from engine.frozen import Frozen


class Constraints(NamedTuple):
    """Boolean matrices: `forbidden[a, b]` bars the arrow a -> b, `required[a, b]` demands it."""

    forbidden: Array
    required: Array


class Knowledge(Frozen):
    """No arrow runs from a later tier to an earlier one. Arrows are (cause, effect) by name."""

    tiers: tuple[tuple[str, ...], ...] = ()
    forbidden: tuple[tuple[str, str], ...] = ()
    required: tuple[tuple[str, str], ...] = ()
