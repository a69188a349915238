"""Turn a study's saved results into its findings. No data file is needed."""

from typing import Any

from engine.analyses.registry import analyses_of
from engine.specification import Specification
from engine.study.findings import Findings
from engine.study.revision import check_revision, same_work
from engine.study.store import Study


def findings(study: Study, specification: Specification | None = None) -> Findings:
    """`specification` tries other goals or notes without saving them."""
    spec = specification or study.specification
    check_revision(study.specification, spec)
    complete = study.finished_as is not None and same_work(study.finished_as, spec)
    results = study.results
    found: dict[str, Any] = {}
    for analysis in analyses_of(spec):
        found[analysis.name] = analysis.findings(spec, results, found)
    return Findings(
        specification=spec,
        version=study.version,
        date=study.date,
        complete=complete,
        failed=len(study.failed),
        **found,
    )
