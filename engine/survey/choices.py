"""How a file is read and prepared. These are saved with a study, so they hold no rows."""

from engine.frozen import Frozen


class ReadOptions(Frozen):
    """None means that the reader decides."""

    sheet: str | None = None
    header_row: int | None = None
    encoding: str | None = None


class Preparation(Frozen):
    outcome: str | None = None
    cluster: str | None = None
    continuous: bool = False


class ColumnRecord(Frozen):
    name: str
    label: str
    use: str
    treatment: str  # what was done and why, in a sentence
    answers: tuple[str, ...]  # empty unless the column is analysed
    missing: int


class PreparationRecord(Frozen):
    """What the datasheet reports about the preparation."""

    rows: int
    rows_used: int
    columns: tuple[ColumnRecord, ...]
    remarks: tuple[str, ...] = ()
