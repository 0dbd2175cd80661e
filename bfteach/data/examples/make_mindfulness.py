"""Simulate the mindfulness-app study: python -m bfteach.data.examples.make_mindfulness.

The study is the worked example on the Bayesian ANOVA page of statsforpsychology.com, which prints
summaries and the first six rows of its own simulated data. This script invents whole-number
scores that have exactly those summaries.
"""

import random
from pathlib import Path
from statistics import NormalDist

SEED = 90
N = 30
# Each group's mean, sum of squares and skewness.
TARGETS = {"audio": (17, 1044, 0.0), "text": (18, 1226, 0.9), "game": (16, 1420, 0.0)}
FIRST_ROWS = [("game", 12), ("text", 21), ("game", 19), ("text", 34), ("text", 25), ("text", 23)]


def simulate() -> str:
    """The study as CSV text."""
    # Only random() is used: Python promises that it gives the same numbers in every version.
    rng = random.Random(SEED)
    later_rows = []
    for version, target in TARGETS.items():
        given = [score for group, score in FIRST_ROWS if group == version]
        later_rows += [(version, score) for score in _other_scores(given, *target, rng)]
    rows = FIRST_ROWS + sorted(later_rows, key=lambda _: rng.random())
    lines = [f"{person},{version},{score}\n" for person, (version, score) in enumerate(rows, 1)]
    return "participant,app_version,stress\n" + "".join(lines)


def _other_scores(
    given: list[int], mean: int, ss: int, skewness: float, rng: random.Random
) -> list[int]:
    """Draw from a gently bent bell curve until a sample hits every target."""
    sd = (ss / (N - 1)) ** 0.5
    fixed = [score - mean for score in given]
    free = N - len(fixed)
    centre = -sum(fixed) / free
    spread = ((ss - sum(d * d for d in fixed)) / free - centre**2) ** 0.5
    while True:
        z = [NormalDist().inv_cdf(rng.random()) for _ in range(free)]
        bent = [value + skewness / 6 * value**2 for value in z]
        middle = sum(bent) / free
        width = (sum((value - middle) ** 2 for value in bent) / free) ** 0.5
        drawn = [round(centre + spread * (value - middle) / width) for value in bent]
        deviations = fixed + drawn
        if (
            sum(deviations) == 0
            and sum(d * d for d in deviations) == ss
            and all(abs(d) <= 2.5 * sd and 0 <= mean + d <= 40 for d in deviations)
            and abs(sum(d**3 for d in deviations) / N / (ss / N) ** 1.5 - skewness) < 0.05
        ):
            return [mean + d for d in drawn]


if __name__ == "__main__":
    Path(__file__).with_name("mindfulness.csv").write_text(simulate(), "utf-8", newline="\n")
