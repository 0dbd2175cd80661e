"""What a study of fixed size will show, exactly: read from the statistic's own distribution.

`levels` is always a pair: the log BF10 at or above which evidence counts for H1, and the
(negative) one at or below which it counts for H0. Chances come as rows: for H1, neither, for H0.
"""

from functools import lru_cache

import numpy as np
from scipy.special import fdtri, ndtr, ndtri, stdtrit

from bfteach.core.crossings import crossings, lowest_point, smooth_crossings, upper_end
from bfteach.core.oneway import Array
from bfteach.core.solving import FAR, interpolate, rising_root
from bfteach.core.study import Effect, Study

LARGEST_N = 1_000_000
_SEARCHED = np.unique(np.geomspace(2, LARGEST_N, 48).round())
_SCORES = np.linspace(-4.8, 4.8, 17)  # Standard normal scores, which stand for quantiles.
_EVENLY_LIKELY = ndtri((np.arange(2000) + 0.5) / 2000)


def _between(study: Study, ends: Array, n: Array, effect: Effect) -> Array:
    low, high = study.cdf(ends, n, effect)
    return np.clip(high - low, 0, 1)


@lru_cache(maxsize=256)
def _ends_at(study: Study, n: int, levels: tuple[float, float]) -> Array:
    return crossings(study, np.full(2, float(n)), np.array(levels))


def _split(short_of_h1: Array, for_h0: Array) -> Array:
    return np.array([1 - short_of_h1, np.maximum(short_of_h1 - for_h0, 0), for_h0])


def chances(study: Study, effect: Effect, n: int, levels: tuple[float, float]) -> Array:
    """The three chances at one n."""
    return _split(*_between(study, _ends_at(study, n, levels), np.array(n), effect))


def _below(study: Study, effect: Effect, n: Array, level: float) -> Array:
    return _between(study, smooth_crossings(study, n, level, 2, LARGEST_N), n, effect)


def chance_of_passing(study: Study, effect: Effect, n: Array, level: float) -> Array:
    """The chance of evidence at least as strong as `level`, in its direction, at many n."""
    below = _below(study, effect, n, level)
    return below if level < 0 else 1 - below


def chance_curves(study: Study, effect: Effect, n: Array, levels: tuple[float, float]) -> Array:
    """The three chances at many n."""
    return _split(*(_below(study, effect, n, level) for level in levels))


@lru_cache(maxsize=512)
def n_needed(study: Study, effect: Effect, level: float, target: float) -> int | None:
    """The n from which on the chance of passing `level` is at least `target`, if there is one.

    A chance may dip after it has first reached the target, so the search is for the last miss.
    """
    n = _SEARCHED
    while True:
        misses = np.flatnonzero(chance_of_passing(study, effect, n, level) < target)
        if not len(misses):
            return int(n[0])
        if misses[-1] == len(n) - 1:
            return None
        low, high = n[misses[-1] : misses[-1] + 2]
        if high == low + 1:
            return int(high)
        n = np.unique(np.linspace(low, high, 9 if effect.scale else 33).round())


def evidence_limits(study: Study, n: int) -> Array:
    """The least and the greatest log BF10 that any data could give."""
    study, sizes = _facing_right(study, Effect(0))[0], np.array([float(n)])
    return study.log_bf10(np.sinh([lowest_point(study, sizes)[0], FAR]), sizes)


def _facing_right(study: Study, effect: Effect) -> tuple[Study, Effect]:
    """The same problem, turned if need be so that the upper arm reaches every level."""
    if (study.side or study.loc) >= 0:
        return study, effect
    return study.mirrored(), effect._replace(loc=-effect.loc, side=-effect.side)


def _probit(chance: Array) -> Array:
    return ndtri(np.clip(chance, 1e-12, 1 - 1e-12))


@lru_cache(maxsize=16)
def _statistic_at(
    study: Study, effect: Effect, sizes: tuple[float, ...], scores: tuple[float, ...]
) -> Array:
    """The statistic's quantiles for each size in turn, at these standard normal scores."""
    n, score = np.repeat(sizes, len(scores)), np.tile(scores, len(sizes))
    shift = effect.quantile(ndtr(score)) * np.sqrt(study.size(n))
    guess = np.hypot(shift, study.df1**0.5) * np.exp(score / 4) if study.anova else shift + score

    def excess(x: Array, which: Array) -> Array:
        return _probit(study.cdf(np.sinh(x), n[which], effect)) - score[which]

    return np.sinh(np.clip(rising_root(excess, np.arcsinh(guess), tolerance=1e-7), -FAR, FAR))


@lru_cache(maxsize=16)
def quantiles(study: Study, effect: Effect, n: int, shares: tuple[float, ...]) -> Array:
    """Quantiles of log BF10: slide the interval's upper end until it holds that much chance."""
    study, effect = _facing_right(study, effect)
    sizes, probabilities = np.full(len(shares), float(n)), np.array(shares)
    plain = _statistic_at(study.without_prior(), effect, (n,), tuple(ndtri(shares)))
    lowest = lowest_point(study, sizes)
    one_arm = study.anova or study.side or study.cdf(np.sinh(lowest), sizes, effect)[0] < 1e-12
    if one_arm:
        return study.log_bf10(plain, sizes)

    def excess(x: Array, which: Array) -> Array:
        size = sizes[which]
        if study.loc:  # The lower end is wherever the other arm has the same height.
            level = study.log_bf10(np.sinh(x), size)
            mirror[which] = upper_end(study.mirrored(), size, level, mirror[which], 1e-7)
        ends = np.sinh([-mirror[which] if study.loc else -x, x])
        return _between(study, ends, size, effect) - probabilities[which]

    mirror = np.full(len(sizes), np.nan)
    x = rising_root(excess, np.maximum(np.arcsinh(plain), lowest + 0.01), lowest, 0.01, 1e-7)
    return study.log_bf10(np.sinh(np.clip(x, lowest, FAR)), sizes)


def _evidence_at_scores(study: Study, effect: Effect, n: Array) -> Array:
    t = _statistic_at(study.without_prior(), effect, tuple(n), tuple(_SCORES))
    return study.log_bf10(t.reshape(len(n), -1), n[:, None])


def expected_evidence(study: Study, effect: Effect, n: Array) -> Array:
    """The mean of log BF10 at each n, by the trapezoid rule over the statistic's quantiles."""
    weights = np.exp(-(_SCORES**2) / 2)
    return _evidence_at_scores(study, effect, n) @ weights / weights.sum()


@lru_cache(maxsize=16)
def typical_evidence(study: Study, effect: Effect, n: int) -> Array:
    """Many equally likely values of log BF10, from which to draw its distribution."""
    values = _evidence_at_scores(study, effect, np.array([float(n)]))[0]
    return interpolate(_EVENLY_LIKELY, _SCORES, values)


def classical_power(study: Study, effect: Effect, n: Array, alpha: float) -> Array:
    """The chance that p < `alpha`."""
    df, never = study.df2(n), np.full(len(n), np.inf)
    if study.anova:
        high = np.sqrt(study.df1 * fdtri(study.df1, df, 1 - alpha))
    else:
        high = stdtrit(df, 1 - alpha / (1 if study.side else 2))
    low = -never if study.anova or study.side > 0 else -high
    return 1 - _between(study, np.array([low, never if study.side < 0 else high]), n, effect)
