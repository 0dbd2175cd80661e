"""A roster's cells, exactly as typed.

`read_data` does not fit: it needs headings, turns the ID 007 into 7, and takes "NA" for a gap.
"""

import csv
import io
import zipfile
from collections.abc import Callable
from pathlib import Path

from bs4.dammit import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from bfteach.data.factors import tidy
from bfteach.data.files.workbook import check_unpacked_size
from bfteach.data.wording import names
from bfteach.errors import DataError

Rows = list[list[str]]
MAX_BYTES = 10_000_000


def readings(
    path: Path, sheet: str | None, encoding: str | None, is_roster: Callable[[Rows], object]
) -> dict[str, Rows]:
    """The rows by each possible separator. A workbook has none, and `is_roster` picks its sheet."""
    if not path.is_file():
        raise DataError(f"There is no file called {path}. Give the roster first, then the folder.")
    if path.stat().st_size > MAX_BYTES:
        raise DataError(f"{path} is over {MAX_BYTES // 10**6} MB. Keep only the names and IDs.")
    content = path.read_bytes()
    unreadable = f"{path} is not plain text or a workbook. Save it as CSV (UTF-8) or .xlsx."
    try:
        if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            return {"": _sheet_rows(content, sheet, is_roster)}
    except (CalamineError, zipfile.BadZipFile):
        raise DataError(unreadable) from None
    text = _text(content, encoding).lstrip("\ufeff").rstrip("\x1a")
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise DataError(unreadable)
    try:
        return {
            separator: list(
                csv.reader(
                    io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
                )
            )
            for separator in "\t;|,"
        }
    except csv.Error:
        raise DataError(f'{path} has a quotation mark (") that is never closed.') from None


def _text(content: bytes, encoding: str | None) -> str:
    if encoding is None:
        return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    try:
        return content.decode(encoding)
    except (LookupError, ValueError):
        raise DataError(f"The roster is not in {encoding!r}. Save it as CSV (UTF-8).") from None


def _sheet_rows(content: bytes, wanted: str | None, is_roster: Callable[[Rows], object]) -> Rows:
    if content.startswith(b"PK"):
        check_unpacked_size(content)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = {}
    for each in book.sheets_metadata:
        if each.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(each.name, load_merged_cells=False)
            cells = sheet.to_python(skip_empty_area=False)
            sheets[each.name] = [[tidy(cell) for cell in row] for row in cells]
    filled = [name for name, rows in sheets.items() if rows]
    likely = [name for name in filled if is_roster(sheets[name])] or filled
    if wanted is None and len(likely) <= 1:
        return sheets[likely[0]] if likely else []
    if wanted not in sheets:
        raise DataError(f"The workbook has the sheets {names(filled)}. Choose one with --sheet.")
    return sheets[wanted]
