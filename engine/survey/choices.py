"""How a file is read and prepared. These are saved with a study, so they hold no rows."""

from collections.abc import Iterable
from typing import Any, Literal, Self

from pydantic import Field, field_validator

from engine.frozen import Frozen
from engine.messages import Text
from engine.remarks import Remark
from engine.survey.wordings import said

Use = Literal["categorical", "binned", "continuous", "excluded"]


class ReadOptions(Frozen):
    """None means that the reader decides. Rows count from 1, and header row 0 means no header."""

    sheet: str | None = None
    header_row: int | None = Field(None, ge=0)
    encoding: str | None = None
    decimal: Literal[".", ","] | None = None  # for numbers that could be read either way


class _Editable(Frozen):
    def but(self, **fields: Any) -> Self:
        """A quick copy with some fields replaced by values known to be valid."""
        return self.model_copy(update=fields)


class ColumnChoice(_Editable):
    """How one column is used. A gap is a blank, a missing code or an answer that is left out."""

    name: str
    use: Use = "excluded"
    reason: Remark | None = None  # why it is set aside
    private: bool = False  # identifiers or free text: the values are never shown or saved
    withheld: bool = False  # an answer's wording may be personal, and the user has not approved it
    missing_codes: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()  # values that only say the question did not apply
    gap_level: str = ""  # the answer that gaps become; if empty, their rows are left out
    cuts: tuple[float, ...] = ()  # each starts a new range
    rare_below: int = Field(0, ge=0)  # answers given by fewer rows are merged
    renamed: dict[str, str] = Field(default_factory=dict)  # answers given one name are merged

    @property
    def used(self) -> bool:
        return self.use != "excluded"

    @property
    def hidden(self) -> bool:
        return self.private or self.withheld

    def aside(self, reason: Remark | None) -> Self:
        return self.but(use="excluded", reason=reason)

    @field_validator("cuts")
    @classmethod
    def _ascending(cls, cuts: tuple[float, ...]) -> tuple[float, ...]:
        return tuple(sorted(set(cuts)))


class Preparation(_Editable):
    """A choice for every column of the file, in the file's order."""

    columns: tuple[ColumnChoice, ...] = ()
    outcome: str | None = None
    cluster: str | None = None
    stratum: str | None = None  # set where cluster numbers start again in each stratum
    continuous: bool = False
    chosen_for: str | None = None  # the outcome whose closest relatives were picked from many columns

    @property
    def used(self) -> tuple[ColumnChoice, ...]:
        return tuple(choice for choice in self.columns if choice.used)

    def choice(self, name: str) -> ColumnChoice:
        return next(choice for choice in self.columns if choice.name == name)

    def with_choices(self, choices: Iterable[ColumnChoice]) -> Self:
        """A copy with these columns' choices replaced. An outcome that is set aside is forgotten."""
        new = {choice.name: choice for choice in choices}
        outcome = None if self.outcome in new and not new[self.outcome].used else self.outcome
        columns = tuple(new.get(choice.name, choice) for choice in self.columns)
        return self.but(columns=columns, outcome=outcome)


class ColumnRecord(Frozen):
    name: str
    label: str  # the question's wording, or else the name
    use: str
    treatment: tuple[Remark, ...]  # what was done, or why it is set aside
    answers: tuple[str, ...]  # empty unless the column is analysed
    missing: int
    made_up: dict[str, Remark] = Field(default_factory=dict)  # the answers that the program named

    def shown(self, answer: str) -> Text:
        return said(self.made_up[answer]) if answer in self.made_up else answer


class PreparationRecord(Frozen):
    """What the datasheet reports about the preparation."""

    rows: int
    rows_used: int
    columns: tuple[ColumnRecord, ...]
    remarks: tuple[Remark, ...] = ()
    simulated: bool = False  # the bundled example, which must be labelled wherever it shows
