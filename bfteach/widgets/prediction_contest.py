"""PredictionContest: the Bayes factor as the ratio of two predictions' heights at the data."""

import math
from typing import Any

from traitlets import Float, Int, Unicode

from bfteach.analyses.anova import anova_from_stats
from bfteach.analyses.oneway import OneWay
from bfteach.analyses.predictions import Predictions, predictions
from bfteach.analyses.ttest import ttest_from_stats
from bfteach.analyses.ttest_result import TTestResult
from bfteach.errors import one_of
from bfteach.explain.blocks import Block, Text
from bfteach.priors import Cauchy, Normal, Prior, StudentT, prior_scale
from bfteach.widgets.base import Explorer
from bfteach.widgets.controls import Choice, Control, More, Number
from bfteach.widgets.sources import given_or_example

_KINDS = {"ANOVA": "anova", "Two-sample t": "two-sample", "One-sample or paired t": "one-sample"}
_ALTERNATIVES = {"Either direction": "two-sided", "δ > 0": "greater", "δ < 0": "less"}
_FAMILIES = {"Cauchy": "cauchy", "t": "t", "Normal": "normal"}


class PredictionContest(Explorer):
    """What H0 and H1 each predicted, for a one-way ANOVA's F or a t-test's t.

    Traits: `kind` ("anova", "two-sample" or "one-sample"); the data, `F` or `t`; `n`, a group;
    `n2`, the second of two groups where it differs; `k`, an ANOVA's groups; `r`, the prior's scale.
    For t-tests also `alternative` and the prior's `location`, `family` ("cauchy", "t" or "normal")
    and `prior_df`. `.result` is what `predictions` returns for that test.
    """

    title = "Prediction contest"
    kind = Unicode("anova")
    F = Float(1)
    t = Float(1)
    n = Int()
    n2 = Int(None, allow_none=True)
    k = Int(3)
    r = Float()
    alternative = Unicode("two-sided")
    location = Float(0)
    family = Unicode("cauchy")
    prior_df = Float(3)

    def __init__(self, result: Any = None, *, r: float | str | None = None, **options: Any) -> None:
        test = given_or_example(result, "evidence_path")
        self._notes: tuple[str, ...] = test.notes
        inputs = _ttest_inputs(test) if isinstance(test, TTestResult) else self._anova_inputs(test)
        if len(test.sizes) == 2 and test.sizes[0] != test.sizes[1]:
            inputs["n"], inputs["n2"] = test.sizes
        # The two kinds of test measure r differently, so it does not carry over between them.
        wanted = OneWay if options.get("kind", inputs["kind"]) == "anova" else TTestResult
        usual = test.r if isinstance(test, wanted) else "medium"
        inputs["r"] = prior_scale(usual if r is None else r, wanted.presets)
        self._data = {name: inputs[name] for name in ("kind", "F", "t") if name in inputs}
        super().__init__(inputs, **options)

    def _anova_inputs(self, test: OneWay) -> dict[str, Any]:
        k = len(test.sizes)
        n = max(2, round(test.n_used / k))
        if test.common_n is None:
            self._notes += (
                f"The study's groups differ in size, and its result is {test.evidence.statement}. "
                "F alone cannot give that, so the curves are for equal groups.",
            )
        return {"kind": "anova", "F": test.F, "n": n, "k": k}

    def controls(self) -> list[Control]:
        def anova() -> bool:
            return self.kind == "anova"

        def ttest() -> bool:
            return self.kind != "anova"

        return [
            Number(self, "F", "Observed F", 0.05, 8, step=0.05).when(anova),
            Number(self, "t", "Observed t", -6, 6, step=0.05).when(ttest),
            Number(self, "n", "People a group", 2, 1000, step=1, log=True),
            *(
                [Number(self, "n2", "In group 2", 2, 1000, step=1, log=True).when(self._unequal)]
                if self.n2 is not None
                else []
            ),
            Number(self, "r", "Prior scale r", 0.01, 2, log=True),
            *More(self).holding(
                Choice(self, "kind", "Test", _KINDS),
                Number(self, "k", "Groups", 2, 10, step=1).when(anova),
                Choice(self, "alternative", "H1 allows", _ALTERNATIVES).when(ttest),
                Number(self, "location", "Prior location", -1.5, 1.5, step=0.05).when(ttest),
                Choice(self, "family", "Prior shape", _FAMILIES).when(ttest),
                Number(self, "prior_df", "Prior df", 1, 30, step=1.0).when(
                    lambda: ttest() and self.family == "t"
                ),
            ),
        ]

    def _unequal(self) -> bool:
        two_groups = self.kind == "two-sample" or (self.kind == "anova" and self.k == 2)
        return two_groups and self.n2 is not None

    def _prior(self) -> Prior:
        if one_of("family", self.family, _FAMILIES.values()) == "t":
            return StudentT(loc=self.location, scale=self.r, df=self.prior_df)
        return (Cauchy if self.family == "cauchy" else Normal)(loc=self.location, scale=self.r)

    def compute(self) -> Predictions:
        second = self.n2 if self._unequal() else self.n
        if one_of("kind", self.kind, _KINDS.values()) == "anova":
            n = (self.n, second) if self._unequal() else self.n
            return predictions(anova_from_stats(F=self.F, n=n, k=self.k, r=self.r))
        ny = second if self.kind == "two-sample" else None
        settings: dict[str, Any] = {"alternative": self.alternative, "prior": self._prior()}
        return predictions(ttest_from_stats(self.t, self.n, ny, **settings))

    def view(self, result: Predictions) -> list[Block]:
        # Notes about the study belong only with its own statistic.
        unmoved = all(getattr(self, name) == value for name, value in self._data.items())
        return [*result.contest_blocks(), *(Text(note, "note") for note in self._notes if unmoved)]


def _ttest_inputs(test: TTestResult) -> dict[str, Any]:
    family = {1: "cauchy", math.inf: "normal"}.get(test.prior.df, "t")
    return {
        "kind": "two-sample" if test.kind == "two-sample" else "one-sample",
        "t": test.t,
        "n": test.sizes[0],
        "alternative": test.alternative,
        "location": test.prior.loc,
        "family": family,
        **({"prior_df": test.prior.df} if family == "t" else {}),
    }
