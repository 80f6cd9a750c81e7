"""A fixed number of workers, and the queue for them."""

import logging
import multiprocessing
import os
import signal
import time
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from multiprocessing.context import BaseContext
from statistics import median
from threading import Condition
from typing import Any, NamedTuple

from explorer.messages import ExplorerError, message
from explorer.runtime import progress
from explorer.runtime.workers import inside
from explorer.runtime.workers.host import JOB_MEGABYTES
from explorer.runtime.workers.parcels import Work, pack_work, unpack_result

LOG = logging.getLogger("explorer")
POLL_SECONDS = 0.05
QUEUE_WEIGHT = 20
"""A job waits behind later ones for up to this many times as long as its kind usually takes."""
QUICK_SECONDS = 0.15
"""Of three workers or more, one is kept for kinds of job that take less."""
NICENESS, KEPT_NICENESS = 10, 1
"""Drawing a page comes before any job, and a quick job before the others."""
TRIES = 2


class Worker:
    """One process in an executor of its own, for a death breaks the whole of an executor."""

    def __init__(self, context: BaseContext, megabytes: int, is_kept: bool) -> None:
        self.context, self.megabytes, self.is_kept = context, megabytes, is_kept
        self.executor: ProcessPoolExecutor | None = None
        self.status = context.RawValue(inside.Status)
        self.pid = 0
        self.result_bytes = 0

    def start(self) -> ProcessPoolExecutor:
        if self.executor is None:
            self.status.outgrew_memory = False
            arguments = self.status, self.megabytes, KEPT_NICENESS if self.is_kept else NICENESS
            executor = ProcessPoolExecutor(1, self.context, inside.start, arguments)
            self.pid = executor.submit(os.getpid).result()
            # While we hold this end, a reply that a death cuts short would be awaited for ever.
            executor._result_queue._writer.close()  # type: ignore[attr-defined, unused-ignore]
            self.executor = executor
        return self.executor

    def run(self, work: Work) -> Any:
        """As if the work ran on this thread: it reports progress, whose watcher can stop it."""
        parcel, sent = pack_work(work)
        for _ in range(TRIES):
            with suppress(BrokenProcessPool):
                reply = self._ask(parcel)
                break
            if self.status.outgrew_memory:
                raise ExplorerError(inside.OUT_OF_MEMORY.key)
        else:
            raise ExplorerError("workers.lost")
        if reply.refusal:
            raise ExplorerError(reply.refusal.key, **reply.refusal.slots)
        if reply.fault:
            LOG.error(reply.fault)
            raise ExplorerError("app.fault")
        self.result_bytes = len(reply.parcel)
        return unpack_result(reply.parcel, sent)

    def stop(self) -> None:
        if executor := self.executor:
            self.executor = None
            if any(child.pid == self.pid for child in multiprocessing.active_children()):
                with suppress(OSError):
                    os.kill(self.pid, signal.SIGTERM)
            executor.shutdown(wait=False, cancel_futures=True)

    def _ask(self, parcel: bytes) -> inside.Reply:
        self.status.done, self.status.is_busy, is_worn = 0.0, True, True
        try:
            future = self.start().submit(inside.run, parcel)
            while not wait([future], POLL_SECONDS).done:
                progress.report(self.status.done)
            reply = future.result()
            is_worn = reply.is_worn
            return reply
        finally:
            self.status.is_busy = False
            if is_worn:
                self.stop()


class Waiting(NamedTuple):
    turn: float
    is_quick: bool


class Pool:
    """`preload` names modules that are imported once, for all workers to share."""

    def __init__(self, size: int, preload: Sequence[str], megabytes: int = JOB_MEGABYTES) -> None:
        can_fork = "forkserver" in multiprocessing.get_all_start_methods()
        context = multiprocessing.get_context("forkserver" if can_fork else "spawn")
        if can_fork:
            context.set_forkserver_preload(list(preload))
        self.workers = [Worker(context, megabytes, is_kept=place == 2) for place in range(size)]
        self.free = list(self.workers)
        self.queue: list[Waiting] = []
        self.seconds: dict[str, deque[float]] = defaultdict(lambda: deque([0.05], 9))
        self.changed = Condition()

    @contextmanager
    def worker(self, kind: str) -> Iterator[Worker]:
        """Waits for one. Kinds of job that have lately been quick go first."""
        worker = self._take(kind)
        started = time.monotonic()
        try:
            yield worker
        finally:
            with self.changed:
                self.seconds[kind].append(min(time.monotonic() - started, inside.LONG_SECONDS))
                self.free.append(worker)
                self.changed.notify_all()

    def _take(self, kind: str) -> Worker:
        with self.changed:
            usual = median(self.seconds[kind])
            own = Waiting(time.monotonic() + QUEUE_WEIGHT * usual, usual < QUICK_SECONDS)
            self.queue.append(own)
            try:
                while own is not self._next():
                    progress.explain(message("workers.waiting"))
                    progress.report(0.0)
                    self.changed.wait(10 * POLL_SECONDS)
                worker = max(self.free, key=lambda each: each.is_kept == own.is_quick)
                self.free.remove(worker)
                return worker
            finally:
                progress.explain(None)
                self.queue = [each for each in self.queue if each is not own]
                self.changed.notify_all()

    def _next(self) -> Waiting | None:
        if not self.free:
            return None
        is_kept = all(worker.is_kept for worker in self.free)
        return min((each for each in self.queue if each.is_quick or not is_kept), default=None)
