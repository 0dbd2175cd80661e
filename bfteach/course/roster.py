"""A class list as instructors have it: names typed one a line, or a gradebook's export."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from bfteach.course.roster_file import Rows, readings
from bfteach.data.factors import tidy
from bfteach.data.wording import names, quoted
from bfteach.errors import DataError

MAX_STUDENTS = 5_000
_HEAD_ROWS = 30
_STRAIGHT = str.maketrans("‘’“”–", "''\"\"-")
# Headings, in lower case and without spaces or punctuation. For an ID, the earlier is preferred.
_FULL = re.compile(r"(students?)?(full|display)?names?")
_PERSON = re.compile(r"students?|participants?|learners?|pupils?")
_FIRST = re.compile(r"(student)?(first|given|fore)names?|first")
_LAST = re.compile(r"(student)?(last|family|sur)name|last")
_IDS = (
    re.compile(r"(student|sisuser|candidate|matric)(id|number|no)|idnumber"),
    re.compile(r"id"),
    re.compile(r"(student)?email(address)?"),
    re.compile(r"username|userid|login(id)?"),
)
# Rows that gradebooks and spreadsheets put among the students.
_NOT_A_STUDENT = re.compile(
    r"points possible|student, test|test student|(grand )?totals?(\W.*)?|[\W_]*", re.IGNORECASE
)


@dataclass(frozen=True)
class Student:
    name: str
    id: str = ""

    @property
    def identity(self) -> str:
        """What a student's data depend on. Given an ID, a name may be corrected freely.

        It ignores what saving the roster again can change: leading zeros and curled punctuation.
        """
        if self.id:
            return f"id {self.id.casefold().lstrip('0')}"
        return f"name {self.name.casefold().translate(_STRAIGHT)}"


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    notes: list[str]  # How the file was read, for the instructor to check.


@dataclass(frozen=True)
class _Columns:
    """Positions of the name's parts and of the ID."""

    name: list[int]
    id: list[int]


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _columns(row: list[str], name_columns: Sequence[str], id_column: str | None) -> _Columns | None:
    """Where the names and IDs are, if this is the row of headings."""
    headings = [_plain(cell) for cell in row]

    def first(matches: Callable[[str], object]) -> list[int]:
        return [j for j, heading in enumerate(headings) if heading and matches(heading)][:1]

    def named(wanted: Sequence[str]) -> list[int]:
        return [j for each in wanted for j in first(_plain(each).__eq__)]

    ids = named([id_column]) if id_column else [j for it in _IDS for j in first(it.fullmatch)][:1]
    if id_column and not ids:
        return None
    if name_columns:
        name = named(name_columns)
        return _Columns(name, ids) if len(name) == len(name_columns) else None
    given, family, full = (first(it.fullmatch) for it in (_FIRST, _LAST, _FULL))
    if given and family:
        return _Columns(given + family, ids)
    if (given or family) and (other_part := named(["name"])):
        return _Columns(given + other_part + family, ids)  # As in "Name" beside "Surname".
    name = full or first(_PERSON.fullmatch) or family or given or ids
    return _Columns(name, ids) if name else None


def _width(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _with_headings(
    read: dict[str, Rows], name_columns: Sequence[str], id_column: str | None
) -> tuple[Rows, int, _Columns] | None:
    """The reading, and the row in it, with the fullest headings. A title above is less full."""
    found = [
        (rows, top, columns)
        for rows in read.values()
        for top, row in enumerate(rows[:_HEAD_ROWS])
        if (columns := _columns(row, name_columns, id_column))
    ]
    return max(found, key=lambda it: (_width(it[0][it[1]]), len(it[0][it[1]])), default=None)


def _as_list(read: dict[str, Rows]) -> Rows:
    """A file without known headings is a list, provided that each line holds just a name."""
    for separator, rows in read.items():
        for row in rows:
            filled = [tidy(cell) for cell in row if cell.strip()]
            # Only a comma can be part of a name, as in "Lee, Ann".
            is_name = separator == "," and len(filled) < 4 and not re.search(r"[\d@]", "".join(row))
            if len(filled) > 1 and not is_name:
                raise DataError(
                    f"The roster has several columns ({names(filled)}), and none is headed Name, "
                    "Student, First name or Last name. Add such a heading, or say which column "
                    "holds the names with --name-column."
                )
    most_split = max(read.values(), key=lambda rows: sum(map(len, rows)))
    return [[", ".join(cell for cell in row if cell.strip())] for row in most_split]


def read_roster(
    path: Path,
    *,
    name_columns: Sequence[str] = (),
    id_column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Roster:
    """The students in a text file or workbook, in its order."""
    read = readings(
        path, sheet, encoding, lambda rows: _with_headings({"": rows}, name_columns, id_column)
    )
    if found := _with_headings(read, name_columns, id_column):
        rows, top, columns = found
        header = [tidy(cell) for cell in rows[top]]
        notes = [f"Names are from {names(header[j] for j in columns.name)} in row {top + 1}."]
        notes += [f"IDs are from {quoted(header[j])}." for j in columns.id]
    elif name_columns or id_column:
        wanted = names(filter(None, [*name_columns, id_column]))
        raise DataError(f"No row at the top of {path} has the headings {wanted}. Check them.")
    else:
        rows, top, columns, header = _as_list(read), -1, _Columns([0], []), []
        notes = ["No heading such as Name was found, so every line was taken for a student."]

    listed: list[tuple[int, Student]] = []
    for number, raw in enumerate(rows[top + 1 :], top + 2):
        row = [tidy(cell) for cell in raw]
        name, id = (
            tidy(" ".join(row[j] for j in part if j < len(row)))
            for part in (columns.name, columns.id)
        )
        _check_row(number, raw, columns, max(len(header), 1))
        if not any(row) or row == header:
            continue
        if _NOT_A_STUDENT.fullmatch(name) and (name or not id):
            notes.append(f"Row {number} was skipped as no student: {names(filter(None, row))}.")
        else:
            listed.append((number, Student(name or id, id)))
    students = _distinct(listed, notes)
    if not 1 <= len(students) <= MAX_STUDENTS:
        raise DataError(
            f"{path} lists {len(students):,} students. Give from 1 to {MAX_STUDENTS:,}, one a row."
        )
    return Roster(students, notes)


def _check_row(number: int, row: list[str], columns: _Columns, width: int) -> None:
    """Refuse what a stray quotation mark or comma would silently turn into the wrong students."""
    if any(len(row[j].strip().splitlines()) > 1 for j in columns.name + columns.id if j < len(row)):
        raise DataError(
            f"Row {number} of the roster has a name or ID that runs over several lines. Put it on "
            'one line, or remove a stray quotation mark (").'
        )
    if _width(row[width:]):
        raise DataError(
            f"Row {number} of the roster has more values than there are headings. If a name has a "
            "comma in it, put the name in double quotation marks."
        )


def _distinct(listed: list[tuple[int, Student]], notes: list[str]) -> list[Student]:
    seen: dict[str, tuple[int, Student]] = {}
    for number, student in listed:
        earlier, other = seen.setdefault(student.identity, (number, student))
        if earlier == number:
            continue
        rows = f"Rows {earlier} and {number} of the roster"
        if not student.id:
            raise DataError(
                f"{rows} are both {quoted(student.name)}. If that is one person, remove a row. If "
                "not, add an initial to one of them, or add a column headed ID."
            )
        if other.name.casefold() != student.name.casefold():
            raise DataError(
                f"{rows} give the ID {quoted(student.id)} to both {quoted(other.name)} and "
                f"{quoted(student.name)}. Correct one, or choose another column with --id-column."
            )
        notes.append(f"{rows} have the same name and ID, and were counted once.")
    return [student for _, student in seen.values()]
