"""What the user may settle about a file, and the error that asks them to."""

from collections.abc import Mapping
from dataclasses import dataclass

from bfteach.errors import DataError


@dataclass(frozen=True)
class Options:
    """The keyword arguments of read_data. None means "work it out from the file"."""

    sheet: str | None = None
    header_row: int | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    missing: frozenset[str] | None = None


class TwoReadings(DataError):
    """A file can be read in more than one way. `choices` describes each value of `option`."""

    def __init__(self, message: str, option: str = "", choices: Mapping[str, str] | None = None):
        super().__init__(message)
        self.option, self.choices = option, dict(choices or {})
