"""What the wizard shows of a preparation, worked out away from the window's thread."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from engine.support.messages import Message, Plural, Text
from engine.survey.choices import ColumnChoice, DesignPart, Preparation
from engine.survey.guessing.answers.levels import Answer, levels_of, missing_count
from engine.survey.guessing.coding import coverage_of
from engine.survey.guessing.design.holding import placeable
from engine.survey.guessing.review import Review, among, review_of, reviews_of
from engine.survey.guessing.short_names import short_names
from engine.survey.preparing.coverage import Coverage
from engine.survey.preparing.revealing import revealed
from engine.survey.remarks import said, sentences
from engine.survey.settling.definitions import as_prepared
from engine.survey.settling.record import treatment_of, warnings_for
from engine.survey.table import Survey

Listing = Literal["all", "used", "aside", "room", "gaps"]
LISTINGS: dict[Listing, Message] = {
    "all": Message("All columns"),
    "used": Message("Used"),
    "aside": Message("Set aside"),
    "room": Message("Left out for room"),
    "gaps": Message("With gaps"),
}


class Guess(NamedTuple):
    """A value that nobody declared to be a missing code, but that looks like one."""

    column: str
    value: str
    text: Message
    missing: bool  # whether it is still read as one


@dataclass(frozen=True, eq=False, repr=False)
class PreparationOverview:
    survey: Survey
    preparation: Preparation
    counted: Coverage
    short: dict[str, str]
    warnings: list[Message]
    placeable: list[str]  # set aside, but worth placing in time

    @classmethod
    def of(cls, survey: Survey, preparation: Preparation) -> "PreparationOverview":
        """Its defined columns follow the edits to their parts, as the study's will."""
        survey = as_prepared(survey, revealed(survey, preparation))
        counted = coverage_of(survey, preparation)
        short = short_names([(survey.named[choice.name], choice) for choice in preparation.used])
        remarks = (*counted.left_out, *warnings_for(preparation, counted))
        return cls(survey, preparation, counted, short, [*map(said, remarks)], placeable(survey, preparation))

    @cached_property
    def choices(self) -> dict[str, ColumnChoice]:
        return {choice.name: choice for choice in self.preparation.columns}

    @property
    def analysed(self) -> list[str]:
        return [choice.name for choice in self.preparation.used if choice.name not in self.counted.constant]

    @property
    def status(self) -> list[Message]:
        used = Message(
            "{columns} of {all_columns} columns and {rows} of {all_rows} rows are used.",
            columns=len(self.analysed),
            all_columns=len(self.survey.columns),
            rows=self.counted.rows_used,
            all_rows=self.counted.population.respondents,
        )
        example = [Message("Simulated example.")] if self.survey.simulated else []
        return [*example, used]

    def review(self, name: str) -> Review:
        """Of the column as it is among those studied."""
        return among(review_of(self.survey, name), self.counted.population.column(name))

    def answers(self, choice: ColumnChoice) -> list[Answer]:
        """In the order of their levels, with the gaps last."""
        levels = levels_of(self.counted.population.column(choice.name), choice)
        places = {name: place for place, name in enumerate(levels.names)}
        return sorted(levels.answers, key=lambda answer: places.get(answer.level, len(places)))

    def still_answers(self, picked: dict[str, str]) -> dict[str, str]:
        """Of these answers by column, those that no edit has merged, renamed or set aside."""
        given = {
            name: {a.level for a in self.answers(self.choices[name])}
            for name in self.analysed
            if name in picked
        }
        return {name: answer for name, answer in picked.items() if answer in given.get(name, ())}

    def gaps(self, name: str) -> int:
        if self.choices[name].used:
            return self.counted.gaps(name)
        return missing_count(self.counted.population.column(name), self.choices[name])

    def treatment(self, name: str) -> str:
        done = sentences(treatment_of(self.choices[name], self.counted))
        return f"{Message('The outcome.')} {done}" if name == self.preparation.outcome else done

    def matching(self, search: str, listing: Listing) -> list[str]:
        """The columns of that kind in whose name, label or reason for being set aside every word occurs."""
        words, names = search.casefold().split(), []
        for name, choice in self.choices.items():
            crowded_out = (
                not choice.used and choice.reason and choice.reason.id in ("less-related", "no-room")
            )
            kinds = {
                "used": choice.used,
                "aside": not choice.used,
                "room": crowded_out,
                "gaps": self.counted.gaps(name),
            }
            why = "" if choice.used else self.treatment(name)
            text = f"{self.survey.named[name].caption} {choice.short} {why}"
            if kinds.get(listing, True) and all(word in text.casefold() for word in words):
                names.append(name)
        return sorted(names, key=lambda name: -self.counted.gaps(name)) if listing == "gaps" else names

    def guesses(self) -> list[Guess]:
        """Those in the columns that are used or that say who is studied."""
        tested, found = {condition.column for condition in self.preparation.where}, []
        for review in reviews_of(self.survey):
            column, choice = review.column, self.choices[review.column.name]
            for value in (
                review.guessed if (choice.used or choice.name in tested) and not choice.private else ()
            ):
                text = Plural(
                    "{value} in “{column}” means missing ({count} row)",
                    "{value} in “{column}” means missing ({count} rows)",
                    value=value,
                    column=self.short.get(column.name, column.title),
                    count=int(column.counts()[column.code_of(value) or 0]),
                )
                found.append(Guess(column.name, value, text, value in choice.missing_codes))
        return found


def possible_design(survey: Survey, role: DesignPart) -> dict[str, Text]:
    """The columns that could play this part in the sample's design, with their captions."""
    columns = [column for column in survey.own_columns if column.size > 1]
    if role in ("weight", "count"):
        columns = [column for column in columns if len(column.numbers) and len(column.words) <= 2]
    if role == "count":
        columns = [column for column in columns if not (column.numbers % 1).any()]
    return {column.name: column.caption for column in columns}
