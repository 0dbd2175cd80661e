"""A choice of columns and test, made from menus rather than in code."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from bfteach.data.columns import column, identifies_people, reshaping_advice
from bfteach.data.factors import as_factor, tidy
from bfteach.data.scores import as_scores
from bfteach.data.wording import place, quoted
from bfteach.errors import DataError, one_of

DESIGNS = ("anova", "two-sample", "paired", "one-sample")
# Each is named after the function that does it in both NumPy and R.
TRANSFORMS = {"": "{}", "log": "log({})", "log1p": "log(1 + {})"}


@dataclass(frozen=True)
class Selection:
    """`scores` names one column, or two if they are paired."""

    design: str
    scores: tuple[str, ...]
    factors: tuple[str, ...] = ()
    transform: str = ""
    r: str = "medium"
    alternative: str = "two-sided"
    mu: float = 0

    def __post_init__(self) -> None:
        one_of("design", self.design, DESIGNS)
        one_of("transform", self.transform, TRANSFORMS)

    @property
    def analysed(self) -> list[str]:
        """What the scores are called once transformed."""
        return [TRANSFORMS[self.transform].format(name) for name in self.scores]

    def applied_to(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table with the transformed scores added to a copy of it."""
        if not self.transform:
            return table
        table = table.copy(deep=False)
        for name, analysed in zip(self.scores, self.analysed, strict=True):
            scores = as_scores(column(table, name, "The outcome"), f"Column {quoted(name)}")
            too_low = scores <= (0 if self.transform == "log" else -1)
            if too_low.any():
                at = too_low.argmax()
                advice = "Leave the scores as they are."
                if np.nanmin(scores) == 0:
                    advice = "Choose log(1 + score), or leave the scores as they are."
                raise DataError(
                    f"Column {quoted(name)} has {scores[at]:g} in {place(table.index, at)}, and "
                    f"only numbers above 0 have a logarithm. {advice}"
                )
            table[analysed] = getattr(np, self.transform)(scores)
        return table

    def tidy_csv(self, table: pd.DataFrame) -> str:
        """Just the chosen columns, untransformed, in a form that any program reads alike."""
        columns: dict[str, Any] = {}
        for name in self.scores:
            columns[inert(name)] = as_scores(column(table, name, "The outcome"), quoted(name))
        for name in self.factors:
            factor = as_factor(column(table, name, "The factor"))
            columns[inert(name)] = np.array([*map(inert, factor.levels), None])[factor.codes]
        return pd.DataFrame(columns).to_csv(index=False, lineterminator="\n")


def inert(label: str) -> str:
    """A label that a spreadsheet will not run as a formula."""
    return f"'{label}" if label.startswith(("=", "+", "-", "@", "'")) else label


def obvious_columns(table: pd.DataFrame) -> tuple[str, tuple[str, ...]]:
    """The outcome and the factor, each only if no other column could be meant."""
    outcomes, factors = [], []
    for name, values in table.iloc[:2000, :50].items():
        try:
            distinct = values.nunique()
        except TypeError:
            continue
        if identifies_people(name) or not distinct:
            continue
        # Scores with a word among them, or all alike, are still the outcome that was meant.
        is_numbers = (
            2 * pd.to_numeric(values[:50].astype(object), errors="coerce").count()
            > values[:50].count()
        )
        if is_numbers and (not 1 < distinct <= 6 or 2 * distinct > len(values)):
            outcomes.append(tidy(name))
        elif 1 < distinct <= 12 and 2 * distinct <= len(values):
            factors.append(tidy(name))
    return outcomes[0] if len(outcomes) == 1 else "", tuple(factors) if len(factors) == 1 else ()


def layout_hint(table: pd.DataFrame) -> str:
    """What to do, without code, about a table that has no column of groups."""
    if not reshaping_advice(table) or (table.head(2000).nunique() * 2 <= min(len(table), 24)).any():
        return ""
    return (
        "No column here names a group. If the columns are two measurements of the same people, "
        "choose the paired design. If each column holds a different group, stack the scores in "
        "one column of your spreadsheet, name each score's group in the next, and load it again."
    )
