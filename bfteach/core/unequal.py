"""Default Bayes factors for factorial designs with unequal cells."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from bfteach.core.design import Model, all_terms, term_columns
from bfteach.core.factorial import equal_profiles, precision_grid, profile
from bfteach.core.oneway import Array, log_sum_exp

_SHIFTS = 8


class Fit(NamedTuple):
    """A model's least-squares fit, with means in units of √(SS within)."""

    effects: Array  # The coefficients of the contrasts.
    covariance: Array  # Theirs, in units of σ².
    owner: Array  # Which of the model's terms each belongs to.
    residual: float
    total: float
    n_total: int


def least_squares(n, means, model):
    blocks = [term_columns(n.shape, term) for term in model]
    owner = np.repeat(np.arange(len(model)), [block.shape[1] for block in blocks])
    columns, n, means = np.hstack(blocks), n.ravel(), means.ravel()
    n_total, root = int(n.sum()), np.sqrt(n)
    columns = root[:, None] * (columns - n @ columns / n_total)
    scores = root * (means - n @ means / n_total)
    u, s, vt = np.linalg.svd(columns, full_matrices=False)
    if s[-1] < 1e-9 * math.sqrt(n_total):
        return None
    explained = scores @ u
    misfit = scores - u @ explained
    return Fit(
        explained / s @ vt,
        vt.T / s**2 @ vt,
        owner,
        1 + misfit @ misfit,
        1 + scores @ scores,
        n_total,
    )


def log_ratio(fit, log_g):
    p = len(fit.effects)
    bordered = np.empty((len(log_g), p + 1, p + 1))
    bordered[:] = np.block([[fit.covariance, fit.effects[:, None]], [fit.effects, 4 * fit.total]])
    np.einsum("kii->ki", bordered)[:, :p] += np.exp(log_g)[:, fit.owner]
    root = np.linalg.cholesky(bordered)
    penalty = (
        np.log(np.einsum("kii->ki", root)[:, :p]).sum(1) - np.linalg.slogdet(fit.covariance)[1] / 2
    )
    left = fit.residual + (root[:, p, :p] ** 2).sum(1)
    return (fit.n_total - 1) / 2 * np.log(fit.total / left) - penalty


def stand_in(fit, r):
    df = np.bincount(fit.owner)
    g = (r**2 + np.bincount(fit.owner, fit.effects**2) * fit.n_total / fit.residual) / df
    own = fit.owner == np.arange(len(df))[:, None]
    weights = np.linalg.inv(
        fit.covariance + np.eye(len(fit.owner)) * (g[fit.owner] * ~own)[:, None]
    )
    profiles = []
    for mine, weight in zip(own, weights, strict=False):
        size, axes = np.linalg.eigh(weight[mine][:, mine])
        ss = (weight[mine] @ fit.effects @ axes) ** 2 / size
        profiles.append(profile(np.ones(len(size)), size, ss, r, fit.n_total))
    return profiles


@cache
def _lattice(size, dimensions):
    generator = np.array([pow(17797, j, size) for j in range(dimensions)])
    shifts = np.random.default_rng(0).random((dimensions, _SHIFTS, 1))
    points = (generator[:, None, None] * np.arange(size) / size + shifts) % 1
    return (1 - abs(2 * points - 1)).reshape(dimensions, -1)


def draw(profiles, residual, n_total, size):
    precision, log_weights = precision_grid(profiles, np.array([residual]), n_total)
    tables = [each.table(precision) for each in profiles]
    columns = [log_sum_exp(table) for table in tables]
    log_weights = log_weights[0] + sum(columns)
    log_area = log_sum_exp(log_weights)
    *uniform, last = _lattice(size, len(profiles) + 1)
    row = np.exp(log_weights - log_area).cumsum()[:-1].searchsorted(last)
    picks = []
    for table, column, u in zip(tables, columns, uniform, strict=False):
        picks.append(
            np.exp(table - column[:, None]).cumsum().searchsorted(row + u) % table.shape[1]
        )
    return picks, log_area


def sample(fit, r, size):
    profiles = stand_in(fit, r)
    picks, log_area = draw(profiles, fit.residual, fit.n_total, size)
    log_g = np.transpose([each.log_g[pick] for each, pick in zip(profiles, picks, strict=False)])
    penalty = sum(each.penalty[pick] for each, pick in zip(profiles, picks, strict=False))
    left = sum(each.unexplained[pick] for each, pick in zip(profiles, picks, strict=False))
    return log_g, log_area + log_ratio(fit, log_g) + penalty + (fit.n_total - 1) / 2 * np.log1p(
        left / fit.residual
    )


def weighted_points(n: Array, means: Array, model: Model, r: float) -> tuple[Array, Array]:
    """The posterior of log g: points, with a column for each term, and weights that sum to 1."""
    if n.min() == n.max():
        profiles, ss = equal_profiles(int(n.max()), means, r)
        terms = all_terms(n.ndim)
        profiles = [profiles[terms.index(term)] for term in model]
        picks, _ = draw(profiles, 1 + ss @ [term not in model for term in terms], int(n.sum()), 128)
        log_g = np.transpose(
            [each.log_g[pick] for each, pick in zip(profiles, picks, strict=False)]
        )
        return log_g, np.full(len(log_g), 1 / len(log_g))
    log_g, log_weights = sample(least_squares(n, means, model), r, 128)
    return log_g, np.exp(log_weights - log_sum_exp(log_weights))
