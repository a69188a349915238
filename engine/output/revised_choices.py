"""The words for a choice that a revision changed."""

from dataclasses import dataclass
from typing import Any

from engine.analyses.levers.options import Lever
from engine.datasheet.formatting import UNDEFINED, first_few, itemised, labelled, money, shortened
from engine.evaluate.metrics import METRICS
from engine.graphs.rules import SENTENCES
from engine.learn.learners import LEARNERS
from engine.request.model import declared
from engine.study.changes.findings import ChoiceChange, Revision
from engine.support.messages import Message, embedded, tr, worded
from engine.support.remarks import Remark
from engine.survey.remarks import said

# Of the preparation and the knowledge. An option has a label of its own.
SETTINGS = {
    "outcome": Message("Outcome"),
    "where": Message("Who is studied"),
    "table": Message("Files and defined columns"),
    "analysed": Message("Analysed"),
    "tier": Message("Step in the time order"),
    "first": Message("Has no causes"),
    "answers": Message("Answers"),
    "reference": Message("Reference answer"),
    "missing_codes": Message("Values read as missing"),
    "shown": Message("Wording shown"),
    "forbidden": Message("Arrow forbidden"),
    "required": Message("Arrow required"),
    "before": Message("Came before"),
    "unsure": Message("Order not known"),
    "cluster": Message("Cluster column"),
    "cluster_within": Message("Clusters are numbered within"),
    "stratum": Message("Stratum column"),
    "weight": Message("Weight column"),
    "programme": Message("The programme"),
    "randomised": Message("Drawn by lot"),
    "comparison": Message("Comparison group"),
    "baseline": Message("Baseline"),
    "took_part": Message("Who took part"),
}
NAMING_COLUMNS = (
    "outcome",
    "exposures",
    "by",
    "cluster",
    "cluster_within",
    "stratum",
    "weight",
    "indicators",
    "groupings",
)
NAMING_ANSWERS = ("event", "answers", "reference")
MOST_NAMED = 12


@dataclass(frozen=True)
class Words:
    """For the columns and answers of both studies."""

    revision: Revision

    def column(self, name: str) -> str:
        return shortened(self.revision.labels.get(name, name), 60)

    def answer(self, answer: str) -> str:
        made_up = self.revision.made_up.get(answer)
        return str(said(made_up)) if made_up else shortened(answer, 60)

    def arrow(self, source: str, target: str, directed: bool = True) -> str:
        return f"{embedded(self.column(source))} {'→' if directed else '—'} {embedded(self.column(target))}"


def setting_name(setting: str) -> str:
    option = declared().get(setting)
    return str(SETTINGS.get(setting) or (option.title if option else setting.replace("_", "-")))


def choice_row(change: ChoiceChange, words: Words) -> tuple[str, ...]:
    name = setting_name(change.setting)
    if change.setting in SENTENCES:
        name = labelled(name, words.arrow(change.columns[0], change.columns[1], change.setting != "unsure"))
    elif change.columns:
        name = labelled(name, itemised(first_few([*map(words.column, change.columns)], MOST_NAMED)))
    return name, _value(change.before, change.setting, words), _value(change.now, change.setting, words)


def _lever(lever: Lever, words: Words) -> str:
    terms = [tr("Reach {share:.0%}", share=lever.reach)]
    if lever.cost is not None:
        terms.append(tr("{cost} for each one reached", cost=money(lever.cost, "", exact=True)))
    if lever.leaving:
        terms.append(tr("Left as they are: {answers}", answers=[*map(words.answer, lever.leaving)]))
    return f"{labelled(words.column(lever.column), words.answer(lever.answer))} ({itemised(terms)})"


def _value(value: Any, setting: str, words: Words) -> str:
    if value is None:
        return UNDEFINED
    if isinstance(value, bool):
        return tr("Yes") if value else tr("No")
    if isinstance(value, list):
        return itemised(first_few([_value(each, setting, words) for each in value], MOST_NAMED))
    if setting in ("where", "table"):
        return str(said(Remark.model_validate(value)))
    if setting == "levers":
        return _lever(Lever.model_validate(value), words)
    if setting == "wanted":
        return tr("Lower") if value == "less" else tr("Higher")
    if isinstance(value, dict):
        named = {key: METRICS[key].plain if key in METRICS else key for key in value}
        return itemised(labelled(named[key], _value(each, setting, words)) for key, each in value.items())
    if setting in NAMING_COLUMNS:
        return words.column(value)
    if setting in NAMING_ANSWERS:
        return words.answer(value)
    if setting == "algorithms" and value in LEARNERS:
        return str(LEARNERS[value].label)
    return str(value) if setting == "seed" else worded(value)
