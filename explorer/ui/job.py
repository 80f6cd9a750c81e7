"""One piece of work, on a thread of its own or, on a shared server, in a worker process."""

import math
import time
from collections.abc import Callable
from functools import cache, partial
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, Generic, TypeVar

from explorer.messages import ExplorerError, Message
from explorer.runtime import progress
from explorer.runtime.limits import hosted
from explorer.ui.faults import explained

if TYPE_CHECKING:
    from explorer.runtime.workers.pool import Pool

Result = TypeVar("Result")

UNWANTED_SECONDS = 3.0
CLICK_SECONDS = 30
"""On a shared server, for all the work that one click sets off. Queueing does not count."""

_workers_are_up, _making_pool = Event(), Lock()


class Dropped(BaseException):
    """Unwinds work that nobody waits for."""


class Job(Generic[Result]):
    result: Result

    def __init__(
        self, kind: str, work: Callable[[], Result], seconds: float, is_public: bool = False
    ) -> None:
        self.kind, self.seconds, self.is_public = kind, seconds, is_public
        self.asked = self.wanted = time.monotonic()
        self.began, self.spent, self.done = math.inf, 0.0, 0.0
        self.result_bytes = 0
        self.dropped = False
        self.wait: Message | None = None
        """What it is waiting for, if not its own work."""
        self.failure: Message | None = None
        self.ended = Event()
        Thread(target=self._run, args=(work,), name="explorer-job", daemon=True).start()

    @property
    def has_result(self) -> bool:
        return self.ended.is_set() and not (self.dropped or self.failure)

    @property
    def ran_out_of_time(self) -> bool:
        return self.failure is not None and self.failure.key == "app.out_of_time"

    def outcome(self) -> Result:
        if self.failure:
            raise ExplorerError(self.failure.key, **self.failure.slots)
        return self.result

    def _run(self, work: Callable[[], Result]) -> None:
        try:
            with (
                explained(partial(setattr, self, "failure")),
                progress.watched(self._watch),
                progress.explained_to(partial(setattr, self, "wait")),
            ):
                self.result = self._result(work)
        except Dropped:
            self.dropped = True
        finally:
            self.spent = max(time.monotonic() - self.began, 0.0)
            self.ended.set()

    def _result(self, work: Callable[[], Result]) -> Result:
        # The very first page, which is of an example, does not wait for the workers to start.
        is_early = self.is_public and not _workers_are_up.is_set()
        if not hosted() or not isinstance(work, partial) or is_early:
            self.began = time.monotonic()
            return work()
        with pool().worker(self.kind) as worker:
            worker.start()
            self.began = time.monotonic()
            result: Result = worker.run(work)
            self.result_bytes = worker.result_bytes
            return result

    def _watch(self, done: float) -> None:
        self.done, now = done, time.monotonic()
        if self.dropped or now - self.wanted > UNWANTED_SECONDS:
            raise Dropped
        if now - self.began > self.seconds:
            raise ExplorerError("app.out_of_time", seconds=CLICK_SECONDS)


def start_workers() -> None:
    with pool().worker("start") as worker:
        worker.start()
    _workers_are_up.set()


def pool() -> "Pool":
    with _making_pool:
        return _pool()


@cache
def _pool() -> "Pool":
    from explorer.runtime.workers import host
    from explorer.runtime.workers.pool import Pool

    return Pool(host.workers_for(host.megabytes(), host.cores()), ["explorer.ui.worker_start"])
