"""Twenty students at once, each running a lesson in a kernel of their own."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle, islice

import psutil
from jupyter_core.utils import ensure_event_loop

from benchmarks.kernels import LESSONS, code_of, kernel
from benchmarks.timing import Row

STUDENTS = 20


def rows():
    with ExitStack() as stack:
        kernels = [stack.enter_context(kernel()) for _ in range(STUDENTS)]

        def work_through(student, lesson):
            for cell in code_of(lesson):
                student.run(cell)
            ensure_event_loop().close()  # The client opened one for this thread.

        start = time.perf_counter()
        with ThreadPoolExecutor(STUDENTS) as pool:
            list(pool.map(work_through, kernels, islice(cycle(LESSONS[1:]), STUDENTS)))
        seconds = time.perf_counter() - start
        memory = [student.process.memory_full_info() for student in kernels]
    budget = "the budget", 300, 1, "MB"
    yield Row("Largest kernel, resident", max(each.rss for each in memory) / 1e6, *budget)
    yield Row("Mean kernel, not shared", sum(each.uss for each in memory) / STUDENTS / 1e6, *budget)
    cores = psutil.cpu_count()
    yield Row(
        f"{STUDENTS} lessons at once on {cores} cores",
        seconds,
        "10 s each",
        10 * STUDENTS / cores,
        1,
        "s",
    )
