"""The table of levers."""

import math
from typing import Any

from engine.analyses.levers.findings import Levers
from engine.analyses.levers.funding import Funding
from engine.analyses.levers.gains import Programme, scaled
from engine.analyses.meanings import HIGH, LOW
from engine.estimate.findings import Ranged
from engine.specification import Specification
from engine.support.messages import Message
from engine.support.writing import csv_bytes

MEANINGS = {
    "levers": Message("The columns that the programme would change."),
    "answers": Message("The answers that it would bring."),
    "reach": Message("The share of people that it would reach."),
    "lacking": Message("The share who lack the answer today."),
    "today": Message("The outcome's share or average today."),
    "gain": Message("How far that would move: as a share (0.05 is 5 points), or in the outcome's own units."),
    "gain_low": LOW,
    "gain_high": HIGH,
    "change_in_cases": Message("The gain times the population. Cases averted are negative."),
    "change_in_cases_low": LOW,
    "change_in_cases_high": HIGH,
    "total_cost": Message("For the whole population."),
    "cost_per_case": Message("For each case averted or gained. Blank if the lever works the wrong way."),
    "cost_per_case_low": LOW,
    "cost_per_case_high": Message("The upper end of its 95% range. Blank if the gain may be nothing."),
    "refusal": Message("Why there is no figure."),
}


def table(spec: Specification, found: Levers) -> bytes:
    funding = Funding.of(spec, found)
    rows = {programme.levers: _row(funding, programme) for programme in funding.programmes}
    alone = [
        rows.pop((lever,), {}) or {"levers": lever.column, "answers": lever.answer, "refusal": lever.refusal}
        for lever in found.levers
    ]
    if len(found.sound) > 1 and not rows:
        columns, answers = zip(*((lever.column, lever.answer) for lever in found.sound), strict=True)
        alone.append(
            {"levers": "; ".join(columns), "answers": "; ".join(answers), "refusal": "no-comparison"}
        )
    return csv_bytes([*alone, *rows.values()], list(MEANINGS))


def _row(funding: Funding, programme: Programme) -> dict[str, Any]:
    people, alone = funding.population, len(programme.levers) == 1
    return {
        "levers": "; ".join(lever.column for lever in programme.levers),
        "answers": "; ".join(lever.answer for lever in programme.levers),
        "reach": programme.asked[0].reach if alone else None,
        "lacking": programme.levers[0].lacking if alone else None,
        "today": programme.today,
        **_ends("gain", programme.gain),
        **_ends(
            "change_in_cases",
            scaled(programme.gain, people) if people and funding.spec.question.event is not None else None,
        ),
        "total_cost": people * programme.cost if people and programme.cost is not None else None,
        **_ends("cost_per_case", funding.cost_per_case(programme.cost, programme.gain)),
    }


def _ends(name: str, ranged: Ranged | None) -> dict[str, float]:
    ends = {name: ranged.estimate, f"{name}_low": ranged.low, f"{name}_high": ranged.high} if ranged else {}
    return {column: end for column, end in ends.items() if math.isfinite(end)}
