"""Columns that are not answers to questions: identifiers, dates, free text and the survey's design."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from engine.messages import Message
from engine.remarks import Remark
from engine.survey.preparing import role_names as names
from engine.survey.preparing.groups import numbers_groups
from engine.survey.preparing.levels import codes_of
from engine.survey.preparing.platforms import platform_columns
from engine.survey.table import BLANK, Column
from engine.survey.wordings import remark

Kind = Literal["identifier", "date", "text", "metadata", "weight", "cluster", "place", "stratum"]
REASONS = {
    "group-number": Message("An identifier of groups, such as households, that share some answers."),
    "date": Message("A date or time."),
    "date-part": Message("A date, or part of one."),
    "free-text": Message("Free text or an identifier: few respondents give the same answer."),
    "stratum": Message("A stratum of the sample design."),
    "cluster": Message("A cluster of the sample design."),
    "place": Message("A place where several respondents were sampled together."),
    "weight": Message("A survey weight. Weights are not used in learning."),
    "fieldwork": Message("Describes the fieldwork, not the respondent."),
    "contact": Message("Identifies a person or a record."),
    "identifier": Message("An identifier."),
    "platform": Message("Metadata that {platform} adds to a form."),
}

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){{1,2}}|\d\d?[- ]?{_MONTH}[- ,]*\d{{2,4}}"
    rf"|(?:[a-z]{{3,9}},? )?{_MONTH} \d\d?,? \d{{4}})(?:[T ,:].*)?|\d\d?:\d\d:\d\d.*",
    re.IGNORECASE,
)
_CONTACT = re.compile(
    r"\S+@\S+\.\w+|https?://\S+|(?:uuid:)?[\da-f]{8}-[\da-f-]{27}|\d+(?:\.\d+){3}|.+\.(?:jpe?g|png)"
)


class Role(NamedTuple):
    kind: Kind
    reason: Remark
    private: bool = True


def roles_of(columns: Sequence[Column], missing: Sequence[tuple[str, ...]]) -> list[Role | None]:
    platforms = platform_columns([c.name for c in columns], [c.label for c in columns])
    vocabulary = {word for c in columns for word in names.words_of(f"{c.name} {c.label}").split()}
    roles = []
    for place, (column, codes) in enumerate(zip(columns, missing, strict=True)):
        role = _Evidence(column, codes, vocabulary).role()
        if role is None and numbers_groups(columns, place):
            role = Role("identifier", remark("group-number"))
        if column.name in platforms:
            personal = column.size > 4 or "name" in column.name.lower() or "_by" in column.name
            reason = remark("platform", platform=platforms[column.name])
            role = Role("metadata", reason, personal or bool(role and role.private))
        roles.append(role)
    return roles


class _Evidence:
    """A column's name and values. `vocabulary` holds the words of all the file's names."""

    def __init__(self, column: Column, missing: tuple[str, ...], vocabulary: set[str]) -> None:
        self.column, self.vocabulary = column, vocabulary
        counts = column.counts()
        counts[[BLANK, *codes_of(column, missing)]] = 0
        self.answered, self.distinct = int(counts.sum()), int(np.count_nonzero(counts))
        number_counts, word_counts = np.split(counts[1:], [len(column.numbers)])
        self.numbers, self.number_counts = column.numbers[number_counts > 0], number_counts[number_counts > 0]
        self.words, self.word_counts = column.words[word_counts > 0], word_counts[word_counts > 0]
        self.whole = not (self.numbers % 1).any()
        self.is_coded = len(column.value_labels) > self.distinct / 2
        # A whole question, such as "Do you trust your supervisor?", says nothing about a column's role.
        texts = [names.words_of(text) for text in (column.name, column.label) if text and "?" not in text]
        self.texts = [text for text in texts if text.count(" ") < 10]

    def role(self) -> Role | None:
        if not self.answered:
            return None
        if self._holds(_DATE):
            return Role("date", remark("date"))
        if role := self._design_role() or self._identifying_role():
            return role
        dated = self._called(names.DATE) or ("age" in self.vocabulary and self._called(names.BIRTH_YEAR))
        if dated and self.distinct > 2 and len(self.numbers) and not self._is_coded_answer():
            return Role("date", remark("date-part"))
        if self._is_free_text():
            return Role("text", remark("free-text"))
        return None

    def _design_role(self) -> Role | None:
        if self._called(names.STRATUM) and self.distinct > 1:
            return Role("stratum", remark("stratum"), private=False)
        if self._called(names.CLUSTER) and (self.distinct > 2 or self.numbers.tolist() == [1, 2]):
            return Role("cluster", remark("cluster"))
        if self._called(names.PLACE) and 12 < self.distinct <= self.answered / 2 and self._lists_places():
            return Role("place", remark("place"))
        if self._is_weight():
            return Role("weight", remark("weight"), private=False)
        if self._is_fieldwork():
            return Role("metadata", remark("fieldwork"), self.distinct > 2)
        return None

    def _identifying_role(self) -> Role | None:
        many = self.distinct > 12 or self.distinct == self.answered > 2
        if self._holds(_CONTACT) or (many and self._called(names.PERSONAL)):
            return Role("identifier", remark("contact"))
        if many and self._called(names.POSITION):
            return Role("identifier", remark("map-position"))
        if (many and self.whole and self._called(names.IDENTIFIER)) or self._never_repeats():
            return Role("identifier", remark("identifier"))
        return None

    def _called(self, pattern: re.Pattern[str]) -> bool:
        return any(pattern.fullmatch(text) for text in self.texts)

    def _holds(self, pattern: re.Pattern[str]) -> bool:
        some = self.words[:: len(self.words) // 50 + 1].tolist()
        matches = sum(bool(pattern.fullmatch(word)) for word in some)
        return len(self.words) > len(self.numbers) and matches > 0.7 * len(some)

    def _is_coded_answer(self) -> bool:
        """As in "vaccination date on card: yes, no, don't know", unlike twelve labelled months."""
        return self.is_coded and not any("month of" in text for text in self.texts)

    def _lists_places(self) -> bool:
        """Not "years in the village"."""
        measure = re.compile(r"(?!name of|code of).*\b(?:to|in|from|of|per)\b")
        return self.whole and not any(map(measure.match, self.texts))

    def _is_fieldwork(self) -> bool:
        if self.column.label == "Number of visits" and "interviewer" in self.vocabulary:  # DHS
            return True
        # In a workplace survey, these may be questions with a few answers.
        question = self.distinct <= 7 and {"team", "supervisor", "editor", "device"} & set(self.texts)
        return self._called(names.FIELDWORK) and not question

    def _is_weight(self) -> bool:
        """Body weight is told from a survey weight by its wording and by its narrow spread."""
        text = " | ".join(self.texts)
        measured = self.distinct > 2 and not len(self.words) and not self.is_coded
        if not (measured and names.WEIGHT.search(text) and self.numbers[0] >= 0):
            return False
        mean = np.average(self.numbers, weights=self.number_counts)
        spread = np.sqrt(np.average((self.numbers - mean) ** 2, weights=self.number_counts)) / mean
        if (0.7 < mean < 1.3 and not self.whole) or re.search(r"sampl\w* weight", text):
            return True
        beside_height = bool({"height", "ht", "bmi"} & self.vocabulary) and 2 < mean < 300 and spread < 0.7
        if names.BODY.search(text) or beside_height:
            return False
        return self.distinct > 7 and bool(names.SAMPLING.search(text) or spread > 0.55)

    def _never_repeats(self) -> bool:
        """Whole numbers that repeat far less often than chance would have them, or long serial numbers."""
        if len(self.words) or not self.whole or self.distinct < max(0.9 * self.answered, 20):
            return False
        low, high = self.numbers[0], self.numbers[-1]
        by_chance = self.answered**2 / (2 * (high - low + 1))
        return by_chance > 6 + 10 * (self.answered - self.distinct) or (low > 1e7 and high < 10 * low)

    def _is_free_text(self) -> bool:
        if len(self.words) < max(len(self.numbers), 1) or self.is_coded:
            return False
        once = np.count_nonzero(self.word_counts == 1)
        if (self.answered >= 20 and self.distinct > self.answered / 2) or once > max(100, self.answered / 10):
            return True
        few_and_unlike = once == self.answered < len(self.column.codes) / 10
        lengthy = once == self.answered and np.strings.str_len(self.words).mean() > 25
        return bool(few_and_unlike or lengthy or (once > self.distinct / 2 and self._called(names.SPECIFY)))
