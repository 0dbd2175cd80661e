"""Real Jupyter kernels to run cells in, and the lessons' cells."""

import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
import psutil
from jupyter_client.manager import start_new_kernel

LESSONS = sorted((Path(__file__).parents[1] / "lessons").glob("[0-9][0-9]-*.ipynb"))


def code_of(lesson):
    return [cell.source for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]


class Kernel:
    def __init__(self, manager, client):
        self.client, self.process = client, psutil.Process(manager.provisioner.pid)

    def run(self, cell):
        """The cell's time in ms, and the kernel's memory after it in MB."""
        start = time.perf_counter()
        reply = self.client.execute_interactive(cell, output_hook=lambda _: None, timeout=300)
        assert reply["content"]["status"] == "ok", reply["content"]
        return 1000 * (time.perf_counter() - start), self.process.memory_info().rss / 1e6


@contextmanager
def kernel():
    manager, client = start_new_kernel(stderr=subprocess.DEVNULL)
    try:
        yield Kernel(manager, client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def in_kernel(*cells):
    """What `Kernel.run` gives for each cell, in a new kernel."""
    with kernel() as running:
        return [running.run(cell) for cell in cells]
