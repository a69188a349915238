"""Tabs whose names follow the language."""

from PySide6.QtWidgets import QTabWidget, QWidget

from engine.support.messages import Message


class Tabs(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self._names: dict[QWidget, Message] = {}

    def add(self, tab: QWidget, name: Message) -> None:
        self.addTab(tab, "")
        self.rename(tab, name)

    def rename(self, tab: QWidget, name: Message) -> None:
        self._names[tab] = name
        self.reword()

    def reword(self) -> None:
        for tab, name in self._names.items():
            self.setTabText(self.indexOf(tab), str(name))

    def hasHeightForWidth(self) -> bool:
        """Otherwise the page would scroll to give every tab the height that it prefers."""
        return False


class LateTab(QWidget):
    """Its parts are slow to make, as charts are, so the window answers before and after `build`."""

    built = False

    def build(self) -> None:
        raise NotImplementedError

    def get_ready(self) -> None:
        if not self.built:
            self.built = True
            self.build()
