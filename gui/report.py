"""A study's findings in every form that the window shows. Slow, so always made in a job."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.specification import Specification

if TYPE_CHECKING:
    from engine.datasheet.charts.explore import View
    from engine.datasheet.model import Datasheet, Section
    from engine.study.findings import Findings
    from engine.study.store import Study


@dataclass(frozen=True)
class Report:
    findings: "Findings"
    datasheet: "Datasheet"
    views: "tuple[View, ...]"

    def section(self, id: str) -> "Section | None":
        return next((section for section in self.datasheet.sections if section.id == id), None)


@dataclass(frozen=True)
class Printed:
    report: Report
    pdf: bytes
    pages: int
    unprintable: tuple[str, ...]  # scripts for which there is no font


def report_of(study: "Study", specification: Specification) -> Report:
    from engine.datasheet.charts.explore import views
    from engine.datasheet.compose import compose
    from engine.study.gather import findings

    found = findings(study, specification)
    return Report(found, compose(found), views(found))


def printed(report: Report) -> Printed:
    from engine.datasheet.pdf.document import render_pdf
    from engine.datasheet.pdf.fonts import unprintable_scripts
    from gui.paper import page_count

    pdf = render_pdf(report.datasheet)
    return Printed(report, pdf, page_count(pdf), unprintable_scripts(report.datasheet))
