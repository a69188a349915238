"""What the answers will be like, when there is no file to measure."""

from typing import Any

from engine.errors import UserError
from engine.messages import Message
from engine.specification import BALANCES, STRENGTHS, Worlds
from gui.widgets.form import Form
from gui.widgets.inputs import Choice, NumberEdit

KINDS = {False: Message("Categories, such as yes or no"), True: Message("All measurements, such as weight")}


class AnswersForm(Form):
    def __init__(self) -> None:
        super().__init__()
        self.kind = Choice(KINDS)
        self.levels = NumberEdit("levels", Worlds().levels)
        self.strength = Choice(STRENGTHS)
        self.balance = Choice(BALANCES)
        self.cluster_size = NumberEdit("cluster_size", blank=Message("No clusters"))
        self.icc = NumberEdit("icc", 0.05)
        self.add(
            "continuous",
            Message("&Kind of answers"),
            Message("For a mix of both, choose categories."),
            self.kind,
        )
        self._for_categories = [
            self.add(
                "levels",
                Message("&Answers per question"),
                Message("On average. A yes-or-no question has 2."),
                self.levels,
            ),
            self.add(
                "strength",
                Message("&Strength of effects"),
                Message("Weak effects need more respondents."),
                self.strength,
            ),
            self.add(
                "balance",
                Message("Ba&lance of answers"),
                Message("Rare answers need more respondents."),
                self.balance,
            ),
        ]
        self.add(
            "cluster_size",
            Message("Respondents per &cluster"),
            Message("If you sample villages, schools or clinics: how many are interviewed in each."),
            self.cluster_size,
        )
        self._likeness = self.add(
            "icc",
            Message("Likeness &within a cluster"),
            Message("The intra-cluster correlation: often near 0.02 for illness, and 0.3 for water supply."),
            self.icc,
        )
        self.kind.currentIndexChanged.connect(self._show_what_applies)
        self.cluster_size.textChanged.connect(self._show_what_applies)
        self._show_what_applies()

    def worlds(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"continuous": self.kind.currentData()}
        if not fields["continuous"]:
            fields["levels"] = self.levels.number()
            fields["strength"] = self.strength.currentData()
            fields["balance"] = self.balance.currentData()
        if not self.cluster_size.blank:
            fields["cluster_size"] = self.cluster_size.number()
            if fields["cluster_size"] < 1:
                raise UserError(
                    Message("Enter how many are interviewed in a cluster, or leave it blank."), "cluster_size"
                )
            fields["icc"] = self.icc.number() if fields["cluster_size"] > 1 else 0.0
        return fields

    def _show_what_applies(self) -> None:
        for field in self._for_categories:
            field.setVisible(not self.kind.currentData())
        self._likeness.setVisible(not self.cluster_size.blank)
