"""Cut a network into parts that can each be read on a page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from engine.graphs.layout.layers import Edge
from engine.graphs.layout.picture import can_fit

MOST_NODES, MOST_EDGES = 24, 28  # beyond these, the eye cannot follow a line


def split_into_parts(
    labels: Sequence[str], edges: Sequence[Edge], width: float, height: float, first: int | None, most: int
) -> list[list[int]]:
    """The numbers of each part's edges. A node's incoming edges stay together wherever they fit."""

    def fits(part: list[int]) -> bool:
        nodes = sorted(_ends(edges, part))
        own = [
            Edge(nodes.index(edges[n].source), nodes.index(edges[n].target), edges[n].directed) for n in part
        ]
        return can_fit([labels[node] for node in nodes], own, width, height)

    families = defaultdict(list)
    for number, edge in enumerate(edges):
        families[first if edge.source == first and not edge.directed else edge.target].append(number)
    waiting = [family for node, family in sorted(families.items(), key=lambda pair: pair[0] != first)]
    parts: list[list[int]] = []
    while waiting and len(parts) < most:
        chosen = list(_neighbouring(edges, waiting))
        while len(chosen) > 1 and not fits(_joined(chosen)):
            del chosen[-max(1, len(chosen) // 5) :]
        part = _joined(chosen)[:MOST_NODES] if len(chosen) == 1 else _joined(chosen)
        while len(chosen) == 1 and len(part) > 1 and not fits(part):
            del part[-max(1, len(part) // 5) :]
        parts.append(sorted(part))
        waiting = [rest for family in waiting if (rest := [n for n in family if n not in part])]
    return parts


def _ends(edges: Sequence[Edge], numbers: list[int]) -> set[int]:
    return {node for number in numbers for node in edges[number][:2]}


def _joined(families: list[list[int]]) -> list[int]:
    return [number for family in families for number in family]


def _neighbouring(edges: Sequence[Edge], waiting: list[list[int]]) -> Iterator[list[int]]:
    """The first family, and then each that brings the fewest new nodes for its edges."""
    yield waiting[0]
    nodes, count = _ends(edges, waiting[0]), len(waiting[0])
    others = [(family, _ends(edges, family)) for family in waiting[1:]]
    while others := [
        (family, own)
        for family, own in others
        if len(nodes | own) <= MOST_NODES and count + len(family) <= MOST_EDGES
    ]:
        family, own = min(others, key=lambda other: (len(other[1] - nodes) / len(other[1]), -len(other[0])))
        others.remove((family, own))
        nodes, count = nodes | own, count + len(family)
        yield family
