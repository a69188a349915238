"""Turn a column's cells into a `Column`, a block of rows at a time so that memory stays small."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.dataset import Array
from engine.survey.numerals import Marks, Parsed, parse_numbers
from engine.survey.reading.quantities import bare_numbers
from engine.survey.spelling import folded, tidy
from engine.survey.table import Column

TEXT = np.dtypes.StringDType()
ENOUGH_TO_PARSE = 500  # distinct texts that show a block's decimal mark without the rest of the column
SAS_ZERO = 16.0**-65  # what pandas makes of a zero in a SAS transport file
SINGLE_ERROR = 3e-7  # a few steps of a 32-bit float, each a share of at most 2**-23
SINGLE_DIGITS = 6  # that such a float always keeps


def code_type(size: int) -> type[np.integer]:
    return np.uint8 if size <= 2**8 else np.uint16 if size <= 2**16 else np.int32


class _Block(NamedTuple):
    codes: Array  # into the numbers and then the texts
    numbers: Array
    texts: Array


class ColumnBuilder:
    def __init__(self, marks: Marks | None = None) -> None:
        self._marks = marks or Marks()
        self.parsed = Parsed(np.empty(0))  # how the finished column's texts were read as numbers
        self._blocks: list[_Block] = []

    def add(self, cells: Array, absent: str = "") -> None:
        """Take the next cells: numbers or any objects. NaN stands for the text `absent`."""
        import pandas as pd

        codes, distinct = pd.factorize(cells)
        if distinct.dtype == bool:
            distinct = distinct.astype(object)
        if distinct.dtype != object:
            numbers, texts = distinct.astype(float), np.full(len(distinct), "", dtype=object)
        else:
            numbers = np.array([cell if type(cell) in (int, float) else np.nan for cell in distinct], float)
            texts = distinct.copy()
            others = np.flatnonzero(~np.isfinite(numbers))
            texts[others] = [cell if type(cell) is str else str(cell) for cell in distinct[others]]
            if len(others) >= ENOUGH_TO_PARSE:
                parsed = parse_numbers(texts[others].tolist(), self._marks)
                numbers[others] = np.nan if parsed.guessed else parsed.numbers
        numbers, texts = np.append(numbers, np.nan), np.append(texts, absent)  # where code -1, NaN, lands
        is_number = np.isfinite(numbers)
        place = np.where(is_number, is_number.cumsum(), is_number.sum() + (~is_number).cumsum()) - 1
        self._blocks.append(
            _Block(
                place.astype(code_type(len(place)))[codes], numbers[is_number], texts[~is_number].astype(TEXT)
            )
        )

    def texts(self) -> set[str]:
        return {text for block in self._blocks for text in block.texts.tolist()}

    def finish(self, name: str, label: str = "", decode: Callable[[str], str] = str) -> Column:
        import pandas as pd

        blocks, self._blocks = self._blocks, []
        text_places, raw = pd.factorize(np.concatenate([block.texts for block in blocks]).astype(object))
        texts = [tidy(decode(text)) for text in raw]
        parsed = self._numbers_in(texts, [block.numbers for block in blocks])
        is_number = np.isfinite(parsed)
        numbers, number_places = np.unique(
            as_typed(np.concatenate([*(block.numbers for block in blocks), parsed[is_number]])),
            return_inverse=True,
        )
        # Until spellings are merged, each distinct text has a code of its own.
        text_codes = 1 + len(numbers) + np.arange(len(texts))
        text_codes[is_number] = 1 + number_places[len(number_places) - is_number.sum() :]
        parts, first_number, first_text = [], 0, 0
        for block in blocks:
            own_numbers = 1 + number_places[first_number : first_number + len(block.numbers)]
            own_texts = text_codes[text_places[first_text : first_text + len(block.texts)]]
            parts.append(np.concatenate([own_numbers, own_texts])[block.codes])
            first_number, first_text = first_number + len(block.numbers), first_text + len(block.texts)
        codes = np.concatenate(parts)
        counts = np.bincount(codes, minlength=1 + len(numbers) + len(texts))[1 + len(numbers) :]
        words, word_places = _merge_spellings(texts, counts)
        final = np.concatenate(
            [np.arange(1 + len(numbers)), (word_places + 1 + len(numbers)) * (word_places >= 0)]
        )
        codes = final.astype(code_type(1 + len(numbers) + len(words)))[codes]
        return Column(name, codes, numbers, words, label, decimal_comma=self.parsed.comma)

    def _numbers_in(self, texts: list[str], known: list[Array]) -> Array:
        self.parsed = parse_numbers(texts, self._marks)
        is_number = np.isfinite(self.parsed.numbers)
        words = [texts[place] for place in np.flatnonzero(~is_number) if texts[place]]
        if words and (bare := bare_numbers(words, np.concatenate([*known, self.parsed.numbers[is_number]]))):
            self.parsed = parse_numbers([bare.get(text, text) for text in texts], self._marks)
        return self.parsed.numbers


def _merge_spellings(texts: list[str], counts: Array) -> tuple[Array, Array]:
    """The sorted words, each in its commonest spelling, and each text's place among them (or -1)."""
    spellings: dict[str, int] = {}
    for text, count in zip(texts, counts.tolist(), strict=True):
        if count and text:
            spellings[text] = spellings.get(text, 0) + count
    keys = {text: folded(text) for text in spellings}
    commonest = {
        keys[text]: text for text in sorted(sorted(spellings, reverse=True), key=spellings.__getitem__)
    }
    order = {key: place for place, key in enumerate(sorted(commonest))}
    places = np.array([order[keys[text]] if text in keys else -1 for text in texts], dtype=np.int64)
    return np.array([commonest[key] for key in order], dtype=TEXT), places


def as_typed(numbers: Array) -> Array:
    """For one column's numbers: 0 for 5.4e-79, and 1.2 for 1.20000004768372 or 1.1999999."""
    numbers = np.where(np.abs(numbers) <= 1.01 * SAS_ZERO, 0.0, numbers)
    fractions = np.flatnonzero(numbers % 1)
    own = numbers[fractions]
    if not len(own):
        return numbers
    with np.errstate(over="ignore"):
        if ((single := numbers.astype(np.float32)) == numbers).all():
            own = single[fractions].astype(str).astype(float)
    scale = 10 ** (SINGLE_DIGITS - 1 - np.floor(np.log10(np.abs(own))))
    short = np.round(own * scale) / scale
    near = np.abs(short - own) <= SINGLE_ERROR * np.abs(own)
    # By chance, a number of many true digits is that near in at most six cases of ten.
    if near.mean() >= 0.9:
        own = np.where(near & (np.abs(own) < 1e4), short, own)  # above, the last digits could be cents
    numbers[fractions] = own
    return numbers
