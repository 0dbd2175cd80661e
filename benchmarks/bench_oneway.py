"""One-way ANOVA and the three widgets that read any result."""

import math

import numpy as np
import pandas as pd
import pingouin
from scipy import integrate

import bfteach as bf
from benchmarks.timing import Row, median_ms, r_ms, update_ms

BUDGET = "one frame at 60 Hz", 16, 1


def simulated(rows, groups):
    random = np.random.default_rng(rows)
    return pd.DataFrame(
        {"y": random.normal(size=rows), "g": random.choice([f"g{i}" for i in range(groups)], rows)}
    )


def r_data(rows, groups):
    return f"d <- data.frame(y = rnorm({rows}), g = factor(sample({groups}, {rows}, TRUE)))"


def by_quad(r, eta=0.016, n=30, k=3):
    def integrand(g):
        ratio = (1 + g * n) ** (-(k - 1) / 2) * (1 - eta * g * n / (1 + g * n)) ** (
            -(k * n - 1) / 2
        )
        return ratio * r / math.sqrt(2 * math.pi) * g**-1.5 * math.exp(-r * r / (2 * g))

    return integrate.quad(integrand, 0, math.inf)[0]


def function_rows():
    study = bf.load_dataset("mindfulness")
    equal = "d <- data.frame(y = rnorm(90), g = gl(3, 30))"
    anova_bf = "anovaBF(y ~ g, d)"
    ours = median_ms(lambda: bf.anova(study, "stress", "app_version").bf01)
    yield Row("anova, 90 rows, equal groups", ours, "R anovaBF", r_ms(anova_bf, equal, 50), 10)
    for rows, groups, repeats in [(217, 5, 20), (200_000, 12, 1)]:
        data = simulated(rows, groups)
        ours = median_ms(lambda data=data: bf.anova(data, "y", "g").bf01)
        theirs = r_ms(anova_bf, r_data(rows, groups), repeats)
        yield Row(f"anova, {rows:,} rows, {groups} unequal groups", ours, "R anovaBF", theirs, 10)
        ours = median_ms(lambda data=data: bf.anova(data, "y", "g").anova_table)
        theirs = median_ms(lambda data=data: pingouin.anova(data, "y", "g", detailed=True))
        yield Row(f"anova_table, {rows:,} rows", ours, "pingouin.anova", theirs)
    ours = median_ms(lambda: bf.anova_from_stats(F=2.7, n=23, k=4).bf10)
    yield Row(
        "anova_from_stats, from F",
        ours,
        "R oneWayAOV.Fstat",
        r_ms("oneWayAOV.Fstat(2.7, 23, 4)", repeats=500),
    )
    ours = median_ms(
        lambda: bf.anova_from_stats(n=[9, 14, 30], means=[3, 4, 6], sds=[2, 2, 3]).bf10
    )
    yield Row(
        "anova_from_stats, from means", ours, "R anovaBF on rows", r_ms(anova_bf, r_data(53, 3))
    )

    result, scales = bf.anova(study, "stress", "app_version"), np.geomspace(0.05, 2, 200)
    loop = median_ms(lambda: [by_quad(r) for r in scales.tolist()])
    yield Row(
        "200-point sensitivity curve",
        median_ms(lambda: result.log_bf10_at(scales)),
        "a loop of quad",
        loop,
        100,
    )
    yield Row(
        "the same as a labelled DataFrame",
        median_ms(lambda: result.sensitivity(scales)),
        "a loop of quad",
        loop,
    )
    yield Row("interpret", median_ms(lambda: repr(bf.interpret(bf10=7.3))), *BUDGET)
    for method in ("apa", "explain", "steps", "to_frame", "_repr_html_"):
        ours = median_ms(lambda method=method: getattr(result.with_prior(r=0.6), method)())
        yield Row(f"result.{method}()", ours, *BUDGET)


def widget_rows():
    unequal = bf.anova(simulated(100_000, 40), "y", "g")
    sweep = np.geomspace(0.02, 2, 97).tolist()
    for size, result in [("the study", None), ("100,000 rows in 40 groups", unequal)]:
        yield Row(
            f"PriorSensitivity r, {size}",
            update_ms(bf.PriorSensitivity(result), "r", sweep),
            *BUDGET,
        )
        yield Row(
            f"NapkinMath step, {size}",
            update_ms(bf.NapkinMath(result), "step", range(1, 10)),
            *BUDGET,
        )
    informed = bf.ttest_from_stats(2.2, 40, 45, prior=bf.StudentT(loc=0.35, scale=0.1, df=3))
    for trait, values in [("r", sweep), ("location", np.linspace(0.1, 0.6, 23).tolist())]:
        yield Row(
            f"PriorSensitivity {trait}, informed t-test",
            update_ms(bf.PriorSensitivity(informed), trait, values),
            *BUDGET,
        )
    for trait, values in [
        ("log_bf10", np.linspace(-6, 6, 97).tolist()),
        ("prior_h0", np.linspace(0.02, 0.98, 97).tolist()),
        ("scheme", ["jeffreys", "kass-raftery"]),
        ("eta_squared", np.linspace(0, 0.3, 97).tolist()),
    ]:
        widget = bf.EvidenceDecoder(show_eta_squared=trait == "eta_squared")
        yield Row(f"EvidenceDecoder {trait}", update_ms(widget, trait, values), *BUDGET)
    yield Row(
        "NapkinMath mode", update_ms(bf.NapkinMath(), "mode", ["all", "headings", "step"]), *BUDGET
    )


def rows():
    yield from function_rows()
    yield from widget_rows()
