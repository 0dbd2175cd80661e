import math

import numpy as np
import pytest

from bfteach.core.crossings import crossings, smooth_crossings
from bfteach.core.study import Study

STUDIES = [
    Study(True, 3, 0.5),
    Study(False, 2, 0.707),
    Study(False, 1, 0.707, side=-1),
    Study(False, 2, 0.102, 0.35, 3, 1),
    Study(False, 2, 0.102, 0.35, 3, 0),
    Study(False, 1, 0.2, -0.6, math.inf, 0),
    Study(False, 1, 0.05, 0.0, math.inf, 1),
]


@pytest.mark.parametrize("study", STUDIES)
@pytest.mark.parametrize("level", [math.log(10), -math.log(6)])
def test_the_interval_holds_just_the_statistics_below_the_level(study, level):
    n = np.array([2.0, 3, 7, 25, 90, 4000])
    t = np.sinh(np.linspace(0 if study.anova else -9, 9, 181))[:, None]
    low, high = crossings(study, n, level)
    assert np.array_equal((low < t) & (t < high), study.log_bf10(t + 0 * n, n) < level)


@pytest.mark.parametrize("study", STUDIES)
def test_the_table_agrees_with_solving_at_every_n(study):
    n, level = np.r_[2:250, 1234, 98_765.0], -math.log(10)
    read = smooth_crossings(study, n, level, 2, 1_000_000)
    np.testing.assert_allclose(np.arcsinh(read), np.arcsinh(crossings(study, n, level)), atol=5e-6)
