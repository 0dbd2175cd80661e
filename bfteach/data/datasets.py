"""The example data sets: what each is, where it came from, and how to load it."""

from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

import pandas as pd

from bfteach.errors import one_of

SIMULATED_NOTE = "These data are simulated."
_APP_VERSIONS: dict[str, tuple[str, ...]] = {"app_version": ("audio", "text", "game")}


@dataclass(frozen=True)
class Dataset:
    """An example, with the columns that a first analysis of it would use."""

    story: str
    design: str
    source: str
    licence: str
    scores: tuple[str, ...]
    factors: tuple[str, ...] = ()
    simulated: bool = False
    level_order: dict[str, tuple[str, ...]] = field(default_factory=dict)


DATASETS = {
    "mindfulness": Dataset(
        story="Simulated: 90 students rate their stress (0–40) after four weeks with the audio, "
        "text or game version of a mindfulness app.",
        design="one-way, equal groups",
        source="Simulated to match the worked example of Bayesian ANOVA on statsforpsychology.com",
        licence="MIT",
        scores=("stress",),
        factors=("app_version",),
        simulated=True,
        level_order=_APP_VERSIONS,
    ),
    "mindfulness-followup": Dataset(
        story="Simulated: 180 more students rate their stress after practising with one version "
        "of the app in the morning or in the evening.",
        design="two-way, equal cells",
        source="Simulated for bfteach",
        licence="MIT",
        scores=("stress",),
        factors=("app_version", "practice_time"),
        simulated=True,
        level_order=_APP_VERSIONS | {"practice_time": ("morning", "evening")},
    ),
    "sleep": Dataset(
        story="Ten patients each tried two sleeping drugs; the scores are the hours of sleep "
        "gained over nights without a drug.",
        design="paired",
        source="Cushny and Peebles (1905), as printed in Student (1908), The probable error of a "
        "mean, Biometrika 6; from @stdlib/stats-ttest2 (The Stdlib Authors, Apache-2.0)",
        licence="Public domain (published in 1908)",
        scores=("drug_2", "drug_1"),
    ),
    "election": Dataset(
        story="944 Americans in 1996 give their party, their expected vote, their age and how "
        "many times a week they watch the news on television.",
        design="one-way, unequal groups (party); two groups (vote)",
        source="American National Election Studies, 1996, from the extract in statsmodels",
        licence="Public domain",
        scores=("tv_news",),
        factors=("party",),
    ),
    "penguins": Dataset(
        story="344 Antarctic penguins of three species were weighed and measured; a few values "
        "are missing.",
        design="two-way, unequal cells",
        source="Kristen Gorman and Palmer Station LTER, from palmerpenguins (Horst, Hill and "
        "Gorman)",
        licence="CC0",
        scores=("body_mass_g",),
        factors=("species", "sex"),
    ),
}


def list_datasets() -> pd.DataFrame:
    """A table of the example data sets, with each one's story, design, source and licence.

    >>> list_datasets().loc["sleep", "design"]
    'paired'
    """
    return pd.DataFrame(
        [(d.story, d.design, d.simulated, d.source, d.licence) for d in DATASETS.values()],
        index=pd.Index(list(DATASETS), name="name"),
        columns=["story", "design", "simulated", "source", "licence"],
    )


def load_dataset(name: str) -> pd.DataFrame:
    """A fresh copy of an example data set. `list_datasets()` describes them.

    To open one in JASP, R or a spreadsheet, save it with `.to_csv("study.csv", index=False)`.

    >>> load_dataset("mindfulness").head(2)
       participant app_version  stress
    0            1        game      12
    1            2        text      21
    """
    return _parsed(one_of("name", name, DATASETS)).copy()


@cache
def _parsed(name: str) -> pd.DataFrame:
    dataset = DATASETS[name]
    types = {column: pd.CategoricalDtype(order) for column, order in dataset.level_order.items()}
    with (files("bfteach.data.examples") / f"{name}.csv").open("rb") as file:
        table = pd.read_csv(file, dtype=types)
    if dataset.simulated:
        table.attrs["notes"] = (SIMULATED_NOTE,)
    return table
