"""The data or the planned survey: who collected it, what it is like, and what was done to each column."""

import math
from collections import defaultdict
from pathlib import PureWindowsPath
from statistics import fmean

from engine.datasheet.charts import checks, readings
from engine.datasheet.model import Block, Bullets, Exhibit, Facts, Paragraph, Section, Table
from engine.datasheet.outlook import Outlook
from engine.datasheet.wording import count, percent, shortened
from engine.specification import BALANCES, STRENGTHS, NetworkSource, Specification, SurveySource
from engine.survey.choices import ColumnRecord
from engine.survey.wordings import said, sentences
from engine.worlds.choice import clustering

MOST_ANSWERS = 12  # listed for one column


def file_name(source: SurveySource | NetworkSource) -> str:
    """Without its folders, which can name the user. Either system's separators are understood."""
    return PureWindowsPath(source.path).name


def outcome_label(spec: Specification) -> str:
    if spec.profile is None or spec.profile.outcome is None:
        return ""
    name = spec.profile.names[spec.profile.outcome]
    records = spec.source.record.columns if isinstance(spec.source, SurveySource) else ()
    return next((column.label for column in records if column.name == name), "") or name


def characteristics(spec: Specification, outlook: Outlook | None) -> Section:
    notes = spec.notes
    told = {
        "Collected by": notes.collected_by,
        "Why": notes.purpose,
        "Where": notes.place,
        "When": notes.period,
    }
    rows = [(term, text.strip()) for term, text in told.items() if text.strip()]
    blocks: list[Block] = [Facts((*rows, *_source_facts(spec), *_world_facts(spec)))]
    if outlook and (similarity := outlook.forecast.similarity):
        charts = checks.entropies(similarity), checks.concentrations(similarity)
        reading = readings.SIMILARITY
        if not math.isnan(similarity.cosine):
            reading += (
                f" Their similarity score is {similarity.cosine:.2f} out of 1, but this score (a cosine) "
                "is nearly always high, so trust the lines more."
            )
        blocks.append(Exhibit("Do the simulated worlds resemble these data?", charts, reading))
    if outlook and outlook.forecast.unfamiliar:
        warning = "These data look like none of the simulated worlds, so every range has been widened."
        blocks.append(Paragraph(warning, "warning"))
    if spec.kind == "plan":
        return Section("The Planned Survey", "What survey was simulated?", _planned(spec), tuple(blocks))
    title = "Characteristics and Similarity" if outlook and spec.source else "Characteristics"
    return Section(title, "Which data were assessed?", _in_hand(spec), tuple(blocks))


def _between(values: tuple[int, ...]) -> str:
    return f"{values[0]:,}" if len(values) == 1 else f"{values[0]:,} to {values[-1]:,}"


def _planned(spec: Specification) -> str:
    text = f"A survey of {_between(spec.variables)} variables and {_between(spec.samples)} respondents"
    return f"{text}, with answers like those of an earlier survey." if spec.source else f"{text}."


def _in_hand(spec: Specification) -> str:
    size = f"{spec.size.samples:,} respondents and {spec.size.variables} variables"
    if spec.source is None:
        return (
            f"A dataset of {size}, as described by the team. "
            "No file was read, so similarity cannot be measured."
        )
    if spec.source.kind == "network":
        return f"A sample of {size}, drawn from a known network."
    record = spec.source.record
    lost = record.rows - record.rows_used
    if not lost:
        return f"A dataset of {size}. No row was left out."
    return (
        f"A dataset of {size}, after leaving out {count(lost, 'incomplete row')} "
        f"({percent(lost / record.rows)})."
    )


def _source_facts(spec: Specification) -> list[tuple[str, str]]:
    source = spec.source
    if source is None:
        return []
    facts = [("Earlier survey" if spec.kind == "plan" else "File", file_name(source))]
    if source.kind == "survey":
        record = source.record
        used = sum(column.use != "excluded" for column in record.columns)
        facts += [
            ("Rows", f"{record.rows_used:,} used, of {record.rows:,}"),
            ("Columns", f"{used:,} used, of {len(record.columns):,}"),
        ]
    if outcome := outcome_label(spec):
        facts.append(("Outcome", outcome))
    return facts


def _world_facts(spec: Specification) -> list[tuple[str, str]]:
    worlds, profile = spec.worlds, spec.profile
    if worlds.continuous:
        facts = [("Answers", "Numbers, analysed without binning")]
    elif profile and profile.margins:
        levels = [len(margin) for margin in profile.margins]
        average = f", {fmean(levels):.1f} on average" if len(set(levels)) > 1 else ""
        facts = [("Answers", f"{_between(tuple(sorted(set(levels))))} for each variable{average}")]
    else:
        facts = [("Answers", f"{worlds.levels:g} for each variable, on average")]
    if profile is None and worlds.kind == "realistic":
        mix = "Not known, so a broad mix was simulated"
        facts.append(
            ("Strength of effects", mix if worlds.strength == "unknown" else str(STRENGTHS[worlds.strength]))
        )
        if not worlds.continuous:
            facts.append(
                ("Balance of answers", mix if worlds.balance == "unknown" else str(BALANCES[worlds.balance]))
            )
    sampling = "Respondents are taken to be independent, with no clusters"
    size, icc = clustering(spec)
    if size > 1:
        sampling = f"Clusters of about {size:.0f} respondents, with an intra-cluster correlation of {icc:.2g}"
        sampling += ", measured in the data" if worlds.cluster_size == 1 else ""
    elif profile and profile.cluster_size > 1:
        sampling = "The data have clusters, which the published method's worlds ignore"
    return [*facts, ("Sampling", sampling)]


def columns(spec: Specification) -> Section | None:
    if spec.source is None or spec.source.kind != "survey":
        return None
    record = spec.source.record
    used = [column for column in record.columns if column.use != "excluded"]
    aside: dict[str, list[str]] = defaultdict(list)
    for column in record.columns:
        if column.use == "excluded":
            aside[sentences(column.treatment)].append(column.name)
    answer = (
        f"Of {count(len(record.columns), 'column')}, {len(used):,} were analysed. Of {record.rows:,} rows, "
        f"{record.rows - record.rows_used:,} were left out."
    )
    blocks: list[Block] = (
        [Bullets(tuple(str(said(note)) for note in record.remarks))] if record.remarks else []
    )
    blocks.append(
        Table(
            "Columns analysed",
            ("Column", "Answers", "What was done"),
            tuple((_named(c), _answers(c), sentences(c.treatment)) for c in used),
            widths=(2.5, 3.5, 3.6),
        )
    )
    if aside:
        rows = tuple((why, ", ".join(names)) for why, names in aside.items())
        blocks.append(Table("Columns set aside", ("Why", "Columns"), rows, widths=(2, 3)))
    return Section("Preparing the Data", "What was done to each column?", answer, tuple(blocks))


def _named(column: ColumnRecord) -> str:
    name = shortened(column.name, 200)
    return name if column.label in ("", column.name) else f"{name}: {shortened(column.label, 200)}"


def _answers(column: ColumnRecord) -> str:
    shown = [shortened(str(column.shown(answer)), 80) for answer in column.answers[:MOST_ANSWERS]]
    if len(column.answers) > MOST_ANSWERS:
        shown.append(f"and {len(column.answers) - MOST_ANSWERS} more")
    return "; ".join(shown) or "Numbers"
