import mpmath as mp
import numpy as np
import pytest
from scipy import linalg, stats

from bfteach.core.classical import eta_squared_interval
from bfteach.core.oneway import log_bf10_equal, log_bf10_unequal


def integrate(log_ratio, r):
    """log ∫ exp(log_ratio(g)) InverseGamma(g; 1/2, r²/2) dg, by mpmath's own quadrature."""
    with mp.workdps(25):

        def log_f(x):
            return (
                log_ratio(mp.exp(x))
                + mp.log(r / mp.sqrt(2 * mp.pi))
                - x / 2
                - r * r / 2 / mp.exp(x)
            )

        peak = max(np.arange(-20, 25, 0.25), key=log_f)
        top = log_f(mp.mpf(peak))
        cuts = [peak + step for step in (-25, -6, -2, -0.6, -0.2, 0, 0.2, 0.6, 2, 6, 15, 50)]
        return float(
            top
            + mp.log(
                mp.quad(
                    lambda x: mp.exp(log_f(x) - top), cuts, method="gauss-legendre", maxdegree=6
                )
            )
        )


def sweep():
    random = np.random.default_rng(1)
    corners = [
        (k, n, r, F) for k in (2, 1000) for n in (2, 10**6) for r in (0.01, 5) for F in (0, 1e6)
    ]
    inside = np.exp(
        random.uniform(np.log([2, 2, 0.01, 0.01]), np.log([1000, 1e6, 5, 1e6]), (16, 4))
    )
    return corners + [(int(k), int(n), r, F) for k, n, r, F in inside.tolist()]


@pytest.mark.parametrize(("k", "n", "r", "F"), sweep())
def test_equal_groups_against_mpmath(k, n, r, F):
    def log_ratio(g):
        eta = mp.mpf(F) * (k - 1) / (mp.mpf(F) * (k - 1) + k * (n - 1))
        return (
            -(k - 1) * mp.log(1 + g * n) / 2
            - (k * n - 1) * mp.log(1 - eta * g * n / (1 + g * n)) / 2
        )

    assert log_bf10_equal(F, k - 1, k * (n - 1), n, r) == pytest.approx(
        integrate(log_ratio, r), rel=0, abs=1e-6
    )


@pytest.mark.parametrize("seed", range(8))
def test_unequal_groups_against_the_regression_form(seed):
    """The expected value comes from the contrasts' eigenvalues, a route the core does not take."""
    random = np.random.default_rng(seed)
    k = random.integers(2, 9)
    n = np.exp(random.uniform(0.7, [4, 13.8][seed % 2], k)).astype(int)
    means, r = random.normal(size=k) * 10 ** random.uniform(-3, 1), 10 ** random.uniform(-2, 0.7)
    within, centred = n.sum() - k, means - np.average(means, weights=n)
    contrasts = linalg.helmert(k).T
    values, vectors = np.linalg.eigh(
        contrasts.T @ (np.diag(n) - np.outer(n, n) / n.sum()) @ contrasts
    )
    parts = [mp.mpf(part) for part in (vectors.T @ contrasts.T @ (n * centred)) ** 2 / values]

    def log_ratio(g):
        left = within + sum(
            part / (1 + g * value) for part, value in zip(parts, values, strict=True)
        )
        fit = -int(n.sum() - 1) * mp.log(left / (within + sum(parts))) / 2
        return fit - sum(mp.log(1 + g * value) for value in values) / 2

    assert log_bf10_unequal(n, means / np.sqrt(within), r) == pytest.approx(
        integrate(log_ratio, r), rel=0, abs=1e-6
    )


def test_arguments_broadcast():
    n, r = np.array([[2.0], [30], [1e5]]), np.array([0.01, 0.5, 5])
    one_by_one = [
        [log_bf10_equal(4.0, 2, 3 * (size - 1), size, scale) for scale in r] for size in n.flat
    ]
    assert log_bf10_equal(4.0, 2, 3 * (n - 1), n, r) == pytest.approx(
        np.array(one_by_one), abs=1e-8
    )


@pytest.mark.parametrize(
    ("F", "df1", "df2"), [(9, 2, 87), (40, 1, 4), (1.6, 99, 700), (5000, 2, 2997), (1e6, 3, 4e5)]
)
def test_eta_squared_interval_puts_f_in_each_tail(F, df1, df2):
    ends = np.array(eta_squared_interval(F, df1, df2))
    assert stats.ncf.cdf(F, df1, df2, df2 * ends / (1 - ends)) == pytest.approx(
        [0.975, 0.025], abs=1e-4
    )


def test_eta_squared_interval_stops_at_zero():
    assert eta_squared_interval(0, 2, 87) == (0, 0)
    assert eta_squared_interval(0.7, 2, 87)[0] == 0
