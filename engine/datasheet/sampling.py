"""Who was studied, and how they were sampled."""

from engine.datasheet.wording import sentences
from engine.messages import tr
from engine.specification import Specification
from engine.study.findings import Findings


def population(spec: Specification) -> str:
    where_and_when = ", ".join(filter(None, (spec.notes.place.strip(), spec.notes.period.strip())))
    return f"{where_and_when[:160]}." if where_and_when else ""


def sampled(findings: Findings) -> str:
    profile, network = findings.specification.profile, findings.network
    clusters = network.resampled.clusters if network and network.resampled else None
    return sentences(
        tr("They come from {clusters} clusters.", clusters=clusters) if clusters else "",
        tr("They are weighted to stand for the population.")
        if profile and profile.weighting > 1
        else tr("With no weights, the figures describe these respondents."),
    )
