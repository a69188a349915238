"""The links: the network learned from the user's rows, and how far each link can be trusted."""

from collections.abc import Iterator
from typing import Any

from engine.analyses.declaration import Analysis, Earlier
from engine.analyses.forecast.analysis import FORECAST
from engine.analyses.links.findings import LearnedNetwork
from engine.messages import Message
from engine.specification import Specification
from engine.tasks import Results, Stage


class LinksAnalysis(Analysis[LearnedNetwork]):
    """It takes the forecast's advice on the learner where there is one. Its keys name that learner."""

    name = "network"
    key_prefixes = ("links/",)
    file_names = ("graph.csv", "links.csv", "ensemble.csv", "network.bif", "network.graphml")
    unaffected_by = frozenset({"question", "resampling", "algorithms"})

    def applies(self, spec: Specification) -> bool:
        return spec.learns_network

    def stages(self, spec: Specification, results: Results, earlier: Earlier) -> Iterator[Stage]:
        from engine.analyses.links.schedule import stages
        from engine.worlds.choice import look_alikes

        if forecast := FORECAST.found_in(earlier):
            return stages(spec, forecast.algorithm, look_alikes(spec, results), results)
        return stages(spec, spec.learners[0], [], results)

    def expected_seconds(self, spec: Specification) -> float:
        from engine.analyses.links.schedule import expected_seconds

        return expected_seconds(spec)

    def findings(self, spec: Specification, results: Results, earlier: Earlier) -> LearnedNetwork | None:
        from engine.analyses.links.summary import learned_network

        forecast = FORECAST.found_in(earlier)
        return learned_network(spec, results, forecast.algorithm if forecast else None)

    def files(self, spec: Specification, found: LearnedNetwork, results: Results) -> dict[str, bytes]:
        from engine.analyses.links.exports import files

        return files(found)

    def left_out(self, found: LearnedNetwork) -> dict[str, Message]:
        why = Message(
            "There is no network.bif, because a variable has too many causes to tabulate: "
            "network.graphml has the links."
        )
        return {"network.bif": why} if found.answers and found.tables is None else {}

    def record(self, found: LearnedNetwork) -> dict[str, Any]:
        return {
            "algorithm": found.algorithm,
            "learning_cpu_seconds": found.learning_cpu_seconds,
            "search_limits": list(found.limits),
        }


LINKS = LinksAnalysis()
