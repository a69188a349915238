"""From a study's findings to everything that its datasheet says, in the current language."""

import base64
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter, itemgetter

from engine.analyses.registry import ANALYSES, analyses_of
from engine.analyses.sheet import Front, Place, Sheet, Tab
from engine.datasheet.formatting import lines, shortened
from engine.datasheet.length import first_words
from engine.datasheet.model import Block, Bullets, Datasheet, Paragraph, Section, Subheading, Summary, Table
from engine.datasheet.sections import columns, gaps
from engine.datasheet.sources import file_name, in_labels, record_of
from engine.datasheet.subject import typed
from engine.output import changes, reference
from engine.output.page_one import ADVICE_WORDS, fitted, with_steps
from engine.specification import Specification
from engine.specification.kinds import KINDS
from engine.study.findings import Findings
from engine.study.legacy import network_odds
from engine.support.messages import Message, embedded, language, speaking, tr, worded

LONGEST_ADVICE = 2000  # characters, beyond which the page would be too small to read
MOST_ADVICE_LINES = 15
ROWS_ON_A_PAGE = 45


def compose(findings: Findings) -> Datasheet:
    spec, notes, sheets = findings.specification, findings.specification.notes, _sheets(findings)
    fronts = ((place, front) for place, sheet in enumerate(sheets) if (front := sheet.front()))
    leader, front = next(fronts, None) or (0, _no_results(findings))
    front = with_steps(front, [step for sheet in sheets for step in sheet.steps() if findings.complete])
    defined: list[Block] = [Paragraph(text, "note") for text in _headlines(spec, definitions=True)]
    # The team's words replace the name that a definition explains.
    added, defined = ([], defined) if typed(notes.outcome_words) else (defined, [])
    added += [block for sheet in sheets for block in sheet.on_page_one()]
    file = shortened(file_name(spec.source), 80) if spec.source and not spec.planning else ""
    parts = [shortened(" ".join(notes.team.split()), 160), worded(findings.date), file]
    kind = front.kind or str(KINDS[spec.kind].heading)
    byline = " · ".join(map(embedded, filter(None, parts)))
    question = typed(notes.question_words) or front.title
    title = shortened(" ".join(notes.title.split()), 200) or question or str(KINDS[spec.kind].question)
    alerts = reference.once_each([_alerts(findings), *(sheet.alerts() for sheet in sheets)])
    footer = f"Causal Datasheet {findings.version}"
    asked = question if notes.question_words.strip() and question != title else ""
    advice = notes.recommendations.strip()
    summary = fitted(front, added, advice, (kind, title, asked, byline, footer, *alerts))
    return Datasheet(
        kind=kind,
        title=title,
        byline=lines(asked, byline) if asked else byline,
        alerts=alerts,
        draft=not findings.complete,
        summary=summary,
        sections=_sections(findings, sheets, summary.more),
        second_page=(
            *_own_advice(advice if first_words(advice, ADVICE_WORDS[-1]).endswith("…") else ""),
            *(block for sheet in sheets[:leader] for block in sheet.on_page_two()),
            *summary.more,
            *defined,
            *front.evidence,
            *(block for sheet in sheets[leader:] for block in sheet.on_page_two()),
            *reference.assumptions(sheets[:1] if front.kind else sheets),
            Paragraph(tr("The full datasheet has the evidence, the method and the settings."), "note"),
        ),
        footer=footer,
        language=language(),
        logo=base64.b64decode(notes.logo),
        paper=notes.paper,
    )


def datasheet_to_print(findings: Findings) -> Datasheet:
    """In the language that the team chose for paper."""
    return _in_language(findings, findings.specification.notes.language or language())


@lru_cache(maxsize=1)  # an export prints it, and then asks what could not be printed
def _in_language(findings: Findings, code: str) -> Datasheet:
    with speaking(code):
        return compose(findings)


def meanings(findings: Findings) -> dict[str, Message]:
    """Of the columns of the study's tables."""
    return {name: meaning for sheet in _sheets(findings) for name, meaning in sheet.meanings().items()}


def tabs(findings: Findings) -> list[Tab]:
    """Those that the analyses ask the window for."""
    return sorted((tab for sheet in _sheets(findings) for tab in sheet.tabs()), key=attrgetter("place"))


def _sheets(findings: Findings) -> list[Sheet]:
    run = analyses_of(findings.specification)
    sheets = (each.sheet(findings) for each in ANALYSES if each in run or findings.found.get(each.name))
    return sorted(filter(None, sheets), key=attrgetter("rank"))


def _no_results(findings: Findings) -> Front:
    step = tr("Send the log file to whoever supports you.") if findings.complete else tr("Resume the study.")
    verdict = tr("Too few trials have finished to give any forecast.")
    return Front(Summary("unknown", tr("No results"), verdict, (Bullets((step,)),)))


def _sections(findings: Findings, sheets: Sequence[Sheet], more: tuple[Block, ...]) -> tuple[Section, ...]:
    spec = findings.specification
    own = [each for sheet in sheets for each in sheet.sections()]
    closing = reference.sections(findings, sheets)
    limits = (
        Place.LIMITS if any(place == Place.MAIN and section for place, section in own) else Place.REFERENCE
    )
    placed = [
        (Place.MAIN, Section("more", tr("The Summary, Continued"), "", "", more) if more else None),
        *own,
        (Place.CHANGES, changes.build(findings)),
        (Place.CHANGES, network_odds.section(findings)),
        (Place.GAPS, gaps.build(spec)),
        (Place.ADVICE, _advice_alone(spec.notes.recommendations.strip())),
        (Place.ADVICE, reference.for_a_report(findings, sheets)),
        (Place.APPENDIX, columns.build(spec)),
        *((limits if each.id == "limits" else Place.REFERENCE, each) for each in closing),
    ]
    kept: dict[str, tuple[Place, Section]] = {}
    for place, section in placed:
        if section:
            kept.setdefault(
                section.id, (Place.APPENDIX if _is_long_table(place, section) else place, section)
            )
    return tuple(
        replace(section, title=tr("Appendix: {title}", title=section.title))
        if place == Place.APPENDIX
        else section
        for place, section in sorted(kept.values(), key=itemgetter(0))
    )


def _is_long_table(place: Place, section: Section) -> bool:
    """What describes the data comes early, unless it would keep a reviewer from the limits for pages."""
    rows = sum(len(block.rows) for block in section.blocks if isinstance(block, Table))
    return place in (Place.RESPONDENTS, Place.GAPS, Place.DATA) and rows > ROWS_ON_A_PAGE


def _headlines(spec: Specification, definitions: bool) -> Iterator[str]:
    """How the outcome was defined explains the answer and follows it. A doubt about the file comes first."""
    for remark in record.remarks if (record := record_of(spec)) else ():
        if remark.arguments.get("headline") and (remark.id == "defined") == definitions:
            yield in_labels(spec, remark)


def _alerts(findings: Findings) -> Iterator[str]:
    """What a reader must know before any figure."""
    record = record_of(findings.specification)
    if record and record.simulated:
        yield tr("This is an example. Its survey is simulated, and describes no real people.")
    yield from _headlines(findings.specification, definitions=False)
    if findings.network and findings.changes and findings.changes.revision.after_results:
        yield tr("This is a revised study: its choices were made after seeing results. See “What Changed”.")
    yield from reference.shortfalls(findings)
    if findings.summarised_afresh:
        yield tr(
            "This study was run by version {version}. Its figures were worked out again from its saved "
            "trials, and may differ from those that it printed.",
            version=findings.version,
        )


def _advice_alone(advice: str) -> Section | None:
    question, answer = tr("What does the team advise?"), tr("From the team, in their own words")
    section = Section("recommendations", tr("Recommendations"), question, answer, (Paragraph(advice),))
    return section if advice else None


def _own_advice(advice: str) -> Iterator[Block]:
    if not advice:
        return
    yield Subheading(tr("From the team, in their own words"))
    typed = [line for line in advice.splitlines() if line.strip()]
    fits = len(advice) <= LONGEST_ADVICE
    kept = (
        lines(*typed)
        if fits and len(typed) <= MOST_ADVICE_LINES
        else shortened(" ".join(typed), LONGEST_ADVICE)
    )
    yield Paragraph(kept)
    if not fits:
        yield Paragraph(tr("The full datasheet has the rest of the team's advice."), "note")
