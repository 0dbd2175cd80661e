"""Where the table is in a sheet: below any titles and extra headings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from bfteach.data.factors import tidy
from bfteach.data.files.numerals import numeral
from bfteach.data.scores import MISSING
from bfteach.data.wording import listing, names
from bfteach.errors import DataError

# The layout is judged from this many rows at the top of the file.
HEAD_ROWS = 100

BLANK, GAP, NUMBER, WORD = " ", "?", "1", "a"


@dataclass(frozen=True)
class Layout:
    """The column names, the position of the first row of data, and which columns are numbers."""

    header: list[str]
    start: int
    numeric: list[int]
    notes: tuple[str, ...] = ()


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> str:
    """Whether a cell is BLANK, a GAP such as "NA", a NUMBER or a WORD."""
    text = cell.strip().lower()
    if not text:
        return BLANK
    if text in MISSING and text != "none":
        return GAP
    return NUMBER if numeral(text) or text.lstrip("+-") == "inf" else WORD


def find_layout(head: Sequence[Sequence[str]], header_row: int | None) -> Layout:
    """Find the row of column names among the first rows of a sheet."""
    width = max(map(len, head), default=0)
    kinds = ["".join(map(kind_of, row)).ljust(width) for row in head]
    filled = [i for i, row in enumerate(kinds) if row.strip()]
    if len(filled) < 2:
        raise DataError(
            "The file has no rows of data. It needs a row of column names, and below that one "
            "row for each person."
        )
    # The later rows are the likeliest to be data, so they say what each column holds.
    columns = list(zip(*(kinds[i] for i in filled[len(filled) // 2 :]), strict=True))
    numeric = [j for j, column in enumerate(columns) if column.count(NUMBER) > column.count(WORD)]
    used = [j for j, column in enumerate(columns) if 2 * column.count(BLANK) <= len(column)]

    if header_row is None:
        top = _header_position(head, kinds, filled, used, numeric)
    elif (top := header_row - 1) not in filled:
        raise DataError(
            f"header_row is {header_row}, but that row of the file is empty. Give the number of "
            "the row that holds the column names, counting from 1."
        )
    header = [tidy(cell) for cell in head[top]]
    below = [i for i in filled if i > top]
    for i in below[:3]:
        if any(cell.startswith('{"ImportId"') for cell in head[i]):  # Qualtrics' last heading.
            return Layout(header, i + 1, numeric)

    extra = []
    for i in below[:-1]:
        if len(used) < 2 or not _is_extra_heading(head, kinds[i], i, numeric):
            break
        extra.append(i + 1)
    notes = skipped_note(extra, "more headings") if extra else ()
    return Layout(header, extra[-1] if extra else top + 1, numeric, notes)


def _header_position(
    head: Sequence[Sequence[str]],
    kinds: list[str],
    filled: list[int],
    used: list[int],
    numeric: list[int],
) -> int:
    """The fullest row above the data that has words where the data have numbers."""

    def fullness(i: int) -> int:
        return sum(kinds[i][j] != BLANK for j in used)

    def has_names(i: int) -> bool:
        return not numeric or any(kinds[i][j] == WORD for j in numeric)

    above, run = [], 0
    for i in filled:
        if has_names(i):
            run = 0
            if 2 * fullness(i) >= len(used) and fullness(i) >= min(2, len(used)):
                above.append(i)
        elif fullness(i) == len(used) and (run := run + 1) > (2 if above else 10):
            break  # Several rows on end are data, not details such as "Participants, 15".
    if len(above) > 1 and numeric:
        labels = {cell for i in filled if not has_names(i) for cell in enumerate(head[i])}
        above = [i for i in above if labels.isdisjoint(_words(head[i], kinds[i]))] or above
    if not above:
        first = max(filled, key=fullness)
        raise DataError(
            f"The file seems to have no column names: row {first + 1} has "
            f"{names(filter(None, head[first]))}, which looks like data. Add a row of names above "
            f"it. If those are the names, use read_data(..., header_row={first + 1})."
        )

    def rank(i: int) -> tuple[int, bool, bool]:
        is_comment = head[i][0].startswith(("# ", "//"))
        # A block of titles is set off from the table by a blank row.
        is_set_off = bool(numeric) and any(not row.strip() for row in kinds[i : above[-1]])
        return fullness(i), not is_comment, not is_set_off

    return max(above, key=rank)


def _is_extra_heading(
    head: Sequence[Sequence[str]], kinds: str, position: int, numeric: list[int]
) -> bool:
    """Questions or units have words in every number column and share no label with the data."""
    if {kinds[j] for j in numeric} - {BLANK, GAP} != {WORD}:
        return False
    labels = _words(head[position], kinds)
    return all(labels.isdisjoint(enumerate(row)) for row in head[position + 1 :])


def _words(row: Sequence[str], kinds: str) -> set[tuple[int, str]]:
    return {(j, cell) for j, cell in enumerate(row) if kinds[j] == WORD}


def skipped_note(rows: list[int], reason: str) -> tuple[str, ...]:
    start, verb = ("Row", "was") if len(rows) == 1 else ("Rows", "were")
    return (f"{start} {listing(map(str, rows))} of the file {verb} skipped as {reason}.",)
