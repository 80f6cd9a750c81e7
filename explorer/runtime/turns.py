"""Threads take turns, in the order in which their work was asked for.

Python runs one thread at a time anyway. Left to share it, ten pages all end as late as the last.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, Lock, local

LONGEST_SECONDS = 0.25
"""A thread that has had its turn for this long goes on, but no longer keeps the others waiting."""


@dataclass(eq=False)
class Ticket:
    asked: float = field(default_factory=time.monotonic)
    called: Event = field(default_factory=Event)


class Turns:
    def __init__(self, longest: float = LONGEST_SECONDS) -> None:
        self.longest = longest
        self.waiting: list[Ticket] = []
        self._served: Ticket | None = None
        self._since = 0.0
        self._lock, self._own = Lock(), local()

    @contextmanager
    def taken(self) -> Iterator[None]:
        ticket = self._own.ticket = Ticket()
        try:
            self._wait(ticket)
            yield
        finally:
            self._own.ticket = None
            self._leave(ticket)

    @contextmanager
    def lent(self) -> Iterator[None]:
        """While this thread only waits. It keeps its place in the order."""
        if ticket := getattr(self._own, "ticket", None):
            self._leave(ticket)
        yield
        if ticket:
            self._wait(ticket)

    def _wait(self, ticket: Ticket) -> None:
        ticket.called.clear()
        with self._lock:
            self.waiting.append(ticket)
        while True:
            with self._lock:
                if self._served is None or time.monotonic() >= self._since + self.longest:
                    self._call_next()
                left = self._since + self.longest - time.monotonic()
            if ticket.called.wait(left):
                return

    def _leave(self, ticket: Ticket) -> None:
        with self._lock:
            if self._served is ticket:
                self._call_next()

    def _call_next(self) -> None:
        self._served = min(self.waiting, key=lambda ticket: ticket.asked, default=None)
        self._since = time.monotonic()
        if self._served:
            self.waiting.remove(self._served)
            self._served.called.set()
