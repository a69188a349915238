import pandas as pd
import pytest
from PySide6.QtCore import Qt

from engine.survey import example
from gui.draft import Draft
from gui.pages.data import DataPage


@pytest.fixture
def page(qtbot):
    page = DataPage(Draft())
    qtbot.addWidget(page)
    page.show()
    return page


def settle(qtbot, page):
    qtbot.waitUntil(lambda: not page.working, timeout=30_000)


def pick(choice, value):
    choice.choose(value)
    choice.activated.emit(choice.currentIndex())


def test_the_example_opens_and_is_labelled_simulated(qtbot, page):
    assert not page.isComplete()
    page.example_button.click()
    assert page.working
    settle(qtbot, page)
    assert page.isComplete() and page.draft.suggested_outcome == example.OUTCOME
    assert page.notice.isVisible() and "simulated" in page.notice.text()


def test_the_encoding_and_header_row_can_be_corrected(qtbot, page, choose, tmp_path):
    path = tmp_path / "a.csv"
    path.write_bytes(("x,y\ntown,<b>n\n" + "Café,1\n" * 60).encode("cp1252"))
    choose(path)
    page.open_button.click()
    settle(qtbot, page)
    pick(page.encoding, "utf-8")
    settle(qtbot, page)
    assert "encoding" in page.error.text() and page.encoding.isVisible() and not page.isComplete()
    for choice, value in ((page.encoding, "cp1252"), (page.header_row, 2)):
        pick(choice, value)
        settle(qtbot, page)
    assert (page.preview.horizontalHeaderItem(1).text(), page.preview.item(0, 0).text()) == ("<b>n", "Café")
    assert page.summary.textFormat() == Qt.TextFormat.PlainText
    assert page.draft.survey.rows == 60 and page.isComplete()


def test_a_sheet_with_too_few_rows_is_declined_and_another_can_be_chosen(qtbot, page, tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as workbook:
        for name, rows in (("homes", 10), ("people", 60)):
            pd.DataFrame({"a": range(rows), "b": "x"}).to_excel(workbook, sheet_name=name, index=False)
    assert page.drop(tmp_path / "a.xlsx")
    settle(qtbot, page)
    assert "too few rows" in page.error.text() and not page.isComplete()
    pick(page.sheet, "people")
    settle(qtbot, page)
    assert page.isComplete() and not page.error.isVisible()


def test_a_bad_file_never_leaves_the_last_one_in_its_place(qtbot, page, tmp_path):
    page.draft.file_to_open = example.EXAMPLE
    page.enter()
    settle(qtbot, page)
    (tmp_path / "a.xlsx").write_bytes(b"PK\x03\x04")
    page.drop(tmp_path / "a.xlsx")
    settle(qtbot, page)
    assert "damaged" in page.error.text()
    assert page.draft.survey is None and not page.preview.isVisible() and not page.notice.isVisible()
