import pytest

from engine.graphs.knowledge import Knowledge
from gui.draft import Draft
from gui.pages.knowledge import KnowledgePage


@pytest.fixture
def page(qtbot):
    columns = {"age": "Age <b>5 & over", "school": "school", "births": "Children born"}
    page = KnowledgePage(Draft(route="file", columns=columns))
    qtbot.addWidget(page)
    page.enter()
    return page


def place(page, row, tier):
    page.table.setCurrentItem(page.table.topLevelItem(row))
    page.tier.setCurrentIndex(page.tier.findData(tier))
    page.place.click()


def require(page, cause, effect):
    for box, choice in ((page.cause, cause), (page.kind, "required"), (page.effect, effect)):
        box.setCurrentIndex(box.findData(choice))
    page.add.click()


def committed(page):
    assert page.validatePage()
    return page.draft.knowledge


def test_the_page_can_be_skipped(page):
    assert committed(page) == Knowledge()
    assert not page.add.isEnabled()


def test_tiers_and_rules_reach_the_draft_and_can_be_undone(page):
    place(page, 0, 0)
    place(page, 2, 2)
    require(page, "school", "births")
    assert committed(page) == Knowledge(tiers=[["age"], [], ["births"]], required=[("school", "births")])
    assert page.table.topLevelItem(2).text(1) == "Tier 3"
    place(page, 2, -1)
    page.rules.setCurrentRow(0)
    page.remove.click()
    assert committed(page) == Knowledge(tiers=[["age"]])


def test_a_loop_is_refused_at_once_by_name(page):
    require(page, "age", "school")
    require(page, "school", "age")
    assert "“age” → “school” → “age”" in page.error.text()
    assert committed(page).required == (("age", "school"),)


def test_a_rule_waits_while_its_column_is_left_out(page):
    require(page, "age", "school")
    label = page.draft.columns.pop("age")
    page.enter()
    assert committed(page) == Knowledge()
    page.draft.columns["age"] = label
    page.enter()
    assert committed(page).required == (("age", "school"),)


def test_rules_are_saved_and_loaded_and_a_bad_file_loses_nothing(page, choose, tmp_path):
    saved, bad = tmp_path / "known.txt", tmp_path / "bad.txt"
    bad.write_text("tier 1: height")
    choose(saved, bad, saved)
    place(page, 0, 0)
    page.save.click()
    place(page, 0, -1)
    require(page, "school", "births")
    page.load.click()
    assert "“height”" in page.error.text()
    page.load.click()
    assert committed(page) == Knowledge(tiers=[["age"]], required=[("school", "births")])
