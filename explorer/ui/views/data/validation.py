"""The controls for validation rows: those of this table, or a second file."""

from functools import partial

import streamlit as st

from explorer.data.row_numbers import read_row_numbers, show_row_numbers
from explorer.messages import Translator
from explorer.project.project import Project
from explorer.read.meaning.validation import read_validation_table
from explorer.ui import jobs, session
from explorer.ui.faults import explained
from explorer.ui.text import literal
from explorer.ui.uploader import show_uploader
from explorer.ui.views.data.choosing import change_choices
from explorer.ui.widgets import bound, guarded

ARRIVING = "validation_arriving"
MENU_PIXELS = 340


def show_validation(project: Project, say: Translator) -> None:
    if ARRIVING in st.session_state:
        _read_arrival(project, say)
    marked, other = project.choices.validation_rows, project.choices.validation_table
    count = len(marked) + len(other or ())
    label = say("meaning.validation_count", count=count) if count else say("meaning.validation")
    menu = st.popover(label, key="validation-menu", on_change="rerun")
    if not menu.open:
        return
    with menu.container(width=MENU_PIXELS):
        st.text_input(
            say("meaning.validation_marked"),
            help=say("meaning.validation_help"),
            placeholder="4, 5, 11-13",
            **bound("validation-rows", show_row_numbers(marked), _mark),
        )
        if other is None:
            keep = partial(st.session_state.__setitem__, ARRIVING)
            show_uploader("validation-file", say("meaning.validation_upload"), keep)
            return
        line = st.container(horizontal=True, vertical_alignment="center")
        line.markdown(literal(say("meaning.validation_file", name=other.name, count=len(other))))
        remove = guarded(change_choices, validation_table=None)
        line.button(say("meaning.remove"), "validation-remove", on_click=remove)


def _mark(text: str) -> None:
    change_choices(validation_rows=read_row_numbers(text, len(session.project().cells)))


def _read_arrival(project: Project, say: Translator) -> None:
    """Outside the callback, where a long read can show its progress."""
    file = st.session_state[ARRIVING]
    with explained(session.complain):
        work = partial(read_validation_table, file.content, file.name, project.cells.names)
        change_choices(validation_table=jobs.run(ARRIVING, file, work, say("app.reading")))
    del st.session_state[ARRIVING]
    jobs.forget(ARRIVING)
    st.rerun()
