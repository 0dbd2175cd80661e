"""Each lesson from top to bottom in a new kernel: its time, and its largest memory after a cell."""

from pathlib import Path

import nbformat

from benchmarks.bench_startup import in_kernel
from benchmarks.timing import Row

LESSONS = Path(__file__).parents[1] / "lessons"


def rows():
    for path in sorted(LESSONS.glob("[0-9][0-9]-*.ipynb")):
        cells = nbformat.read(path, as_version=4).cells
        code = [cell.source for cell in cells if cell.cell_type == "code"]
        times, memory = zip(*in_kernel(*code), strict=True)
        name = f"Lesson {path.name[:2]}"
        yield Row(f"{name}: all cells", sum(times) / 1000, "budget", 10, target=1, unit="s")
        yield Row(f"{name}: memory", max(memory), "budget", 300, target=1, unit="MB")
