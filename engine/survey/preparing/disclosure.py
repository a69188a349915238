"""Keep out of a saved preparation any value that few people gave, or that may be personal."""

from collections import Counter
from collections.abc import Callable

from engine.limits import FEWEST_SHOWN
from engine.survey.choices import ColumnChoice, Preparation
from engine.survey.preparing.levels import with_code
from engine.survey.table import Column, Survey

# Stands for a value by its place among the column's values, which says nothing without the file.
UNSAID = "#unsaid "


def concealed(analysed: Survey, preparation: Preparation) -> Preparation:
    """The preparation as it may be saved. `analysed` holds only the rows that are analysed."""
    return _reworded(analysed, preparation, _concealed)


def revealed(survey: Survey, preparation: Preparation) -> Preparation:
    """A saved preparation, with its values read again from the file that it was made for."""
    return _reworded(survey, preparation, _revealed)


def can_be_said(column: Column, choice: ColumnChoice, value: str) -> bool:
    code = column.code_of(value)
    return bool(code and not choice.hidden and column.counts()[code] >= FEWEST_SHOWN)


def _reworded(
    survey: Survey, preparation: Preparation, reword: Callable[[Column, ColumnChoice], ColumnChoice]
) -> Preparation:
    quoting = [c for c in preparation.columns if c.missing_codes or c.left_out or c.renamed]
    return preparation.with_choices(
        reword(survey.named[c.name], c) for c in quoting if c.name in survey.named
    )


def _concealed(column: Column, choice: ColumnChoice) -> ColumnChoice:
    counts = column.counts()
    named = {name: code for code, name in _names(column)} if choice.renamed else {}

    def token(text: str, code: int | None) -> str:
        return f"{UNSAID}{code}" if code and (choice.hidden or counts[code] < FEWEST_SHOWN) else text

    return choice.but(
        missing_codes=tuple(token(value, column.code_of(value)) for value in choice.missing_codes),
        left_out=tuple(token(value, column.code_of(value)) for value in choice.left_out),
        renamed={token(old, named.get(old)): new for old, new in choice.renamed.items()},
    )


def _revealed(column: Column, choice: ColumnChoice) -> ColumnChoice:
    def value(text: str) -> str:
        return column.value(int(text.removeprefix(UNSAID))) if text.startswith(UNSAID) else text

    renamed = {old: new for old, new in choice.renamed.items() if not old.startswith(UNSAID)}
    for code, name in _names(column) if renamed != choice.renamed else ():
        if (token := f"{UNSAID}{code}") in choice.renamed:
            renamed[name] = choice.renamed[token]
    return choice.but(
        missing_codes=tuple(map(value, choice.missing_codes)),
        left_out=tuple(map(value, choice.left_out)),
        renamed=renamed,
    )


def _names(column: Column) -> list[tuple[int, str]]:
    """Each code with what it may be called: two that share a label are told apart by their values."""
    names = [(code, column.answer(code)) for code in range(1, column.size)]
    shared = Counter(name.casefold() for _, name in names)
    return names + [(code, with_code(column, code)) for code, name in names if shared[name.casefold()] > 1]
