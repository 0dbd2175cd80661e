import numpy as np
import pytest
from scipy import stats

from bfteach.core.cohen import d_interval


@pytest.mark.parametrize("df", [1, 2, 9, 58, 100_000])
@pytest.mark.parametrize("t", [-4.2, 0, 0.3, 2.1, 48.5])
def test_the_limits_put_t_in_each_tail(t, df):
    limits = np.array(d_interval(t, df, 25)) * 5
    assert stats.nct.cdf(t, df, limits) == pytest.approx([0.975, 0.025], abs=1e-7)


@pytest.mark.parametrize("df", [1, 2, 1000])
def test_a_huge_t_leaves_only_the_uncertainty_of_the_sd(df):
    expected = 1e8 * np.sqrt(stats.chi2.ppf([0.025, 0.975], df) / df)
    assert d_interval(1e8, df, 1) == pytest.approx(expected, rel=1e-6)
