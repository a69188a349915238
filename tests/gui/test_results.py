from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from engine.datasheet.charts.shapes import Area
from gui.plots.panel import ChartPanel
from gui.steps import Step


def middle(points):
    return QPointF(*(sum(values) / len(values) for values in zip(*points, strict=True)))


def test_charts_switch_zoom_give_values_and_save(user, saved, tmp_path):
    user.drop(saved("plan"))
    explore = user.show_tab("explore")
    canvas = explore.chart.canvas
    explore.figure.choose("skeleton_recall")
    assert "Links found" in explore.chart.title.text()
    for cell in [mark for mark in canvas.chart.marks if isinstance(mark, Area) and mark.tip]:
        assert canvas.tip_at(canvas.box.mapViewToScene(middle(cell.points))) == cell.tip

    whole = canvas.box.viewRect()
    QTest.keyClick(canvas, Qt.Key.Key_Plus)
    zoomed = canvas.box.viewRect()
    assert zoomed.width() < whole.width()
    explore.learner.choose("pc")
    assert canvas.box.viewRect() == zoomed
    QTest.keyClick(canvas, Qt.Key.Key_0)
    assert canvas.box.viewRect() == whole

    user.choose(tmp_path / "chart.png")
    user.press("Save image")
    assert QImage(str(tmp_path / "chart.png")).width() == 2 * explore.chart.width()


def test_every_chart_and_section_of_an_assessment_draws(user, saved):
    user.drop(saved("assess"))
    explore = user.show_tab("explore")
    explore.split.setChecked(True)
    for place in range(explore.view.count()):
        explore.view.setCurrentIndex(place)
        assert explore.chart.canvas.chart.marks
        assert not explore.chart.grab().isNull()
    details, charts = user.show_tab("details"), 0
    for place, section in enumerate(user.page.tabs.report.datasheet.sections):
        details.contents.setCurrentRow(place)
        user.settle()
        assert section.answer in user.reads()
        charts += len(details.sheet.widget().findChildren(ChartPanel))
    assert charts > 5


def listed(network):
    return {network.table.item(row, 0).text() for row in range(network.table.rowCount())}


def test_the_table_matches_the_picture_of_the_network(user, saved):
    user.drop(saved("assess"))
    network = user.show_tab("network")
    network.part.choose(0)
    assert "so few resamples (10)" in user.reads()
    assert listed(network) == {"age <b>5 & over → visited", "=1+1 → visited", "visited → recovered"}

    canvas = network.canvas
    for node in canvas.chart.nodes:
        centre = canvas.mapFromScene(canvas.box.mapViewToScene(QPointF(*node.centre)))
        name = canvas.grab(QRect(centre.x() - 15, centre.y(), 30, 1)).toImage()
        assert min(name.pixelColor(x, 0).lightness() for x in range(30)) < 128
    user.click_chart(canvas, *middle(network.shown[1].points[:2]).toTuple())
    assert network.table.currentRow() == 1

    for percent in (5, 99):
        network.confidence.slider.setValue(percent)
        wanted = [link for link in canvas.chart.links if link.confidence >= percent / 100]
        assert network.shown == wanted
        assert network.table.rowCount() == len(wanted)


def test_a_variable_is_found_by_part_of_its_name_and_shown_with_its_neighbours(user, saved):
    user.drop(saved("assess"))
    network = user.show_tab("network")
    user.find(network.variable, "COVER")
    assert user.step == Step.RESULTS
    assert listed(network) == {"visited → recovered"}
    assert len(network.canvas.chart.nodes) == 2
    (neighbour,) = (node for node in network.canvas.chart.nodes if not node.highlighted)
    user.click_chart(network.canvas, *neighbour.centre)
    assert network.variable.currentText() == "visited"
    assert len(listed(network)) == 3
    user.find(network.variable, "no such thing")
    assert network.variable.currentText() == "visited"
    user.press("Show everything")
    assert network.variable.currentData() is None
