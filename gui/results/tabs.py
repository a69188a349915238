"""The tabs of the results page. Each is redrawn only when it is looked at."""

from PySide6.QtWidgets import QTabWidget, QWidget

from engine.messages import Message
from gui.report import Report
from gui.results.details import DetailsTab
from gui.results.explore import ExploreTab
from gui.results.links import NetworkTab
from gui.results.verdict import VerdictTab
from gui.widgets.wording import put


class ResultTabs(QTabWidget):
    def __init__(self, report: Report) -> None:
        super().__init__()
        put(self.setAccessibleName, Message("Results"))
        self._names: list[Message] = []
        self.verdict = VerdictTab(report.findings.specification)
        self._add(self.verdict, Message("Verdict"))
        if report.views:
            self.explore = ExploreTab()
            self._add(self.explore, Message("Charts"))
        if report.findings.network:
            self.network = NetworkTab()
            self._add(self.network, Message("Network"))
        self.details = DetailsTab()
        self._add(self.details, Message("Every section"))
        self.currentChanged.connect(self._draw)
        self.show_report(report)

    def hasHeightForWidth(self) -> bool:
        """Otherwise the page would scroll to give every tab the height that it prefers."""
        return False

    def show_report(self, report: Report) -> None:
        self.report = report
        self._drawn: set[int] = set()
        self._draw()

    def reword(self) -> None:
        for place, name in enumerate(self._names):
            self.setTabText(place, str(name))

    def _add(self, tab: QWidget, name: Message) -> None:
        self._names.append(name)
        self.addTab(tab, str(name))

    def _draw(self) -> None:
        tab = self.currentWidget()
        if self.currentIndex() not in self._drawn:
            self._drawn.add(self.currentIndex())
            tab.show_report(self.report)  # type: ignore[attr-defined]
