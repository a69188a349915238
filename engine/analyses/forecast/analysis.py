"""The forecast: what an analysis of such a survey recovers in simulated worlds."""

from collections.abc import Iterator
from typing import Any

from engine.analyses.declaration import Analysis, Earlier, EarlyAnswer
from engine.analyses.forecast.findings import Forecast
from engine.analyses.links.analysis import LINKS
from engine.analyses.sheet import Analysed, Sheet
from engine.specification import Specification
from engine.support.structures import STRESSES
from engine.support.tasks import Results, Stage


class ForecastAnalysis(Analysis[Forecast]):
    name = "forecast"
    kinds = ("plan", "assess")
    judges_goals = True
    outlasts_answers = True
    key_prefixes = (
        "signals",
        "features",
        "comparisons",
        "trial/",
        "reordered/",
        "information/",
        "known/",
        "arrows/",
        *(f"{stress}/" for stress in STRESSES),
    )
    file_names = (
        "forecast.csv",
        "stress.csv",
        "trials.csv",
        "recommendations.csv",
        "power.csv",
        "actual.csv",
    )

    def applies(self, spec: Specification) -> bool:
        return spec.forecasts

    def stages(self, spec: Specification, results: Results, earlier: Earlier) -> Iterator[Stage]:
        from engine.analyses.forecast.schedule import stages

        return stages(spec, results, LINKS.found_in(earlier))

    def expected_seconds(self, spec: Specification) -> float:
        from engine.analyses.forecast.arrows import arrow_seconds
        from engine.analyses.forecast.cost import likely_costs

        return likely_costs(spec).whole_forecast() + arrow_seconds(spec)

    def early_answer(self, spec: Specification, results: Results, earlier: Earlier) -> EarlyAnswer | None:
        if not spec.planning:
            return None
        from engine.analyses.forecast.sheet.first_size import early_answer

        return early_answer(spec, results)

    def findings(self, spec: Specification, results: Results, earlier: Earlier) -> Forecast | None:
        from engine.analyses.forecast.summary import forecast

        return forecast(spec, results)

    def sheet(self, findings: Analysed) -> Sheet:
        from engine.analyses.forecast.sheet.contents import ForecastSheet

        return ForecastSheet(findings)

    def files(self, spec: Specification, found: Forecast, results: Results) -> dict[str, bytes]:
        from engine.analyses.forecast.exports import files

        return files(spec, found, results)

    def record(self, found: Forecast) -> dict[str, Any]:
        return {
            "algorithm": found.algorithm,
            "recommended_algorithm": found.algorithm,
            "search_limits": list(found.limits),
        }


FORECAST = ForecastAnalysis()
