"""The learned network in drawings that each fit a page, with every label whole."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from engine.analyses.links.findings import LIKELY, Basis, LearnedNetwork, Link
from engine.analyses.links.sheet.statements import details
from engine.datasheet.charts.links import link_pen, routed_link
from engine.datasheet.charts.shapes import Dot, Key, Line, NetworkDrawing, Pen, Point, RoutedLink, VariableBox
from engine.datasheet.charts.styles import INK, MUTED, WHITE
from engine.datasheet.formatting import labelled, percent
from engine.graphs.layout.layers import Edge
from engine.graphs.layout.parts import split_into_parts
from engine.graphs.layout.picture import GraphLayout, layered_layout
from engine.support.messages import language, tr

PAGES = {"A4": (490.0, 550.0), "Letter": (490.0, 500.0)}  # points, leaving room for the heading
MOST_PARTS = 20
MOST_NEIGHBOURS = 30
FAINTEST = 0.05  # the lowest confidence that the slider can bring in
UNTESTED_WEIGHT = 0.7  # of a link that has no confidence

# The datasheet is composed again as sliders move.
cached_layout = lru_cache(maxsize=2 * MOST_PARTS)(layered_layout)
_cached_parts = lru_cache(maxsize=4)(split_into_parts)


def drawings(network: LearnedNetwork, paper: str = "A4") -> list[NetworkDrawing]:
    """Each likely link is in one of them. The outcome's come first."""
    return list(_drawings(network, paper, language()))


@lru_cache(maxsize=2)  # the window shows those that composing the datasheet made
def _drawings(network: LearnedNetwork, paper: str, _language: str) -> list[NetworkDrawing]:
    likely = network.likely_links
    edges = tuple(Edge(link.source, link.target, link.directed) for link in likely)
    parts = _cached_parts(network.labels, edges, *PAGES[paper], network.outcome, MOST_PARTS)
    groups = [[likely[number] for number in part] for part in parts]
    return [_drawing(network, sorted(ends(links)), links, paper) for links in groups]


def neighbourhood(network: LearnedNetwork, variable: int, paper: str = "A4") -> NetworkDrawing:
    """A variable and those that it may be linked to, most trusted first if there are too many."""
    own = [k for k in (*network.likely_links, *_faint(network)) if variable in (k.source, k.target)]
    return drawing_of(network, sorted({variable, *ends(own)[:MOST_NEIGHBOURS]}), paper)


def drawing_of(network: LearnedNetwork, variables: Sequence[int], paper: str = "A4") -> NetworkDrawing:
    """With every link among them. It may be larger than a page."""
    return _drawing(network, variables, _among(network.likely_links, variables), paper)


def ends(links: Sequence[Link]) -> list[int]:
    return list(dict.fromkeys(v for link in links for v in (link.source, link.target)))


def edges_between(variables: Sequence[int], links: Sequence[Link]) -> tuple[Edge, ...]:
    return tuple(Edge(variables.index(k.source), variables.index(k.target), k.directed) for k in links)


def node_boxes(
    network: LearnedNetwork, variables: Sequence[int], layout: GraphLayout
) -> tuple[VariableBox, ...]:
    return tuple(
        VariableBox(
            (box.x, box.y), box.width, box.height, box.lines, network.labels[v], v == network.outcome, v
        )
        for v, box in zip(variables, layout.boxes, strict=True)
    )


def drawn_link(network: LearnedNetwork, link: Link, route: Sequence[Point], pen: Pen) -> RoutedLink:
    """A shared cause is dotted, and an arrowhead that the time order gives is hollow."""
    drawn = routed_link(route, _dotted(pen) if link.shared_cause else pen, link.directed)
    return replace(drawn, tip=details(network, link), ends=(link.source, link.target), hollow=link.by_order)


def direction_keys(links: Sequence[Link]) -> tuple[Key, ...]:
    """One for each kind of link that needs it."""
    arrow, line = (Line((), link_pen(UNTESTED_WEIGHT, directed)) for directed in (True, False))
    filled, hollow = (Dot((0, 0), fill, INK, "arrowhead") for fill in (INK, WHITE))
    keys: dict[Basis, Key] = {
        "data": Key(tr("Direction from the data"), line=arrow, dot=filled),
        "order": Key(tr("Direction from the time order"), line=arrow, dot=hollow),
        "unknown": Key(tr("Direction cannot be told"), line=line),
        "shared-cause": Key(tr("Probably only a shared cause"), line=Line((), _dotted(line.pen))),
    }
    present = {k.direction.basis if k.direction else None if k.directed else "unknown" for k in links}
    return tuple(key for basis, key in keys.items() if basis in present)


def _dotted(pen: Pen) -> Pen:
    return Pen(MUTED, max(pen.width, 1.0), "dotted")


def _among(links: Sequence[Link], variables: Sequence[int]) -> list[Link]:
    inside = set(variables)
    return [link for link in links if link.source in inside and link.target in inside]


def _faint(network: LearnedNetwork) -> list[Link]:
    return [link for link in network.links if not link.likely and (link.confidence or 0) >= FAINTEST]


def _drawing(
    network: LearnedNetwork, variables: Sequence[int], likely: list[Link], paper: str
) -> NetworkDrawing:
    faint = _among(_faint(network), variables)
    labels = tuple(network.labels[variable] for variable in variables)
    layout = cached_layout(
        labels, edges_between(variables, likely), *PAGES[paper], edges_between(variables, faint)
    )
    links = []
    for link, route in zip(likely + faint, layout.routes, strict=True):
        weight = UNTESTED_WEIGHT if link.confidence is None else link.confidence
        links.append(
            replace(drawn_link(network, link, route, link_pen(weight, link.directed)), confidence=weight)
        )
    nodes = node_boxes(network, variables, layout)
    threshold = LIKELY if network.resampled else 0.0
    return NetworkDrawing(
        layout.width, layout.height, nodes, tuple(links), _legend(network), layout.font_size, threshold
    )


def _legend(network: LearnedNetwork) -> tuple[Key, ...]:
    weights = {tr("Arrow"): UNTESTED_WEIGHT}
    if network.resampled:
        weights = {labelled(tr("Confidence"), percent(0.99)): 1.0, percent(0.75): 0.75, percent(0.5): 0.5}
    keys = [Key(text, line=Line((), link_pen(weight, True))) for text, weight in weights.items()]
    return (*keys, *direction_keys(network.likely_links))
