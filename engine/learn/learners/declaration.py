"""What the rest of the product may know of a learner."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from engine.dataset import Array
from engine.graphs.knowledge import Constraints
from engine.learn.limits import Limit
from engine.learn.options import LearnOptions
from engine.support.messages import Message

if TYPE_CHECKING:
    from engine.learn.kernel.canonical import Canonical


class SearchProblem(NamedTuple):
    """What a search is given. Its knowledge and its graph number the variables in canonical order."""

    canonical: "Canonical"
    options: LearnOptions
    known: Constraints
    bootstrapped: bool  # the rows were drawn with replacement
    simulated: bool = False  # the rows are those of a trial


Found = tuple[Array, list[Limit]]  # a graph, and the limits that the search reached


class Cost(NamedTuple):
    """CPU seconds of one search of 40 simulated variables of three answers."""

    fixed: float
    per_5000_rows: float
    real_rows_factor: float  # real answers are more entangled than any world's
    dense: float = 0.0  # more, for 5,000 rows of a dense world
    dense_power: float = 1.0  # of the rows, by which that grows


@dataclass(frozen=True)
class Learner:
    """`search` imports its kernels when it is called, so that a declaration is light."""

    name: str
    label: Message
    description: Message  # one sentence, for a datasheet's method
    search: Callable[[SearchProblem], Found]
    cost: Cost
    continuous: bool = True  # takes continuous data as well as categories
    additive: bool = False  # scores indicators and measurements, rather than tables
    counts_repeats: bool = True  # else a row that a bootstrap drew several times counts once
