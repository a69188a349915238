"""What turns a number of complete interviews into a number to enrol and a cost."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel

from engine.errors import UserError
from engine.messages import Message
from engine.specification import Goals
from gui.widgets.form import Form
from gui.widgets.inputs import NumberEdit, line_edit

MOST_INCOMPLETE_PERCENT = 90


class BudgetForm(Form):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.cost = NumberEdit("cost_per_respondent", blank=Message("Not known"))
        self.currency = line_edit(Message("Currency"), Message("Currency"))
        self.currency.setMaxLength(12)
        self.currency.setFixedWidth(80)
        self.incomplete = NumberEdit("incomplete_share", 0)
        self.add(
            "cost_per_respondent",
            Message("C&ost per respondent"),
            Message("Fill this in to get a budget."),
            self.cost,
            self.currency,
        )
        self.add(
            "incomplete_share",
            Message("&Incomplete interviews"),
            Message("Those you expect to lose to refusals. More are enrolled to make up for them."),
            self.incomplete,
            QLabel("%"),
        )
        for edit in (self.cost, self.currency, self.incomplete):
            edit.textEdited.connect(self.changed)

    def show_goals(self, goals: Goals) -> None:
        self.cost.show_number(goals.cost_per_respondent)
        self.currency.setText(goals.currency)
        self.incomplete.show_number(round(goals.incomplete_share * 100, 6))

    def fields(self) -> dict[str, Any]:
        percent = 0 if self.incomplete.blank else self.incomplete.number()
        if not 0 <= percent <= MOST_INCOMPLETE_PERCENT:
            raise UserError(
                Message("Enter a percentage from 0 to {most}.", most=MOST_INCOMPLETE_PERCENT),
                "incomplete_share",
            )
        if 0 < percent < 1:
            raise UserError(
                Message("Enter a whole percentage here: 10 for one interview in ten."), "incomplete_share"
            )
        return {
            "cost_per_respondent": None if self.cost.blank else self.cost.number(),
            "currency": self.currency.text().strip(),
            "incomplete_share": percent / 100,
        }
