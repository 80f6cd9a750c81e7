"""What a shared server must do beyond Streamlit: keep uploads in memory, and let them go."""

import asyncio
import gc
import logging
import traceback
from functools import cache
from threading import Event
from typing import Any, cast

import pyarrow as pa
from starlette.formparsers import MultiPartParser
from streamlit import config, runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState
from streamlit.typing import UploadedFile

from explorer.project.disk import PROJECT_ROOM
from explorer.runtime.limits import MEGABYTE, limits
from explorer.ui.preload import load_every_view

ABSENCES = 3
"""A visitor who is missing at this many checks in a row has left."""
FREEING_SECONDS = 5
YOUNG_OBJECTS = 20_000
"""At Python's own pace, collecting garbage took a quarter of the time of drawing a page."""

_is_freeing_due = Event()


def admit_visitor() -> None:
    _prepare_server()
    context = get_script_run_ctx()
    if context and (session := runtime.get_instance().get_app_session(context.session_id)):
        _loop().call_soon_threadsafe(_check_presence, session, 0)


def release(file: UploadedFile) -> None:
    """Streamlit would keep every file that a visitor uploaded until the visit ends."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)


@cache
def _prepare_server() -> None:
    largest = limits().megabytes * PROJECT_ROOM
    config.set_option("server.maxUploadSize", largest)
    # By default an upload over a megabyte passes through a temporary file.
    MultiPartParser.spool_max_size = 2 * largest * MEGABYTE
    logging.setLogRecordFactory(discreet_record)
    # A collection stops every visitor's page. Most of what it would look through is code.
    load_every_view()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, 10, 100)


def discreet_record(*args: Any, **kwargs: Any) -> logging.LogRecord:
    """A log record that says where a fault arose but not what it said, which may quote a table."""
    record = logging.LogRecord(*args, **kwargs)
    record.args = None
    if not isinstance(record.msg, str):
        record.msg = type(record.msg).__name__
    if record.exc_info and (kind := record.exc_info[0]):
        places = "".join(traceback.format_tb(record.exc_info[2]))
        record.msg, record.exc_info = f"Traceback of {kind.__name__}:\n{places}", None
    return record


def _check_presence(session: AppSession, absences: int) -> None:
    # Streamlit frees a session that has expired only when some other visitor leaves.
    server = runtime.get_instance()
    absences = 0 if server.is_active_session(session.id) else absences + 1
    if absences < ABSENCES:
        seconds = config.get_option("server.disconnectedSessionTTL") / (ABSENCES + 1)
        _loop().call_later(seconds, _check_presence, session, absences)
    else:
        server.close_session(session.id)
        # The server holds on to the last session that it served; clear() would leave its callbacks.
        SessionState.__init__(session.session_state)
        if not _is_freeing_due.is_set():  # once for a class that leaves together
            _is_freeing_due.set()
            _loop().call_later(FREEING_SECONDS, _free_memory)


def _loop() -> asyncio.AbstractEventLoop:
    """Sessions may be closed only from the server's own event loop."""
    return cast("asyncio.Future[None]", runtime.get_instance().stopped).get_loop()


def _free_memory() -> None:
    _is_freeing_due.clear()
    gc.collect()
    pa.default_memory_pool().release_unused()
