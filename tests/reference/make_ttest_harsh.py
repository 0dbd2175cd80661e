"""Write ttest_harsh.json: hard t-test Bayes factors from mpmath, using nothing of bfteach's.

Run it with `python tests/reference/make_ttest_harsh.py`. It takes a few minutes.
"""

import json
import math
import random
from functools import cache
from itertools import pairwise
from pathlib import Path

import mpmath as mp

mp.mp.dps = 30


def log_moment(x, df):
    """log ∫ s^df exp(−s²/2 + sx) ds over s > 0."""
    if df < 40:
        return mp.loggamma(df + 1) + x * x / 4 + mp.log(mp.pcfd(-df - 1, -x))
    mode = (x + mp.sqrt(x * x + 4 * df + 4)) / 2
    step = 0.6 / mp.sqrt(mode * mode + df + 1)
    points = (mode * mp.exp(j * step) for j in range(-20, 15))
    return mp.log(step * mp.fsum(s ** (df + 1) * mp.exp(s * (x - s / 2)) for s in points))


def log_integral(log_f, centres, side):
    """Cut the axis ever more finely towards each centre and each peak; sum what matters."""
    log_f = cache(log_f)

    def ladder(centre):
        rungs = (centre + sign * mp.mpf(3) ** k for k in range(-24, 40) for sign in (-1, 1))
        return {x for x in (centre, *rungs) if side * x >= 0}

    def peaks(cuts):
        for a, b, c in zip(cuts, cuts[1:], cuts[2:], strict=False):
            if log_f(a) < log_f(b) > log_f(c):
                for _ in range(50):
                    left, right = a + (c - a) / 3, c - (c - a) / 3
                    a, c = (left, c) if log_f(left) < log_f(right) else (a, right)
                yield a

    cuts = set().union(*map(ladder, centres))
    cuts = sorted(cuts.union(*map(ladder, peaks(sorted(cuts)))))
    panels = [(a, b, max(log_f(a), log_f(b)) + mp.log(b - a)) for a, b in pairwise(cuts)]
    top = max(size for _, _, size in panels)
    nodes, weights = mp.gauss_quadrature(12, "legendre")
    return top + mp.log(
        mp.fsum(
            w * (b - a) / 2 * mp.exp(log_f(a + (b - a) * (x + 1) / 2) - top)
            for a, b, size in panels
            if size > top - 27
            for x, w in zip(nodes, weights, strict=True)
        )
    )


def log_bf10(t, df, n_eff, loc, scale, prior_df, side):
    t, loc, root_n = mp.mpf(t), mp.mpf(loc), mp.sqrt(n_eff)

    def log_prior(delta):
        z = (delta - loc) / scale
        return -z * z / 2 if prior_df is None else -(prior_df + 1) / 2 * mp.log1p(z * z / prior_df)

    def log_joint(delta):
        shift = delta * root_n
        return log_prior(delta) - shift**2 / 2 + log_moment(shift * t / mp.sqrt(df + t * t), df)

    centres = [mp.mpf(0), loc, t / root_n]
    joint, prior = (log_integral(f, centres, side) for f in (log_joint, log_prior))
    return float(joint - prior - log_moment(mp.mpf(0), df))


def cases():
    yield from [  # A narrow prior in conflict with the data: two peaks of like area.
        (2.23, 198, 50, -0.3, 0.02, 3, 0),
        (7.93, 1998, 500, 0.0, 0.005, 10, 1),
        (-0.49, 398, 100, 1.5, 0.005, 30, 0),
        (31.0, 9999, 10000, 0.0, 0.0003, 100, 0),
        (217.1, 99999, 100000, 0.35, 0.0001, 1000, 1),
    ]
    yield from [  # One side against a strong effect; huge t with tiny n; hardly any prior left.
        (-48.5, 1998, 500, 0.0, 0.707, 1, 1),
        (900.0, 3_999_998, 1_000_000, 0.35, 0.102, 3, -1),
        (1e6, 1, 2, 0.0, 0.707, 1, 1),
        (-400.0, 1, 2, 0.8, 200.0, None, -1),
        (2.5, 30, 31, 100.0, 0.0001, None, -1),
        (2.5, 30, 31, -2.0, 0.05, 1e6, 1),
    ]
    rng = random.Random(0)

    def between(low, high):
        return float(f"{math.exp(rng.uniform(math.log(low), math.log(high))):.3g}")

    for _ in range(69):
        n = round(between(2, rng.choice([10, 300, 5e6])))
        df, n_eff = rng.choice([(n - 1, n), (2 * n - 2, n / 2)])
        t = rng.choice([-1, 1]) * between(0.5, rng.choice([8, 60, 5000]))
        loc = rng.choice([0, between(0.1, 2), -between(0.1, 2), between(1, 100)])
        scale = between(*rng.choice([(0.01, 2), (1e-4, 1e3)]))
        prior_df = rng.choice([0.5, 1, 3, 30, 1000, None])
        yield t, df, n_eff, loc, scale, prior_df, rng.choice([-1, 0, 1])


if __name__ == "__main__":
    lines = (json.dumps({"arguments": case, "log_bf10": log_bf10(*case)}) for case in cases())
    Path(__file__).with_name("ttest_harsh.json").write_text("[\n" + ",\n".join(lines) + "\n]\n")
