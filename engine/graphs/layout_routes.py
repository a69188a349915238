"""Lead each link from box to box, around the others."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from engine.graphs.layout_layers import Edge
from engine.graphs.layout_rows import Rows

Point = tuple[float, float]

PADDING = 3.0  # between a label and its box
BOX_GAP = 7.0
CLEARANCE = 5.0  # from any box, for a link to cut a corner
DIP = 10.0  # below a layer, for a link between two of its boxes


@dataclass(frozen=True)
class Box:
    """`x` and `y` are its centre."""

    x: float
    y: float
    width: float
    height: float
    lines: tuple[str, ...]


def routes_of(
    rows: Rows, boxes: Sequence[Box], bands: Sequence[Point], x: Sequence[float]
) -> list[tuple[Point, ...]]:
    """Each link has its own place on the edge of a box."""
    ports = {}
    for node, box in enumerate(boxes):
        for side in (rows.up, rows.down):
            others = sorted(side[node], key=lambda other: x[other])
            share = (box.width - 2 * PADDING) / max(len(others), 1)
            for n, other in enumerate(others):
                middle = box.x + (n + 0.5 - len(others) / 2) * share
                leeway = max(share / 2 - 5, 0)
                ports[node, other] = min(max((x[other] + box.x) / 2, middle - leeway), middle + leeway)
    routes = []
    for chain in rows.chains:
        points: list[Point] = []
        for a, b in pairwise(chain):
            downwards = rows.layer[a] < rows.layer[b]
            leaving = _ending(
                boxes[a] if a < rows.nodes else None, ports.get((a, b), x[a]), bands[rows.layer[a]], downwards
            )
            arriving = _ending(
                boxes[b] if b < rows.nodes else None,
                ports.get((b, a), x[b]),
                bands[rows.layer[b]],
                not downwards,
            )
            points += leaving + arriving[::-1]
        routes.append(_straightened(points, boxes))
    return routes


def _ending(box: Box | None, x: float, band: Point, at_bottom: bool) -> list[Point]:
    """From the border of a box, if there is one, straight to the edge of its layer."""
    edge = (x, band[at_bottom])
    if box is None:
        return [edge]
    border = (x, box.y + box.height / 2 * (1 if at_bottom else -1))
    return [border] if abs(border[1] - edge[1]) < 1 else [border, edge]


def detour(edge: Edge, rows: Rows, boxes: Sequence[Box], bands: Sequence[Point]) -> tuple[Point, ...]:
    """A way between boxes that are already placed, through the nearest opening in each layer."""
    source, target = boxes[edge.source], boxes[edge.target]
    first, last = rows.layer[edge.source], rows.layer[edge.target]
    lean = 0.42 if target.x > source.x else -0.42
    start, end = source.x + lean * source.width, target.x - lean * target.width
    points = _ending(source, start, bands[first], first <= last)
    if first == last:
        dip = bands[first][1] + DIP
        points += [(start + 10 * lean, dip), (end - 10 * lean, dip)]
    openings = defaultdict(list)
    for node, box in enumerate(boxes):
        openings[rows.layer[node]] += [box.x + side * (box.width + BOX_GAP) / 2 for side in (-1, 1)]
    step = 1 if first < last else -1
    for layer in range(first + step, last, step):
        wanted = start + (end - start) * (layer - first) / (last - first)
        at = min(openings[layer], key=lambda opening: abs(opening - wanted))
        points += [(at, y) for y in bands[layer][::step]]
    return (*points, *_ending(target, end, bands[last], first >= last)[::-1])


def _straightened(points: list[Point], boxes: Sequence[Box]) -> tuple[Point, ...]:
    """Staircases become slopes where there is room. The first and last steps stay as they are."""
    kept, at = points[:2], 1
    while at < len(points) - 1:
        reach = (n for n in range(len(points) - 2, at + 1, -1) if _clear(points[at], points[n], boxes))
        at = next(reach, at + 1)
        kept.append(points[at])
    return tuple(kept)


def _clear(start: Point, end: Point, boxes: Sequence[Box]) -> bool:
    (x0, top), (x1, bottom) = sorted((start, end), key=lambda point: point[1])
    for box in boxes:
        low, high = (
            max(top, box.y - box.height / 2 - CLEARANCE),
            min(bottom, box.y + box.height / 2 + CLEARANCE),
        )
        if low < high:
            left, right = sorted(x0 + (x1 - x0) * (y - top) / (bottom - top) for y in (low, high))
            if left - CLEARANCE < box.x + box.width / 2 and right + CLEARANCE > box.x - box.width / 2:
                return False
    return True
