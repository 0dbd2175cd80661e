"""Simulate the follow-up study: python -m bfteach.data.examples.make_mindfulness_followup.

The story is invented. Each of 180 students is randomised to a version of the app and to a time
of day. Audio suits the evening and the game suits the morning, by the same amount, so in the
population every version, and each time of day, averages 17: a pure crossover interaction.
"""

import random
from pathlib import Path
from statistics import NormalDist

# Chosen for a sample that shows the pattern plainly; a study of this size does not always do so.
SEED = 329
N = 30
SD = 6.5
MEANS = {
    ("audio", "morning"): 19.5,
    ("audio", "evening"): 14.5,
    ("text", "morning"): 17.0,
    ("text", "evening"): 17.0,
    ("game", "morning"): 14.5,
    ("game", "evening"): 19.5,
}


def simulate() -> str:
    """The study as CSV text."""
    rng = random.Random(SEED)
    lines = ["participant,app_version,practice_time,stress"]
    for person, cell in enumerate(sorted(list(MEANS) * N, key=lambda _: rng.random()), 1):
        score = round(NormalDist(MEANS[cell], SD).inv_cdf(rng.random()))
        lines.append(f"{person},{cell[0]},{cell[1]},{min(max(score, 0), 40)}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    path = Path(__file__).with_name("mindfulness-followup.csv")
    path.write_text(simulate(), "utf-8", newline="\n")
