"""From a sheet's cells to named columns of numbers or labels."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bfteach.data.factors import tidy
from bfteach.data.files.layout import GAP, Layout, kind_of
from bfteach.data.files.numerals import (
    MOST_CODES,
    Numeral,
    numeral,
    one_number_twice,
    plain_numbers,
)
from bfteach.data.files.options import Options, TwoReadings
from bfteach.data.files.totals import without_footer, without_subtotals
from bfteach.data.scores import ERROR_CELLS
from bfteach.data.wording import FILE_ROW, names, place, quoted
from bfteach.errors import DataError

# Among labels, only what software writes for a gap is missing: "None", "-" and "Na" are groups.
MISSING_LABELS = ERROR_CELLS | {"NA", "N/A", "n/a", "NULL", "NaN", "nan", "<NA>", "."}


@dataclass
class _Text:
    """A column with text in it, reduced to its distinct values so that each is read just once."""

    codes: NDArray[Any]
    plain: list[float | None]  # Each value that is plainly a number, in a column of numbers.
    others: dict[int, Any]  # The remaining values, by position.
    numerals: dict[int, Numeral]  # Those of `others` that are numbers after all.
    is_numbers: bool
    merged_codes: tuple[str, str] | None = None

    @property
    def marks(self) -> set[str]:
        return {each.mark for each in self.numerals.values() if each.mark}

    def rows_with(self, value: str, *, or_empty: bool) -> NDArray[np.bool_]:
        matches = np.zeros(len(self.plain) + 1, bool)
        matches[[i for i, other in self.others.items() if other == value]] = True
        matches[-1] = or_empty
        return matches.take(self.codes)


def tidy_table(
    body: pd.DataFrame, layout: Layout, options: Options, marks: set[str]
) -> pd.DataFrame:
    """Name and convert the columns of `body`, whose row 0 is the sheet's row `layout.start`.

    `marks` holds the decimal marks that the file is already known to use.
    """
    body.index = pd.RangeIndex(layout.start + 1, layout.start + 1 + len(body), name=FILE_ROW)
    body, footer_notes = without_footer(body)
    header = (layout.header + [""] * body.shape[1])[: body.shape[1]]
    raw = [column.values for _, column in body.items()]
    decimal = options.decimal or (next(iter(marks)) if len(marks) == 1 else None)
    texts = {
        j: _distinct(values, header[j], options, decimal)
        for j, values in enumerate(raw)
        if values.dtype.kind not in "iufb"
    }
    marks = marks.union(*(text.marks for text in texts.values()))

    column_names, columns, column_notes = _column_names(header), {}, {}
    blank, repeated_header = np.ones(len(body), bool), np.ones(len(body), bool)
    for j, name in enumerate(column_names):
        values = raw[j]
        if j in texts:
            text = texts[j]
            blank &= text.rows_with("", or_empty=True)
            repeated_header &= text.rows_with(header[j], or_empty=not header[j])
            values = _converted(text, name, body.index, options, marks)
            if gaps := names(_missing_labels(text, options)):
                column_notes[name] = (
                    f"In {quoted(name)}, {gaps} in the file was read as missing. If it names a "
                    "group, open the file with read_data(..., missing=[])."
                )
        else:
            blank &= values != values
            repeated_header &= not header[j]
        if options.missing and values.dtype.kind in "iuf":
            codes = [each.value(".") for each in map(numeral, options.missing) if each]
            values = np.where(np.isin(values, np.array(codes, float)), np.nan, values)
        if header[j] or not pd.isna(values).all():
            columns[name] = values

    keep = ~(blank | repeated_header)
    if not keep.any():
        raise DataError("The file has column names but no rows of data below them. Add the data.")
    rows = slice(None) if keep.all() else keep
    table = pd.DataFrame(
        {name: _narrowed(values[rows]) for name, values in columns.items()},
        index=body.index[rows],
        copy=True,  # The columns may be read-only views.
    )
    table, subtotal_notes = without_subtotals(table)
    if notes := layout.notes + subtotal_notes + footer_notes:
        table.attrs["notes"] = notes
    if column_notes:
        table.attrs["column_notes"] = column_notes
    if merged := {column_names[j]: t.merged_codes for j, t in texts.items() if t.merged_codes}:
        table.attrs["merged_codes"] = merged
    return table


def _column_names(header: list[str]) -> list[str]:
    """The names, with the spreadsheet's letter for a column whose name is absent or shared."""
    uses = Counter(header)
    return [
        name if name and uses[name] == 1 else f"{name} (column {_letters(j)})".lstrip()
        for j, name in enumerate(header)
    ]


def _letters(position: int) -> str:
    return (_letters(position // 26 - 1) if position >= 26 else "") + chr(65 + position % 26)


def _distinct(column: Any, heading: str, options: Options, decimal: str | None) -> _Text:
    codes, distinct = pd.factorize(column)
    found = distinct.tolist()
    plain = plain_numbers(found, decimal)

    def tidied(i: int) -> Any:
        return tidy(found[i]) if isinstance(found[i], str) else found[i]

    others = {i: tidied(i) for i, number in enumerate(plain) if number is None}
    texts = ((i, numeral(value)) for i, value in others.items() if isinstance(value, str))
    numerals = {i: each for i, each in texts if each}
    words = [
        i
        for i, value in others.items()
        if i not in numerals and value != heading and not _is_gap(value, options)
    ]
    counts = np.bincount(codes + 1, minlength=len(found) + 1)[1:]
    n_numbers = counts.sum() - counts[[i for i in others if i not in numerals]].sum()
    if n_numbers <= counts[words].sum():
        return _Text(
            codes, [None] * len(found), {i: tidied(i) for i in range(len(found))}, {}, False
        )

    # 50% beside 0.5 is not on one scale, so the rarer unit stays as text for the user to mend.
    units = Counter(each.unit for each in numerals.values())
    units[""] += len(found) - len(others)
    unit = units.most_common(1)[0][0]
    if unit:
        others |= {i: str(found[i]) for i, number in enumerate(plain) if number is not None}
    numerals = {i: each for i, each in numerals.items() if each.unit == unit}
    merged = one_number_twice(map(tidy, found)) if len(found) <= MOST_CODES else None
    return _Text(codes, plain, others, numerals, True, merged)


def _is_gap(value: Any, options: Options) -> bool:
    if options.missing is not None:
        return value == "" or value in options.missing
    return isinstance(value, str) and (not value or (len(value) < 9 and kind_of(value) == GAP))


def _missing_labels(text: _Text, options: Options) -> list[str]:
    if text.is_numbers or options.missing is not None:
        return []
    gaps = (value for value in text.others.values() if value in MISSING_LABELS)
    return [value for value in gaps if text.rows_with(value, or_empty=False).any()]


def _converted(text: _Text, name: str, rows: pd.Index, options: Options, marks: set[str]) -> Any:
    """The column's values. Numbers with a word among them keep it, for an analysis to point at."""
    values: list[Any] = [*text.plain, np.nan]
    for i, value in text.others.items():
        if text.is_numbers or options.missing is not None:
            values[i] = np.nan if _is_gap(value, options) else value
        else:
            values[i] = np.nan if value == "" or value in MISSING_LABELS else value

    marks = text.marks or marks
    decimal = options.decimal or (next(iter(marks)) if len(marks) == 1 else None)
    for i, each in text.numerals.items():
        if decimal is None and each.ambiguous:
            raise _two_readings(name, text.others[i], each, place(rows, (text.codes == i).argmax()))
        values[i] = each.value(decimal)
    return pd.Series(values).values.take(text.codes)


def _narrowed(values: Any) -> Any:
    """Floats if only skipped rows had text in the column; whole numbers as integers."""
    if values.dtype == object and pd.api.types.infer_dtype(values) in _NUMBER_TYPES:
        with suppress(OverflowError):  # An integer too long for a float stays as it is.
            values = values.astype(float)
    for part in (values[:20], values):
        if values.dtype != float or not np.all((np.abs(part) < 2**53) & (part == np.rint(part))):
            return values
    return values.astype(np.int64)


_NUMBER_TYPES = ("floating", "integer", "mixed-integer-float")


def _two_readings(name: str, text: str, readings: Numeral, where: str) -> TwoReadings:
    point, comma = f"{readings.point:g}", f"{readings.comma:g}"
    return TwoReadings(
        f"Column {quoted(name)} has {quoted(text)} in {where}, which is {point} if the decimal "
        f"mark is a point and {comma} if it is a comma, and the file does not show which. Say "
        "which with read_data(..., decimal='.') or read_data(..., decimal=',').",
        "decimal",
        {".": f"A point: {text} is {point}", ",": f"A comma: {text} is {comma}"},
    )
