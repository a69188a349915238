"""Levers in "What Changed"."""

from types import SimpleNamespace

from engine.analyses.levers.options import Lever
from engine.output.revised_choices import Words, choice_row
from engine.study.changes.findings import ChoiceChange


def test_a_changed_lever_is_put_in_words():
    words = Words(SimpleNamespace(labels={"v113": "Water"}, made_up={}))
    before = Lever(column="v113", answer="Well")
    now = before.changed(reach=0.3, cost=2.5, leaving=["Piped"])
    change = ChoiceChange("levers", (), [before.model_dump(mode="json")], [now.model_dump(mode="json")])
    assert choice_row(change, words)[1:] == (
        "Water: Well (Reach 100%)",
        "Water: Well (Reach 30%; 2.50 for each one reached; Left as they are: Piped)",
    )
