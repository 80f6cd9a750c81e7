"""Results go to standard output; notes, progress and errors go to standard error."""

import codecs
import io
import json
import math
import os
import re
import stat
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import BinaryIO, TextIO

from explorer.messages import ExplorerError, Message, Translator, message
from explorer.project.disk import write_file
from explorer.runtime import progress

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
INPUTS = ("table", "project", "samples", "validation", "test", "over")
"""The arguments that name a file to read."""
QUIET_SECONDS = 1.0
"""Work shorter than this shows no progress."""


class _FileToBe(io.BytesIO):
    """Standard output, while it is gathered for the file that `-o` names."""


@contextmanager
def directed(arguments: Namespace, say: Translator) -> Iterator[None]:
    """With `-o`, what the command prints goes to that file instead, once it is all there.

    A command that prints nothing has had a database engine write the file.
    """
    if (path := getattr(arguments, "output", None)) in (None, "-"):
        yield
        return
    given = (value for name, value in vars(arguments).items() if name in INPUTS and value)
    if any(_same_file(Path(path), Path(each)) for each in given):
        raise ExplorerError("cli.output_is_input", path=path)
    content = _FileToBe()
    with redirect_stdout(io.TextIOWrapper(content, "utf-8", "replace", write_through=True)):
        yield
        if content.tell():
            write_file(path, content.getvalue())
    print_notes([message("cli.written", path=path)], say)


def _same_file(first: Path, second: Path) -> bool:
    return first.exists() and second.exists() and first.samefile(second)


def print_json(value: object) -> None:
    """Strict JSON: NaN becomes null, and infinity the string "Infinity"."""
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False)
    except ValueError:
        text = json.dumps(_finite(value), ensure_ascii=False, allow_nan=False)
    print(text)


def _finite(value: object) -> object:
    if isinstance(value, Mapping):
        return {name: _finite(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else json.dumps(value)
    return value


def print_csv(content: bytes) -> None:
    """The byte order mark tells Excel that a file is UTF-8, but trips up the next in a pipe."""
    stream = sys.stdout.buffer
    stream.write(content if _is_empty_file(stream) else content.removeprefix(codecs.BOM_UTF8))


def _is_empty_file(stream: BinaryIO) -> bool:
    try:
        status = os.fstat(stream.fileno())
    except OSError:  # a stream in memory
        return isinstance(stream, _FileToBe)
    return stat.S_ISREG(status.st_mode) and not status.st_size


def one_line(text: str) -> str:
    """Users' text, without the characters that would break a line or steer the terminal."""
    return CONTROL.sub(" ", text)


def print_notes(notes: Iterable[Message], say: Translator) -> None:
    for note in notes:
        _tell(one_line(say(note)))


def print_error(text: str) -> None:
    _tell(f"tree-explorer: {one_line(text)}")


def _tell(text: str, end: str = "\n") -> None:
    """A note that nobody can read must not stop the work."""
    try:
        print(text, end=end, file=sys.stderr, flush=True)
    except OSError:
        silence(sys.stderr)


def silence(stream: TextIO) -> None:
    """Or Python would try to flush it, and complain again, on leaving."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def showing_progress(say: Translator) -> Iterator[None]:
    """On a terminal, show how far long work is, on a line that the next output overwrites."""
    due = time.monotonic() + QUIET_SECONDS if sys.stderr.isatty() else math.inf

    def show(done: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + 0.1
            _tell(say("cli.progress", done=done), end="\r")

    def explain(words: Message | None) -> None:
        print_notes([words] if words else [], say)

    with progress.watched(show), progress.explained_to(explain):
        yield


def add_json_option(parser: ArgumentParser, say: Translator) -> None:
    parser.add_argument("--json", action="store_true", help=say("cli.json"))
