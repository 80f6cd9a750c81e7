"""Reads and writes users' files, with plain errors."""

import errno
import io
import os
import secrets
import signal
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import current_thread, main_thread
from typing import BinaryIO

from explorer.messages import ExplorerError
from explorer.project.file import is_project
from explorer.runtime.limits import MEGABYTE, check_size, limits

PROJECT_ROOM = 10
"""A project may be this many times the largest table: it quotes each cell, and holds up to four
tables and a tree."""


def read_file(path: str | Path) -> bytes:
    """A table or a project."""
    try:
        with Path(path).open("rb") as file:
            return read_stream(file)
    except FileNotFoundError:
        raise ExplorerError("project.no_such_file", path=str(path)) from None
    except OSError as error:
        raise _refusal("project.cannot_read", path, error) from None


def read_stream(stream: BinaryIO) -> bytes:
    """Refuses what is too large as soon as it has seen that much."""
    content = io.BytesIO()
    chunk = stream.read(MEGABYTE)
    start = chunk
    while chunk:
        content.write(chunk)
        check_file_size(start, content.tell())
        chunk = stream.read(MEGABYTE)
    return content.getvalue()


def check_file_size(start: bytes, size: int) -> None:
    """`start` is enough of the file to tell a project from a table."""
    if not is_project(start):
        check_size(size)
    elif size > (most := limits().megabytes * PROJECT_ROOM) * MEGABYTE:
        raise ExplorerError("project.too_large", limit=most)


def write_file(path: str | Path, content: bytes) -> None:
    with drafted(path) as draft:
        draft.write_bytes(content)


@contextmanager
def drafted(path: str | Path) -> Iterator[Path]:
    """Where to write, so that whatever happens, the file is either as it was or wholly new."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            yield Path(path)  # a pipe or a device must not be replaced
        else:
            with _stopping_gently():
                yield from _replacing(Path(path).resolve())
    except OSError as error:
        raise _refusal("project.cannot_write", path, error) from None


def _replacing(path: Path) -> Iterator[Path]:
    # In plain sight, since a power cut would leave it behind with the rows in it.
    draft = path.with_name(f"{path.name[:50]}.{secrets.token_hex(4)}.unfinished")
    try:
        draft.touch(exist_ok=False)
        with suppress(FileNotFoundError):
            draft.chmod(path.stat().st_mode | stat.S_IWUSR)  # a private file stays private
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _stopping_gently() -> Iterator[None]:
    """Being told to end unwinds the stack as Ctrl+C does, so that the draft is removed."""
    names = ("SIGTERM", "SIGHUP") if current_thread() is main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    fatal = [number for number in numbers if signal.getsignal(number) is signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def _refusal(key: str, path: str | Path, error: OSError) -> ExplorerError:
    if Path(path).is_dir():
        return ExplorerError("project.is_folder", path=str(path))
    if isinstance(error, FileNotFoundError):
        return ExplorerError("project.no_such_folder", path=str(Path(path).parent))
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return ExplorerError("disk.full", path=str(path))
    return ExplorerError(key, path=str(path), reason=error.strerror)
