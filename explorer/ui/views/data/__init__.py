"""The Data view: the table as a spreadsheet, its tree beside it, and how it was read below."""

from contextlib import suppress
from functools import partial

import streamlit as st

from explorer.data.table import Table
from explorer.messages import ExplorerError
from explorer.read.meaning.infer import written_table
from explorer.ui import jobs
from explorer.ui.canvas import show_tree
from explorer.ui.grid.component import show_grid
from explorer.ui.scene import Scene
from explorer.ui.text import literal
from explorer.ui.views.data.codes import show_missing_codes
from explorer.ui.views.data.columns import show_columns, show_features
from explorer.ui.views.data.decisions import ask_date_orders, show_decisions
from explorer.ui.views.data.downloads import show_downloads
from explorer.ui.views.data.question import ask_target
from explorer.ui.views.data.reading import show_file_choices, show_notes
from explorer.ui.views.data.validation import show_validation

TREE_PIXELS = 420


def show(scene: Scene) -> None:
    say, cells = scene.say, scene.project.cells
    # Every part has its place from the start, so that none moves the grid while it is typed in.
    sheet, side = st.columns([5, 3])
    questions, panel = st.container(), st.container(key="reading")
    with side:
        actions = st.container(horizontal=True, horizontal_alignment="right", gap="xsmall")
        table, is_sound = _table(scene)
    with sheet:
        show_grid(scene.project, table and table.as_written, say)
    with actions:
        if table:
            show_features(table, say)
        show_downloads(scene.project, say)
    if not len(cells):
        side.info(say("data.start_here"))
        return
    with panel:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.subheader(say("data.reading"), anchor=False)
            show_file_choices(cells, say)
            if table:
                show_missing_codes(table.as_written, say)
            show_validation(scene.project, say)
        if table:
            show_decisions(table, say)
        else:
            show_notes(cells.notes, say)
    if table:
        with questions:
            ask_date_orders(table, say)
        with side:
            if is_sound and not ask_target(scene, across=2):
                _show_tree(scene)
        with panel:
            show_columns(scene.project, table, say)


def _table(scene: Scene) -> tuple[Table | None, bool]:
    """And whether a tree can be grown from it. One with a bad weight is shown, to be put right."""
    try:
        return scene.table, True
    except ExplorerError as error:
        st.warning(literal(scene.say(error.message)))
    inputs = scene.project.cells, scene.project.choices
    with suppress(ExplorerError):
        work = partial(written_table, *inputs)
        return jobs.run("written-table", inputs, work, scene.say("app.typing")), False
    return None, False


def _show_tree(scene: Scene) -> None:
    try:
        tree = scene.fit.tree
    except ExplorerError as error:
        st.info(literal(scene.say(error.message)))
    else:
        show_tree(tree, scene.say, key="data-tree", height=TREE_PIXELS)
