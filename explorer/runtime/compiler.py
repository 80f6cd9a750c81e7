"""Kernels that numba compiles, and when to use them: nobody waits for the compiler needlessly.

Every kernel has a slower twin in NumPy. Callers ask `use_compiled` which to run.
"""

import os
import pkgutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from explorer.messages import message
from explorer.runtime import progress
from explorer.runtime.kernel_cache import (
    KernelCache,
    NotCompiledError,
    claims_folder,
    may_compile,
    sources_digest,
)

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
Result = TypeVar("Result")

RUN_KERNELS = "explorer.learn.warm_up:run_kernels"
TRIVIAL_SECONDS, LOADING_SECONDS, COMPILING_SECONDS = 0.007, 0.5, 30.0
"""What a classroom table takes in NumPy, and what kernels take to load and to compile."""
RETRY_SECONDS, STALE_SECONDS = 3.0, 300.0

# Without reference counts, passing an array costs nothing; in return, kernels cannot allocate.
_OPTIONS = {"error_model": "numpy", "_nrt": False}
_unregistered: list[Callable[..., Any]] = []
_compiled: dict[Callable[..., Any], Any] = {}
_lock, _loading = threading.Lock(), threading.Lock()
_ready, _seconds_without, _next_try = False, 0.0, 0.0
_always: ContextVar[bool | None] = ContextVar("always", default=None)
_threads: ContextVar[int | None] = ContextVar("threads", default=None)


def kernel(function: Function) -> Function:
    """Mark a function as written in the subset of Python that numba compiles."""
    _unregistered.append(function)
    return function


def use_compiled(seconds: float) -> bool:
    """Whether to run kernels for a job that would take about this long in NumPy."""
    global _seconds_without
    if (always := _always.get()) is not None:
        return always
    if _ready or seconds < TRIVIAL_SECONDS or not _has_numba():
        return _ready
    # Many middling jobs, such as folds, are worth loading for although no one of them is.
    _seconds_without += seconds
    if _seconds_without > LOADING_SECONDS and time.monotonic() > _next_try:
        _load_or_compile_apart()
    if not _ready and seconds > COMPILING_SECONDS:
        progress.explain(message("learn.compiling"))
        get_ready()
        progress.explain(None)
    return _ready


def expect_more_jobs() -> None:
    """For a program that is likely to fit again and again, load at the first job of any size."""
    global _seconds_without
    _seconds_without = max(_seconds_without, LOADING_SECONDS)


def get_ready() -> None:
    """Wait for the kernels."""
    global _ready
    if not _has_numba():
        return
    if not _ready and (process := _load_or_compile_apart()):
        process.wait()
    with _loading:
        if not _ready:
            pkgutil.resolve_name(RUN_KERNELS)()
            _ready = True


@cache
def _has_numba() -> bool:
    """It is not built for every platform."""
    return find_spec("numba") is not None


def _load_or_compile_apart() -> subprocess.Popen[bytes] | None:
    """Load the kernels if they are on disk, or else have another process put them there."""
    global _ready, _next_try
    if not _loading.acquire(blocking=False):
        return None
    try:
        with _setting(may_compile, False):
            pkgutil.resolve_name(RUN_KERNELS)()
        _ready = True
    except NotCompiledError:
        _next_try = time.monotonic() + RETRY_SECONDS
        with suppress(OSError):
            return _compile_apart(folder) if (folder := claims_folder()) else None
    finally:
        _loading.release()
    return None


def _compile_apart(folder: Path) -> subprocess.Popen[bytes]:
    """Raises FileExistsError if another process is at it. The new one outlives this one."""
    claim = folder / f"compiling-{sources_digest()}"
    if claim.exists() and time.time() - claim.stat().st_mtime > STALE_SECONDS:
        claim.unlink()
    claim.touch(exist_ok=False)
    program = f"from {__name__} import compile_claimed; compile_claimed({str(claim)!r})"
    places = {"PYTHONPATH": os.pathsep.join(str(Path(place).absolute()) for place in sys.path)}
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    command = [sys.executable, "-P", "-c", program]
    process = subprocess.Popen(command, env=os.environ | places, **quiet)  # type: ignore[call-overload]
    threading.Thread(target=process.wait, daemon=True).start()
    return cast(subprocess.Popen[bytes], process)


def compile_claimed(claim: str) -> None:
    """The whole life of the compiling process. If it fails, its claim holds off retries."""
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_keep_fresh, args=(claim,), daemon=True).start()
    pkgutil.resolve_name(RUN_KERNELS)()
    Path(claim).unlink(missing_ok=True)


def _keep_fresh(claim: str) -> None:
    """On a busy machine compiling outlasts a claim, and a second compiler would slow it further."""
    with suppress(OSError):
        while True:
            time.sleep(STALE_SECONDS / 10)
            os.utime(claim)


def always_compiled(always: bool = True) -> AbstractContextManager[None]:
    """Within this block, this thread runs kernels whatever they cost or, with False, never."""
    return _setting(_always, always)


def threads_limited(threads: int | None) -> AbstractContextManager[None]:
    return _setting(_threads, threads)


@contextmanager
def _setting(variable: ContextVar[Item], value: Item) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def compiled(function: Function) -> Function:
    if function not in _compiled:
        with _lock:
            _compiled.setdefault(function, _dispatcher(function))
    return cast(Function, _compiled[function])


def _dispatcher(function: Callable[..., Any]) -> Any:
    # Imported late: a classroom table never waits for numba.
    from numba import njit
    from numba.extending import register_jitable

    while _unregistered:
        register_jitable(forceinline=True, **_OPTIONS)(_unregistered.pop())
    dispatcher = njit(nogil=True, **_OPTIONS)(function)
    dispatcher._cache = KernelCache(function)
    return dispatcher


def read_only(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Users' arrays may be strided or unwritable, and numba would compile for each case."""
    view = np.ascontiguousarray(values).view()
    view.flags.writeable = False
    return view


def available_threads() -> int:
    if limit := _threads.get():
        return limit
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> list[Result]:
    """Map over items. Kernels release the GIL; numba's own threads abort on concurrent calls."""
    return list(_pool(threads).map(work, items) if threads > 1 else map(work, items))


@cache
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, thread_name_prefix="explorer")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)  # threads do not survive a fork
