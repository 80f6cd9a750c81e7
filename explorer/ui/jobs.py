"""Work whose result is kept for the visitor until its inputs change.

It runs apart from the page, so a click elsewhere does not restart it. It shows progress after a
second, and is dropped once the page has stopped asking for it.

    jobs.run("report", (grown, plan), partial(assess, grown, plan, previous=last), label)

On a shared server, work given as a `functools.partial` of a module-level function runs in a worker
process, and for a bundled example it is done once for everyone. Its arguments and result must
pickle, and neither may be changed afterwards. The keyword `previous` is for an earlier result that
only saves time. Any other callable runs in the server itself, which suits only work that is quick
on the largest table.
"""

import math
import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar, cast

import streamlit as st

from explorer.runtime.limits import MEGABYTE, hosted
from explorer.runtime.turns import Turns
from explorer.ui import job as running
from explorer.ui import session
from explorer.ui.job import Job
from explorer.ui.public_work import public_digest, without_previous
from explorer.ui.text import literal

if TYPE_CHECKING:
    from streamlit.delta_generator import DeltaGenerator

Result = TypeVar("Result")

QUIET_SECONDS = 1.0
POLL_SECONDS = 0.1
SMALL_ROWS, SMALL_CELLS = 5_000, 100_000
"""Of such a table the result before the last is kept too, so that an undo works nothing out."""
MOST_PUBLIC_JOBS, MOST_PUBLIC_BYTES = 2_000, 50 * MEGABYTE

turns = Turns()
"""For drawing pages. One that waits for a worker lends its turn."""
_public: OrderedDict[str, Job[Any]] = OrderedDict()
"""By digest, the least recently asked for first."""
_public_lock = Lock()


@dataclass
class Jobs:
    """One visitor's."""

    named: dict[str, tuple[object, Job[Any]]] = field(default_factory=dict)
    earlier: dict[str, tuple[object, Job[Any]]] = field(default_factory=dict)
    place: "DeltaGenerator | None" = None
    """Every job shows its progress here, so that a bar never pushes the page about."""
    waited_for: set[Job[Any]] = field(default_factory=set)
    """In this run of the page."""
    put_off: list[Callable[[], object]] = field(default_factory=list)

    @property
    def seconds_left(self) -> float:
        spent = sum(job.spent for job in self.waited_for)
        return running.CLICK_SECONDS - spent if hosted() else math.inf


def begin_click() -> None:
    """At the start of each run of the page, where progress is to be shown."""
    jobs = _jobs()
    jobs.place, jobs.waited_for, jobs.put_off = st.empty(), set(), []
    for name, (_, job) in list(jobs.named.items()):
        # It had only what other jobs left of a click, or met with bad luck.
        is_cut_short = job.ran_out_of_time and job.seconds < running.CLICK_SECONDS / 2
        if is_cut_short or (job.failure and job.failure.key == "workers.lost"):
            del jobs.named[name]


def run(name: str, inputs: object, work: Callable[[], Result], label: str) -> Result:
    """The result of `work`, done again only when `inputs` differ from last time under this name.

    `work` must not call Streamlit. Where it calls `progress.report`, it fills the bar beside
    `label`. Its ExplorerError is raised here, and is remembered too.
    """
    while True:
        jobs = _jobs()
        last_inputs, job = jobs.named.get(name, (None, None))
        if job is None or job.dropped or last_inputs != inputs:
            job = _replaced(name, inputs, work, jobs)
        elif not job.ended.is_set():
            jobs.waited_for.add(job)
        job.wanted = time.monotonic()
        if not job.ended.is_set():
            with turns.lent() if isinstance(work, partial) else nullcontext():
                _wait_for(job, label)
        if not job.dropped:
            return cast(Result, job.outcome())


def _wait_for(job: Job[Any], label: str) -> None:
    bar = shown = None
    while not job.ended.wait(POLL_SECONDS):
        jobs = _jobs()  # Streamlit ends a stale run of the page at its next look at the session
        job.wanted = time.monotonic()
        if jobs.place and job.wanted - job.asked > QUIET_SECONDS:
            words = session.translator()(wait) if (wait := job.wait) else label
            # Sent only when it changes: a queue of idle bars would slow a busy server further.
            if (now := (round(100 * min(max(job.done, 0.0), 1.0)), literal(words))) != shown:
                bar, shown = jobs.place.progress(*now), now
    if bar:
        bar.empty()


def run_light(name: str, inputs: object, work: Callable[[], Result], label: str) -> Result:
    """For a pass or two over the rows, which on a small table costs less than sending them."""
    return run(name, inputs, (lambda: work()) if _is_table_small() else work, label)


def afterwards(step: Callable[[], object]) -> None:
    """Put off a slow step until the rest of the page is drawn, kept and its downloads are sent."""
    _jobs().put_off.append(step)


def steps_put_off() -> list[Callable[[], object]]:
    return _jobs().put_off


def forget(name: str) -> None:
    """Stop a job, or free its result."""
    jobs = _jobs()
    jobs.earlier.pop(name, None)
    _, job = jobs.named.pop(name, (None, None))
    if job and not job.is_public:
        job.dropped = True


def _replaced(name: str, inputs: object, work: Callable[[], Result], jobs: Jobs) -> Job[Result]:
    earlier, last = jobs.earlier.pop(name, None), jobs.named.get(name)
    if last and last[1].has_result and _is_table_small():
        jobs.earlier[name] = jobs.named.pop(name)
    else:
        forget(name)
    job = earlier[1] if earlier and earlier[0] == inputs else _started(name, work, jobs)
    jobs.named[name] = inputs, job
    return job


def _is_table_small() -> bool:
    if not session.has_begun():
        return False
    cells = session.project().cells
    return len(cells) <= SMALL_ROWS and len(cells) * len(cells.names) <= SMALL_CELLS


def _started(name: str, work: Callable[[], Result], jobs: Jobs) -> Job[Result]:
    may_share = hosted() and session.has_begun()
    if may_share and isinstance(work, partial) and (key := public_digest(work, session.project())):
        return _public_job(key, name, without_previous(work))
    job = Job(name, work, jobs.seconds_left)
    jobs.waited_for.add(job)
    return job


def _public_job(digest: str, name: str, work: Callable[[], Result]) -> Job[Result]:
    with _public_lock:
        job = _public.pop(digest, None)
        if job is None or job.dropped or job.failure:
            job = Job(name, work, running.CLICK_SECONDS, is_public=True)
        _public[digest] = job
        held = sum(each.result_bytes for each in _public.values())
        while len(_public) > MOST_PUBLIC_JOBS or held > MOST_PUBLIC_BYTES:
            held -= _public.popitem(last=False)[1].result_bytes
        return job


def _jobs() -> Jobs:
    return cast(Jobs, st.session_state.setdefault("jobs", Jobs()))
