"""Finding the factor or group that a follow-up names."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from bfteach.data.factors import tidy
from bfteach.data.wording import names, quoted
from bfteach.errors import DataError
from bfteach.summaries import Cells


def position(name: Any, choices: Sequence[str], kind: str) -> int:
    """Where the factor or group `name` stands among `choices`."""
    wanted = ", ".join(map(tidy, name)) if isinstance(name, tuple) else tidy(name)
    if wanted not in choices:
        raise DataError(f"There is no {kind} {quoted(wanted)}. The {kind}s are {names(choices)}.")
    return choices.index(wanted)


def grouping(cells: Cells, factor: Any) -> tuple[list[str], tuple[int, ...]]:
    """The groups that `factor` makes and the other factors' axes; for None, every cell."""
    if factor is None:
        return [", ".join(levels) for levels in product(*cells.levels)], ()
    axis = position(factor, cells.factors, "factor")
    return list(cells.levels[axis]), tuple(each for each in range(cells.n.ndim) if each != axis)
