"""Distributions for an effect size, and the named scales of the default priors."""

import math
from dataclasses import dataclass, field, fields

from bfteach.errors import DataError, number

ANOVA_PRESETS = {"medium": 0.5, "wide": math.sqrt(2) / 2, "ultrawide": 1.0}
TTEST_PRESETS = {"medium": math.sqrt(2) / 2, "wide": 1.0, "ultrawide": math.sqrt(2)}
SCALE_LIMITS = (1e-4, 1e3)
# The sign that each `alternative` allows the effect; 0 allows both.
SIDES = {"two-sided": 0, "greater": 1, "less": -1}


def prior_scale(r: float | str, presets: dict[str, float]) -> float:
    """The number that `r` stands for: a preset's value, or `r` itself once checked."""
    if isinstance(r, str) and r in presets:
        return presets[r]
    try:
        return number("The prior scale r", r, *SCALE_LIMITS)
    except DataError as error:
        raise DataError(f"{error} Or name a preset: {', '.join(map(repr, presets))}.") from None


@dataclass(frozen=True, kw_only=True, repr=False)
class Prior:
    """A member of Student's t family. Cauchy has 1 degree of freedom; normal, infinitely many."""

    loc: float
    scale: float
    df: float

    def __post_init__(self) -> None:
        limits = {"loc": (-100, 100), "scale": SCALE_LIMITS, "df": (0.5, 1e6)}
        for name in self._arguments():
            checked = number(f"The prior's {name}", getattr(self, name), *limits[name])
            object.__setattr__(self, name, checked)

    def _arguments(self) -> list[str]:
        return [each.name for each in fields(self) if each.init]

    @property
    def is_default(self) -> bool:
        """Whether this is the default (JZS) shape: a Cauchy centred on zero."""
        return self.loc == 0 and self.df == 1

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._arguments())
        return f"{type(self).__name__}({arguments})"

    def __str__(self) -> str:
        family = {1: "Cauchy", math.inf: "normal"}.get(self.df, "t")
        df = f", {self.df:g} df" if family == "t" else ""
        return f"{family}(location {self.loc:.4g}, scale {self.scale:.3g}{df})".replace(" -", " −")


@dataclass(frozen=True, kw_only=True, repr=False)
class StudentT(Prior):
    """A t distribution for the effect size, such as `StudentT(loc=0.35, scale=0.102, df=3)`."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Cauchy(Prior):
    """A Cauchy distribution for the effect size: half of it lies within `scale` of `loc`."""

    loc: float = 0.0
    df: float = field(default=1.0, init=False)


@dataclass(frozen=True, kw_only=True, repr=False)
class Normal(Prior):
    """A normal distribution for the effect size, with mean `loc` and SD `scale`."""

    df: float = field(default=math.inf, init=False)


def ttest_prior(r: float | str | None, prior: Prior | None) -> Prior:
    """The analysis prior that a t-test's `r` and `prior` arguments ask for."""
    if prior is None:
        return _MEDIUM if r is None else Cauchy(scale=prior_scale(r, TTEST_PRESETS))
    if r is not None:
        raise DataError("Both r and prior were given. Give one: r is short for Cauchy(scale=r).")
    if not isinstance(prior, Prior):
        raise DataError(
            f"prior is {prior!r}. Give bf.Cauchy(...), bf.StudentT(...) or bf.Normal(...)."
        )
    return prior


_MEDIUM = Cauchy(scale=TTEST_PRESETS["medium"])
