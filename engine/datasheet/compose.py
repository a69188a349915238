"""From a study's findings to everything that its datasheet says."""

import base64

from engine.datasheet.model import Datasheet, Section, Summary
from engine.datasheet.network_sections import NETWORK_GLOSSARY, network_headline, network_sections
from engine.datasheet.outlook import Outlook
from engine.datasheet.sections import accuracy, background, checks, data, limits, provenance, what_if
from engine.datasheet.sections.recommendations import recommendations
from engine.datasheet.summary import summary
from engine.datasheet.verdict import FEW_WORLDS
from engine.datasheet.wording import count, long_date, shortened
from engine.study.findings import Findings

KINDS = {
    "plan": ("Causal Datasheet for Data Collection", "How large should this survey be?"),
    "assess": ("Causal Datasheet for Existing Datasets", "How far can these data be trusted on causes?"),
    "learn": ("Causal Datasheet for a Learned Network", "Which links can be trusted?"),
}


def compose(findings: Findings) -> Datasheet:
    spec, notes = findings.specification, findings.specification.notes
    outlook = Outlook(spec, findings.forecast, findings.complete) if findings.forecast else None
    about_network = network_headline(findings)
    kind, default_title = KINDS[spec.kind]
    sections = [
        *_findings_sections(findings, outlook),
        data.columns(spec),
        limits.assumptions_and_limits(findings, outlook),
        provenance.reproducing(findings),
        background.glossary(spec, NETWORK_GLOSSARY if findings.network else ()),
        background.method(findings),
        background.references(findings),
    ]
    file = shortened(data.file_name(spec.source), 80) if spec.source and spec.kind != "plan" else ""
    byline = [shortened(" ".join(notes.team.split()), 160), long_date(findings.date), file]
    return Datasheet(
        kind=kind,
        title=shortened(" ".join(notes.title.split()), 200) or default_title,
        byline=" · ".join(filter(None, byline)),
        alerts=_alerts(findings, outlook),
        draft=not findings.complete,
        summary=summary(outlook, about_network) if outlook else _without_forecast(findings, about_network),
        sections=tuple(section for section in sections if section),
        footer=f"Causal Datasheet {findings.version} · seed {spec.seed}",
        logo=base64.b64decode(notes.logo),
        paper=notes.paper,
    )


def _findings_sections(findings: Findings, outlook: Outlook | None) -> list[Section | None]:
    about_data = data.characteristics(findings.specification, outlook)
    if outlook is None:
        return [about_data, *network_sections(findings)]
    if outlook.planning:
        return [
            recommendations(outlook),
            *accuracy.sections(outlook),
            checks.stress_tests(outlook),
            about_data,
        ]
    return [
        about_data,
        recommendations(outlook),
        *accuracy.sections(outlook),
        what_if.more_samples(outlook),
        what_if.fewer_variables(outlook),
        checks.stress_tests(outlook),
        checks.known_network(outlook),
        *network_sections(findings),
    ]


def _alerts(findings: Findings, outlook: Outlook | None) -> tuple[str, ...]:
    alerts = []
    source = findings.specification.source
    if source and source.kind == "survey" and source.record.simulated:
        alerts.append("This is an example. Its survey is simulated, and describes no real people.")
    if not findings.complete:
        alerts.append("This study is unfinished. Every figure is provisional and may change.")
    if findings.failed:
        alerts.append(
            f"{count(findings.failed, 'trial')} failed, even when retried, and could not be counted. "
            "If the hardest worlds failed, the figures are too hopeful."
        )
    if outlook and findings.complete and outlook.worlds < FEW_WORLDS:
        alerts.append(
            f"The figures rest on only {count(outlook.worlds, 'simulated world')}, "
            "so they are rough and their ranges may be too narrow. "
            "Run more trials before deciding anything."
        )
    return tuple(alerts)


def _without_forecast(findings: Findings, about_network: str) -> Summary:
    caveat = "A learned link is evidence to weigh, not proof. Hidden common causes are assumed absent."
    if findings.specification.kind == "learn" and about_network:
        status = "Network learned" if findings.complete else "Provisional"
        step = "Assess the dataset to learn how much of the true network this is likely to be."
        return Summary("unknown", status, about_network, "", (), None, (step,), caveat)
    step = "Send the log file to whoever supports you." if findings.complete else "Resume the study."
    verdict = "Too few trials have finished to give any forecast."
    return Summary("unknown", "No results", verdict, "", (), None, (step,), "")
