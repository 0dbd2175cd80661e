"""Default Bayes factors for factorial designs with unequal cells.

Unequal cells make the terms overlap, so their integrals no longer separate. We build an
orthogonal stand-in for the model, which `core.factorial` integrates exactly, and correct it by
the average ratio of the true integrand to the stand-in's (importance sampling). The points come
from a fixed lattice, so the digits are the same on every run; shifted copies of the lattice show
how far the answer can be trusted. Cell means are in units of √(SS within).
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bfteach.core.design import Model, all_terms
from bfteach.core.factorial import GRID_ERROR, Profile, equal_profiles, precision_grid, profile
from bfteach.core.linear import Fit, Regression
from bfteach.core.oneway import Array, log_sum_exp

# Each entry minimises, given those before it, the lattice's worst-case error over the sizes
# up to 8,192 (a component-by-component search).
_GENERATOR = np.array(
    [1, 1299, 1881, 727, 2449, 3619, 1611, 233, 303, 1985, 3303, 2627, 1429, 1267, 3067, 387]
)
_SIZES = (32, 128, 512, 2048, 8192, 32768)
_COPIES = 8
_MARGIN = 3.5  # Standard errors in a 99% interval from eight copies.
_MOST_WORK = 2**29  # Points × effects², which keeps the hardest model to a few seconds.


@lru_cache(maxsize=4)
def _lattice(size: int) -> Array:
    """Evenly spread points in the unit cube, copy after copy; one row for each dimension."""
    shifts = np.random.default_rng(0).random((len(_GENERATOR), _COPIES, 1))
    points = (_GENERATOR[:, None, None] * np.arange(size) / size + shifts) % 1
    return 1 - abs(2 * points - 1).reshape(len(_GENERATOR), -1)


class Orthogonal:
    """The posterior of every term's g in a model whose terms do not overlap."""

    def __init__(self, profiles: Sequence[Profile], residual: float, n_total: int) -> None:
        self.profiles, self.residual, self.n_total = profiles, residual, n_total
        precision, log_weights = precision_grid(profiles, np.array([residual]), n_total)
        log_weights = log_weights[0]
        self.g_given_precision = []
        for each in profiles:
            table = each.table(precision)
            column = log_sum_exp(table)
            self.g_given_precision.append(np.exp(table - column[:, None]))
            log_weights += column
        self.log_area = log_sum_exp(log_weights)
        self.precision = np.exp(log_weights - self.log_area)

    def draw(self, size: int) -> Array:
        """Positions on each term's grid: first τ is drawn, then every g given τ."""
        uniform = _lattice(size)
        row = self.precision.cumsum()[:-1].searchsorted(uniform[len(self.profiles)])
        # Each row of a table sums to 1, so one running sum serves them all.
        tables = zip(self.g_given_precision, uniform, strict=False)
        return np.array([t.cumsum().searchsorted(row + u) % t.shape[1] for t, u in tables])

    def read(self, field: str, picks: Array) -> Array:
        """One field of the profiles at the positions `picks`; a row for each term."""
        pairs = zip(self.profiles, picks, strict=True)
        return np.array([getattr(each, field)[pick] for each, pick in pairs])

    def log_ratio(self, picks: Array) -> Array:
        """The log of posterior over prior probability at the positions `picks`."""
        left = self.read("unexplained", picks).sum(0) / self.residual
        fit = (self.n_total - 1) / 2 * np.log1p(left)
        return -fit - self.read("penalty", picks).sum(0) - self.log_area


def _stand_in(fit: Fit, r: float) -> tuple[Orthogonal, Array, Array]:
    """Treat each term as it looks while the others' g are held at typical values.

    Also returns the order of its terms, set by the data so that the factors' order cannot
    matter, and the typical values' positions.
    """
    df = np.bincount(fit.owner)
    typical = (r**2 + np.bincount(fit.owner, fit.effects**2) * fit.n_total / fit.residual) / df
    order = np.argsort(-typical)
    profiles = []
    for term in order:
        own = fit.owner == term
        weights = np.linalg.inv(fit.covariance + np.diag(typical[fit.owner] * ~own))[own]
        size, axes = np.linalg.eigh(weights[:, own])
        ss = (weights @ fit.effects @ axes) ** 2 / size
        profiles.append(profile(np.ones(len(size)), size, ss, r, fit.n_total))
    pairs = zip(profiles, np.log(typical[order]), strict=True)
    centre = np.array([[each.log_g[:-1].searchsorted(log_g)] for each, log_g in pairs])
    return Orthogonal(profiles, fit.residual, fit.n_total), order, centre


class Sample(NamedTuple):
    """Weighted points for one model, and the Bayes factor that they add up to."""

    log_g: Array
    weights: Array
    log_bf10: float
    error: float


class _Sampler:
    """Importance sampling from the stand-in and, where that is not enough, from histograms."""

    def __init__(self, fit: Fit, r: float) -> None:
        self.fit = fit
        self.stand_in, order, centre = _stand_in(fit, r)
        self.unsort = order.argsort()
        self.histograms: list[Array] = []
        self.grid = [len(each.log_g) for each in self.stand_in.profiles]
        self.at_centre = self.weigh(centre)[1][0]

    def weigh(self, picks: Array) -> tuple[Array, Array]:
        """log g at `picks`, and the log of the true integrand over the chance of being picked."""
        log_g = self.stand_in.read("log_g", picks)[self.unsort].T
        log_chance = self.stand_in.log_ratio(picks)
        if self.histograms:
            other = sum(np.log(h)[pick] for h, pick in zip(self.histograms, picks, strict=True))
            other -= self.stand_in.read("log_mass", picks).sum(0)
            log_chance = np.logaddexp(log_chance, other) - math.log(2)
        if len(picks) > 3:
            return log_g, self.fit.log_ratio(log_g) - log_chance
        # In few dimensions most points fall on the same places.
        places = np.ravel_multi_index(tuple(picks), self.grid)
        _, first, again = np.unique(places, return_index=True, return_inverse=True)
        return log_g, self.fit.log_ratio(log_g[first])[again] - log_chance

    def draw(self, size: int) -> Array:
        picks = self.stand_in.draw(size)
        if not self.histograms:
            return picks
        pairs = zip(self.histograms, _lattice(size), strict=False)
        return np.hstack([picks, [h.cumsum()[:-1].searchsorted(u) for h, u in pairs]])

    def sample(self, size: int) -> Sample:
        log_g, log_weights = self.weigh(self.draw(size))
        log_total = log_sum_exp(log_weights)
        weights = np.exp(log_weights - log_total)
        copies = _COPIES * weights.reshape(-1, _COPIES, size).sum((0, 2))
        log_bf10, even = log_total - math.log(len(weights)), 1 / len(weights)
        # The copies cannot differ over a region that none of them reached. Allow for one worth a
        # few points, each as far from an even weight as any that was seen.
        unseen = 3 * max(abs(weights - even).max(), even * min(1, abs(self.at_centre - log_bf10)))
        error = GRID_ERROR + _MARGIN * copies.std(ddof=1) / math.sqrt(_COPIES) + unseen
        return Sample(log_g, weights, log_bf10, error)

    def whole_grid(self) -> Sample:
        """The trapezoid rule itself, which is affordable for up to three terms."""
        picks = np.indices(self.grid).reshape(len(self.grid), -1)
        log_g = self.stand_in.read("log_g", picks)[self.unsort].T
        log_weights = self.fit.log_ratio(log_g) + self.stand_in.read("log_mass", picks).sum(0)
        log_bf10 = log_sum_exp(log_weights)
        return Sample(log_g, np.exp(log_weights - log_bf10), log_bf10, GRID_ERROR)

    def adapt(self, size: int) -> None:
        """Search widely, then close in on where the true integrand lies.

        When two terms overlap so much that either could explain the data, the stand-in has each
        leave it to the other, and seldom goes where one of them does the work.
        """
        share = 1 / len(self.unsort)
        tables = self.stand_in.g_given_precision
        wide = [(1 - share) * self.stand_in.precision @ t + share / t.shape[1] for t in tables]
        self.histograms = wide
        for power, kept in ((0.2, 0.5), (0.5, 0.3), (1, 0.2), (1, 0.1), (1, 0.05)):
            picks = self.draw(size)
            log_weights = power * self.weigh(picks)[1]
            weights = np.exp(log_weights - log_sum_exp(log_weights))
            self.histograms = []
            for pick, floor in zip(picks, wide, strict=True):
                found = np.convolve(np.bincount(pick, weights, len(floor)), (1, 3, 1), "same")
                self.histograms.append((1 - kept) * found / found.sum() + kept * floor)


def sample_model(fit: Fit, r: float, tolerance: float, fewest: int = 0) -> Sample:
    """Add points until the error in log BF10 is within `tolerance`, or the work limit is met.

    Beyond three terms points help slowly, so a model that needs many settles for twice that.
    """
    sampler = _Sampler(fit, r)
    most_points = min(2**21, max(2**12, _MOST_WORK // len(fit.effects) ** 2))
    for size in (size for size in _SIZES if fewest <= size <= most_points // _COPIES):
        if math.prod(sampler.grid) <= _COPIES * size:
            return sampler.whole_grid()
        sample = sampler.sample(size)
        uneven = len(sample.weights) * sample.weights.std() > 0.5
        if not sampler.histograms and (uneven or abs(sample.log_bf10 - sampler.at_centre) > 1):
            sampler.adapt(_SIZES[1])
        elif sample.error <= tolerance * (2 if size > _SIZES[1] and len(sampler.grid) > 3 else 1):
            return sample
        elif sampler.histograms and size == _SIZES[3]:
            sampler.adapt(size)
    return sampler.whole_grid() if math.prod(sampler.grid) <= most_points else sampler.sample(size)


def weighted_points(n: Array, means: Array, model: Model, r: float) -> tuple[Array, Array]:
    """The posterior of log g: points, with a column for each term, and weights that sum to 1."""
    if n.min() < n.max():
        return sample_model(Regression(n, means, model).fit(model), r, 0.02, _SIZES[1])[:2]
    profiles, ss = equal_profiles(int(n.max()), means, r)
    terms = all_terms(n.ndim)
    residual = 1 + ss @ [term not in model for term in terms]
    posterior = Orthogonal([profiles[terms.index(term)] for term in model], residual, int(n.sum()))
    log_g = posterior.read("log_g", posterior.draw(_SIZES[1])).T
    return log_g, np.full(len(log_g), 1 / len(log_g))
