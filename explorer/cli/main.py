"""The `tree-explorer` command: picks the command, and turns every failure into one message."""

import errno
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from explorer.cli.output import directed, print_error, showing_progress, silence
from explorer.cli.parser import Parser, language_of
from explorer.messages import ExplorerError, Translator

COMMANDS = ("inspect", "fit", "explain", "predict", "evaluate", "segments", "export", "homework")
"""Each is a module of this package, with `add_arguments(parser, say)` and `run(arguments, say)`."""
FAULT, BAD_INPUT, INTERRUPTED = 1, 2, 130


def main(words: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if words is None else words)
    for stream in (sys.stdout, sys.stderr):
        # Windows gives a pipe the local code page, which cannot hold every table's text.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    say = Translator(language_of(words), for_commands=True)
    try:
        _run(words, say)
        sys.stdout.flush()
    except ExplorerError as error:
        print_error(say(error.message))
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        print_error(say("cli.out_of_memory"))
        return FAULT
    except Exception as error:
        if isinstance(error, OSError) and (status := _after_failed_output(error, say)) is not None:
            return status
        if sys.flags.dev_mode:
            raise
        print_error(say("cli.fault", detail=f"{type(error).__name__}: {error}"))
        return FAULT
    return 0


def _after_failed_output(error: OSError, say: Translator) -> int | None:
    """The exit status, if standard output has lost its reader or its disk is full."""
    # Windows reports a closed pipe as an invalid argument.
    is_closed = error.errno == errno.EPIPE or (error.errno == errno.EINVAL and not error.filename)
    if not is_closed and error.errno not in (errno.ENOSPC, errno.EDQUOT):
        return None
    silence(sys.stdout)
    if is_closed:
        return 0  # the reader, such as `head`, has enough
    print_error(say("cli.disk_full"))
    return BAD_INPUT


def _run(words: list[str], say: Translator) -> None:
    name = _take_command(words)
    if name:
        parser = Parser(say, f"tree-explorer {name}", say(f"cli.about_{name}"))
    else:
        listed = "\n".join(f"  {each:<10}{say(f'cli.about_{each}')}" for each in COMMANDS)
        parser = Parser(say, "tree-explorer", say("cli.about"), say("cli.commands", list=listed))
    command = import_module(f"explorer.cli.{name or 'serve'}")
    command.add_arguments(parser, say)
    if name:
        parser.add_argument("-o", "--output", metavar="FILE", help=say("cli.output"))
    arguments = parser.parse(words)
    with showing_progress(say), directed(arguments, say):
        command.run(arguments, say)


def _take_command(words: list[str]) -> str | None:
    """Remove the command's name, which only the language may come before."""
    first = words[0] if words else ""
    position = 2 if first == "--lang" else int(first.startswith("--lang="))
    word = words[position] if position < len(words) else ""
    if word in COMMANDS:
        return words.pop(position)
    if word.isalpha() and not Path(word).exists():
        raise ExplorerError("cli.no_such_command", word=word, names=COMMANDS)
    return None
