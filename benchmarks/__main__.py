"""Time bfteach beside its peers: `python -m benchmarks [AREA ...]`.

Each `bench_AREA.py` in this folder has a `rows()` that yields `timing.Row`s.
"""

import sys
from importlib import import_module
from pathlib import Path


def shown(value, unit=""):
    if value is None:
        return "not run"
    return (f"{value:,.0f}" if value >= 100 else f"{value:.3g}") + unit


def main(areas):
    every = sorted(
        path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
    )
    short = []
    for area in areas or every:
        print(f"\n### {area}\n\n| What | bfteach | Against | Theirs | Ratio | Target |")
        print("|---|--:|---|--:|--:|--:|")
        for row in import_module(f"benchmarks.bench_{area}").rows():
            ours, theirs = (shown(value, f" {row.unit}") for value in (row.ours, row.theirs))
            ratio = shown(row.ratio, "×") + (" **short**" if row.short else "")
            print(
                f"| {row.what} | {ours} | {row.peer} | {theirs} | {ratio} | {row.target:.3g}× |",
                flush=True,
            )
            short += [row.what] * row.short
    print(f"\nShort of target: {'; '.join(short) or 'nothing'}.")


main(sys.argv[1:])
