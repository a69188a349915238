"""What a survey must be able to show, in a planner's terms."""

from engine.request.model import Request
from engine.specification import Settings
from engine.specification.worlds import TIME_ORDERS
from engine.support.errors import UserError
from engine.support.messages import Message, Text
from gui.widgets.form import Form
from gui.widgets.inputs import Choice, NumberEdit, written
from gui.widgets.text import Label
from gui.widgets.wording import sentences

SHARE_MEANING = Message("As it is today. A rare outcome needs a larger survey.")
DIFFERENCE = Message("&Difference that matters")
POINTS = Message(
    "In percentage points: 5 is the step from 20% to 25%. If blank, 5, or less for a rare outcome."
)
OWN_UNITS = Message("In the outcome's own units. If blank, a fifth of its standard deviation.")
DEVIATIONS = Message("In standard deviations of the outcome. If blank, a fifth of one.")


class DifferenceField:
    """The smallest difference that matters. Points and a measured outcome's units each have a box."""

    def __init__(
        self,
        form: Form,
        measured_meaning: Message,
        key: str = "difference",
        name: Message = DIFFERENCE,
        meaning: Message = POINTS,
    ) -> None:
        self.points = NumberEdit(key, blank=Message("Automatic"))
        self.units = NumberEdit(key, blank=Message("Automatic"))
        self._in_points = form.add(key, name, meaning, self.points)
        self._in_units = form.add(key, name, measured_meaning, self.units)
        self.suit(measured=False)

    def suit(self, measured: bool, offered: bool = True) -> None:
        self._measured = measured
        self._in_points.setVisible(offered and not measured)
        self._in_units.setVisible(offered and measured)

    def show_difference(self, difference: float | None, measured: bool) -> None:
        if measured:
            self.units.show_number(difference)
        else:
            self.points.show_percent(difference)

    def difference(self) -> float | None:
        if self._measured:
            difference = None if self.units.blank else self.units.number()
            if difference is not None and difference <= 0:
                raise UserError(Message("Enter a number above 0, or leave it blank."), self.units.key)
            return difference
        return None if self.points.blank else self.points.percent(0.1, 99)


class AimForm(Form):
    def __init__(self, measured_meaning: Message = DEVIATIONS) -> None:
        super().__init__()
        self._measured = False
        self.prevalence = NumberEdit("prevalence", blank=written(50))
        self._share = self.add(
            "prevalence", Message("Share with the o&utcome"), SHARE_MEANING, self.prevalence, Label("%")
        )
        self.difference = DifferenceField(self, measured_meaning)
        self.time_order = Choice(TIME_ORDERS)
        self.time_order.choose("outcome")
        self._order = self.add(
            "time_order",
            Message("What you will kno&w"),
            Message("Knowing what came first often helps more than extra interviews."),
            self.time_order,
        )
        self.prevalence.textChanged.connect(self._say_back)

    def suit(self, measured: bool, from_file: bool = False, order_given: bool = False) -> None:
        self._measured = measured
        self._share.setVisible(not (measured or from_file))
        self.difference.suit(measured, offered=not from_file)
        self._order.setVisible(not order_given)

    def show_specification(self, spec: Settings) -> None:
        self.prevalence.show_percent(spec.worlds.prevalence)
        self.difference.show_difference(spec.question.difference, spec.worlds.continuous)
        self.time_order.choose(spec.worlds.time_order or "outcome")

    def fill_share(self, request: Request) -> Request:
        if self._share.isHidden():
            return request
        return request.given(prevalence=None if self.prevalence.blank else self.prevalence.percent(0.1, 99.9))

    def fill(self, request: Request) -> Request:
        """The usual time order is left unsaid, since the published worlds have another."""
        request = self.fill_share(request)
        order = self.time_order.currentData()
        return request.given(time_order=None if order == "outcome" or self._order.isHidden() else order)

    def _say_back(self) -> None:
        """Someone who types 0.2 for a fifth must see what was understood."""
        try:
            count = round(1000 * self.prevalence.percent(0.1, 99.9))
            understood: Text = Message("That is {count} in {thousand}.", count=count, thousand=1000)
        except UserError:
            understood = ""
        self._share.meaning.setText(sentences(SHARE_MEANING, understood))
