"""Each lesson from top to bottom in a new kernel: its time, and its largest memory after a cell."""

from benchmarks.kernels import LESSONS, code_of, in_kernel
from benchmarks.timing import Row


def rows():
    for lesson in LESSONS:
        times, memory = zip(*in_kernel(*code_of(lesson)), strict=True)
        name = f"Lesson {lesson.name[:2]}"
        yield Row(f"{name}: all cells", sum(times) / 1000, "budget", 10, target=1, unit="s")
        yield Row(f"{name}: memory", max(memory), "budget", 300, target=1, unit="MB")
