"""Turn a study's saved results into its findings. No data file is needed."""

from engine.analyses.forecast.summary import forecast
from engine.analyses.links.summary import learned_network
from engine.specification import Specification
from engine.study.findings import Findings
from engine.study.revision import check_revision, same_work
from engine.study.schedule import learns_network
from engine.study.store import Study


def findings(study: Study, specification: Specification | None = None) -> Findings:
    """`specification` tries other goals or notes without saving them."""
    spec = specification or study.specification
    check_revision(study.specification, spec)
    complete = study.finished_as is not None and same_work(study.finished_as, spec)
    results = study.results
    found = None if spec.kind == "learn" else forecast(spec, results)
    recommended = found.algorithm if found else None
    return Findings(
        specification=spec,
        version=study.version,
        date=study.date,
        complete=complete,
        failed=len(study.failed),
        forecast=found,
        network=learned_network(spec, results, recommended) if learns_network(spec) else None,
    )
