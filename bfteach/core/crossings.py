"""Where the Bayes factor crosses a threshold, which is all that a plan needs to know of it.

Against the statistic, log BF10 falls and then rises (it is convex in t/√(df + t²)), although a
directional test has only one of the two arms. So it is below any level on a single interval.
The interval's lower end is the upper end of the mirrored study, and only upper ends are solved.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from bfteach.core.oneway import Array, Values
from bfteach.core.solving import FAR, interpolate, rising_root, tabulate
from bfteach.core.study import Study


@lru_cache(maxsize=32)
def _lowest_points_found(study: Study) -> dict[float, float]:
    return {}


def lowest_point(study: Study, n: Array) -> Array:
    """asinh of the statistic that most favours H0."""
    if study.side or study.loc == 0:
        return np.full(len(n), -FAR * study.side)
    if study.loc < 0:
        return -lowest_point(study.mirrored(), n)
    found = _lowest_points_found(study)
    new = np.array(sorted(set(n.tolist()) - found.keys()))

    def slope(x: Array, which: Array) -> Array:
        # Against t/√(df + t²), up to a constant: against x it fades out, and the search crawls.
        before, after = study.log_bf10(np.sinh(x + np.c_[[-1e-3, 1e-3]]), new[which])
        stretch = (1 + np.sinh(x) ** 2 / study.df2(new[which])) ** 1.5 / np.cosh(x)
        return np.arcsinh(np.round(after - before, 10) * stretch / 2e-3)

    points = rising_root(slope, np.full(len(new), -1.0), step=0.5, tolerance=1e-4)
    found.update(zip(new.tolist(), np.clip(points, -FAR, FAR), strict=True))
    return np.array([found[size] for size in n.tolist()])


def upper_end(
    study: Study, n: Array, level: Values, guess: Array | None = None, tolerance: float = 1e-9
) -> Array:
    """asinh of the upper end: −inf if log BF10 is never below `level`, inf if it stays below."""
    if study.side < 0:
        return np.full(len(n), np.inf)
    levels = np.broadcast_to(level, n.shape)
    start = np.zeros(len(n)) if study.side == 0 else np.full(len(n), -FAR)
    if study.side == 0 and study.loc != 0:
        # Usually t = 0 is inside the interval, and the lowest point need not be found.
        outside = study.log_bf10(start, n) >= levels
        start[outside] = lowest_point(study, n[outside])
    rough = np.arcsinh(np.sqrt(study.df1 * (1 + np.log(n) / 2) + 2 * np.maximum(levels, 0)))
    guess = np.full(len(n), np.nan) if guess is None else guess
    known = ~np.isnan(guess)

    def excess(x: Array, which: Array) -> Array:
        return study.log_bf10(np.sinh(x), n[which]) - levels[which]

    guess, step = np.where(known, guess, rough), np.where(known, 1e-3, 0.3)
    return rising_root(excess, guess, start, step, tolerance)


def _both_ends(study: Study, upper: Callable[[Study], Array]) -> Array:
    high, mirror = np.sinh(upper(study)), study.mirrored()
    if study.anova:
        return np.array([np.full(len(high), -np.inf), high])
    return np.array([-high if mirror == study else -np.sinh(upper(mirror)), high])


def crossings(study: Study, n: Array, level: Values) -> Array:
    """Two rows, low and high: log BF10 < `level` when low < t < high. Low > high means never."""
    return _both_ends(study, lambda side: upper_end(side, n, level))


@lru_cache(maxsize=512)
def _table(
    study: Study, level: float, first: int, last: int, tolerance: float
) -> tuple[Array, ...]:
    def solve(n: Array, guess: Array) -> Array:
        return upper_end(study, n, level, guess, tolerance / 300)

    return tabulate(solve, first, last, tolerance)


def smooth_crossings(
    study: Study, n: Array, level: float, first: int, last: int, tolerance: float = 1e-5
) -> Array:
    """`crossings` for any whole `n` from `first` to `last`, read from a table that is kept."""

    def upper(side: Study) -> Array:
        if side.side < 0:
            return np.full(len(n), np.inf)
        return interpolate(np.log(n), *_table(side, level, first, last, tolerance))

    return _both_ends(study, upper)
