"""The drawing of the learned network, in parts when one page cannot hold it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from engine.analyses.links.findings import LIKELY, LearnedNetwork, Link
from engine.datasheet.charts.links import link_pen, routed_link
from engine.datasheet.charts.shapes import Key, Line, NetworkDrawing, NodeBox
from engine.datasheet.network.words import details
from engine.datasheet.wording import labelled, percent
from engine.graphs.layout.layers import Edge
from engine.graphs.layout.picture import layered_layout
from engine.messages import tr

PAGES = {"A4": (490.0, 570.0), "Letter": (490.0, 520.0)}  # points, leaving room for the heading
ONE_PICTURE = 48  # variables
MOST_LINKS = 110  # in one picture
PART = 36  # variables in each picture of a larger network
MOST_PARTS = 8
FAINTEST = 0.05  # the lowest confidence that the slider can bring in
UNTESTED_WEIGHT = 0.7  # of a link that has no confidence

_layout = lru_cache(maxsize=2 * MOST_PARTS)(layered_layout)  # the datasheet is recomposed as sliders move


def drawings(network: LearnedNetwork, paper: str = "A4") -> list[NetworkDrawing]:
    return [drawing_of(network, part, paper) for part in parts(network)]


def neighbourhood(network: LearnedNetwork, variable: int, paper: str = "A4") -> NetworkDrawing:
    """A variable and those that it is linked to, most trusted first if there are too many."""
    own = [link for link in network.likely_links if variable in (link.source, link.target)]
    return drawing_of(network, sorted(dict.fromkeys([variable, *_ends(own)][:PART])), paper)


def parts(network: LearnedNetwork) -> list[list[int]]:
    """The variables in each picture. A large network is cut into neighbourhoods, the outcome's first."""
    waiting = list(network.likely_links)
    linked = _ends(waiting)
    if not linked:
        return []
    if len(linked) <= ONE_PICTURE and len(waiting) <= MOST_LINKS:
        faint = [v for v in _ends(_faint(network)) if v not in linked]
        return [sorted(linked + faint[: ONE_PICTURE - len(linked)])]
    found: list[list[int]] = []
    while waiting and len(found) < MOST_PARTS:
        chosen = [network.outcome] if network.outcome in _ends(waiting) else []
        while len(chosen) < PART - 1 and (joining := _next_variables(chosen, waiting)):
            inside = {*chosen, *joining}
            if (
                sum(link.source in inside and link.target in inside for link in network.likely_links)
                > MOST_LINKS
            ):
                break
            chosen += joining
        found.append(sorted(v for v in chosen if v is not None))
        waiting = [link for link in waiting if not {link.source, link.target} <= set(chosen)]
    return found


def _next_variables(chosen: Sequence[int | None], links: Sequence[Link]) -> list[int]:
    """The nearest variable linked to those chosen; failing that, the ends of the best link elsewhere."""
    for variable in chosen:
        for link in links:
            ends = link.source, link.target
            if variable in ends and (others := [v for v in ends if v not in chosen]):
                return others
    return next(([link.source, link.target] for link in links if link.source not in chosen), [])


def _ends(links: Sequence[Link]) -> list[int]:
    return list(dict.fromkeys(v for link in links for v in (link.source, link.target)))


def _faint(network: LearnedNetwork) -> list[Link]:
    return [link for link in network.links if not link.likely and (link.confidence or 0) >= FAINTEST]


def drawing_of(network: LearnedNetwork, variables: list[int], paper: str = "A4") -> NetworkDrawing:
    place = {variable: n for n, variable in enumerate(variables)}
    likely, faint = (
        [link for link in links if link.source in place and link.target in place]
        for links in (network.likely_links, _faint(network))
    )
    edges, extra = (
        tuple(Edge(place[link.source], place[link.target], link.directed) for link in links)
        for links in (likely, faint)
    )
    layout = _layout(tuple(network.labels[v] for v in variables), edges, *PAGES[paper], extra)
    nodes = tuple(
        NodeBox((box.x, box.y), box.width, box.height, box.lines, network.labels[v], v == network.outcome, v)
        for v, box in zip(variables, layout.boxes, strict=True)
    )
    links = tuple(
        replace(
            routed_link(route, _weight(link), link.directed, details(network, link)),
            ends=(link.source, link.target),
        )
        for link, route in zip(likely + faint, layout.routes, strict=True)
    )
    threshold = LIKELY if network.resampled else 0.0
    return NetworkDrawing(
        layout.width, layout.height, nodes, links, _legend(network), layout.font_size, threshold
    )


def _weight(link: Link) -> float:
    return UNTESTED_WEIGHT if link.confidence is None else link.confidence


def _legend(network: LearnedNetwork) -> tuple[Key, ...]:
    weights = (
        {labelled(tr("Confidence"), percent(1)): 1.0, percent(0.75): 0.75, percent(0.5): 0.5}
        if network.resampled
        else {tr("Arrow"): UNTESTED_WEIGHT}
    )
    keys = [Key(text, line=Line((), link_pen(weight, True))) for text, weight in weights.items()]
    return (*keys, Key(tr("Direction cannot be told"), line=Line((), link_pen(UNTESTED_WEIGHT, False))))
