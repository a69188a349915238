"""The largest files that are read. Larger ones are refused before their rows are loaded."""

from engine.errors import UserError
from engine.limits import MAX_ROWS

MAX_COLUMNS = 10_000
MAX_FILE_CELLS = 300_000_000
MAX_TEXT_BYTES = 2_000_000_000
MAX_SHEET_CELLS = 20_000_000  # a spreadsheet is loaded whole
MAX_WORKBOOK_BYTES = 1_000_000_000  # once unpacked


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise UserError(
            f"The file has {columns:,} columns, over the limit of {MAX_COLUMNS:,}: "
            "save a copy with only the columns that you need."
        )
    if rows > MAX_ROWS:
        raise UserError(
            f"The file has more rows than the limit of {MAX_ROWS:,}: save a copy with fewer rows."
        )
    if rows * columns > MAX_FILE_CELLS:
        raise UserError(
            f"The file has more cells than the limit of {MAX_FILE_CELLS:,}: "
            "save a copy with only the columns that you need."
        )
