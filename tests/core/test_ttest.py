import json
import math
from pathlib import Path

import mpmath as mp
import numpy as np
import pytest
from scipy import stats

from bfteach.core.ttest import log_bf10, log_prior, log_ratio, posterior_grid

HARSH = json.loads((Path(__file__).parents[1] / "reference" / "ttest_harsh.json").read_text())
INFORMED = (0.35, 0.102, 3)


def arguments(case):
    return [math.inf if value is None else value for value in case["arguments"]]


@pytest.mark.parametrize("case", HARSH, ids=lambda case: str(case["arguments"]))
def test_harsh_cases_match_mpmath(case):
    assert log_bf10(*arguments(case)) == pytest.approx(case["log_bf10"], abs=2e-7, rel=1e-14)


@pytest.mark.parametrize("df", [1, 2, 3.5, 10, 200])
def test_ratio_matches_the_parabolic_cylinder_function(df):
    for x in map(mp.mpf, (-300, -8, -1, 0.5, 3, 5, 10, 100)):
        shift = x * mp.sqrt(df + 4) / 2
        exact = x**2 / 4 - shift**2 / 2 + mp.log(mp.pcfd(-df - 1, -x) / mp.pcfd(-df - 1, 0))
        assert log_ratio(float(shift), 2.0, df, 1) == pytest.approx(float(exact), abs=2e-7)


def test_normal_prior_matches_its_closed_form():
    # Under a normal prior, t is a stretched noncentral t.
    t, stretch = np.linspace(-2, 6, 9), math.sqrt(1 + 15 * 0.2**2)
    under_h1 = stats.nct.pdf(t / stretch, 58, 0.5 * math.sqrt(15) / stretch) / stretch
    expected = np.log(under_h1 / stats.t.pdf(t, 58))
    assert log_bf10(t, 58, 15, 0.5, 0.2, math.inf, 0) == pytest.approx(expected, abs=1e-8)


def test_the_two_sides_average_to_the_default_test():
    t = np.linspace(-30, 30, 201)
    greater, less, both = (log_bf10(t, 19, 20, 0, 0.707, 1, side) for side in (1, -1, 0))
    assert np.logaddexp(greater, less) - math.log(2) == pytest.approx(both, abs=1e-7)


def test_arrays_give_what_single_values_give():
    t, n, scale = (
        np.array([-3.0, 0, 40])[:, None, None],
        np.array([[2], [500]]),
        np.array([0.01, 1]),
    )
    batch = log_bf10(t, n - 1, n, 0.35, scale, 3, 1)
    for i, j, k in np.ndindex(3, 2, 2):
        single = log_bf10(t[i, 0, 0], n[j, 0] - 1, n[j, 0], 0.35, scale[k], 3, 1)
        assert batch[i, j, k] == pytest.approx(single, abs=1e-10)


@pytest.mark.parametrize("side", [-1, 0, 1])
def test_prior_is_a_truncated_t(side):
    prior = stats.t(3, 0.35, 0.102)
    delta = np.array([-0.5, 0, 0.5])
    mass = {-1: prior.cdf(0), 0: 1, 1: prior.sf(0)}[side]
    expected = prior.pdf(delta) / mass * (side * delta >= 0)
    assert np.exp(log_prior(delta, *INFORMED, side)) == pytest.approx(expected)


def test_posterior_is_prior_times_likelihood():
    def joint(delta):
        return stats.t.pdf(delta, 3, 0.35, 0.102) * stats.nct.pdf(2.1, 58, delta * math.sqrt(15))

    delta, log_density = posterior_grid(2.1, 58, 15, *INFORMED, 1)
    even = np.linspace(0, 2, 4001)
    area = np.trapezoid(joint(even), even)
    assert np.exp(log_density) == pytest.approx(joint(delta) / area, abs=1e-6)


def test_posterior_grid_holds_all_of_every_harsh_posterior():
    for case in HARSH:
        delta, log_density = posterior_grid(*arguments(case))
        assert (np.diff(delta) > 0).all()
        assert np.trapezoid(np.exp(log_density), delta) == pytest.approx(1, abs=5e-4), case
