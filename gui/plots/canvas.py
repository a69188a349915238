"""What both kinds of chart share: a white canvas that zooms by wheel, button or key."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip

from engine.datasheet.charts.styles import WHITE
from gui.widgets.text import tooltip

SMALLEST = QSize(200, 130)
ZOOM_STEP = 1.4
ZOOMS = {Qt.Key.Key_Plus: ZOOM_STEP, Qt.Key.Key_Equal: ZOOM_STEP, Qt.Key.Key_Minus: 1 / ZOOM_STEP}
PANS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}


class Canvas(pg.PlotWidget):
    """On a page that scrolls, set `wheel_zooms` to False: the wheel then zooms only with Ctrl."""

    zooms = True

    def __init__(self) -> None:
        super().__init__(background=WHITE, enableMenu=False)
        self.wheel_zooms = True
        self.box = self.getViewBox()
        self.box.disableAutoRange()
        self.setMinimumSize(SMALLEST)
        self.hideButtons()
        self.setAntialiasing(True)
        self.setAcceptDrops(False)

    def fit(self) -> None:
        raise NotImplementedError

    def tip_at(self, scene_point: QPointF) -> str:
        raise NotImplementedError

    def sizeHint(self) -> QSize:
        """Small, so that a page gives it the room left over and need not scroll."""
        return SMALLEST

    def zoom(self, factor: float) -> None:
        self.box.scaleBy((1 / factor, 1 / factor))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        tip = "" if event.buttons() else self.tip_at(self.mapToScene(event.position().toPoint()))
        QToolTip.showText(event.globalPosition().toPoint(), tip and tooltip(tip), self)

    def viewportEvent(self, event: QEvent) -> bool:
        """Tips follow the mouse at once, and Qt's own delayed tooltip would only hide them."""
        return isinstance(event, QHelpEvent) or super().viewportEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.wheel_zooms or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
        else:
            event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ZOOMS:
            self.zoom(ZOOMS[key])
        elif key in PANS:
            (across, up), seen = PANS[key], self.box.viewRect()
            up = -up if self.box.yInverted() else up
            self.box.translateBy(x=across * seen.width() / 8, y=up * seen.height() / 8)
        elif key == Qt.Key.Key_0:
            self.fit()
        else:
            event.ignore()
