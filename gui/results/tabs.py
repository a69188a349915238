"""The tabs of the results, each redrawn only when it is looked at."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from engine.analyses.sheet import Place, Tab
from engine.output.compose import tabs
from engine.support.messages import Message, tr
from gui.help import close_button
from gui.report import Report
from gui.results.details import DetailsTab, SectionTab
from gui.results.effects import EffectsTab
from gui.results.explore import ExploreTab
from gui.results.indicators import IndicatorsTab
from gui.results.levers import LeversTab
from gui.results.links import NetworkTab
from gui.results.questions import QuestionsTab
from gui.results.size import SizeTab
from gui.results.verdict import VerdictTab
from gui.widgets.tabs import LateTab, Tabs
from gui.widgets.text import hint
from gui.widgets.wording import put

BUILD_MILLISECONDS = 60  # between two tabs that are built ahead
# Tabs that do more than show a section, by their ids.
WIDGETS: dict[str, type[QWidget]] = {
    "effects": EffectsTab,
    "questions": QuestionsTab,
    "levers": LeversTab,
    "indicators": IndicatorsTab,
    "network": NetworkTab,
    "sizes": SizeTab,
    "explore": ExploreTab,
}


class ResultTabs(Tabs):
    """Each tab is also an attribute, named by its id. `early` leaves out what waits for the forecast."""

    network: NetworkTab
    indicators: IndicatorsTab | None = None
    questions: QuestionsTab | None = None

    def __init__(self, report: Report, early: bool = False) -> None:
        super().__init__()
        put(self.setAccessibleName, Message("Results"))
        wanted = [tab for tab in tabs(report.findings) if not early or tab.place < Place.ADVICE]
        if early:  # an answer revises a study, which must first finish
            wanted = [tab for tab in wanted if tab.id != "questions"]
        else:
            self.verdict = VerdictTab(report.findings.specification)
            self.add(self.verdict, Message("Summary"))
            if report.section("changes"):
                wanted.insert(0, Tab(Place.CHANGES, "changes", Message("What changed")))
        for tab in wanted:
            widget = WIDGETS[tab.id]() if tab.id in WIDGETS else SectionTab(tab.id)
            setattr(self, tab.id, widget)
            self.add(widget, tab.title)
        if not early:
            self.details = DetailsTab()
            self.add(self.details, Message("Every section"))
        self.currentChanged.connect(self._draw)
        self.report, self._drawn = report, set[int]()
        QTimer.singleShot(0, self, self._draw)  # the window answers between building the tabs and filling one
        self._builder = QTimer(self, interval=BUILD_MILLISECONDS)
        self._builder.timeout.connect(self._build_another)
        self._builder.start()

    def show_report(self, report: Report) -> None:
        self.report, self._drawn = report, set()
        self._draw()

    def _draw(self) -> None:
        tab = self.currentWidget()
        if self.currentIndex() not in self._drawn:
            self._drawn.add(self.currentIndex())
            if isinstance(tab, LateTab):
                tab.get_ready()
            tab.show_report(self.report)  # type: ignore[attr-defined]

    def _build_another(self) -> None:
        if waiting := [tab for tab in self.findChildren(LateTab) if not tab.built]:
            waiting[0].get_ready()
        else:
            self._builder.stop()


class EarlyResults(QDialog):
    """A window of their own, to be read while the forecast still runs."""

    def __init__(self, parent: QWidget, report: Report) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("First results"))
        self.tabs = ResultTabs(report, early=True)
        self.network = self.tabs.network
        layout = QVBoxLayout(self)
        layout.addWidget(
            hint(Message("These are final. How far they can be trusted is still being worked out."))
        )
        layout.addWidget(self.tabs, 1)
        layout.addWidget(close_button(self))
        self.resize(parent.window().size())
