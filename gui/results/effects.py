"""What changes the outcome: a forest plot, and beside it all that is known of the effect that was clicked."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSplitter, QVBoxLayout, QWidget

from engine.analyses.effects.sheet import statements
from engine.analyses.effects.sheet.choice import listings, of_variable
from engine.analyses.effects.sheet.details import around, details
from engine.analyses.effects.sheet.forest import forest_plot
from engine.analyses.effects.sheet.named import named_effects
from engine.analyses.links.sheet.pictures import drawing_of
from engine.datasheet.charts import readings
from engine.datasheet.charts.shapes import NetworkDrawing
from engine.estimate.findings import Effect
from engine.support.messages import Message
from gui.jobs import Latest
from gui.plots.forest import ForestCanvas
from gui.plots.network import NetworkCanvas
from gui.plots.panel import ChartPanel
from gui.report import Report
from gui.results.blocks import column, scrolling
from gui.widgets.buttons import row
from gui.widgets.inputs import Choice, ColumnFinder
from gui.widgets.tabs import LateTab, Tabs
from gui.widgets.text import hint, label

PATHS = Message("Dark links lead to the outcome. Grey boxes were held fixed.")


class EffectsTab(LateTab):
    def build(self) -> None:
        self.listing = Choice({}, Message("Which comparisons to show"))
        self.variable = ColumnFinder(Message("Find a variable"), browses=True)
        self.listing.activated.connect(lambda: self.variable.choose(None))
        self.listing.currentIndexChanged.connect(self._draw)
        self.variable.currentIndexChanged.connect(self._draw)
        self.forest = ForestCanvas()
        self.forest.picked.connect(self._show_effect)
        self.chart = ChartPanel(self.forest)
        self.statement = label(role="verdict")
        self.facts = scrolling(QWidget(), Message("Details"))
        self.canvas = NetworkCanvas()
        self.paths = ChartPanel(self.canvas)
        self._layouts = Latest(self)
        self._layouts.succeeded.connect(lambda laid_out: self._show_paths(*laid_out))
        self.about = Tabs()
        self.about.add(self.facts, Message("Details"))
        self.about.add(self.paths, Message("In the network"))
        self._lay_out()

    def _lay_out(self) -> None:
        plot = QHBoxLayout()
        plot.setSpacing(0)
        plot.addWidget(self.chart, 1)
        plot.addWidget(self.forest.scroll_bar)
        left, right = column(), column(self.statement, self.about)
        listed = left.layout()
        assert isinstance(listed, QVBoxLayout)
        listed.addLayout(row(self.listing, self.variable))
        listed.addLayout(plot, 1)
        listed.addWidget(hint(Message("Click a row for its details, and for its paths in the network.")))
        halves = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False)
        halves.addWidget(left)
        halves.addWidget(right)
        halves.setSizes([670, 340])
        QVBoxLayout(self).addWidget(halves)

    def show_report(self, report: Report) -> None:
        named = named_effects(report.findings)
        assert named is not None
        self._named, self._listings = named, listings(named)
        self.listing.offer(dict(enumerate(listing.title for listing in self._listings)))
        compared = {effect.variable: named.label(effect.variable) for effect in named.effects.effects}
        self.variable.offer_sorted(compared)
        self._draw()

    def _draw(self) -> None:
        named, variable = self._named, self.variable.currentData()
        listing = (
            self._listings[self.listing.currentIndex()] if variable is None else of_variable(named, variable)
        )
        self.shown = listing.effects
        self.chart.show_chart(
            forest_plot(named, self.shown, listing.labels), statements.question(named), readings.FOREST
        )
        self.forest.pick(0)

    def _show_effect(self, number: int) -> None:
        named, effect = self._named, self.shown[number]
        self.statement.setText(statements.statement(named, effect))
        facts = column(
            *(column(label(term, bold=True), label(text)) for term, text in details(named, effect).rows),
            top=True,
        )
        facts.setContentsMargins(8, 6, 8, 6)
        self.facts.takeWidget().deleteLater()
        self.facts.setWidget(facts)
        self._layouts.request(lambda _: (effect, drawing_of(named.network, around(named, effect))))

    def _show_paths(self, effect: Effect, drawing: NetworkDrawing) -> None:
        way = {effect.variable, self._named.effects.outcome, *effect.adjustment.on_the_way}
        self.paths.show_chart(drawing, PATHS)
        self.canvas.ring(effect.variable)
        self.canvas.shade({*effect.adjustment.earlier, *effect.adjustment.either_way})
        self.canvas.fade_all_but([link for link in drawing.links if way.issuperset(link.ends)], 0.35)
