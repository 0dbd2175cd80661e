"""Rows that are not people: the totals, averages and footnotes that a spreadsheet gathers."""

import re
from typing import Any

import numpy as np
import pandas as pd

from bfteach.data.columns import identifies_people
from bfteach.data.files.layout import HEAD_ROWS, WORD, kind_of, skipped_note
from bfteach.data.limits import LARGEST_SCORE
from bfteach.data.wording import quoted

_FOOTNOTE = re.compile(r"^[#*]|:|\S \S+ \S")
_STATISTIC = (
    r"((grand|overall|group) )?((sub)?totals?|sum|means?|averages?|avg|median|count|variance|sem"
    r"|s\.?d|st(an)?d?(ard)?\.? ?(dev(iation)?|err(or)?)(\.[sp])?)[:.]?"
)
_SUMMARY = re.compile(_STATISTIC, re.IGNORECASE)
# These are also names and groups, such as Max, M or "Total recall".
_PERHAPS_SUMMARY = re.compile(
    rf"(m|n|se|var|mode|range|(min|max)(imum)?)[:.]?|{_STATISTIC} .+", re.I
)
_MOST_UNLABELLED = 4  # Such as a mean, an SD, a count and a standard error.


def without_footer(body: pd.DataFrame) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """Drop labelled totals and footnotes from the end of the table, with a note that says so."""
    columns = [column.values for _, column in body.items()]

    def cells(i: int) -> list[tuple[Any, Any]]:
        found = ((column, column[i]) for column in columns)
        return [(column, cell) for column, cell in found if cell == cell and str(cell).strip()]

    dropped: dict[int, str] = {}
    certain = False
    for i in range(len(body) - 1, max(0, len(body) - HEAD_ROWS), -1):
        if not (row := cells(i)):
            certain |= bool(dropped)
            continue
        column, first = row[0]
        if len(columns) < 2 or not isinstance(first, str) or kind_of(first) != WORD:
            break
        label = first.strip()
        is_footnote = len(row) == 1 and (_FOOTNOTE.search(first) or not cells(i - 1))
        is_plain = bool(is_footnote or _SUMMARY.fullmatch(label))
        # "Average" on more than one row is a group.
        if not (is_plain or _PERHAPS_SUMMARY.fullmatch(label)) or (column == first).sum() > 1:
            break
        # A doubtful label above a blank row, or above a mere footnote, belongs to the table.
        if not is_plain and dropped and (not cells(i + 1) or len(cells(i + 1)) == 1):
            break
        dropped[i] = label
        certain |= is_plain
    if not certain:
        return body, ()
    rows = [body.index[i] for i in reversed(dropped)]
    reason = f"totals or footnotes ({quoted(dropped[min(dropped)])})"
    return body.iloc[: min(dropped)], skipped_note(rows, reason)


def without_subtotals(table: pd.DataFrame) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """Drop the rows that the footer's labels did not give away, once numbers are numbers."""
    found = _labelled_as_statistics(table) or _unlabelled_averages(table)
    if not found:
        return table.copy(deep=False), ()  # pandas 2 would cache its columns without their notes.
    return table.drop(found), skipped_note(found, "averages or totals of the rows above")


def _labelled_as_statistics(table: pd.DataFrame) -> list[int]:
    """Nobody's participant number is "Mean", wherever the row stands."""
    name = table.columns[0]
    if not identifies_people(name) or table[name].dtype.kind != "O":
        return []
    people = table[name].iloc[: 100 * HEAD_ROWS]
    labels = [each for each in people.unique() if isinstance(each, str) and each[-1:].isalpha()]
    # Two letters, such as SD, may be somebody's initials.
    if not any(len(label) > 3 and _SUMMARY.fullmatch(label) for label in labels):
        return []
    return people.index[people.isin(list(filter(_SUMMARY.fullmatch, labels)))].tolist()


def _unlabelled_averages(table: pd.DataFrame) -> list[int]:
    """A last row of bare numbers that are the means of those above it, and any rows below it."""
    columns = [column.values for _, column in table.items()]
    numbers = [values for values in columns if values.dtype.kind in "if"]
    labels = [values for values in columns if values.dtype.kind not in "if"]
    for i in range(len(table) - 1, max(3, len(table) - 1 - _MOST_UNLABELLED), -1):
        if not all(pd.isna(values[i]) for values in labels):
            break
        filled = [values[: i + 1] for values in numbers if np.isfinite(values[i])]
        if any(map(_ends_more_finely, filled)) and all(map(_ends_in_its_mean, filled)):
            return table.index[i:].tolist()
    return []


def _ends_more_finely(values: Any) -> bool:
    """A person can score the mean too, but not to ten digits, or to more than anyone else."""
    last = _decimals(values[-1])
    if not last or len(str(values[-1])) > 10:
        return bool(last)
    return all(_decimals(value) < last for value in values[-HEAD_ROWS:-1])


def _ends_in_its_mean(values: Any) -> bool:
    others = values[:-1][np.abs(values[:-1]) < LARGEST_SCORE]
    if len(others) < 4:
        return False
    rounding = max(0.501 * 10.0 ** -_decimals(values[-1]), 1e-8 * float(np.ptp(others)))
    return abs(others.mean() - values[-1]) <= rounding


def _decimals(value: Any) -> int:
    return len(np.format_float_positional(value).partition(".")[2])
