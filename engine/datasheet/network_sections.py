"""The datasheet's sections on the network learned from the user's own data."""

from collections.abc import Iterator

from engine.analyses.links.findings import LearnedNetwork, Link, Resampled
from engine.analyses.links.resampling import FEWEST_CLUSTERS
from engine.datasheet.advice import reliance
from engine.datasheet.model import Block, Bullets, Exhibit, Facts, Paragraph, Section, Subheading, Table
from engine.datasheet.network_section_effects import effects_section
from engine.datasheet.network_section_picture import confidence_text, drawings, parts, whole_percents
from engine.datasheet.network_section_votes import votes_section
from engine.datasheet.outlook import Outlook
from engine.datasheet.wording import count, listed, shortened
from engine.specification import Specification
from engine.study.findings import Findings
from engine.vocabulary import ALGORITHMS, Metric

TITLE = "The Learned Network"
QUESTION = "Which links can we trust?"
CONFIDENT = 0.8
MOST_ROWS = 150  # of the table; links.csv has them all
MOST_NAMED = 15
FEW_RESAMPLES = 50

NETWORK_GLOSSARY = (
    (
        "Resample",
        "A new dataset drawn at random from the rows in hand, to see how much the result depends on chance.",
    ),
    (
        "Vote",
        "What the network learned from one resample says about a pair: an arrow either way, a link with no "
        "direction, or no link.",
    ),
    (
        "Confidence",
        "The estimated chance that two variables are directly linked, whichever way, if no cause of both "
        "is missing from the data.",
    ),
)


def network_sections(findings: Findings) -> list[Section]:
    network, spec = findings.network, findings.specification
    if network is None:
        return []
    blocks = (
        *_warnings(findings, network),
        *_pictures(network, spec.notes.paper),
        *_directions(findings, network),
        *_listing(network),
        *_basis(spec, network),
    )
    sections = [
        Section(TITLE, QUESTION, _answer(network), blocks),
        effects_section(
            network,
            findings.effects,
            _unsound(findings, "v_precision") or _unsound(findings, "wrong_effects"),
        ),
        votes_section(spec, network, findings.complete),
    ]
    return [section for section in sections if section]


def network_headline(findings: Findings) -> str:
    network = findings.network
    if network is None:
        return ""
    confident = [link for link in _learned(network) if (link.confidence or 0) >= CONFIDENT]
    if confident and findings.forecast:  # it then stands among the things to do next
        return (
            f"Start from the {count(len(confident), 'link')} with a confidence of {CONFIDENT:.0%} or more "
            f"(see “{TITLE}”)."
        )
    return f"{_count_of_links(network)}; see “{TITLE}”."


def _learned(network: LearnedNetwork) -> list[Link]:
    return [link for link in network.likely_links if not link.required]


def _count_of_links(network: LearnedNetwork) -> str:
    links = _learned(network)
    if not links:
        required = ", beyond those that the team required" if network.likely_links else ""
        doubtful = " that are more likely real than not" if network.graph.any() and not required else ""
        return f"No links were found in these data{doubtful}{required}"
    found = f"{count(len(links), 'link')} {'was' if len(links) == 1 else 'were'} found in these data"
    if network.resampled is None:
        return f"{found}, but not tested by resampling"
    confident = sum((link.confidence or 0) >= CONFIDENT for link in links)
    share = str(confident or "none") if confident < len(links) else "all"
    if len(links) == 1:
        return f"{found}, with a confidence of {confidence_text(links[0].confidence or 0)}"
    return f"{found}, {share} with a confidence of {CONFIDENT:.0%} or more"


def _answer(network: LearnedNetwork) -> str:
    links = _learned(network)
    if not links:
        return (
            f"{_count_of_links(network)}. Links may still exist that are too weak to show in "
            f"{network.rows:,} rows."
        )
    unknown = sum(not link.directed for link in links)
    if not unknown:
        direction = "Directions are less certain than the links themselves."
    elif len(links) == 1:
        direction = "Its direction cannot be told from the data."
    else:
        which = "all" if unknown == len(links) else unknown
        direction = f"For {which} of them, the direction cannot be told from the data."
    return f"{_count_of_links(network)}. {direction}"


def _warnings(findings: Findings, network: LearnedNetwork) -> Iterator[Block]:
    spec, resampled = findings.specification, network.resampled
    if findings.forecast and findings.forecast.algorithm != network.algorithm:
        yield Paragraph(
            f"This network was learned with {ALGORITHMS[network.algorithm]}. The goals now favour "
            f"{ALGORITHMS[findings.forecast.algorithm]}: run the study again to learn the network with that.",
            "note",
        )
    if resampled is None:
        yield Paragraph(
            "These links come from a single search. Without resampling, any of them may be due to chance.",
            "warning",
        )
        return
    if resampled.resamples < spec.resamples:
        yield Paragraph(
            f"Only {resampled.resamples:,} of the {spec.resamples:,} resamples were finished.", "warning"
        )
    elif resampled.resamples < FEW_RESAMPLES:
        yield Paragraph(
            f"With only {count(resampled.resamples, 'resample')}, the confidences and ranges are rough. The "
            "usual number is 200.",
            "warning",
        )
    if resampled.clusters is not None and resampled.unit == "rows":
        yield Paragraph(
            f"The data come from {count(resampled.clusters, 'cluster')}, and {FEWEST_CLUSTERS} are needed "
            "to resample whole clusters. Respondents were resampled instead, so the votes and ranges may "
            "look surer than they should.",
            "warning",
        )


def _pictures(network: LearnedNetwork, paper: str) -> Iterator[Block]:
    pictures = drawings(network, paper)
    reading = (
        "Each arrow points from cause to effect, as far as the data suggest. A dashed line is a link whose "
        "direction cannot be told."
    )
    if network.resampled:
        reading += " Heavier lines have more confidence; links under 50% are left out."
    if len(pictures) > 1:
        reading += " A variable may appear in more than one part."
    for number, picture in enumerate(pictures, 1):
        part = f", part {number} of {len(pictures)}" if len(pictures) > 1 else ""
        yield Exhibit(f"The links found{part}", (picture,), reading)
    if not pictures:
        return
    shown = [set(part) for part in parts(network)]
    if undrawn := sum(
        not any({link.source, link.target} <= part for part in shown) for link in network.likely_links
    ):
        yield Paragraph(
            f"The pictures leave out {count(undrawn, 'link')} for lack of room. The file network.graphml "
            "has them all.",
            "note",
        )
    linked = {v for link in network.likely_links for v in (link.source, link.target)}
    if alone := [label for v, label in enumerate(network.labels) if v not in linked]:
        yield Paragraph(f"No link was found for {_named(alone)}.")


def _unsound(findings: Findings, metric: Metric) -> bool:
    if findings.forecast is None:
        return False
    return reliance(Outlook(findings.specification, findings.forecast), metric) == "unsound"


def _directions(findings: Findings, network: LearnedNetwork) -> Iterator[Block]:
    if not any(link.directed for link in _learned(network)):
        return
    advice = "If one cannot be right, such as an arrow into age, say what came first and run the study again."
    if _unsound(findings, "v_precision"):
        yield Paragraph(
            "Do not rely on the arrows: in simulations of data like these, many pointed the wrong way. "
            f"{advice}",
            "warning",
        )
    else:
        yield Paragraph(f"Arrows are less certain than links. {advice}")


def _listing(network: LearnedNetwork) -> Iterator[Block]:
    links, labels = network.likely_links, network.labels
    if not links:
        return
    rows = []
    for link in links[:MOST_ROWS]:
        row = [labels[link.source], "A → B" if link.directed else "cannot be told", labels[link.target]]
        if link.votes and link.confidence is not None:
            row += [
                "required" if link.required else confidence_text(link.confidence),
                *map(str, whole_percents(link.votes)),
            ]
        rows.append(tuple(row))
    header, widths, notes = ["A", "Direction", "B"], [5.4, 3.1, 5.4], []
    if network.resampled:
        header += ["Confidence", "A → B", "B → A", "Either", "No link"]
        widths += [2.3, 1.4, 1.4, 1.4, 1.5]
        notes.append(
            "The last four columns are the votes, out of 100; “Either” is a link with no direction. "
            "Confidence is about the link, not its direction. It can exceed the votes, because a search "
            "often passes over a weak link that is real. An arrow is shown only when it has most of the "
            "votes for the link and the search of all the rows does not disagree."
        )
    if len(links) > MOST_ROWS:
        notes.append(f"These are the first {MOST_ROWS} of {len(links):,} links.")
    if doubtful := sum(link.in_single_search and not link.likely for link in network.links):
        notes.append(
            f"The search of all the rows also gave {count(doubtful, 'link')} with a confidence under 50%; "
            "links.csv has every pair."
        )
    title = "The same links, most trusted first" if network.resampled else "The same links"
    yield Table(
        title, tuple(header), tuple(rows), tuple(widths), "lclrrrrr"[: len(header)], note=" ".join(notes)
    )


def _basis(spec: Specification, network: LearnedNetwork) -> Iterator[Block]:
    yield Subheading("How the network was learned")
    facts = [("Search", f"{ALGORITHMS[network.algorithm]}, on {network.rows:,} rows")]
    if network.resampled:
        facts.append(("Resampling", _resampling(network.resampled)))
        facts.append(
            (
                "Confidence",
                "The share of votes, corrected by how often such links proved real in simulated surveys.",
            )
        )
    label_of = dict(zip(network.names, network.labels, strict=True))
    known = spec.knowledge
    if any(known.tiers):
        tiers = [
            f"{n}. {_named([label_of[name] for name in tier])}"
            for n, tier in enumerate(known.tiers, 1)
            if tier
        ]
        facts.append(("Time order given", "; ".join(tiers)))
    for term, arrows in (("Arrows required", known.required), ("Arrows forbidden", known.forbidden)):
        if arrows:
            facts.append((term, _named([f"{label_of[a]} → {label_of[b]}" for a, b in arrows], 200)))
    if network.answers and network.tables is None:
        facts.append(("BIF file", "None was written, because a variable has too many causes to tabulate."))
    yield Facts(tuple(facts))
    if network.limits:
        yield Bullets(network.limits)
    yield Paragraph(
        "Every common cause is assumed to be among the variables. One that was not measured can make a "
        "confident link between two things that do not affect each other. A missing link may be real, but "
        "too weak to show.",
        "warning",
    )


def _resampling(resampled: Resampled) -> str:
    units = f"the {resampled.clusters} whole clusters" if resampled.unit == "clusters" else "the rows"
    drawn = (
        f"drawn from {units} with replacement" if resampled.method == "bootstrap" else f"of 90% of {units}"
    )
    return f"{count(resampled.resamples, f'{resampled.method} resample')} {drawn}"


def _named(labels: list[str], longest: int = 80) -> str:
    named = [shortened(label, longest) for label in labels[:MOST_NAMED]]
    return listed(named + [count(len(labels) - MOST_NAMED, "other")] * (len(labels) > MOST_NAMED))
