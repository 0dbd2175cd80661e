"""The chance of an order, against closed forms, symmetry and a sampler that shares no code."""

import math
from itertools import permutations

import numpy as np
import pytest
from scipy import linalg, optimize, special, stats

from bfteach.core import oneway, ttest
from bfteach.core.order import log_chance_of_order, log_chance_rising, rising_fit


def log_chance(n, means, r=0.5, order=None):
    """`means` are in standard deviations."""
    n = np.array(n)
    order = np.arange(len(n)) if order is None else np.array(order)
    return log_chance_of_order(n, np.array(means) / math.sqrt(n.sum() - len(n)), r, order)


def sampled_log_bf(n, means, r, size=200_000):
    """log BF of a rising order against the null, and its standard error, by importance sampling.

    It works on the logs of σ and of the gaps between means, with g integrated out: the
    standardised contrasts then have a multivariate Cauchy prior.
    """
    n, means, k = np.array(n), np.array(means), len(n)
    total, within = n.sum(), n.sum() - k
    to_contrasts = np.triu(np.ones((k - 1, k)), 1) @ linalg.null_space(np.ones((1, k)))
    prior = stats.multivariate_t(np.zeros(k - 1), r**2 * np.eye(k - 1), df=1)

    def scatter(values):
        return (values - (values @ n / total)[..., None]) ** 2 @ n

    def log_joint(x):
        gaps, sigma = np.exp(x[..., 1:]), np.exp(x[..., 0])
        true = gaps @ np.triu(np.ones((k - 1, k)), 1) * sigma[..., None]
        likelihood = -(total - 1) * x[..., 0] - (within + scatter(means - true)) / (2 * sigma**2)
        return likelihood + prior.logpdf(gaps @ to_contrasts) + x[..., 1:].sum(-1)

    peak = optimize.minimize(lambda x: -log_joint(x), np.r_[0, np.full(k - 1, -2.0)])
    centre, shape, rng = peak.x, peak.hess_inv, np.random.default_rng(1)
    for count in (size // 5, size // 5, size):
        proposal = stats.multivariate_t(centre, shape, df=5)
        x = proposal.rvs(count, random_state=rng)
        log_w = log_joint(x) - proposal.logpdf(x)
        w = special.softmax(log_w)
        centre, shape = w @ x, np.cov(x.T, aweights=w)
    half = (total - 1) / 2
    null = special.gammaln(half) - half * math.log((within + scatter(means)) / 2) - math.log(2)
    scale = np.linalg.slogdet(to_contrasts)[1] + math.lgamma(k + 1)
    return special.logsumexp(log_w) - math.log(size) + scale - null, math.sqrt(w @ w)


def test_rising_fit_is_isotonic_regression():
    rng = np.random.default_rng(0)
    values, weights = rng.normal(size=(20, 7)), rng.uniform(0.1, 30, (20, 7))
    expected = [
        optimize.isotonic_regression(v, weights=w).x for v, w in zip(values, weights, strict=True)
    ]
    np.testing.assert_allclose(rising_fit(values, weights), expected, atol=1e-12)


@pytest.mark.parametrize("gap", [-2000, -50, -5, -1, 0, 1, 100, 1e9])
@pytest.mark.parametrize("sds", [(1, 1), (1, 3), (1, 0.001), (0.001, 1)])
def test_two_normals_rise_with_the_normal_tail(gap, sds):
    found = log_chance_rising(np.array([[0.0, gap]]), np.array([sds], float))[0]
    assert found == pytest.approx(special.log_ndtr(gap / math.hypot(*sds)), abs=3e-4)


@pytest.mark.parametrize("k", [3, 10, 30])
def test_groups_alike_leave_every_order_equally_likely(k):
    assert log_chance([10] * k, np.zeros(k)) == pytest.approx(-math.lgamma(k + 1), abs=1e-4)


@pytest.mark.parametrize("n", [[30, 30, 30], [10, 30, 50], [1, 1000, 3], [1, 1, 2, 100_000]])
def test_the_chances_of_all_orders_sum_to_one(n):
    means = [0, 0.5, 0.2, 1][: len(n)]
    chances = [math.exp(log_chance(n, means, order=each)) for each in permutations(range(len(n)))]
    assert sum(chances) == pytest.approx(1, abs=3e-4)


def test_an_order_of_some_groups_sums_over_the_places_of_the_rest():
    n, means = [10, 30, 50], [0.9, 0.5, -1]
    whole = [log_chance(n, means, order=each) for each in ([1, 0, 2], [0, 1, 2], [0, 2, 1])]
    assert log_chance(n, means, order=[0, 2]) == pytest.approx(special.logsumexp(whole), abs=3e-4)


@pytest.mark.parametrize(
    ("n", "d", "r"),
    [
        ([30, 30], 0.3, 0.5),
        ([30, 30], -3, 0.5),
        ([1, 2], 1, 0.5),
        ([2, 2], -30, 1),
        ([5, 500], -3, 0.5),
        ([30, 50], -1, 1e-4),
        ([30, 50], -1, 1e3),
        ([30, 50], -1e8, 0.5),
        ([1000, 10**6], -20, 0.5),
        ([10**6, 10**6], -1, 0.5),
    ],
)
def test_two_groups_give_the_one_sided_t_test(n, d, r):
    n_eff = n[0] * n[1] / sum(n)
    test = (d * math.sqrt(n_eff), sum(n) - 2, n_eff, 0, r * math.sqrt(2), 1)
    expected = ttest.log_bf10(*test, 1) - ttest.log_bf10(*test, 0) - math.log(2)
    assert log_chance(n, [0, d], r) == pytest.approx(expected, abs=3e-4)


@pytest.mark.parametrize(
    ("n", "means"),
    [
        ([30, 30, 30], [-0.15, 0, 0.15]),
        ([8, 200, 40], [3, 0, -3]),
        ([3, 4, 2, 5], [0, 2, 1, 6]),
        (range(20, 32), -0.5 * np.arange(12)),
    ],
)
def test_agrees_with_importance_sampling_however_wrong_the_order(n, means):
    expected, error = sampled_log_bf(n, means, 0.5)
    n = np.array(n)
    unconstrained = oneway.log_bf10_unequal(n, np.array(means) / math.sqrt((n - 1).sum()), 0.5)
    assert error < 0.01
    found = unconstrained + log_chance(n, means) + math.lgamma(len(n) + 1)
    assert found == pytest.approx(expected, abs=4 * error)
