"""Waves of visitors, each with its own table, against hosted servers that this script starts.

Beside the waves, one visitor does the costliest things allowed, and a worker is killed. The script
fails on an error that any other visitor sees, on a table seen by another visitor or found in the
log, on memory over the limit, and on memory that goes on growing. It needs Linux.
"""

import argparse
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Barrier, Event

import numpy as np
import pandas as pd
import psutil

from benchmarks.load_memory import Memory
from benchmarks.load_visits import clicks_beside_a_large_tree, costly_visitor, student
from explorer.learn.warm_up import warm_up
from explorer.runtime.workers.host import MEMORY
from explorer.ui.hosting import FREEING_SECONDS
from tests.support.proxy import proxied
from tests.support.server import started
from tests.support.visitor import MARK, Visitor

SESSION_SECONDS = 4
"""How long the server keeps the session of a visitor who left; Streamlit's default is 120."""
MOST_GROWTH = 1.15
"""Of memory, over the second half of the waves."""
KILL_SECONDS = 60
"""How long to look for a busy worker to kill."""


@dataclass(frozen=True)
class Load:
    visitors: int = 30
    waves: int = 4
    rows: int = 2_000
    pause: float = 3
    megabytes: int = 2_048
    servers: int = 1
    together: bool = False
    costly: bool = True


def wave(address: str, load: Load, index: int) -> list[Visitor]:
    numbers = range(1 + index * load.visitors, 1 + (index + 1) * load.visitors)
    gate = Barrier(load.visitors) if load.together else None
    with ThreadPoolExecutor(load.visitors) as threads:
        return list(
            threads.map(lambda n: student(address, load.rows, load.pause, n, gate), numbers)
        )


def kill_a_busy_worker(memory: Memory) -> bool:
    deadline = time.monotonic() + KILL_SECONDS
    while time.monotonic() < deadline:
        with suppress(psutil.Error):
            # The costly visitor's long jobs have made their workers the nicest.
            for worker in sorted(memory.workers(), key=psutil.Process.nice):
                if worker.status() == psutil.STATUS_RUNNING:
                    worker.kill()
                    return True
        time.sleep(0.05)
    return False


def troubled_wave(address: str, load: Load, memory: Memory) -> tuple[list[Visitor], list[str]]:
    print("One more wave, beside the costly visitor:")
    may_stop = Event()
    with ThreadPoolExecutor(2) as threads:
        costly = threads.submit(costly_visitor, address, may_stop)
        visits = threads.submit(wave, address, load, load.waves)
        time.sleep(4 * load.pause)
        problems = [] if kill_a_busy_worker(memory) else ["No worker was found to kill."]
        visits.add_done_callback(lambda _: may_stop.set())
    return visits.result(), problems + costly.result().errors


def show_waits(visits: list[Visitor], title: str) -> None:
    drawn, ended = (
        pd.DataFrame([getattr(visitor, waits) for visitor in visits]).quantile([0.5, 0.95])
        for waits in ("delays", "totals")
    )
    table = pd.concat({"view drawn": drawn.T, "last score in": ended.T}, axis=1)
    print(f"\n{title}: seconds, median and 95th percentile\n{table.round(2)}")
    median, slow = ended["evaluate view"]
    print(f"Opening Evaluate: median {median:.1f} s, 95th percentile {slow:.1f} s")
    first, last = (waits.drop(columns="evaluate view").max().max() for waits in (drawn, ended))
    print(
        f"Any other action, 95th percentile: up to {first:.1f} s, {last:.1f} s to the last score\n"
    )


def measure(address: str, load: Load, memory: Memory) -> list[str]:
    """Print the figures, and return what went wrong."""
    problems, visits, left = [], [], []
    for index in range(load.waves):
        visits += wave(address, load, index)
        time.sleep(SESSION_SECONDS + FREEING_SECONDS + 1)
        left.append(memory.total())
        print(f"Wave {index + 1}: {left[-1]:.0f} MB after it")
    if left:
        show_waits(visits, f"{load.visitors} visitors")
        if left[-1] > MOST_GROWTH * left[len(left) // 2]:
            problems.append("Memory has not levelled off.")
    if load.costly:
        waits = clicks_beside_a_large_tree(address, load.rows)
        figures = f"median {np.median(waits):.2f} s, longest of {len(waits)} {max(waits):.2f} s"
        print(f"One visitor's click while another grows a large tree: {figures}")
        troubled, faults = troubled_wave(address, load, memory)
        show_waits(troubled, f"{load.visitors} visitors, a costly one and a killed worker")
        visits, problems = visits + troubled, problems + faults
    print(f"Peak memory of one job: {memory.job_peak:.0f} MB above idle")
    print(f"Peak memory of a server with its workers: {memory.peak:.0f} of {load.megabytes} MB")
    if memory.peak > load.megabytes:
        problems.append("The memory limit was passed.")
    return problems + [error for visitor in visits for error in visitor.errors]


def run(load: Load, folder: Path) -> list[str]:
    warm_up()  # as the Docker build does
    settings = {
        "TREE_EXPLORER_HOSTED": "1",
        MEMORY: str(load.megabytes),
        "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": str(SESSION_SECONDS),
    }
    logs = [folder / f"server-{index}.txt" for index in range(load.servers)]
    with ExitStack() as stack:
        servers = [stack.enter_context(started(log, (), **settings)) for log in logs]  # type: ignore[arg-type]
        # One visit to each loads everything.
        problems = [e for s in servers for e in student(s.address, load.rows, 0, 0, None).errors]
        address = servers[0].address
        if load.servers > 1:
            address = stack.enter_context(proxied([each.address for each in servers], folder))
        problems += measure(address, load, stack.enter_context(Memory([s.pid for s in servers])))
    for logged in map(Path.read_bytes, logs):
        if b"Traceback" in logged or MARK.search(logged):
            problems.append(f"The log holds a fault or a table:\n{logged.decode()}")
    return problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--visitors", type=int)
    add("--waves", type=int)
    add("--rows", type=int)
    add("--pause", type=float, help="mean seconds between clicks")
    add("--megabytes", type=int, help="for each server with its workers")
    add("--servers", type=int, help="more than one are put behind nginx")
    add("--together", action="store_true", help="all open Evaluate at the same moment")
    add("--no-costly", dest="costly", action="store_false", help="only the waves")
    parser.set_defaults(**vars(Load()))
    with TemporaryDirectory() as folder:
        problems = run(Load(**vars(parser.parse_args())), Path(folder))
    if problems:
        sys.exit("\n".join(problems))
    print("No error, and no table seen by another visitor.")


if __name__ == "__main__":
    main()
