"""From votes to the chance that a link is real."""

from typing import NamedTuple

from engine.dataset import Array
from engine.links.evidence import Evidence
from engine.links.votes import Tally
from engine.vocabulary import Algorithm, Resampling


class Search(NamedTuple):
    """The single search of all the rows, and the method by which it was repeated."""

    algorithm: Algorithm
    method: Resampling
    rows: int
    graph: Array
    evidence: Evidence


def link_confidence(search: Search, votes: Tally) -> Array:
    return votes.linked / votes.total
