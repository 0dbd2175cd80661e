"""Timing, and the row that every benchmark reports."""

import shutil
import subprocess
import time
from dataclasses import dataclass
from itertools import cycle
from statistics import median


@dataclass(frozen=True)
class Row:
    """`ours` against `theirs`, both in `unit`. `target` is the least acceptable theirs / ours.

    Where no peer does the job, `peer` names a baseline or a budget.
    """

    what: str
    ours: float
    peer: str
    theirs: float | None  # None where the peer is not installed.
    target: float = 2
    unit: str = "ms"

    @property
    def ratio(self):
        return None if self.theirs is None else self.theirs / max(self.ours, 1e-9)

    @property
    def short(self):
        return self.ratio is not None and self.ratio < self.target


def median_ms(call, seconds=0.4):
    """The median time of `call` once warm."""
    call()
    times, deadline = [], time.perf_counter() + seconds
    while len(times) < 3 or time.perf_counter() < deadline:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return 1000 * median(times)


def update_ms(widget, trait, values):
    """The median time that a widget takes to follow `trait` through `values`."""
    upcoming = cycle(values)
    return median_ms(lambda: setattr(widget, trait, next(upcoming)))


def r_ms(call, setup="", repeats=20):
    """The mean time of an R expression, with BayesFactor loaded; None without R."""
    if not shutil.which("Rscript"):
        return None
    script = f"""
        suppressMessages(library(BayesFactor)); options(BFprogress = FALSE)
        {setup}
        run <- function() suppressMessages({call})
        invisible(run())
        cat(system.time(for (i in 1:{repeats}) run())[["elapsed"]] * 1000 / {repeats})
    """
    done = subprocess.run(
        ["Rscript", "-"], input=script, capture_output=True, text=True, check=True
    )
    return float(done.stdout.split()[-1])
