"""Columns that are not answers to questions: identifiers, dates, free text and the survey's design."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from engine.survey.levels import codes_of
from engine.survey.platforms import platform_columns
from engine.survey.table import BLANK, Column

Kind = Literal["identifier", "date", "text", "metadata", "weight", "cluster", "place", "stratum"]


class Role(NamedTuple):
    kind: Kind
    reason: str
    private: bool = True


_ID = r"(?:id|ids|no|nr|num|number|code|name|identification|identifier)"
# Each pattern must match a whole short name or label, split into lower-case words.
_IDENTIFIER = re.compile(
    r"(?:.* )?(?:id|uuid|guid|identifier|identification)(?: (?:\d+|no|number|code))?|id .*|\w+[^aeiou ]id|caseid|seqn?"
    r"|(?:case|record|row|serial|sequence|subject|participant|respondent|patient|household|hh|person|questionnaire"
    rf"|interview|form|study|structure|dwelling)s? ?(?:sequence )?{_ID}|case|record|row ?names?|serial|subject|obs|s ?no?"
)
_PERSONAL = re.compile(
    r"(?:.* )?(?:(?:first|last|full|sur|user|your|respondents?|head|child|mother|father) ?name|e ?mail(?: address)?"
    r"|(?:tele)?phone(?: ?(?:no|number))?|mobile (?:no|number)|address|(?:zip|post|postal) ?code|signature)"
    r"|name(?: of .*)?|nom|nombre"
)
_POSITION = re.compile(
    r"(?:.* )?(?:latitude|longitude|lat|lon|lng|geopoint|geolocation|coordinates?)|(?:.* )?gps(?: .*)?|long"
)
_STAFF = r"(?:interviewer|enumerator|enum|surveyor|supervisor|editor|keyer|measurer|data (?:collector|entry \w+)|team|device|enqu[eê]teur)"
_FIELDWORK = re.compile(
    rf"(?:(?:field|office|{_ID}(?: of)?(?: the)?) )?{_STAFF}s?(?: ?{_ID})?|.*line number.*|number of visits"
    r"|results? of .*interview|interview (?:result|status|duration|length)|(?:duration|length) of interview"
    r"|(?:.* )?selected for .*|flag for .*|.* flag|completeness of .*|.*calendar.*|index (?:to|of|last) .*|entries in .*"
    r"|(?:informed )?consent(?: .*)?|data release cycle|.*comment code|(?:start|end) of interview.*"
)
_DATE = re.compile(
    r"(?:.* )?(?:date|timestamp|datetime|cmc|dob|fecha)(?: .*)?|(?:start|end|submission) ?time"
    r"|(?:.* )?(?:day|month|year|hour|minute)s? of (?:the )?(?:interview|survey|visit|death)"
    r"|(?:.* )?(?:day|month) of birth|(?:interview|survey) (?:day|month)"
)
_BIRTH_YEAR = re.compile(r"(?:.* )?(?:year of birth|birth ?year|yob)")
_DATE_VALUE = re.compile(
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}|\d\d?[- ]?[A-Za-z]{3,9}[- ,]*(?:\d\d){1,2}"
    r"|(?:[A-Za-z]{3,9},? )?[A-Za-z]{3,9}\.? \d\d?,? \d{4})(?:[T ,].*)?|\d\d?:\d\d:\d\d.*"
)
_CONTACT_VALUE = re.compile(
    r"\S+@\S+\.\w+|https?://\S+|(?:uuid:)?[\da-f]{8}-[\da-f-]{27}|\d+(?:\.\d+){3}|.+\.(?:jpe?g|png)"
)
_CLUSTER = re.compile(
    rf"(?:.* )?(?:\w*psu|primary sampling unit|ultimate area unit|enumeration area|ea|cluster|clust|grappe|conglomerado|upm)"
    rf"(?: ?{_ID})?"
)
_PLACE = re.compile(
    rf"(?:.* )?(?:village|community|neighbou?rhood|settlement|hamlet|locality|camp|ward|kebele|barangay)(?: ?{_ID})?"
    rf"|(?:school|clinic|facility|hospital|site|cent(?:re|er)) ?{_ID}"
)
_STRATUM = re.compile(r"(?:.* )?(?:\w*strat(?:a|um)|\w{3,}stra|stratification|estrato|strate)(?: .*)?")
_WEIGHT = re.compile(r"weight|wgt|wght|\bwt|wt\b|\bpond[eé]r|\bpeso\b")
_SAMPLING = re.compile(
    r"\b(?:sampl|survey|design|probab|post ?strat|replicate|final|fnl|household|hh|person|interview|exam|analy|rak|svy|pw)"
)
_BODY = re.compile(
    r"\b(?:kg|kilo|lbs?\b|pound|gram|body|birth|loss|gain|change|child|baby|for age|for height)"
)
_SPECIFY = re.compile(r"(?:.* )?(?:other|specify|text|comments?|remarks?|notes?|open ended response)")


def words_of(text: str) -> str:
    """The words of a name or label, without a form's group path or anything in brackets."""
    text = re.sub(r"^[\w-]+(?:/[\w-]+)*/(?=[\w-]+$)|\([^)]*\)|['’]", "", text)
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()))


def roles_of(columns: Sequence[Column], missing: Sequence[tuple[str, ...]]) -> list[Role | None]:
    platforms = platform_columns([c.name for c in columns], [c.label for c in columns])
    everything = " | ".join(words_of(column.title) for column in columns)
    has_age, has_height = (
        bool(re.search(rf"\b{word}\b", everything)) for word in ("age", "(?:height|ht|bmi)")
    )
    roles = []
    for column, codes in zip(columns, missing, strict=True):
        role = _Evidence(column, codes).role(has_age, has_height)
        if column.name in platforms:
            private = column.size > 4 or bool(role and role.private) or "name" in column.name.lower()
            role = Role("metadata", f"Metadata that {platforms[column.name]} adds to a form.", private)
        roles.append(role)
    return roles


class _Evidence:
    def __init__(self, column: Column, missing: tuple[str, ...]) -> None:
        self.column = column
        counts = column.counts()
        counts[[BLANK, *codes_of(column, missing)]] = 0
        self.answered, self.distinct = int(counts.sum()), np.count_nonzero(counts)
        number_counts, word_counts = np.split(counts[1:], [len(column.numbers)])
        self.numbers, self.number_counts = column.numbers[number_counts > 0], number_counts[number_counts > 0]
        self.words, self.word_counts = column.words[word_counts > 0], word_counts[word_counts > 0]
        # A whole question, such as "Do you trust your supervisor?", says nothing about a column's role.
        texts = [words_of(text) for text in (column.name, column.label) if text and "?" not in text]
        self.texts = [text for text in texts if text.count(" ") < 8]
        self.is_coded = len(column.value_labels) > self.distinct / 2

    def called(self, pattern: re.Pattern[str]) -> bool:
        return any(pattern.fullmatch(text) for text in self.texts)

    def holds(self, pattern: re.Pattern[str]) -> bool:
        some = self.words[:: len(self.words) // 50 + 1].tolist()
        return len(self.words) > len(self.numbers) and sum(
            bool(pattern.fullmatch(w)) for w in some
        ) > 0.7 * len(some)

    def role(self, has_age: bool, has_height: bool) -> Role | None:
        if not self.answered:
            return None
        many = self.distinct > 12 or self.distinct == self.answered > 2
        if self.holds(_DATE_VALUE):
            return Role("date", "A date or time.")
        if self.called(_STRATUM) and self.distinct > 1:
            return Role("stratum", "A stratum of the sample design.", private=False)
        if self.called(_CLUSTER) and (self.distinct > 2 or (not len(self.words) and self.numbers[0] > 0)):
            return Role("cluster", "A cluster of the sample design.")
        if self.called(_PLACE) and 12 < self.distinct <= self.answered / 2 and self._is_names_or_codes():
            return Role("place", "A place where several respondents were sampled together.")
        if self._is_weight(has_height):
            return Role("weight", "A survey weight. Weights are not used in learning.", private=False)
        if self.called(_FIELDWORK) and not self._is_staff_question():
            return Role("metadata", "Describes the fieldwork, not the respondent.", private=self.distinct > 2)
        if self.holds(_CONTACT_VALUE) or (many and self.called(_PERSONAL)):
            return Role("identifier", "Identifies a person or a record.")
        if many and self.called(_POSITION):
            return Role("identifier", "A map position.")
        if (
            many and self.called(_IDENTIFIER) and not self.is_coded and not (self.numbers % 1).any()
        ) or self._never_repeats():
            return Role("identifier", "An identifier.")
        if not self.is_coded and self.distinct > 2 and len(self.numbers):
            if self.called(_DATE) or (has_age and self.called(_BIRTH_YEAR)):
                return Role("date", "A date, or part of one.")
        if self._is_free_text():
            return Role("text", "Free text or an identifier: few respondents give the same answer.")
        return None

    def _is_names_or_codes(self) -> bool:
        named = any(
            not re.search(r"\b(?:to|in|from|of|per)\b", t) or t.startswith("name of") for t in self.texts
        )
        return named and not (self.numbers % 1).any()

    def _is_staff_question(self) -> bool:
        """In a workplace survey, "team" and "supervisor" may be questions with a few answers."""
        return self.distinct <= 7 and any(
            text in ("team", "supervisor", "editor", "device") for text in self.texts
        )

    def _is_weight(self, has_height: bool) -> bool:
        """Body weight is told from a survey weight by its wording and by its narrow spread."""
        text = " | ".join(self.texts)
        if (
            not _WEIGHT.search(text)
            or len(self.words)
            or self.is_coded
            or self.distinct < 3
            or self.numbers[0] < 0
        ):
            return False
        mean = np.average(self.numbers, weights=self.number_counts)
        spread = np.sqrt(np.average((self.numbers - mean) ** 2, weights=self.number_counts)) / mean
        if 0.7 < mean < 1.3 and (self.numbers % 1).any():
            return True
        if _BODY.search(text) or (has_height and 2 < mean < 300 and spread < 0.7):
            return False
        return self.distinct > 7 and bool(_SAMPLING.search(text) or spread > 0.55)

    def _never_repeats(self) -> bool:
        """Whole numbers that repeat far less often than chance would have them, or long serial numbers."""
        if (
            len(self.words)
            or self.answered < 20
            or self.distinct < 0.9 * self.answered
            or (self.numbers % 1).any()
        ):
            return False
        low, high = self.numbers[0], self.numbers[-1]
        by_chance = self.answered**2 / (2 * (high - low + 1))
        return by_chance > 6 + 10 * (self.answered - self.distinct) or (low > 1e7 and high < 10 * low)

    def _is_free_text(self) -> bool:
        if len(self.words) < len(self.numbers) or not len(self.words) or self.is_coded:
            return False
        once = np.count_nonzero(self.word_counts == 1)
        if self.answered >= 20 and self.distinct > self.answered / 2:
            return True
        if once > 100 and once > 0.1 * self.answered:
            return True
        lengthy = np.strings.str_len(self.words).mean() > 25
        return bool(
            once > self.distinct / 2 and (self.called(_SPECIFY) or (lengthy and once == self.answered))
        )
