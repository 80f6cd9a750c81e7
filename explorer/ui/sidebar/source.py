"""Where the table comes from: the gallery, a file, the clipboard or nothing at all."""

from contextlib import suppress

import streamlit as st

from explorer.messages import ExplorerError, Translator
from explorer.project.editing import blank_project
from explorer.project.project import Project
from explorer.read.examples import EXAMPLES
from explorer.read.file import read_pasted
from explorer.runtime.limits import hosted, limits
from explorer.ui import session
from explorer.ui.gallery import example_project
from explorer.ui.history import Upload
from explorer.ui.scene import Scene
from explorer.ui.text import literal
from explorer.ui.uploader import show_uploader
from explorer.ui.widgets import bound, guarded


def show_source(scene: Scene) -> None:
    say = scene.say
    st.container(key="title").subheader(say("app.title"), anchor=False)
    _show_gallery(scene.project, say)
    with st.container(), suppress(ExplorerError):  # the view says what is wrong
        _point_to_notes(scene)
    show_uploader("upload", say("sidebar.upload"), _receive)
    with st.container(key="sources", horizontal=True, gap="xsmall"):
        _show_paste(say)
        st.button(
            say("sidebar.blank"),
            key="blank",
            icon=":material/add:",
            help=say("sidebar.blank_help"),
            on_click=guarded(_open_blank, say),
            width="stretch",
        )
    if hosted():
        st.caption(say("sidebar.hosted", megabytes=limits().megabytes, rows=limits().rows))


def _show_gallery(project: Project, say: Translator) -> None:
    key = project.example if project.example in EXAMPLES else None
    st.selectbox(
        say("sidebar.table"),
        EXAMPLES,
        index=None,
        format_func=lambda key: say(f"examples.{key}_title"),
        placeholder=project.name,
        required=True,
        help=say("sidebar.table_help"),
        **bound("example", key, _open_example),
    )
    if key:
        st.caption(literal(say(f"examples.{key}_lesson")), help=say(f"examples.{key}_source"))
    else:
        st.caption(say("sidebar.size", count=len(project.cells), columns=len(project.cells.names)))


def _point_to_notes(scene: Scene) -> None:
    """A file opens in any view, and a skipped row or a column set aside must not go unseen."""
    if scene.project.example or session.state().view == "data":
        return
    if count := len(scene.table.notes):
        st.button(
            scene.say("sidebar.notes", count=count),
            key="reading-notes",
            type="tertiary",
            icon=":material/info:",
            on_click=guarded(session.open_view, "data"),
        )


def _show_paste(say: Translator) -> None:
    def receive() -> None:
        name, text = say("sidebar.pasted"), st.session_state["pasted"]
        source = Upload(f"{name}.txt", text.encode("utf-8-sig"))
        session.open_project(Project(name, read_pasted(text)), source)
        st.session_state.update(pasted="", paste=False)

    paste = st.popover(
        say("sidebar.paste"),
        key="paste",
        icon=":material/content_paste:",
        on_change="rerun",
        width="stretch",
    )
    if not paste.open:
        return
    with paste, st.form("paste-form", border=False):
        st.text_area(say("sidebar.paste_help"), key="pasted", height=200, width=400)
        st.form_submit_button(
            say("sidebar.open_pasted"), key="open-pasted", type="primary", on_click=guarded(receive)
        )


def _receive(file: Upload) -> None:
    session.state().arriving = file


def _open_example(key: str | None) -> None:
    if key:
        session.open_project(example_project(key, session.state().language))


def _open_blank(say: Translator) -> None:
    session.open_project(blank_project(say))
    session.open_view("data")
