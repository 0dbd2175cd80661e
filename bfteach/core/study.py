"""A planned study: the statistic that it will yield, and the Bayes factor that follows from it.

Both tests have a statistic of one form, t = (λ + noise) / (estimated SD), with λ = effect·√size.
For ANOVA the numerator is the length of a vector of k − 1 contrasts, and t = √((k − 1)·F).
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.polynomial.legendre import leggauss
from scipy.special import chdtri, fdtr, ncfdtr, nctdtr, stdtr, stdtrit

from bfteach.core import oneway, ttest
from bfteach.core.oneway import Array, Values

_NODES, _WEIGHTS = leggauss(48)
_TAIL = 1e-9


class Effect(NamedTuple):
    """The true effect: exactly `loc`, or with a `scale`, a t distribution (a design prior)."""

    loc: float
    scale: float = 0.0
    df: float = math.inf
    side: int = 0  # +1 or −1 keeps only that side of zero.

    def _kept(self) -> tuple[float, float]:
        """The probability that is cut off below, and the probability that is kept."""
        kept = stdtr(self.df, self.side * self.loc / self.scale) if self.side else 1.0
        return (1 - kept if self.side > 0 else 0.0), kept

    def cdf(self, x: Array) -> Array:
        cut, kept = self._kept()
        return np.clip((stdtr(self.df, (x - self.loc) / self.scale) - cut) / kept, 0, 1)

    def quantile(self, p: Array) -> Array:
        if not self.scale:
            return np.full(np.shape(p), self.loc)
        cut, kept = self._kept()
        return self.loc + self.scale * stdtrit(self.df, cut + kept * p)


class Study(NamedTuple):
    """A test on `groups` groups of n each, with its analysis prior as in `core.ttest`."""

    anova: bool
    groups: int
    scale: float
    loc: float = 0.0
    prior_df: float = 1.0
    side: int = 0

    @property
    def df1(self) -> int:
        return self.groups - 1 if self.anova else 1

    def df2(self, n: Values) -> Any:
        return self.groups * (n - 1.0)

    def size(self, n: Values) -> Any:
        """What turns the squared effect, f² or d², into the noncentrality λ²."""
        return n * self.groups if self.anova else n / self.groups

    def mirrored(self) -> "Study":
        """The study that makes of −t what this one makes of t."""
        return self._replace(loc=-self.loc, side=-self.side)

    def without_prior(self) -> "Study":
        """The same for every prior, so that what depends on the test alone is worked out once."""
        return Study(self.anova, self.groups, 1.0, side=self.side)

    def log_bf10(self, t: Array, n: Array) -> Array:
        if self.anova:
            return oneway.log_bf10_equal(t * t / self.df1, self.df1, self.df2(n), n, self.scale)
        prior = self.loc, self.scale, self.prior_df, self.side
        return ttest.log_bf10(t, self.df2(n), self.size(n), *prior)

    def cdf(self, t: Array, n: Array, effect: Effect) -> Array:
        """The chance that the statistic is below `t`, which may be infinite."""
        t, n = np.broadcast_arrays(t, n)
        chance, inside = (t > 0).astype(float), np.isfinite(t)
        t, df, root = t[inside], self.df2(n[inside]), np.sqrt(self.size(n[inside]))
        if effect.scale:
            chance[inside] = self._averaged_cdf(t, df, root, effect)
        else:
            chance[inside] = self._noncentral_cdf(t, df, effect.loc * root)
        return chance

    def _noncentral_cdf(self, t: Array, df: Array, shift: Array) -> Array:
        t, df, shift = np.broadcast_arrays(np.maximum(t, 0) if self.anova else t, df, shift)
        chance, usual = np.full(t.shape, np.nan), np.abs(shift) < 1000
        if self.anova:
            chance[usual] = ncfdtr(self.df1, df[usual], shift[usual] ** 2, t[usual] ** 2 / self.df1)
        else:
            chance[usual] = nctdtr(df[usual], shift[usual], t[usual])
        # SciPy is slow for a huge λ and gives NaN far out in a tail. In both places Patnaik's
        # central F, which matches the numerator's mean and variance, is as good as exact.
        if (rest := np.isnan(chance)).any():
            t, df, shift = t[rest], df[rest], shift[rest]
            mean = self.df1 + shift**2
            nearer = fdtr(mean**2 / (mean + shift**2), df, t * t / mean) * (t * shift > 0)
            chance[rest] = np.where(shift > 0, nearer, np.where(shift < 0, 1 - nearer, t > 0))
        return chance

    def _averaged_cdf(self, t: Array, df: Array, root: Array, effect: Effect) -> Array:
        """The cdf averaged over a design prior.

        Only effects in a window leave the outcome in doubt. Those below it count in full, and
        the window is integrated in asinh units of the prior, which draw in its long tails.
        """
        ends = t * np.sqrt(chdtri(df, [[_TAIL], [1 - _TAIL]]) / df)
        low, high = ends.min(0) - 6, ends.max(0) + 6
        if self.anova:  # The other contrasts' noise makes up part of the numerator's length.
            noise = chdtri(self.df1, [[_TAIL], [1 - _TAIL]])
            low, high = np.sqrt(np.maximum(np.sort(ends, 0) ** 2 - noise, 0)) + np.c_[[-6, 6]]
        window = np.clip([low / root, high / root], *effect.quantile(np.array([_TAIL, 1 - _TAIL])))
        start, end = np.arcsinh((window - effect.loc) / effect.scale)[..., None]
        u = start + (end - start) * (_NODES + 1) / 2
        delta = effect.loc + effect.scale * np.sinh(u)
        weights = _WEIGHTS * np.cosh(u) * np.exp(ttest.log_prior(delta, *effect[:3], 0))
        below = self._noncentral_cdf(t[:, None], df[:, None], delta * root[:, None])
        before, through = effect.cdf(window)
        return before + (through - before) * (weights * below).sum(-1) / weights.sum(-1)
