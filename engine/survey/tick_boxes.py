"""Questions where several answers can be ticked, exported as one column for each box."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from engine.survey.cells import folded
from engine.survey.levels import codes_of
from engine.survey.table import Column
from engine.survey.vocabulary import NO, YES

# question/option, question.option, question___1, question[option] or "question (choice=option)"
_MARKED = re.compile(r"(.+?)(?:___(\w+)| ?\[(.+)\]| ?\(choice=(.+)\))|(.+)[/.]([^/.]+)")
_NUMBERED = re.compile(r"(.+?)_+(-?[^_]+)|(.*\d)([A-Za-z])")


class Box(NamedTuple):
    ticks: tuple[str, ...]  # the answers that mean ticked
    crosses: tuple[str, ...]  # and not ticked; if there is none, a blank does


class TickBoxes(NamedTuple):
    boxes: dict[str, Box]
    summaries: set[str]  # columns that list the ticked boxes in one cell


def find_tick_boxes(columns: Sequence[Column], missing: Sequence[tuple[str, ...]]) -> TickBoxes:
    found = TickBoxes({}, set())
    named = {column.name: column for column in columns}
    possible = [(c, box) for c, codes in zip(columns, missing, strict=True) if (box := _as_box(c, codes))]
    for pattern in (_MARKED, _NUMBERED):
        left = [(column, box) for column, box in possible if column.name not in found.boxes]
        for question, members in groupby(left, key=lambda pair: _split(pair[0].name, pattern)[0]):
            group = list(members)
            if not question or len(group) < 2:
                continue
            options = {folded(_split(column.name, pattern)[1]) for column, _ in group}
            listed = question in named and _lists(named[question], options)
            blank_is_no = (
                not any(box.crosses for _, box in group) and sum(bool(box.ticks) for _, box in group) > 1
            )
            if listed:
                found.summaries.add(question)
            if listed or blank_is_no or "___" in group[0][0].name or "(choice=" in group[0][0].name:
                found.boxes.update({c.name: box for c, box in group if box.crosses or blank_is_no})
    return found


def _split(name: str, pattern: re.Pattern[str]) -> list[str]:
    match = pattern.fullmatch(name)
    return [part for part in match.groups() if part] if match else ["", ""]


def _as_box(column: Column, missing: tuple[str, ...]) -> Box | None:
    if column.size > 8:
        return None
    gaps = codes_of(column, missing)
    answers = [column.answer(code) for code in range(1, column.size) if code not in gaps]
    crosses = tuple(answer for answer in answers if answer == "0" or folded(answer) in NO)
    ticks = tuple(answer for answer in answers if answer not in crosses)
    if len(ticks) > 1 or (ticks and crosses and ticks[0] != "1" and folded(ticks[0]) not in YES):
        return None
    if (
        ticks
        and not crosses
        and not gaps
        and column.codes.all()
        and ticks[0] != "1"
        and folded(ticks[0]) not in YES
    ):
        return None
    return Box(ticks, crosses)


def _lists(column: Column, options: set[str]) -> bool:
    cells = [folded(column.value(code).replace(" ", "|")) for code in range(1, min(column.size, 200))]
    return any(cell.replace("|", "") in options or options & set(re.split("[|,;]", cell)) for cell in cells)
