"""Numbers as people write them: either decimal mark, thousands marks, signs and units."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple


def _pattern(decimal: str, other: str) -> re.Pattern[str]:
    # Thousands are marked as in 1,234,567 or 1 234 567 or, in India, 12,34,567.
    marked = rf"(?:[{other}]\d{{3}})+|(?:[ '’]\d{{3}})+|(?:[{other}]\d\d)+[{other}]\d{{3}}"
    grouped = rf"[1-9]\d{{0,2}}(?:{marked})"
    return re.compile(
        rf"[+-]?(?:(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?", re.ASCII
    )


_WITH_POINT, _WITH_COMMA = _pattern(".", ","), _pattern(",", ".")
_PLAIN_POINT = str.maketrans("", "", ", '’")
_PLAIN_COMMA = str.maketrans(",", ".", ". '’")
_TYPOGRAPHY = str.maketrans("−–\u00a0\u202f\u2009", "--   ")
_UNIT = re.compile(r"([+-]?)([$£€¥]) ?(.+)|(.+?) ?([%$£€¥])")
_FRACTION = re.compile(r"(\d+[.,]\d*[1-9])0*")
MOST_CODES = 500  # A column with more different numbers holds scores.


class Numeral(NamedTuple):
    """A number's value if the decimal mark is a point, and if it is a comma. One may be None."""

    point: float | None
    comma: float | None
    unit: str = ""

    @property
    def mark(self) -> str | None:
        """The decimal mark that this number proves, if it proves one."""
        return "." if self.comma is None else "," if self.point is None else None

    @property
    def ambiguous(self) -> bool:
        return self.point != self.comma and self.mark is None

    def value(self, decimal: str | None) -> float | None:
        return self.comma if (self.mark or decimal) == "," else self.point


def numeral(text: str) -> Numeral | None:
    """Both readings of `text`, or None if it is not a number.

    >>> numeral("1,234")[:2], numeral("1.234,5")[:2], numeral("12%").unit, numeral("twelve")
    ((1234.0, 1.234), (None, 1234.5), '%', None)
    """
    if len(text) > 400 or text[:1].isalpha():
        return None
    text, unit = (text if text.isascii() else text.translate(_TYPOGRAPHY)).strip(), ""
    if text.isdecimal():
        return Numeral(float(text), float(text))
    if found := _UNIT.fullmatch(text):
        text, unit = found[4] or found[1] + found[3], found[2] or found[5]
    point = float(text.translate(_PLAIN_POINT)) if _WITH_POINT.fullmatch(text) else None
    comma = float(text.translate(_PLAIN_COMMA)) if _WITH_COMMA.fullmatch(text) else None
    return None if point is None and comma is None else Numeral(point, comma, unit)


def one_number_twice(labels: Iterable[str]) -> tuple[str, str] | None:
    """Two labels that would become one number, though as sections or items they differ.

    >>> one_number_twice(["1.1", "1.2", "1.10"]), one_number_twice(["1", "01", "1.0"])
    (('1.1', '1.10'), None)
    """
    seen: dict[str, str] = {}
    for label in labels:
        if (found := _FRACTION.fullmatch(label)) and seen.setdefault(found[1], label) != label:
            return seen[found[1]], label
    return None


def plain_numbers(values: list[Any], decimal: str | None) -> list[float | None]:
    """A quick first pass: each value that is a number as it stands, and None for the rest."""
    is_plain = re.compile(rf"-?[0-9]+(?:[{decimal}][0-9]+)?" if decimal else "-?[0-9]+").fullmatch
    return [
        (float(value.replace(",", ".")) if is_plain(value) else None)
        if type(value) is str
        else (value if type(value) in (float, int) else None)
        for value in values
    ]
