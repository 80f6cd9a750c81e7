"""What was decided about the file, and the controls that overrule it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from explorer.data.cells import Cells, Source
from explorer.data.choices import ENCODINGS, SEPARATORS
from explorer.messages import Message, Translator
from explorer.project.editing import with_other_columns
from explorer.read.file import encoding_name, read_cells
from explorer.ui import jobs, session
from explorer.ui.faults import explained
from explorer.ui.history import Upload
from explorer.ui.text import literal
from explorer.ui.widgets import bound

SEPARATOR_NAMES = {
    ",": "comma",
    ";": "semicolon",
    "\t": "tab",
    "|": "bar",
    "，": "wide_comma",
    "；": "wide_semicolon",
    " ": "spaces",
    "": "none",
}
TO_READ_AGAIN = "to_read_again"
FIRST_NOTES = 10
CONTROL_PIXELS = 200


def show_file_choices(cells: Cells, say: Translator) -> None:
    source, upload = cells.source, session.upload()
    if session.project().example or source == Source():
        return
    if wanted := st.session_state.get(TO_READ_AGAIN):
        _read_again(wanted, say)

    def control(field: str) -> dict[str, Any]:
        return {
            "label": say(f"data.{field}"),
            "help": say(f"data.{field}_help"),
            "disabled": upload is None,
            "width": CONTROL_PIXELS,
            **bound(f"file-{field}", getattr(source, field), partial(_overrule, field)),
        }

    def select(field: str, offered: Sequence[str], name: Callable[[str], str] = str) -> None:
        if (used := getattr(source, field)) is not None:
            options = list(dict.fromkeys([*offered, used]))
            st.selectbox(options=options, format_func=name, **control(field))

    menu = st.popover(say("data.file_format"), help=say("data.file_format_help"), key="file-menu")
    with menu.container(horizontal=True, width=2 * CONTROL_PIXELS + 20):
        select("sheet", source.sheets)
        select("encoding", ENCODINGS, partial(_encoding_name, say))
        select("separator", [*SEPARATORS, ""], partial(_separator_name, say))
        if source.header_row is not None:
            st.number_input(min_value=0, step=1, **control("header_row"))
        st.caption(say("data.reads_again" if upload else "data.file_not_kept"))


def show_notes(notes: Sequence[Message], say: Translator) -> None:
    if notes:
        st.markdown(_listed(notes[:FIRST_NOTES], say))
    if rest := notes[FIRST_NOTES:]:
        st.expander(say("data.more_notes", count=len(rest))).markdown(_listed(rest, say))


def _listed(notes: Sequence[Message], say: Translator) -> str:
    return "\n".join(f"- {literal(say(note))}" for note in notes)


def _encoding_name(say: Translator, encoding: str) -> str:
    name = encoding_name(encoding)
    return name if isinstance(name, str) else say(name)


def _separator_name(say: Translator, separator: str) -> str:
    name = SEPARATOR_NAMES.get(separator)
    return say(f"data.separator_{name}") if name else separator


def _overrule(field: str, value: Any) -> None:
    if upload := session.upload():
        choices = replace(upload.choices, **{field: value})
        if field == "sheet":
            choices = replace(choices, header_row=None)  # each sheet has its own
        st.session_state[TO_READ_AGAIN] = replace(upload, choices=choices)


def _read_again(file: Upload, say: Translator) -> None:
    """Outside the callback, where a long read can show its progress."""
    current = session.upload()
    if current and current.content is file.content:  # not if another file was opened meanwhile
        with explained(session.complain):
            work = partial(read_cells, file.content, file.name, file.choices)
            cells = jobs.run(TO_READ_AGAIN, file, work, say("app.reading"))
            session.open_project(with_other_columns(session.project(), cells), file)
    del st.session_state[TO_READ_AGAIN]
    jobs.forget(TO_READ_AGAIN)
    st.rerun()
