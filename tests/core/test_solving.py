import numpy as np
from numpy.testing import assert_allclose

from bfteach.core.solving import interpolate, rising_root, tabulate


def test_roots_are_found_from_poor_guesses_and_missing_roots_are_infinite():
    heights = np.array([-2, -0.999, 0, 0.5, 0.999, 2])
    roots = rising_root(lambda x, which: np.tanh(x) - heights[which], np.full(6, 9.0))
    assert_allclose(roots, [-np.inf, *np.arctanh(heights[1:-1]), np.inf], atol=1e-8)


def test_a_step_is_located():
    root = rising_root(lambda x, which: np.where(x < 1.234, -1.0, 1.0), np.zeros(1))
    assert_allclose(root, 1.234, atol=1e-8)


def test_a_table_follows_a_curve_that_begins_abruptly():
    def curve(n, guess=None):
        return np.where(n > 160.5, np.sqrt(np.abs(np.log(n / 160.5))), -np.inf)

    knots, values = tabulate(curve, 2, 10_000, 1e-5)
    n = np.arange(2.0, 10_001)
    assert len(knots) < 150
    assert_allclose(interpolate(np.log(n), knots, values), curve(n), atol=2e-6)
