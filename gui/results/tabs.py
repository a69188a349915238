"""The tabs of the results page. Each is redrawn only when it is looked at."""

from PySide6.QtWidgets import QTabWidget

from gui.report import Report
from gui.results.details import DetailsTab
from gui.results.explore import ExploreTab
from gui.results.links import NetworkTab
from gui.results.verdict import VerdictTab


class ResultTabs(QTabWidget):
    def __init__(self, report: Report) -> None:
        super().__init__()
        self.setAccessibleName("Results")
        self.verdict = VerdictTab(report.findings.specification)
        self.addTab(self.verdict, "Verdict")
        if report.views:
            self.explore = ExploreTab()
            self.addTab(self.explore, "Charts")
        if report.findings.network:
            self.network = NetworkTab()
            self.addTab(self.network, "Network")
        self.details = DetailsTab()
        self.addTab(self.details, "Every section")
        self.currentChanged.connect(self._draw)
        self.show_report(report)

    def hasHeightForWidth(self) -> bool:
        """Otherwise the page would scroll to give every tab the height that it prefers."""
        return False

    def show_report(self, report: Report) -> None:
        self.report = report
        self._drawn: set[int] = set()
        self._draw()

    def _draw(self) -> None:
        tab = self.currentWidget()
        if self.currentIndex() not in self._drawn:
            self._drawn.add(self.currentIndex())
            tab.show_report(self.report)  # type: ignore[attr-defined]
