"""What runs in a worker process."""

import logging
import math
import multiprocessing
import os
import signal
import sys
import time
import traceback
import warnings
from contextlib import suppress
from ctypes import Structure, c_bool, c_double
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from explorer.messages import ExplorerError, Message, message
from explorer.runtime import progress
from explorer.runtime.compiler import threads_limited
from explorer.runtime.limits import MEGABYTE
from explorer.runtime.workers.parcels import pack_result, unpack_work

LONG_SECONDS, LONG_NICENESS = 2.0, 17
"""A job that has had this much of a processor gives way, and its worker is replaced after it.

By the clock, every job would seem long on a busy server, and slowing them would make it busier."""
BUSY_LOOK_SECONDS, IDLE_LOOK_SECONDS = 0.01, 0.05
WORN_MEGABYTES = 80
"""A worker that has kept this much after a job is replaced, to give the memory back."""
OUT_OF_MEMORY = message("workers.out_of_memory")


class Status(Structure):
    """In memory that is shared with the server."""

    _fields_ = (("done", c_double), ("is_busy", c_bool), ("outgrew_memory", c_bool))


class Reply(NamedTuple):
    parcel: bytes = b""
    refusal: Message | None = None
    fault: str = ""
    """Its kind and its place in the code, but not its words, which may quote a table."""
    is_worn: bool = False


_status, _idle_megabytes, _began = Status(), 0.0, math.inf


def start(status: Status, megabytes: int, niceness: int) -> None:
    global _status, _idle_megabytes
    _status, _idle_megabytes = status, _megabytes()
    logging.disable()
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_stand_guard, args=(_idle_megabytes + megabytes,), daemon=True).start()
    if sys.platform != "win32":
        import resource

        os.nice(niceness)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not put a table on disk


def run(parcel: bytes) -> Reply:
    global _began
    _began = time.process_time()
    reply = _reply(parcel)
    is_worn = _is_long() or _megabytes() > _idle_megabytes + WORN_MEGABYTES
    _began = math.inf
    return reply._replace(is_worn=is_worn)


def _is_long() -> bool:
    return time.process_time() - _began > LONG_SECONDS


def _reply(parcel: bytes) -> Reply:
    try:
        work, received = unpack_work(parcel)
        with progress.watched(lambda done: setattr(_status, "done", done)), threads_limited(1):
            return Reply(pack_result(work(), received))
    except ExplorerError as error:
        return Reply(refusal=error.message)
    except MemoryError:
        return Reply(refusal=OUT_OF_MEMORY)
    except Exception as error:
        places = "".join(traceback.format_tb(error.__traceback__))
        return Reply(fault=f"Traceback of {type(error).__name__} in a worker:\n{places}")


def _stand_guard(most_megabytes: float) -> None:
    """Ends the worker if it grows too large, or if the server was killed and could not end it.

    The system's own limits count memory that is only reserved, and Arrow reserves gigabytes.
    """
    server = multiprocessing.parent_process()
    while server and server.is_alive() and not _status.outgrew_memory:
        server.join(BUSY_LOOK_SECONDS if _status.is_busy else IDLE_LOOK_SECONDS)
        _status.outgrew_memory = _status.is_busy and _megabytes() > most_megabytes
        if _is_long() and sys.platform != "win32":
            with suppress(OSError):  # it was nicer than that to begin with
                os.setpriority(os.PRIO_PROCESS, os.getpid(), LONG_NICENESS)
    os._exit(1)


def _megabytes() -> float:
    """In use, apart from files. Only Linux tells."""
    if sys.platform != "linux":
        return 0.0
    _, resident, of_files, *_ = map(int, Path("/proc/self/statm").read_bytes().split())
    return (resident - of_files) * os.sysconf("SC_PAGE_SIZE") / MEGABYTE
