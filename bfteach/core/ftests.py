"""The classical F test of each term of a factorial design."""

from typing import NamedTuple

import numpy as np
from scipy.special import fdtrc

from bfteach.core.design import Term, all_terms, term_df
from bfteach.core.factorial import sums_of_squares
from bfteach.core.linear import Regression
from bfteach.core.oneway import Array


class FTest(NamedTuple):
    ss: float
    df: int
    df_error: int
    F: float
    pvalue: float
    partial_eta_squared: float


def f_tests(
    n: Array, means: Array, regression: Regression | None, ss_within: float
) -> dict[Term, FTest]:
    """Test each term against the variation within cells, for means in units of √(SS within).

    Unequal cells need their `regression`. A term's sum of squares is then what it adds to all
    other terms (Type III) or, when a cell is empty, to all that do not contain it (Type II).
    """
    terms = all_terms(n.ndim)
    if regression is None:
        sizes = sums_of_squares(int(n.flat[0]), means).tolist()
        parts = [(ss, term_df(n.shape, term)) for term, ss in zip(terms, sizes, strict=True)]
    else:
        parts = []
        for term in terms:
            others = tuple(t for t in terms if (t != term if n.all() else not set(term) <= set(t)))
            without, having = regression.residual(others), regression.residual((*others, term))
            parts.append((max(without[0] - having[0], 0.0), having[1] - without[1]))
    df_error = int(n.sum() - np.count_nonzero(n))
    tests = {}
    for term, (ss, df) in zip(terms, parts, strict=True):
        if df:
            F = ss * df_error / df
            p = float(fdtrc(df, df_error, F))
            tests[term] = FTest(ss * ss_within, df, df_error, F, p, ss / (1 + ss))
    return tests
