"""How much data is accepted. Each limit is well above classroom and research use."""

from bfteach.errors import DataError

MAX_BYTES = 200_000_000
MAX_ROWS = 10_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 100_000_000
MAX_SHEET_CELLS = 20_000_000
MAX_GROUPS = 10_000

# Between these, sums of squared scores neither overflow nor underflow.
LARGEST_SCORE = 1e100
SMALLEST_SPREAD = 1e-100


def check_size(rows: int, columns: int = 1) -> None:
    """Refuse a table that is too long, too wide or both."""
    for found, limit, unit in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if found > limit:
            raise DataError(
                f"The data have {found:,} {unit}, and the limit is {limit:,}. Keep only the rows "
                "and columns that you need, or analyse the groups' means and SDs with "
                "anova_from_stats."
            )


def check_bytes(size: int, what: str) -> None:
    """Refuse a file that is too large. `what` starts the message."""
    if size > MAX_BYTES:
        raise DataError(
            f"{what} is larger than the limit of {MAX_BYTES // 10**6} MB. Save just the rows and "
            "columns that you need, as CSV."
        )
