"""CSV, TSV and other text files: find the separator, then let pandas split the rows."""

import csv
import io
import re
import warnings
from collections import Counter
from dataclasses import replace
from itertools import islice

import pandas as pd

from bfteach.data.factors import tidy
from bfteach.data.files.layout import GAP, HEAD_ROWS, NUMBER, WORD, Layout, find_layout, kind_of
from bfteach.data.files.numerals import MOST_CODES, numeral, one_number_twice
from bfteach.data.files.options import Options
from bfteach.data.files.tidying import tidy_table
from bfteach.data.limits import check_size
from bfteach.data.scores import MISSING
from bfteach.data.wording import quoted
from bfteach.errors import DataError

_SEPARATORS = "\t;|,"  # On a tie the earlier wins, being the less likely to occur in a value.
_HEAD_CHARACTERS = 2_000_000
_NO_DECIMAL_MARK = "\x01"  # Makes pandas leave every number with a mark in it as text.
_GAPS = {form for gap in MISSING for form in (gap, gap.upper()) if kind_of(gap) == GAP} | {
    "",
    "NaN",
}
_QUOTE_ADVICE = 'Remove the stray quotation mark ("), or save the file again from a spreadsheet.'


def read_delimited(text: str, options: Options) -> pd.DataFrame:
    """The table in `text`."""
    if "\0" in text:
        raise DataError(
            "This is not a table that can be read: the file is not text, a workbook or an SPSS "
            ".sav file. Save it as CSV (UTF-8) or .xlsx. If it is text in an unusual encoding, "
            "name that, as in read_data(..., encoding='utf-16-le')."
        )
    wanted = HEAD_ROWS + (options.header_row or 0)
    lines = list(islice(io.StringIO(text[:_HEAD_CHARACTERS], newline=""), 20 * wanted))
    separator = options.separator or _separator(lines[:HEAD_ROWS])
    head, ends = _split(lines, separator, wanted)
    width = max(map(len, head), default=1)
    n_lines = text.count("\r" if lines and lines[0].endswith("\r") else "\n")
    check_size(n_lines - 1, width)

    layout = _allow_for_row_names(find_layout(head, options.header_row), head, separator)
    marks = _decimal_marks(head[layout.start :], layout, separator)
    # An unquoted 1.234 between commas is a decimal; elsewhere it takes another number to say so.
    likely = marks or ({"."} if separator == "," else set())
    decimal = options.decimal or (next(iter(likely)) if len(likely) == 1 else _NO_DECIMAL_MARK)
    start = sum(map(len, lines[: ends[layout.start - 1]]))
    # A made-up first row stops pandas from judging the width by a short or blank one.
    numbering = separator.join(map(str, range(width)))

    def parse(numeric: list[int]) -> pd.DataFrame:
        data = f"{numbering}\n{text[start:]}".encode()
        return _parse(data, separator, decimal, width, replace(layout, numeric=numeric), options)

    body = parse(layout.numeric)
    coded = [j for j in layout.numeric if _may_be_decimal_codes(body[str(j)])]
    if coded and _has_padded_decimal(text, decimal):
        _restore_merged_codes(body, parse([j for j in layout.numeric if j not in coded]), coded)
    _refuse_overflowing_rows(body, layout, separator)
    if '"' in text and len(body) < n_lines - ends[layout.start - 1]:
        _refuse_swallowed_rows(body, layout, separator)
    return tidy_table(body, layout, options, marks)


def _split(lines: list[str], separator: str, most: int) -> tuple[list[list[str]], list[int]]:
    """The first rows, and the line on which each ends: a quoted value can span several."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, ends = [], []
    try:
        for row in islice(reader, most):
            rows.append(row)
            ends.append(reader.line_num)
    except csv.Error:
        raise DataError(
            f"Row {len(rows) + 1} of the file has a value too long to be a label or a score. "
            f"{_QUOTE_ADVICE}"
        ) from None
    return rows, ends


def _separator(lines: list[str]) -> str:
    """The separator that splits most rows and leaves the most numbers whole."""
    lines = [line for line in lines if line.strip()]
    if not lines:
        return ","
    if not any(each in lines[0] for each in _SEPARATORS) and " " in lines[-1].strip():
        first, *rest = (len(row) for row in _split([*map(str.strip, lines)], " ", HEAD_ROWS)[0])
        if first > 1 and set(rest) in ({first}, {first + 1}):
            return " "

    def splits_table(separator: str) -> bool:
        split = [line for line in lines if separator in line]
        # Under a heading without one, the commas in a column of bare numbers are decimal marks.
        is_one_column = separator not in lines[0] and all(kind_of(x) == NUMBER for x in split)
        return 4 * len(split) > len(lines) and not is_one_column

    def merit(separator: str) -> tuple[int, int]:
        rows = _split(lines, separator, HEAD_ROWS)[0]
        split = [row for row in rows if len(row) > 1]
        digits = sum(len(cell) for row in split for cell in row if kind_of(cell) == NUMBER)
        return digits, max(Counter(map(len, split)).values(), default=0)

    candidates = list(filter(splits_table, _SEPARATORS)) or ["\t"]
    return max(candidates, key=merit) if len(candidates) > 1 else candidates[0]


def _allow_for_row_names(layout: Layout, head: list[list[str]], separator: str) -> Layout:
    """R's write.table starts each row with a name, and gives that column no heading."""
    rows = [row for row in head[layout.start :] if row]
    longer = all(len(row) == len(layout.header) + 1 and row[-1] for row in rows)
    if rows and longer and separator != "," and all(row[0].isdecimal() for row in rows):
        return replace(layout, header=["", *layout.header])
    return layout


def _decimal_marks(rows: list[list[str]], layout: Layout, separator: str) -> set[str]:
    """The marks that numbers in the first rows prove."""
    marks: set[str] = set()
    for j in layout.numeric:
        cells = (row[j] for row in rows if j < len(row) and ("." in row[j] or "," in row[j]))
        marks.update(islice((each.mark for each in map(numeral, cells) if each and each.mark), 3))
    # Between commas, "1,2" may be a list of answers, so it speaks for its own column alone.
    return marks | {"."} if marks and separator == "," else marks


def _may_be_decimal_codes(column: pd.Series) -> bool:
    # The first rows rule out most columns of scores at little cost.
    if column.dtype.kind in "iub" or len(column.iloc[: 4 * MOST_CODES].unique()) > MOST_CODES:
        return False
    return len(column.unique()) <= min(MOST_CODES, len(column) - 1)


def _has_padded_decimal(text: str, decimal: str) -> bool:
    return bool(re.search(rf"{re.escape(decimal)}\d*[1-9]0+\b", text))


def _restore_merged_codes(body: pd.DataFrame, written: pd.DataFrame, columns: list[int]) -> None:
    """Parsing makes one number of the codes 1.1 and 1.10, so such a column is kept as written."""
    for name in map(str, columns):
        if one_number_twice(map(tidy, written[name].unique())):
            body[name] = written[name]


def _parse(
    data: bytes,
    separator: str,
    decimal: str,
    width: int,
    layout: Layout,
    options: Options,
) -> pd.DataFrame:
    gaps = _GAPS if options.missing is None else {""}
    labels = set(range(width)).difference(layout.numeric)
    try:
        # Words far down a column of numbers are expected here, and dealt with later.
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                io.BytesIO(data),
                sep=separator,
                decimal=decimal if decimal != separator else _NO_DECIMAL_MARK,
                dtype={str(j): object for j in labels},
                keep_default_na=False,
                na_values={str(j): {""} if j in labels else gaps for j in range(width)},
                skip_blank_lines=False,
                skipinitialspace=True,
            )
    except pd.errors.ParserError as error:
        if found := re.search(r"in line (\d+), saw", str(error)):
            raise _overflow_error(layout.start + int(found[1]) - 1, separator) from None
        found = re.search(r"starting at row (\d+)", str(error))
        where = f"row {layout.start + int(found[1])} of the file" if found else "the file"
        raise DataError(f"A quotation in {where} is never closed. {_QUOTE_ADVICE}") from None


def _refuse_overflowing_rows(body: pd.DataFrame, layout: Layout, separator: str) -> None:
    """A remark to the right of the table is harmless, but a value split in two is not."""
    last = len(layout.header) - 1
    for j in range(last + 1, body.shape[1]):
        extra = body.iloc[:, j].dropna()
        if extra.empty:
            continue
        words = set(body.iloc[:, last].dropna().unique())
        for position, value in extra.drop_duplicates().items():
            kind = kind_of(str(value))
            if kind == NUMBER or (kind == WORD and (value in words or 2 * len(extra) > len(body))):
                raise _overflow_error(layout.start + position + 1, separator)


def _overflow_error(row: int, separator: str) -> DataError:
    return DataError(
        f"Row {row} of the file has more values than there are column names. If a number or a "
        f"label there has {separator!r} inside it, put it in double quotation marks, or save the "
        "file again from a spreadsheet. Otherwise give every column a name."
    )


def _refuse_swallowed_rows(body: pd.DataFrame, layout: Layout, separator: str) -> None:
    """Two stray quotation marks turn all the rows between them into a single value."""
    per_row = len(layout.header) - 1
    for _, column in body.select_dtypes(exclude="number").items():
        for position, value in column.drop_duplicates().items():
            breaks = str(value).count("\n")
            is_rows = breaks and per_row and value.count(separator) == breaks * per_row
            if is_rows and any(kind_of(x) == NUMBER for x in re.split(r"[\n\t;|,]", value)):
                raise DataError(
                    f"A quotation that opens in row {layout.start + position + 1} of the file "
                    f"runs over the rows after it: {quoted(' '.join(value.split()))}. "
                    f"{_QUOTE_ADVICE}"
                )
