"""Posterior draws, estimation and follow-ups, each from a DataFrame, beside R's BayesFactor."""

from itertools import product

import numpy as np
import pandas as pd

import bfteach as bf
from benchmarks.timing import Row, median_ms, r_ms, update_ms

FRAME_MS = 16


def design(shape, n, extra=0):
    """Scores with `n` a cell and `extra` more rows at random, and R code for data of that kind."""
    rng, factors = np.random.default_rng(7), list("abc"[: len(shape)])
    cells = np.array(list(product(*map(range, shape))))
    rows = np.r_[np.tile(cells, (n, 1)), rng.choice(cells, extra)]
    data = pd.DataFrame(rows, columns=factors).astype(str)
    data["y"] = rng.normal(0.2 * rows.sum(1))
    grid = ", ".join(f"{name} = factor(1:{k})" for name, k in zip(factors, shape, strict=True))
    setup = f"""
        set.seed(7); d <- expand.grid({grid})
        d <- d[c(rep(1:nrow(d), {n}), sample(nrow(d), {extra}, TRUE)), , drop = FALSE]
        d$y <- rnorm(nrow(d), 0.2 * rowSums(data.matrix(d)))
        fit <- lmBF(y ~ {" * ".join(factors)}, d)
    """
    return data, factors, setup


def anova_rows(name, shape, n, extra=0):
    data, factors, setup = design(shape, n, extra)
    # R's time leaves out its Bayes factor; ours includes it.
    theirs = r_ms("posterior(fit, iterations = 10000)", setup, repeats=5)
    ours = median_ms(lambda: bf.anova(data, "y", factors).posterior().draws)
    yield Row(f"10,000 draws, {name}", ours, "R posterior", theirs, target=5)
    ours = median_ms(lambda: bf.estimate(data, "y", factors).draws)
    yield Row(f"estimate, {name}", ours, "R posterior", theirs)
    ours = median_ms(lambda: bf.anova(data, "y", factors).posterior().equivalence(0.5))
    yield Row(f"equivalence, {name}", ours, "R posterior", theirs)
    if len(shape) == 1:
        order = sorted(set(data.a), key=int)[::-1]
        ours = median_ms(lambda: bf.anova(data, "y", "a").ordered(order))
        yield Row(f"ordered, {name}", ours, "R posterior, to count from", theirs)
        call = "combn(split(d$y, d$a), 2, function(p) ttestBF(p[[1]], p[[2]]), simplify = FALSE)"
        ours = median_ms(lambda: bf.anova(data, "y", "a").posthoc().to_frame())
        yield Row(f"posthoc, {name}", ours, "R ttestBF a pair", r_ms(call, setup, repeats=3))


def widget_rows(name, result):
    widget = bf.PosteriorExplorer(result)
    settings = {
        "margin": widget.margin * np.linspace(0.5, 3, 26),
        "level": np.linspace(0.5, 0.99, 26),
        "prior_h0": np.linspace(0.1, 0.9, 26),
        "factor": ["", *result.cells.factors],
    }
    for trait, values in settings.items():
        ours = update_ms(widget, trait, values)
        yield Row(f"PosteriorExplorer {trait}, {name}", ours, "one frame", FRAME_MS, target=1)


def rows():
    yield from anova_rows("3 groups of 30", (3,), 30)
    yield from anova_rows("4 unequal groups", (4,), 15, 40)
    yield from anova_rows("12 unequal groups, 20,000 rows", (12,), 1000, 8000)
    yield from anova_rows("2 × 3, equal cells", (2, 3), 12)
    yield from anova_rows("2 × 3, unequal cells", (2, 3), 6, 34)
    yield from anova_rows("2 × 3 × 4, unequal cells", (2, 3, 4), 10, 200)

    x, y = np.random.default_rng(7).normal([[0.4], [0]], size=(2, 40))
    setup = "set.seed(7); fit <- ttestBF(rnorm(40, 0.4), rnorm(40))"
    theirs = r_ms("posterior(fit, iterations = 10000)", setup)
    ours = median_ms(lambda: bf.ttest(x, y).posterior().draws)
    yield Row("10,000 draws, t-test", ours, "R posterior", theirs, target=5)

    yield from widget_rows("3 groups", bf.anova(design((3,), 30)[0], "y", "a"))
    yield from widget_rows("4 × 5 cells", bf.anova(design((4, 5), 500)[0], "y", ["a", "b"]))
