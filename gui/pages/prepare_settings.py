"""What holds for the whole file: how it was sampled, and how many of its columns to take."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from engine.messages import Message
from engine.survey.choices import DesignRole, Preparation
from engine.survey.preparing.overview import possible_design
from engine.survey.table import Survey
from gui.widgets.buttons import tick_box
from gui.widgets.inputs import Choice
from gui.widgets.text import Label
from gui.widgets.wording import put

COLUMN_COUNTS = (10, 15, 20, 30, 40, 60, 80, 100)
DESIGN: dict[DesignRole, tuple[Message, Message]] = {
    "weight": (
        Message("Wei&ghts"),
        Message("The sampling weight: how many people each respondent stands for."),
    ),
    "stratum": (Message("&Strata"), Message("The parts of the population that were sampled separately.")),
    "cluster": (Message("&Clusters"), Message("The villages or areas in which people were sampled.")),
    "count": (
        Message("Counts"),
        Message("For a table of totals: how many respondents gave each row's answers."),
    ),
}


class Settings(QWidget):
    changed = Signal(object)  # arguments for a new proposal

    def __init__(self) -> None:
        super().__init__()
        self.design = {role: _column_choice(meaning) for role, (_, meaning) in DESIGN.items()}
        counts = {n: Message("At most {count}", count=n) for n in COLUMN_COUNTS}
        self.most = Choice({None: Message("Automatic"), **counts}, Message("Number of columns"))
        put(
            self.most.setToolTip,
            Message("The background comes first, then the columns related to the outcome."),
        )
        self.continuous = tick_box(Message("Analyse as nu&mbers"))
        put(
            self.continuous.setToolTip,
            Message(
                "For measurements with straight-line relations: nothing is cut into ranges, "
                "columns of categories are set aside, and there are no odds ratios."
            ),
        )
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        captioned = [
            *((DESIGN[role][0], choice) for role, choice in self.design.items()),
            (Message("Ho&w many"), self.most),
        ]
        for place, (caption, widget) in enumerate(captioned):
            line, column = divmod(place, 3)
            grid.addWidget(Label(caption, widget), line, 2 * column)
            grid.addWidget(widget, line, 2 * column + 1)
            grid.setColumnStretch(2 * column + 1, 1)
        grid.addWidget(self.continuous, 1, 4, 1, 2)
        for role, choice in self.design.items():
            choice.activated.connect(partial(self._design_chosen, role))
        self.most.activated.connect(
            lambda: self.changed.emit({"most": self.most.currentData(), "columns": ()})
        )
        self.continuous.clicked.connect(lambda ticked: self.changed.emit({"continuous": ticked}))

    def offer(self, survey: Survey) -> None:
        for role, choice in self.design.items():
            choice.offer({None: Message("None"), **possible_design(survey, role)})

    def show_preparation(self, preparation: Preparation) -> None:
        for role, choice in self.design.items():
            choice.choose(getattr(preparation, role))
        self.most.choose(preparation.most)
        self.continuous.setChecked(preparation.continuous)

    def _design_chosen(self, role: DesignRole, _: int) -> None:
        self.changed.emit({"design": {role: self.design[role].currentData()}})


def _column_choice(meaning: Message) -> Choice:
    """A list of columns that stays narrow, however long their labels."""
    choice = Choice({}, meaning)
    put(choice.setToolTip, meaning)
    choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    choice.setMinimumContentsLength(10)
    choice.setStyleSheet("combobox-popup: 0")  # a scrolling list, not a menu as tall as the screen
    choice.setMaxVisibleItems(18)
    choice.view().setTextElideMode(Qt.TextElideMode.ElideMiddle)
    choice.view().setMinimumWidth(440)
    return choice
