"""From one or two samples to the summaries that a t-test needs."""

from collections.abc import Iterable, Mapping, Set, Sized
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bfteach.data.columns import carried_notes
from bfteach.data.factors import tidy
from bfteach.data.limits import check_size
from bfteach.data.scores import as_scores, require_variation
from bfteach.data.wording import counted, left_out, listing
from bfteach.errors import DataError
from bfteach.summaries import Cells, Rows

_SPLITTING = (
    "To compare two groups, give each group's scores, as in "
    "bf.ttest(data.score[data.group == 1], data.score[data.group == 2])."
)


def summarise_samples(x: Any, y: Any = None, *, paired: bool = False) -> Cells:
    """One cell for one sample or for paired differences x − y; otherwise two, x and then y.

    Missing scores are left out and counted, in pairs if the scores are paired.

    >>> cells = summarise_samples([5, 7, None, 9], [4, 4, 4, 4], paired=True)
    >>> cells.n.tolist(), cells.means.tolist(), cells.n_missing
    ([3], [3.0], 1)
    """
    if not isinstance(paired, bool | np.bool_):
        raise DataError(f"paired is {paired!r:.60}. Give True or False.")
    first = _as_series(x, "x")
    if y is None:
        if paired:
            raise DataError("paired is True, but there is no y. Give both sets of scores.")
        name = _name(first, "x")
        rows = _one_cell(as_scores(first, "x"), first.index)
        return _summarise(rows, name, (name,), "x", "score", carried_notes([first]))

    second = _as_series(y, "y")
    labelled = isinstance(x, pd.Series) and isinstance(y, pd.Series)
    x_scores, y_scores = as_scores(first, "x"), as_scores(second, "y")
    notes = carried_notes([first, second]) + _group_codes_note(x_scores, y_scores)
    levels, outcome = (_name(first, "x"), _name(second, "y")), "score"
    if levels[0] == levels[1]:
        levels, outcome = ("x", "y"), levels[0]
    if not paired:
        rows = _two_cells(x_scores, y_scores, first.index, second.index, labelled)
        return _summarise(rows, outcome, levels, "Each of x and y", "score", notes)

    if len(first) != len(second):
        raise DataError(
            f"x has {counted(len(first), 'score')} and y has {len(second):,}, but paired scores "
            "need one of each for every person. Keep the missing values in, so that the pairs "
            "line up, or use paired=False if these are different people."
        )
    if labelled:
        _require_same_order(first.index, second.index)
    name = " − ".join(levels)
    rows = _one_cell(x_scores - y_scores, first.index)
    magnitude = float(np.fmax.reduce(np.abs(x_scores), initial=0, where=~np.isnan(y_scores)))
    return _summarise(rows, name, (name,), "The difference x − y", "pair", notes, magnitude)


def _as_series(values: Any, argument: str) -> pd.Series:
    if isinstance(values, pd.DataFrame) and values.shape[1] == 1:
        values = values.iloc[:, 0]
    is_sequence = isinstance(values, Iterable) and isinstance(values, Sized)
    if not is_sequence or isinstance(values, str | bytes | Mapping | Set):
        hint = " To compare x with a fixed value, give that as mu." if argument == "y" else ""
        raise DataError(
            f"{argument} is {values!r:.60}. Give the scores themselves, as a list or as a column "
            f"such as data['score'].{hint}"
        )
    if getattr(values, "ndim", 1) != 1:
        raise DataError(
            f"{argument} has the shape {values.shape}. Give a single column of scores, such as "
            "data['score']."
        )
    check_size(len(values))
    return values if isinstance(values, pd.Series) else pd.Series(values, copy=False)


def _name(sample: pd.Series, default: str) -> str:
    return default if sample.name is None else tidy(sample.name) or default


def _group_codes_note(x: NDArray[np.float64], y: NDArray[np.float64]) -> tuple[str, ...]:
    """R and SPSS take scores and a grouping column, so people pass those here too."""
    if len(x) != len(y) or len(x) < 6:
        return ()
    for name, codes, other in (("y", y, x), ("x", x, y)):
        if len({value for value in codes[:20].tolist() if value == value}) > 3:
            continue
        values, others = (pd.unique(each[~np.isnan(each)]) for each in (codes, other))
        if 1 < len(values) <= 3 < len(others) and np.isin(values, (-1, 0, 1, 2, 3)).all():
            return (
                f"{name} has only the values {listing(map(tidy, np.sort(values)))}, which look "
                f"like group codes, but it was analysed as a sample of scores. {_SPLITTING}",
            )
    return ()


def _require_same_order(first: pd.Index, second: pd.Index) -> None:
    # Pairs go by position, which is plainly wrong if the same rows come in two different orders.
    if not first.equals(second) and first.is_unique and first.isin(second).all():
        raise DataError(
            "x and y have the same index labels in different orders, so it is unclear which "
            "scores belong together. To pair them by label, give x.sort_index() and "
            "y.sort_index(). To pair them by position, give x.to_numpy() and y.to_numpy()."
        )


def _one_cell(scores: NDArray[np.float64], labels: pd.Index) -> Rows:
    return Rows(scores, np.zeros(len(scores), np.intp), labels)


def _two_cells(
    x: NDArray[np.float64], y: NDArray[np.float64], first: Any, second: Any, labelled: bool
) -> Rows:
    """Both samples in order of arrival: by index if cut from one table, else alternately."""
    numbered = labelled and all(
        isinstance(index.dtype, np.dtype) and index.dtype.kind in "iu" for index in (first, second)
    )
    arrival = np.concatenate(
        (first.values, second.values) if numbered else (np.arange(len(x)), np.arange(len(y)))
    )
    order = arrival.argsort(kind="stable")
    if numbered or not labelled:
        name = first.name if first.name == second.name else None
        labels = pd.Index(arrival[order], name=name, copy=False)
    else:
        labels = first.append(second)[order]
    return Rows(np.concatenate((x, y))[order], (order >= len(x)).astype(np.intp), labels)


def _summarise(
    rows: Rows,
    outcome: str,
    levels: tuple[str, ...],
    what: str,
    unit: str,
    notes: tuple[str, ...],
    magnitude: float = 0,
) -> Cells:
    present = ~np.isnan(rows.scores)
    n_missing = len(present) - int(np.count_nonzero(present))
    if n_missing:
        rows = Rows(rows.scores[present], rows.cell[present], rows.labels[present])
        notes += left_out(n_missing, len(present), unit, "because of a missing value")
    n, means, ss = rows.summarise((len(levels),)) if present.any() else [np.zeros(len(levels))] * 3
    if n.min() < 1 or n.max() < 2:
        sizes = [counted(int(size), f"usable {unit}") for size in n]
        found = f"x has {sizes[0]} and y has {sizes[1]}" if len(n) > 1 else f"Found {sizes[0]}"
        raise DataError(
            f"{found}, too few to show how scores vary. Give at least two in each sample. If you "
            "picked rows by a label, check its spelling."
        )
    cells = Cells(outcome, ("sample",), (levels,), n, means, ss, rows, n_missing, notes)
    require_variation(cells, what, magnitude)
    return cells
