"""Excel and OpenDocument workbooks: choose the sheet, then treat its cells like any table's."""

import io
import re
import zipfile
import zlib
from typing import Any

import numpy as np
import pandas as pd
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from bfteach.data.factors import tidy
from bfteach.data.files.layout import HEAD_ROWS, NUMBER, find_layout, kind_of
from bfteach.data.files.options import Options, TwoReadings
from bfteach.data.files.tidying import tidy_table
from bfteach.data.limits import MAX_SHEET_CELLS, check_bytes, check_size
from bfteach.data.wording import names, quoted
from bfteach.errors import DataError

_DIMENSION = re.compile(rb'dimension ref="(?:[A-Z]+\d+:)([A-Z]{1,3})(\d{1,9})"')
_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,9})"')


def read_workbook(content: bytes, options: Options) -> pd.DataFrame:
    """The table on the one sheet that has data on it, or on the sheet that was asked for."""
    try:
        if content.startswith(b"PK"):
            check_unpacked_size(content)
        return _read_sheet(CalamineWorkbook.from_filelike(io.BytesIO(content)), options)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise DataError(
            f"The file could not be opened as a workbook ({error}). It may be damaged, have a "
            "password, or be another kind of file. Save it again as .xlsx or CSV."
        ) from None


def _read_sheet(book: CalamineWorkbook, options: Options) -> pd.DataFrame:
    sheet = _choose_sheet(book, options.sheet)
    rows = sheet.to_python(skip_empty_area=False)
    check_size(len(rows), len(rows[0]) if rows else 0)
    head = [list(map(tidy, row)) for row in rows[: HEAD_ROWS + (options.header_row or 0)]]
    layout = find_layout(head, options.header_row)
    columns = [list(column) for column in zip(*rows[layout.start :], strict=True)]
    # Finding merged cells takes a second pass, so it is done only where gaps could be due to them.
    if any(name and "" in column for name, column in zip(layout.header, columns, strict=False)):
        _spread_merged_labels(book, sheet.name, columns, layout.start)
    body = pd.DataFrame(dict(enumerate(map(_as_array, columns))), copy=False)
    return tidy_table(body, layout, options, set())


def _spread_merged_labels(
    book: CalamineWorkbook, name: str, columns: list[list[Any]], start: int
) -> None:
    """A value merged down several rows belongs to each of them."""
    try:
        ranges = book.get_sheet_by_name(name, load_merged_cells=True).merged_cell_ranges
    except MergedCellsNotSupported:  # OpenDocument files.
        return
    for (top, left), (bottom, right) in ranges or ():
        if left == right < len(columns) and top >= start:
            cells = columns[left][top - start : bottom - start + 1]
            columns[left][top - start : bottom - start + 1] = cells[:1] * len(cells)


def _as_array(cells: list[Any]) -> pd.Series:
    if set(map(type, cells)) <= {float, int}:
        return pd.Series(np.array(cells, float))
    return pd.Series(cells, dtype=object)


def check_unpacked_size(content: bytes) -> None:
    """Refuse a zipped workbook that would take too much memory to open."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_bytes(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
        for name in archive.namelist():
            if not re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                continue
            # A sheet is loaded as a full rectangle, so one far-off cell can fill the memory.
            with archive.open(name) as sheet:
                corners = _DIMENSION.findall(start := sheet.read(4096))
                corners = corners or _CELL.findall(start + sheet.read())
            letters = max((c for c, _ in corners), key=lambda c: (len(c), c), default=b"")
            height = max((int(row) for _, row in corners), default=0)
            width = sum((c - 64) * 26**i for i, c in enumerate(reversed(letters)))
            if height * width > MAX_SHEET_CELLS:
                raise DataError(
                    f"A sheet reaches to column {letters.decode()} and row {height:,}, and the "
                    f"limit is {MAX_SHEET_CELLS:,} cells. Copy just the table to a new workbook, "
                    "or save it as CSV."
                )


def _load(book: CalamineWorkbook, name: str) -> Any:
    return book.get_sheet_by_name(name, load_merged_cells=False)


def _choose_sheet(book: CalamineWorkbook, wanted: str | None) -> Any:
    if wanted is not None:
        if wanted not in book.sheet_names:
            raise DataError(
                f"sheet is {quoted(wanted)}, but the workbook's sheets are "
                f"{names(book.sheet_names)}. Choose one of those."
            )
        return _load(book, wanted)
    shown = (
        _load(book, each.name)
        for each in book.sheets_metadata
        if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet
    )
    # One row, such as a title or a reminder, cannot be a table.
    filled = {sheet.name: sheet for sheet in shown if sheet.height > 1}
    if len(filled) > 1:
        # Nor can a sheet without a number on it, such as a page of notes, hold any scores.
        filled = {name: sheet for name, sheet in filled.items() if _has_numbers(sheet)} or filled
    if len(filled) > 1:
        raise TwoReadings(
            f"The workbook has data on the sheets {names(filled)}. Say which to read, as in "
            f"read_data(..., sheet={next(iter(filled))!r}).",
            "sheet",
            {name: name for name in filled},
        )
    return (
        next(iter(filled.values()))
        if filled
        else book.get_sheet_by_index(0, load_merged_cells=False)
    )


def _has_numbers(sheet: Any) -> bool:
    rows = sheet.to_python(nrows=HEAD_ROWS)
    return any(kind_of(str(cell)) == NUMBER for row in rows for cell in row)
