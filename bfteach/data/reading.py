"""Open a data file as people save it, and hand it to the reader for its kind."""

import os
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import IO, Any

import pandas as pd
from bs4.dammit import UnicodeDammit

from bfteach.data.factors import tidy
from bfteach.data.files.delimited import read_delimited
from bfteach.data.files.options import Options
from bfteach.data.files.spss import read_spss
from bfteach.data.files.workbook import read_workbook
from bfteach.data.limits import MAX_BYTES, check_bytes
from bfteach.data.wording import quoted
from bfteach.errors import DataError, one_of, whole


def read_data(
    path_or_file: str | os.PathLike[str] | IO[Any],
    *,
    sheet: str | None = None,
    header_row: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    missing: Iterable[str | float] | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV or text file, a workbook, or an SPSS .sav file.

    The kind of file, its separator, its decimal mark and its row of column names are worked out
    from the contents. Where a file can be read in two ways, the error names the option that
    settles it. The index holds the file's own row numbers, which later messages quote.

    - `sheet`: the name of the workbook's sheet.
    - `header_row`: the row that holds the column names, counting from 1.
    - `separator`: the character between values.
    - `decimal`: "." or ",", for numbers such as 1,234.
    - `encoding`: for text that is not UTF-8, UTF-16 or Western Windows, such as "cp1251".
    - `missing`: the values that mean "missing", such as ["NA", 999], in place of the usual ones.

    >>> import io
    >>> read_data(io.StringIO("Pilot study\\nreward;effort\\nNone;12,5\\nSmall;n/a"))
    ... # doctest: +NORMALIZE_WHITESPACE
             reward  effort
    file row
    3          None    12.5
    4         Small     NaN
    """
    if isinstance(missing, str) or not isinstance(missing, Iterable | None):
        missing = [missing]
    options = Options(
        sheet=None if sheet is None else str(sheet),
        header_row=None if header_row is None else whole("header_row", header_row, 1, 10_000),
        separator=None if separator is None else one_of("separator", separator, tuple(",;\t| :")),
        decimal=None if decimal is None else one_of("decimal", decimal, (".", ",")),
        encoding=None if encoding is None else str(encoding),
        missing=None if missing is None else frozenset(map(tidy, missing)),
    )
    content = _content(path_or_file)
    if not content:
        raise DataError("The file is empty, or has already been read to its end. Open it afresh.")
    if isinstance(content, bytes):
        # A file's first bytes say what it is more reliably than its name does.
        if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            return read_workbook(content, options)
        if content.startswith((b"$FL2", b"$FL3")):
            return read_spss(content, options)
        content = _as_text(content, options.encoding)
    return read_delimited(content.lstrip("\ufeff").rstrip("\x1a"), options)


def _as_text(content: bytes, encoding: str | None) -> str:
    if encoding is None:
        return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    try:
        return content.decode(encoding)
    except (LookupError, ValueError) as error:
        raise DataError(
            f"The file could not be read with encoding={encoding!r} ({error}). Leave encoding "
            "out, or save the file as CSV (UTF-8)."
        ) from None


def _content(source: Any) -> bytes | str:
    if not isinstance(source, str | os.PathLike) and not hasattr(source, "read"):
        raise DataError(
            f"read_data was given something of type {type(source).__name__}. Give the file's "
            "name in quotation marks, as in bf.read_data('my file.csv'), or an open file."
        )
    try:
        if hasattr(source, "read"):
            content = source.read(MAX_BYTES + 1)
            check_bytes(len(content), "The file")
            return content
        path = Path(os.path.expanduser(source))
        if path.is_file():
            check_bytes(path.stat().st_size, "The file")
            return path.read_bytes()
        advice = _where_to_look(str(source), path)
    except DataError:
        raise
    except (OSError, ValueError) as error:
        raise DataError(
            f"The file could not be read ({error!s:.200}). Close it in any other program, and "
            "give read_data its name rather than an open file."
        ) from None
    raise DataError(f"There is no file called '{source}'. {advice}")


def _where_to_look(given: str, path: Path) -> str:
    if "://" in given:
        return "read_data does not use the internet: download the file, then give its name."
    if path.is_dir():
        return "That is a folder: add the name of the file in it."
    neighbours = os.listdir(path.parent) if path.parent.is_dir() else []
    if nearest := get_close_matches(path.name, neighbours, n=1):
        return f"Did you mean {quoted(nearest[0])}?"
    return (
        f"Names are looked up from the folder {Path.cwd()}. If Jupyter runs on another computer, "
        "as on Binder, upload the file there first."
    )
