"""Every public function, on seeded draws of ordinary, extreme and senseless arguments.

Each call must give a result that can be shown without a NaN, or a DataError. Warnings are errors.
"""

import math
import os
import random
import re
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

import bfteach as bf

ROUNDS = int(os.environ.get("BFTEACH_STRESS_ROUNDS", "20"))
SENSELESS = [None, -1, 0, math.nan, math.inf, "x", "", [], [1, "a"], True, 1e300, 10**400, 2.5, {}]
SIZES = [2, 3, 7, 30, np.int64(200), 9_000, 1_000_000]
SCALES = ["medium", "ultrawide", 1e-4, 0.01, 0.3, 5, 1000]
PRIORS = [
    bf.Cauchy(scale=1e-4),
    bf.Cauchy(loc=-3, scale=0.5),
    bf.Normal(loc=0.5, scale=0.01),
    bf.Normal(loc=-20, scale=100),
    bf.StudentT(loc=0.35, scale=0.102, df=3),
    bf.StudentT(loc=0, scale=2, df=0.5),
]
SIDES = ["two-sided", "greater", "less"]
EFFECTS = [0, 1e-6, 0.1, 0.4, 3, bf.Normal(loc=0.4, scale=0.1), bf.Cauchy(scale=0.3)]
THRESHOLDS = [1.01, 3, 30, 1e6, (3, 10)]
T_PLAN = {"kind": ["two-sample", "paired", "one-sample"], "alternative": SIDES, "prior": PRIORS}
LOOKS = {"n_min": [2, 10], "n_max": [10, 60], "n_sim": [1, 100], "threshold": THRESHOLDS}


def table(seed):
    rng = np.random.default_rng(seed)
    rows = rng.choice([6, 25, 150])
    frame = pd.DataFrame({name: rng.integers(0, rng.integers(2, 4), rows) for name in "abc"})
    noise = rng.standard_t(rng.choice([1, 30]), rows).round(rng.choice([0, 8]))
    scores = frame.a * rng.choice([0, 1, 1e5]) + noise + rng.choice([0, 1e8])
    return frame.assign(
        y=scores.mask(rng.random(rows) < 0.05) * 10.0 ** rng.choice([-40, 0, 0, 40])
    )


TABLES = [table(seed) for seed in range(30)]
SAMPLES = [each.y for each in TABLES]
DESIGN = {"data": TABLES, "dv": ["y"], "between": ["a", "b", ["a", "b"], ["a", "b", "c"]]}
MEANS = [[0, 0, 0], [1, 2, 4], [-1e9, 0, 1e9], [1e-30, 0, 0]]
CALLS = [
    ("anova", DESIGN | {"r": SCALES}),
    (
        "estimate",
        DESIGN
        | {
            "constraint": ["corner", "sum-to-zero"],
            "prior_variance": [None, 1e-3, 1000],
            "draws": [100],
        },
    ),
    (
        "anova_from_stats",
        {"F": [0, 1e-12, 1, 7, 1e6, 1e15], "n": SIZES, "k": [2, 3, 1000], "r": SCALES},
    ),
    (
        "anova_from_stats",
        {"means": MEANS, "sds": [1, 1e-6, [0, 0, 5]], "n": [*SIZES, [1, 2, 10**6]], "r": SCALES},
    ),
    (
        "factorial_from_stats",
        {
            "factors": [{"a": ["x", "y"], "b": ["p", "q"]}],
            "n": [2, 40, [[2, 90], [5, 3]]],
            "means": [[[0, 0], [0, 0]], [[1, 2], [50, 3]]],
            "sds": [0.01, 1],
            "r": SCALES,
        },
    ),
    (
        "ttest",
        {
            "x": SAMPLES,
            "y": [None, *SAMPLES],
            "mu": [0, 3],
            "paired": [False, False, True],
            "alternative": SIDES,
            "prior": PRIORS,
        },
    ),
    (
        "ttest_from_stats",
        {
            "t": [0, -0.3, 2, -48.5, 3162, 1e9],
            "nx": SIZES,
            "ny": [None, *SIZES],
            "alternative": SIDES,
            "prior": PRIORS,
        },
    ),
    ("ttest_from_stats", {"t": [0, 2, -1e5], "nx": SIZES, "r": SCALES}),
    ("interpret", {"bf10": [5e-324, 1, 3, 1e307], "scheme": ["jeffreys", "kass-raftery"]}),
    (
        "power_anova",
        {"f": EFFECTS, "k": [2, 3, 50], "n": SIZES, "threshold": THRESHOLDS, "r": SCALES},
    ),
    (
        "power_anova",
        {"f": EFFECTS, "k": [2, 6], "power": [0.01, 0.8, 0.999], "threshold": THRESHOLDS},
    ),
    ("power_ttest", {"d": [-0.5, *EFFECTS], "n": SIZES, "threshold": THRESHOLDS} | T_PLAN),
    (
        "power_ttest",
        {"d": [-0.5, *EFFECTS], "power": [0.2, 0.95], "threshold": THRESHOLDS} | T_PLAN,
    ),
    ("sequential_anova", {"f": EFFECTS, "k": [2, 9], "r": SCALES} | LOOKS),
    ("sequential_ttest", {"d": [-0.5, *EFFECTS]} | LOOKS | T_PLAN),
    ("StudentT", {"loc": [0, -100], "scale": [1e-4, 1000], "df": [0.5, 1e6]}),
    ("Normal", {"loc": [0], "scale": [1]}),
    ("Cauchy", {"scale": [1]}),
    ("load_dataset", {"name": ["mindfulness"]}),
    ("read_data", {"path_or_file": ["no such file.csv", "."]}),
]
FOLLOW_UPS = [
    lambda it: it.apa(),
    lambda it: it.steps(),
    lambda it: it.sensitivity()["log_bf10"],
    lambda it: it.posterior(draws=100),
    lambda it: it.equivalence(1),
    lambda it: it.posthoc(),
    lambda it: it.ordered(it.cells.levels[0] if it.cells else []),
    lambda it: it.check(),
    lambda it: it.evidence_path(),
    lambda it: it.explain(),
    lambda it: bf.predictions(it),
    lambda it: it.preregistration(),
    lambda it: it.by_threshold(),
]


def assert_shows_cleanly(value):
    shown = repr(value)
    assert shown and not re.search(r"\bnan\b", shown, re.IGNORECASE), shown


@pytest.mark.parametrize("position", range(len(CALLS)), ids=[name for name, _ in CALLS])
def test_an_answer_or_a_clear_error(position):
    name, choices = CALLS[position]
    for seed in range(ROUNDS):
        draw = random.Random(1000 * position + seed)
        arguments = {key: draw.choice(values) for key, values in choices.items()}
        if seed % 3 == 2:
            arguments[draw.choice(list(arguments))] = draw.choice(SENSELESS)
        print(seed, {key: f"{value!r:.60}" for key, value in arguments.items()})
        try:
            result = getattr(bf, name)(**arguments)
        except bf.DataError as error:
            assert len(str(error)) > 20
            continue
        assert_shows_cleanly(result)
        offered = [each for each in FOLLOW_UPS if each.__code__.co_names[0] in (*dir(result), "bf")]
        for follow_up in draw.sample(offered, min(3, len(offered))):
            with suppress(bf.DataError):
                assert_shows_cleanly(follow_up(result))
        if seed % 10 == 0 and hasattr(result, "save"):
            assert "<h1>" in result.to_html()
