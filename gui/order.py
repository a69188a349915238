"""From what the user entered to a specification, by the same doors as the command line."""

from dataclasses import dataclass
from typing import Any, get_args

from engine import limits
from engine.dataset import Dataset
from engine.messages import Text
from engine.specification import Effort, Specification
from gui.draft import Draft


def with_some_samples(design: dict[str, Any]) -> dict[str, Any]:
    """Where the program is to choose the sizes, the least stands in until the rest is known."""
    return design | {"samples": design.get("samples") or (limits.MIN_ROWS,)}


@dataclass(frozen=True)
class Order:
    """A copy of the draft and the goals page's `Specification` fields, safe to hand to a job."""

    draft: Draft
    settings: dict[str, Any]
    workers: int | None

    def specify(self) -> tuple[Specification, Dataset | None]:
        from engine.analyses.forecast.textbook import usual_samples

        spec, dataset = self._specify(with_some_samples(self.draft.design))
        if spec.planning and not self.draft.design["samples"]:
            spec = spec.changed(samples=usual_samples(spec))
        return spec, dataset

    def _specify(self, design: dict[str, Any]) -> tuple[Specification, Dataset | None]:
        from engine.study.intake import specify, specify_network
        from engine.survey.preparing.asked import fitted_event

        draft = self.draft
        settings = {**self.settings, "question": draft.question}
        if draft.route == "network" and draft.network:
            return specify_network(draft.network, draft.design["samples"][0], **self.settings)
        if draft.route in ("file", "pilot") and draft.survey and draft.preparation:
            event = fitted_event(draft.survey, draft.preparation, draft.question.event)
            settings["question"] = draft.question.changed(event=event)
            sizes = design if draft.route == "pilot" else {}
            return specify(
                draft.kind, draft.survey, draft.preparation, knowledge=draft.knowledge, **sizes, **settings
            )
        return Specification.checked(kind=draft.kind, **design, **settings), None

    def durations(self) -> dict[Effort, Text]:
        from engine.study.estimate import estimate_seconds, in_words

        specification, _ = self.specify()
        return {
            effort: in_words(estimate_seconds(specification.changed(effort=effort), self.workers))
            for effort in get_args(Effort)
        }
