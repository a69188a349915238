"""The settings, seed and version that reproduce a datasheet."""

from engine.analyses.forecast.findings import Forecast
from engine.datasheet.model import Facts, Section
from engine.datasheet.sections.data import file_name
from engine.datasheet.wording import count, duration, long_date, setting
from engine.specification import Specification
from engine.study.findings import Findings
from engine.vocabulary import ALGORITHMS, METRICS, STRUCTURES

TIMING = "processor time; the learners share their counts, and the first to need one pays for it"
STOPPING = {
    None: "a fixed number",
    True: "added until the recommendation settled",
    False: "added up to the cap, without the recommendation settling",
}


def reproducing(findings: Findings) -> Section:
    spec = findings.specification
    rows = [
        ("Program", f"Causal Datasheet {findings.version}, run on {long_date(findings.date)}"),
        ("Seed", str(spec.seed)),
        ("Learners", ", ".join(ALGORITHMS[algorithm] for algorithm in spec.learners)),
        (
            "Learner settings",
            f"BIC penalty discount {spec.learning.penalty_discount:g}; "
            f"PC significance level {spec.learning.pc_alpha:g}",
        ),
    ]
    if findings.forecast:
        rows += _simulation(spec, findings.forecast, findings.complete)
    rows.append(("Failed trials", f"{findings.failed:,}"))
    if findings.network:
        rows.append(
            ("Resampling", f"{spec.resamples:,} by the {spec.resampling}" if spec.resamples else "None")
        )
    if spec.source:
        rows += [("File", file_name(spec.source)), ("Its checksum", spec.source.checksum)]
    answer = (
        "Give the saved study to this version of the program: causal-datasheet reproduce study.cdsheet "
        "--out FOLDER. The seed fixes every figure but the times."
    )
    return Section("Settings", "How can this datasheet be reproduced?", answer, (Facts(tuple(rows)),))


def _simulation(spec: Specification, forecast: Forecast, complete: bool) -> list[tuple[str, str]]:
    counts = sorted(forecast.worlds.values()) or [0]
    worlds = (
        count(counts[-1], "world") if counts[0] == counts[-1] else f"{counts[0]:,} to {counts[-1]:,} worlds"
    )
    effort = f"{spec.effort} run" if spec.trials is None else f"{spec.trials} for each structure type"
    stopping = STOPPING[forecast.stable] if complete else "unfinished"
    goals = [
        f"{METRICS[metric].technical} at {'least' if METRICS[metric].higher_is_better else 'most'} {level:g}"
        for metric, level in spec.thresholds.items()
    ]
    times = [
        f"{ALGORITHMS[algorithm]} {duration(seconds)}" for algorithm, seconds in forecast.seconds.items()
    ]
    return [
        ("Worlds", _worlds(spec)),
        (
            "Structure types",
            ", ".join(str(STRUCTURES[structure]) for structure in spec.worlds.structure_types),
        ),
        ("Variables", "; ".join(f"{n:,}" for n in sorted({size.variables for size in forecast.figures}))),
        ("Respondents", "; ".join(f"{n:,}" for n in sorted({size.samples for size in forecast.figures}))),
        ("Trials", f"{worlds} at each size ({effort}), {stopping}"),
        ("Goals", f"{'; '.join(goals)}; in {setting(spec.goals.share)} of worlds"),
        ("Time for one search", f"{'; '.join(times)} ({TIMING})"),
    ]


def _worlds(spec: Specification) -> str:
    worlds = spec.worlds
    parts = [worlds.kind.capitalize()]
    if worlds.continuous:
        parts.append("linear Gaussian")
    elif spec.profile:
        parts.append("levels from the data")
    else:
        parts.append(f"{worlds.levels:g} levels on average")
    if not worlds.continuous and worlds.kind == "published":
        parts.append(f"α = {worlds.alpha:g}")
    elif not worlds.continuous:
        parts.append(f"effects counted from an odds ratio of {worlds.odds_ratio:g}")
        if spec.profile is None:
            parts += [f"strength {worlds.strength}", f"balance {worlds.balance}"]
    if worlds.max_parents:
        parts.append(f"at most {count(worlds.max_parents, 'parent')}")
    if worlds.icc:
        parts.append(f"clusters of {worlds.cluster_size:g} with an ICC of {worlds.icc:g}")
    return "; ".join(parts)
