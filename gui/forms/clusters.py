"""How people will be sampled, when there is no file to measure."""

from engine.request.model import Request
from engine.specification import Worlds
from engine.support.messages import Message
from gui.widgets.form import Form
from gui.widgets.inputs import NumberEdit

USUAL_ICC = 0.05


class ClustersForm(Form):
    def __init__(self) -> None:
        super().__init__()
        self.cluster_size = NumberEdit("cluster_size", blank=Message("No clusters"))
        self.icc = NumberEdit("icc", USUAL_ICC)
        self.add(
            "cluster_size",
            Message("Respondents per &cluster"),
            Message("If you sample villages, schools or clinics: how many are interviewed in each."),
            self.cluster_size,
        )
        self._likeness = self.add(
            "icc",
            Message("Lik&eness within a cluster"),
            Message(
                "The intra-cluster correlation: often near {low} for illness, and {high} for water supply.",
                low=0.02,
                high=0.3,
            ),
            self.icc,
        )
        self._likeness.hide()
        self.cluster_size.textChanged.connect(lambda: self._likeness.setVisible(not self.cluster_size.blank))

    @property
    def given(self) -> bool:
        return not self.cluster_size.blank and self.cluster_size.text().strip() != "1"

    def show_worlds(self, worlds: Worlds) -> None:
        if worlds.cluster_size > 1:
            self.cluster_size.show_number(worlds.cluster_size)
            self.icc.show_number(worlds.icc)

    def fill(self, request: Request) -> Request:
        size = 1.0 if self.cluster_size.blank else self.cluster_size.number()
        return request.given(cluster_size=size, icc=self.icc.number() if size > 1 else 0.0)
