"""A range of sizes, and the values in it that will be tried."""

import math

from PySide6.QtWidgets import QLabel

from engine.errors import UserError
from gui.widgets.form import Form
from gui.widgets.inputs import NumberEdit, written


def spread(low: int, high: int, count: int) -> tuple[int, ...]:
    """Both ends, and up to `count` - 2 round numbers at about equal ratios between them."""
    values = {low, high}
    for step in range(1, count - 1 if low > 0 else 0):
        exact = low * (high / low) ** (step / (count - 1))
        unit = 10 ** math.floor(math.log10(exact)) // (2 if exact >= 10 else 1)
        rounded = round(exact / unit) * unit
        if low * 1.1 < rounded < high / 1.1:
            values.add(rounded)
    return tuple(sorted(values))


class SizeRange:
    """Two boxes on a form. A blank upper end means one size only."""

    def __init__(
        self, form: Form, key: str, name: str, meaning: str, ends: tuple[int, int], count: int
    ) -> None:
        self._key, self._meaning, self._count = key, meaning, count
        plain_name = name.replace("&", "")
        self.low = NumberEdit(key, ends[0], name=f"{plain_name}, from")
        self.high = NumberEdit(key, ends[1], name=f"{plain_name}, to")
        self.field = form.add(key, name, meaning, self.low, QLabel("to"), self.high)
        self.low.textChanged.connect(self._describe)
        self.high.textChanged.connect(self._describe)
        self._describe()

    def values(self) -> tuple[int, ...]:
        low = self.low.whole_number()
        high = low if self.high.blank else self.high.whole_number()
        if high < low:
            raise UserError(
                f"{written(low)} is more than {written(high)}: put the smaller number first.", self._key
            )
        return spread(low, high, self._count)

    def _describe(self) -> None:
        try:
            tried = f" Tries {' · '.join(map(written, self.values()))}."
        except UserError:
            tried = ""
        self.field.meaning.setText(self._meaning + tried)
