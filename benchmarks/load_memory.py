"""Watches the memory of hosted servers and their workers. It needs Linux."""

from collections.abc import Sequence
from contextlib import suppress
from threading import Event, Thread
from typing import Self

import psutil

from explorer.runtime.limits import MEGABYTE

LOOK_SECONDS, LOOKS_PER_TOTAL = 0.05, 20


class Memory:
    """In megabytes. `peak` is that of the largest server, together with its workers."""

    def __init__(self, pids: Sequence[int]) -> None:
        self.servers = [psutil.Process(pid) for pid in pids]
        self.peak = self.job_peak = 0.0
        self._over = Event()

    def __enter__(self) -> Self:
        Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()

    def total(self) -> float:
        """A page that several processes share is counted once."""
        totals = (sum(map(_share, [s, *s.children(recursive=True)])) for s in self.servers)
        return max(totals) / MEGABYTE

    def workers(self) -> list[psutil.Process]:
        """Each is forked from a child of the server, which shows what an idle one holds."""
        parents = (child for server in self.servers for child in server.children())
        return [worker for parent in parents if _forks(parent) for worker in parent.children()]

    def _watch(self) -> None:
        while not self._over.is_set():
            with suppress(psutil.Error):
                self.peak = max(self.peak, self.total())
                idle = {each: _own(each.parent() or each) for each in self.workers()}
                for _ in range(LOOKS_PER_TOTAL):
                    self._over.wait(LOOK_SECONDS)
                    jobs = (_own(worker) - base for worker, base in idle.items())
                    self.job_peak = max(self.job_peak, max(jobs, default=0) / MEGABYTE)


def _forks(process: psutil.Process) -> bool:
    return "forkserver" in " ".join(process.cmdline())


def _share(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return int(process.memory_full_info().pss)
    return 0


def _own(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        memory = process.memory_info()
        return int(memory.rss - memory.shared)
    return 0
