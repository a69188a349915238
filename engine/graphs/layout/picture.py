"""A layered drawing of a network, after Sugiyama: causes above effects, and no link through a box.

Coordinates are points from the top left, with y downwards.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

from engine.graphs.layout.labels import measure, wrapped
from engine.graphs.layout.layers import Edge, assign_layers
from engine.graphs.layout.routes import BOX_GAP, PADDING, Box, Point, detour, routes_of
from engine.graphs.layout.rows import Rows

FONT_SIZES = (9.0, 8.0, 7.5, 7.0, 6.5, 6.0)
LINE_SPACING = 1.2
PORT = 6.0  # the width that each link needs on the edge of a box
LANE = 4.5  # the width of a link's way through a layer
WIDEST_BOX = 16.0  # times the font size
NARROWEST_BOX = 7.0
LAYER_GAPS = (20.0, 44.0)  # the least and the most


@dataclass(frozen=True)
class Layout:
    """A box for each label, and for each edge a line from its source's border to its target's."""

    width: float
    height: float
    font_size: float
    boxes: tuple[Box, ...]
    routes: tuple[tuple[Point, ...], ...]


class _Draft(NamedTuple):
    merit: float
    rows: Rows
    font_size: float
    boxes: list[Box]  # not yet placed


def layered_layout(
    labels: Sequence[str],
    edges: Sequence[Edge],
    width: float,
    height: float,
    extra: Sequence[Edge] = (),
) -> Layout:
    """The most readable arrangement for a page. It is larger than the page only if it cannot fit.

    `extra` edges are routed after `edges` without moving any box.
    """
    draft = _best_draft(labels, edges, width, height)
    rows = draft.rows
    rows.untangle()
    widths = [box.width + BOX_GAP for box in draft.boxes] + [LANE] * (len(rows.layer) - rows.nodes)
    needed = max(sum(widths[slot] for slot in row) for row in rows.slots)
    span = max(needed, min(width, 1.5 * needed))
    roomy = [0.0] * len(widths)
    for row in rows.slots:  # a row with space to spare spreads out
        gap = min(2 * LANE, (span - sum(widths[slot] for slot in row)) / len(row))
        for slot in row:
            roomy[slot] = widths[slot] + gap
    x = rows.centres(roomy, span)
    left = min(centre - size / 2 for centre, size in zip(x, widths, strict=True))
    x = [centre - left for centre in x]
    bands = _bands(rows, draft.boxes, x, height)
    boxes = [
        Box(x[node], sum(bands[rows.layer[node]]) / 2, box.width, box.height, box.lines)
        for node, box in enumerate(draft.boxes)
    ]
    routes = routes_of(rows, boxes, bands, x) + [detour(edge, rows, boxes, bands) for edge in extra]
    right = max(centre + size / 2 for centre, size in zip(x, widths, strict=True))
    bottom = max([bands[-1][1], *(y for route in routes for _, y in route)]) + 1
    return Layout(right, bottom, draft.font_size, tuple(boxes), tuple(routes))


def _best_draft(labels: Sequence[str], edges: Sequence[Edge], width: float, height: float) -> _Draft:
    """Tries layers of several capacities and each font size, for large text with little of it cut."""
    drafts = []
    wrap = cache(wrapped)
    letters = [max(len("".join(label.split())), 1) for label in labels]
    fewest = max(4, math.ceil(len(labels) / 10))
    for capacity in range(fewest, fewest + 5):
        rows = Rows(assign_layers(len(labels), edges, capacity), edges)
        for size in FONT_SIZES:
            for most_lines in (5, 4, 3, 2):
                boxes = {}
                for row in rows.slots:
                    nodes = [slot for slot in row if slot < rows.nodes]
                    spare = width - LANE * (len(row) - len(nodes)) - BOX_GAP * len(nodes)
                    for n, node in enumerate(sorted(nodes, key=lambda each: measure(labels[each]))):
                        room = (spare / (len(nodes) - n) - 2 * PADDING) / size
                        room = math.floor(min(max(room, NARROWEST_BOX), WIDEST_BOX))
                        ports = max(len(rows.up[node]), len(rows.down[node]))
                        least = min(ports * PORT, room * size)
                        boxes[node] = _box(wrap(labels[node], room, most_lines), size, least)
                        spare -= boxes[node].width
                ordered = [boxes[node] for node in range(rows.nodes)]
                scale = _scale_to_fit(rows, ordered, width, height)
                shown = [len("".join(box.lines).replace(" ", "")) for box in ordered]
                cut = fmean(
                    0.3 + (1 - n / whole) if n < whole else 0 for n, whole in zip(shown, letters, strict=True)
                )
                tangle = (len(rows.layer) - rows.nodes) / len(labels)
                merit = math.log(size * scale**2) - 2 * cut - 0.08 * tangle
                drafts.append(_Draft(merit, rows, size, ordered))
        if capacity >= len(labels):
            break
    return max(drafts, key=lambda draft: draft.merit)


def _box(lines: tuple[str, ...], size: float, least: float) -> Box:
    width = max(least, max(3, *map(measure, lines)) * size) + 2 * PADDING
    return Box(0, 0, width, len(lines) * size * LINE_SPACING + 2 * PADDING, lines)


def _row_heights(rows: Rows, boxes: Sequence[Box]) -> list[float]:
    return [max(boxes[slot].height for slot in row if slot < rows.nodes) for row in rows.slots]


def _scale_to_fit(rows: Rows, boxes: Sequence[Box], width: float, height: float) -> float:
    wide = max(sum(boxes[s].width + BOX_GAP if s < rows.nodes else LANE for s in row) for row in rows.slots)
    tall = sum(_row_heights(rows, boxes)) + 1.2 * LAYER_GAPS[0] * (len(rows.slots) - 1) + 2
    return min(1, width / wide, height / tall)


def _bands(rows: Rows, boxes: Sequence[Box], x: Sequence[float], height: float) -> list[Point]:
    """The top and bottom of each layer. Spare height goes where links run most sideways."""
    heights = _row_heights(rows, boxes)
    least, most = LAYER_GAPS
    sideways = [
        1 + sum(abs(x[a] - x[b]) for a in row for b in rows.down[a]) ** 0.5 for row in rows.slots[:-1]
    ]
    spare = max(height - 2 - sum(heights) - least * len(sideways), 0)
    gaps = [min(least + spare * each / sum(sideways), most, least + 8 + each) for each in sideways]
    tops = accumulate(map(sum, zip(heights, gaps, strict=False)), initial=1.0)
    return [(top, top + tall) for top, tall in zip(tops, heights, strict=True)]
