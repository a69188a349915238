"""Excel and OpenDocument workbooks."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from engine.errors import UserError
from engine.survey.choices import ReadOptions
from engine.survey.reading.capacity import MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES
from engine.survey.reading.grids import Row, read_grid
from engine.survey.table import Contents, Progress

_ABOUT = re.compile(
    r"read.?me|about|notes?|cover|info\w*|instructions?|contents|summary|metadata|choices|settings"
    r"|.*(?:code.?book|dictionary|log)",
    re.IGNORECASE,
)
_TOO_LARGE = (
    f"The workbook is over the limit of {MAX_SHEET_CELLS:,} cells a sheet "
    f"or {MAX_WORKBOOK_BYTES / 1e9:g} GB unpacked: save the sheet as CSV and open that."
)
_PROTECTED = "The workbook is protected by a password: save a copy without one and open that."
_DAMAGED = "The file is damaged or is not a workbook: export the data again as Excel or CSV, unzipped."


def read_workbook(path: Path, options: ReadOptions, progress: Progress) -> Contents:
    try:
        _check_unpacked(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            names = tuple(sheet.name for sheet in sheets)
            if options.sheet is not None and options.sheet not in names:
                raise UserError(
                    f'There is no sheet "{options.sheet}": choose from {", ".join(names)}.', "sheet"
                )
            visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
            name = options.sheet or _main_sheet(workbook, visible or list(names), progress)
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    except PasswordError:
        raise UserError(_PROTECTED) from None
    except (CalamineError, zipfile.BadZipFile, zlib.error):
        encrypted = path.stat().st_size < 1e8 and "EncryptedPackage".encode("utf-16-le") in path.read_bytes()
        raise UserError(_PROTECTED if encrypted else _DAMAGED) from None
    if sheet.height * sheet.width > MAX_SHEET_CELLS:
        raise UserError(_TOO_LARGE)
    progress(0.4)
    grid = read_grid(_rows(sheet), options.header_row, lambda done: progress(0.4 + 0.6 * done / sheet.height))
    notes = grid.notes
    if len(names) > 1:
        notes = (f'The workbook has {len(names)} sheets; only "{name}" was read.', *notes)
    return Contents(
        grid.columns, ReadOptions(sheet=name, header_row=grid.header_row), "Workbook", notes, names
    )


def _check_unpacked(path: Path) -> None:
    """Refuse by the archive's own sizes, since one stray cell makes the whole rectangle load."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        if any(member.flag_bits & 1 for member in archive.infolist()):
            raise UserError(_PROTECTED)
        if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise UserError(_TOO_LARGE)
        for member in archive.infolist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", member.filename):
                with archive.open(member) as sheet:
                    corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', sheet.read(4096))
                if corner:
                    width = sum((letter - 64) * 26**power for power, letter in enumerate(corner[1][::-1]))
                    # Formatting alone can stretch the stated size, so it is given some room.
                    if width * int(corner[2]) > 3 * MAX_SHEET_CELLS:
                        raise UserError(_TOO_LARGE)


def _main_sheet(workbook: CalamineWorkbook, names: list[str], progress: Progress) -> str:
    """The first sheet that is not a cover note. A repeat group's sheet comes after its parent's."""
    if not names:
        raise UserError(_DAMAGED)
    names = [name for name in names if not _ABOUT.fullmatch(name)] or names
    if len(names) == 1:
        return names[0]
    sizes = {}
    for name in names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        sizes[name] = (sheet.height, sheet.width)
        del sheet
        progress(0.3 * len(sizes) / len(names))
    height, width = max(sizes.values(), key=lambda size: size[0] * size[1])
    return next(name for name, size in sizes.items() if size[0] >= height / 20 and size[1] >= width / 3)


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    """Rows from the top of the sheet, so that their numbers are the ones that the user sees."""
    if sheet.start is not None:
        yield from (row[len(row) - sheet.width :] for row in sheet.iter_rows())
