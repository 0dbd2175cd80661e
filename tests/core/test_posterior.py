"""The draws' moments against plain quadrature, written from the models' definitions."""

import math
from functools import reduce
from itertools import product

import numpy as np
import pytest
from scipy import linalg, special, stats

from bfteach.core import posterior
from bfteach.core.design import all_terms

SIZE = 200_000


def assert_moments(draws, mean, second, slack=0.0):
    """The first two moments, each within five standard errors."""
    for values, expected in ((draws, mean), (draws**2, second)):
        error = values.std(-1) / math.sqrt(values.shape[-1])
        assert np.all(np.abs(values.mean(-1) - expected) < 5 * error + slack * np.abs(expected))


def default_prior_moments(n, means, model, r, step):
    """E[cell means], E[their squares] and E[1/σ²], with every g on a full grid."""
    blocks = [
        reduce(
            np.kron,
            [
                linalg.null_space(np.ones((1, k))) if f in term else np.ones((k, 1))
                for f, k in enumerate(n.shape)
            ],
        )
        for term in model
    ]
    sizes = [block.shape[1] for block in blocks]
    x, n, y = np.hstack([np.ones((n.size, 1)), *blocks]), n.ravel(), means.ravel()
    g = np.exp(list(product(np.arange(-7, 16, step), repeat=len(model))))
    prior = np.c_[np.zeros(len(g)), 1 / np.repeat(g, sizes, axis=1)]
    covariance = np.linalg.inv((x.T * n) @ x + prior[..., None] * np.eye(x.shape[1]))
    best = covariance @ (x.T @ (n * y))
    left = 1 + n @ y**2 - best @ (x.T @ (n * y))
    log_w = (
        np.linalg.slogdet(covariance)[1] - np.log(g) @ sizes - (n.sum() - 1) * np.log(left)
    ) / 2
    w = special.softmax(log_w + (stats.invgamma.logpdf(g, 0.5, scale=r * r / 2) + np.log(g)).sum(1))
    spread = np.einsum("cp,gpq,cq->gc", x, covariance, x) * (left / (n.sum() - 3))[:, None]
    return w @ best @ x.T, w @ ((best @ x.T) ** 2 + spread), w @ ((n.sum() - 1) / left)


@pytest.mark.parametrize(
    ("n", "r"), [([30, 30, 30], 0.5), ([1, 40, 5, 9], 0.5), ([4, 7], 0.2), ([3, 3, 3, 3, 3], 1)]
)
def test_one_way(n, r):
    n, rng = np.array(n), np.random.default_rng(0)
    means = rng.normal(size=len(n)) / math.sqrt(n.sum())
    mean, second, precision = default_prior_moments(n, means, ((0,),), r, 0.1)
    draws, sigma = posterior.draw_oneway(n, means, r, SIZE, rng)
    assert_moments(draws, mean, second)
    assert np.mean(sigma**-2) == pytest.approx(precision, rel=0.006)
    assert abs(np.corrcoef(draws[0, 1:], draws[0, :-1])[0, 1]) < 0.01


@pytest.mark.parametrize(
    ("n", "model"),
    [
        (np.full((2, 3), 6), all_terms(2)),
        (np.full((3, 2), 4), ((1,),)),
        (np.full((2, 2, 2), 3), ((0,), (1,), (2,))),
        (np.array([[4, 19, 8], [22, 2, 11]]), all_terms(2)),
        (np.array([[4, 0, 8], [22, 2, 11]]), ((0,), (1,))),
    ],
)
def test_factorial(n, model):
    rng = np.random.default_rng(1)
    means = rng.normal(size=n.shape) / math.sqrt(n.sum())
    means -= np.average(means, weights=n)
    mean, second, precision = default_prior_moments(n, means, model, 0.5, 0.6)
    draws, sigma = posterior.draw_factorial(n, means, model, 0.5, SIZE, rng)
    assert_moments(draws.reshape(n.size, -1), mean, second, slack=0.002)
    assert np.mean(sigma**-2) == pytest.approx(precision, rel=0.004)


@pytest.mark.parametrize(
    ("delta", "t", "df", "n_eff"),
    [(0.5, 2, 58, 15), (-8, 4, 9, 10), (30, 40, 3, 4), (0, 1, 1, 2), (0.01, 9, 1e6, 1e6)],
)
def test_sigma_given_delta(delta, t, df, n_eff):
    sigma = np.exp(np.linspace(-12, 12, 400_001))
    # The sample variance is σ²χ²/df, the observed effect is N(δσ, σ²/n_eff), and log σ is flat.
    log_w = stats.chi2.logpdf(df / sigma**2, df) - 2 * np.log(sigma)
    log_w += stats.norm.logpdf(t / math.sqrt(n_eff), delta * sigma, sigma / math.sqrt(n_eff))
    w, rng = special.softmax(log_w), np.random.default_rng(2)
    draws = posterior.draw_sigma_given_delta(np.full(SIZE, delta), t, df, n_eff, rng)
    assert_moments(1 / draws, w @ (1 / sigma), w @ sigma**-2)


@pytest.mark.parametrize(("variance", "shift"), [(1000, 0), (0.02, 0), (1, 4.6), (1, 300)])
def test_vague_priors_even_where_they_clash_with_the_data(variance, shift):
    x, n = np.array([[1.0, 0, 0], [1, 1, 0], [1, 0, 1]]), np.array([2, 5, 3])
    means, tau = np.array([0.1, 0.5, -0.3]) + shift, np.exp(np.arange(-25, 8, 0.02))
    log_w = [
        stats.multivariate_normal.logpdf(means, cov=variance * x @ x.T + np.diag(1 / n) / each)
        for each in tau
    ]
    log_w += stats.gamma.logpdf(tau, 0.001, scale=100) + (1 + 7 / 2) * np.log(tau) - tau / 2
    w = special.softmax(log_w)
    covariance = np.linalg.inv(tau[:, None, None] * ((x.T * n) @ x) + np.eye(3) / variance)
    best = covariance @ (x.T @ (n * means)) * tau[:, None]
    draws, sigma = posterior.draw_vague(x, n, means, variance, 0.01, SIZE, np.random.default_rng(3))
    assert_moments(draws, w @ best, w @ (best**2 + np.einsum("gii->gi", covariance)))
    assert_moments(np.log(sigma), w @ np.log(tau) / -2, w @ np.log(tau) ** 2 / 4)
