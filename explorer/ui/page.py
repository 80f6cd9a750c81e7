"""The page: the toolbar, the sidebar, and the view that is open."""

from functools import cache, partial
from importlib import import_module
from pathlib import Path
from threading import Timer

import streamlit as st

from explorer.database.sampling import sample_note
from explorer.messages import Message, Translator
from explorer.runtime.limits import hosted
from explorer.ui import jobs, session
from explorer.ui.download import deliver
from explorer.ui.faults import explained
from explorer.ui.grid.inbox import take_edits
from explorer.ui.job import start_workers
from explorer.ui.opening import opened
from explorer.ui.reload.keeping import keep_after_showing, keep_before_showing, keeper
from explorer.ui.reload.restoring import restore_from_tab
from explorer.ui.scene import Scene, current_scene
from explorer.ui.sidebar.settings import show_settings
from explorer.ui.sidebar.source import show_source
from explorer.ui.text import literal
from explorer.ui.toolbar import show_toolbar
from explorer.ui.views.data.question import ask_target
from explorer.ui.visit import begin_visit
from explorer.ui.widgets import finish_interrupted
from explorer.ui.window import prepare_window

STYLE = Path(__file__).with_name("page.css")
ICON = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")
WARM_UP_DELAY_SECONDS = 3


def show_page() -> None:
    with jobs.turns.taken():
        _show_page()
    _warm_up_soon()


def _show_page() -> None:
    if not session.has_begun():
        begin_visit()
    say, state = session.translator(), session.state()
    st.set_page_config(say("app.title"), ICON, layout="wide")
    st.html(STYLE)
    # Every part keeps its place from run to run, or the browser would rebuild the picture.
    toolbar, alerts, work, body, backstage = (
        st.container(key=key) for key in ("top", "alerts", "work", "body", "backstage")
    )
    with work:
        jobs.begin_click()
    with backstage:
        restore_from_tab(say)
        prepare_window(say)
    with explained(session.complain):
        take_edits(say)
        finish_interrupted()
        _open_arrival(say)
    with backstage.container(), explained(session.complain):
        keep_before_showing(say)
    scene = current_scene()
    with toolbar, explained(session.complain):
        show_toolbar(scene)
    with st.sidebar, explained(session.complain):
        show_source(scene)
        show_settings(scene)
    if state.complaints:
        state.shown_complaints, state.complaints = state.complaints, []
    with alerts:
        for complaint in state.shown_complaints:
            _show_error(complaint)
        if note := sample_note(scene.project.cells):
            st.info(literal(say(note)), icon=":material/database:")
    # Each view has a place of its own, so the last one goes at once, however long this one takes.
    places = {
        view: body.container(key=f"open-{view}") if view == state.view else body.empty()
        for view in session.VIEWS
    }
    with places[state.view], explained(_show_error):
        _show_view(state.view, scene)
    with backstage:
        with st.container(key="files"), explained(_refuse_download):
            deliver(say)
        with explained(session.complain):
            keep_after_showing(say)
    for step in jobs.steps_put_off():
        with alerts, explained(_show_error):
            step()
    with backstage:
        runs = st.session_state["runs"] = st.session_state.get("runs", 0) + 1
        st.html(f'<span data-runs="{runs}" data-copies="{keeper().copies}"></span>')


def _show_view(view: session.View, scene: Scene) -> None:
    """The Data view needs no target, and has a place of its own for the question."""
    if view == "data" or not ask_target(scene):
        import_module(f"explorer.ui.views.{view}").show(scene)


def _open_arrival(say: Translator) -> None:
    state = session.state()
    if file := state.arriving:
        with explained(session.complain):
            moment = jobs.run("open", file, partial(opened, file), say("app.reading"))
            session.open_project(moment.project, moment.upload)
            state.in_file = moment.project
        state.arriving = None
        jobs.forget("open")


def _refuse_download(error: Message) -> None:
    """As a toast too, since the top of the page may be out of sight."""
    session.complain(error)
    st.toast(literal(session.translator()(error)), duration="long")
    st.rerun()


def _show_error(error: Message) -> None:
    st.error(literal(session.translator()(error)))


@cache
def _warm_up_soon() -> None:
    """Once the first picture is out, get ready for a large table, so that it need not wait."""
    timer = Timer(0, start_workers) if hosted() else Timer(WARM_UP_DELAY_SECONDS, _warm_up)
    timer.daemon = True
    timer.start()


def _warm_up() -> None:
    from explorer.learn.warm_up import warm_up

    warm_up()
