"""Simulated studies that look at the Bayes factor as they grow, and stop when it is convincing.

No scores are drawn. A study is three running numbers: the noise summed along the true effect,
the length of the noise summed along the other contrasts, and the sum of squares within groups.
Each look compares the statistic with the crossings, so no Bayes factor is computed either.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from scipy.special import ndtri

from bfteach.core.crossings import smooth_crossings
from bfteach.core.oneway import Array
from bfteach.core.study import Effect, Study

_POOL = 2**17
_BATCH = 2**14  # Studies advanced together, a small share of the pool.


@lru_cache(maxsize=8)
def _pool(seed: int, batch: int, df: int | None) -> Array:
    """Normal numbers (evenly spread, then shuffled), or chi-squared ones on `df`."""
    rng = np.random.default_rng([seed, batch, df or 0])
    if df is None:
        return rng.permutation(ndtri((np.arange(_POOL) + 0.5) / _POOL))
    draws = rng.chisquare(df, _POOL)
    return draws * (df / draws.mean())  # Any error in the mean would recur at every look.


class _Batch:
    """The running numbers of the studies still under way.

    Study i takes its noise from place i after a random start in a pool, new for every look.
    So it meets the same noise whatever the effect, the prior or the fate of other studies, and
    results move smoothly with those, without any numbers being drawn for studies that have ended.
    """

    def __init__(self, study: Study, effect: Effect, count: int, seed: int, batch: int) -> None:
        self.study, self.seed, self.batch = study, seed, batch
        self.rng = np.random.default_rng([batch, seed, 0, 1])
        self.effect = np.clip(effect.quantile(self.rng.random(_BATCH)[:count]), -1e6, 1e6)
        self.live, self.n = np.arange(count), 0
        self.along, self.across, self.within = np.zeros((3, count))

    def _draw(self, df: int | None = None) -> Array | float:
        if df == 0:
            return 0.0
        if df == 1:
            return self._draw() ** 2
        start = int(self.rng.random() * _POOL)
        return _pool(self.seed, self.batch, df).take(self.live + start, mode="wrap")

    def grow(self, n: int) -> Array:
        """Bring every group up to `n`, and return the statistics."""
        study, old, added = self.study, self.n, n - self.n
        root = added**0.5
        # New people add their own scatter, and their means' distance from the earlier means.
        weight, pull = old / n, root / max(old, 1)
        step = self._draw()
        self.within += weight * (step - pull * self.along) ** 2
        self.along += root * step
        if study.df1 > 1:
            step, sideways = self._draw(), self._draw(study.df1 - 2)
            self.within += weight * ((step - pull * self.across) ** 2 + sideways)
            self.across = np.sqrt((self.across + root * step) ** 2 + added * sideways)
        self.within += self._draw(study.groups * added - (study.df1 if old else study.groups))
        self.n = n
        top = self.along + self.effect * (n * study.size(n)) ** 0.5
        if study.anova:
            top = np.sqrt(top * top + self.across * self.across)
        return top / np.sqrt(self.within * (n / study.df2(n)))

    def keep(self, going: Array) -> None:
        for name in ("live", "effect", "along", "across", "within"):
            setattr(self, name, getattr(self, name)[going])


def statistics(study: Study, effect: Effect, looks: Array, studies: range, seed: int) -> Array:
    """The statistic of some of the first batch's studies at every look, had none stopped."""
    batch = _Batch(study, effect, studies.stop, seed, 0)
    batch.keep(batch.live >= studies.start)
    return np.array([batch.grow(n) for n in looks.tolist()]).T


def simulate(
    study: Study,
    effect: Effect,
    looks: Array,
    rules: list[tuple[float, float]],
    count: int,
    seed: int,
    progress: Callable[[float], None] = lambda done: None,
) -> tuple[Array, Array]:
    """Each study's final n and verdict (1 for H1, −1 for H0, 0 for neither), a row for each rule.

    A rule is the pair of log BF10 that stop a study, for H1 and for H0. Each is stricter than the
    last, so a study that has met one simply carries on towards the next.
    """
    span = int(looks[0]), int(looks[-1])
    ends = [smooth_crossings(study, looks, x, *span, 1e-3) for rule in rules for x in rule]
    bounds = np.reshape(ends, (len(rules), 4, -1)).T.copy()  # look, end, rule
    final_n = np.full((len(rules), count), looks[-1], np.int32)
    verdict = np.zeros((len(rules), count), np.int8)
    for number, first in enumerate(range(0, count, _BATCH)):
        size = min(_BATCH, count - first)
        batch, rule = _Batch(study, effect, size, seed, number), np.zeros(size, np.intp)
        for look, n in enumerate(looks.tolist()):
            t = batch.grow(n)
            ended = _verdicts(t, bounds[look], rule).nonzero()[0]
            some_ended = len(ended) > 0
            while len(ended):
                who, met = first + batch.live[ended], rule[ended]
                final_n[met, who], verdict[met, who] = n, _verdicts(t[ended], bounds[look], met)
                rule[ended] += 1
                ended = ended[rule[ended] < len(rules)]
                ended = ended[_verdicts(t[ended], bounds[look], rule[ended]) != 0]
            if some_ended and not (going := rule < len(rules)).all():
                batch.keep(going)
                rule = rule[going]
            progress((first + size * (look + 1) / len(looks)) / count)
            if not len(rule):
                break
    return final_n, verdict


def _verdicts(t: Array, bounds: Array, rule: Array) -> Array:
    low1, high1, low0, high0 = bounds[:, 0] if bounds.shape[1] == 1 else bounds.take(rule, 1)
    return ((t <= low1) | (t >= high1)).view(np.int8) - ((low0 < t) & (t < high0)).view(np.int8)
