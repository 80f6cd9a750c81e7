"""The panel of a clicked node: its rate, its rule and its rows, with the working folded away."""

from functools import partial

import numpy as np
import streamlit as st

from explorer.draw.node_labels import show_rate
from explorer.evaluate.plain_words import Rules
from explorer.explain.nodes import facts
from explorer.export.table import some_rows, write_csv, write_xlsx
from explorer.learn.fit import Fit
from explorer.messages import ExplorerError
from explorer.messages.numbers import show_rows
from explorer.model.focus import focus_of
from explorer.runtime.arrays import Indices
from explorer.ui import jobs, session
from explorer.ui.download import download_button
from explorer.ui.rows import list_rows
from explorer.ui.scene import Scene
from explorer.ui.text import literal
from explorer.ui.views.tree.answer import show_card
from explorer.ui.views.tree.controls import button, caption, labelled
from explorer.ui.views.tree.state import open_tool, state
from explorer.ui.views.tree.tried_sample import TriedSample
from explorer.whatif.counterfactuals import reaching
from explorer.whatif.grounds import grounds_of_answer

WRITERS = {"xlsx": write_xlsx, "csv": write_csv}


def title(scene: Scene, index: int) -> str:
    tree = scene.fit.tree
    if tree.is_leaf[index]:
        return scene.say("tree.leaf", number=index)
    return scene.say("tree.node", column=tree.columns[tree.splits.column[index]].name)


def show(tried: TriedSample, index: int) -> None:
    scene, say, grown = tried.scene, tried.say, tried.scene.fit
    show_summary(scene, index)
    if grounds := [*map(say, grounds_of_answer(grown.tree, index))]:
        st.container(key="node-grounds").text("\n".join(grounds))
    work = partial(Fit.rows_at, grown, index)
    rows, weights = jobs.run("node_rows", (grown, index), work, say("tree.working"))
    if len(rows):
        _offer_rows(scene, index, rows)
        extra = {say("tree.weight"): weights.round(3)} if (weights != 1).any() else None
        tree = grown.tree
        asked = [int(tree.splits.column[n]) for n in tree.path_to(index) if not tree.is_leaf[n]]
        leading = [tree.target, *asked]  # the panel has room for only a few columns
        list_rows(
            rows, "node_rows", on_click=session.try_row, extra=extra, visible=5, leading=leading
        )
    with st.container(horizontal=True, gap="xsmall"):
        if index:
            button("reach", say, partial(_reach, tried, index))
        button("edit", say, partial(open_tool, "build"))
    with st.expander(literal(say("tree.working_shown")), key="node-working"):
        st.text("\n".join(map(say, facts(grown, index))))
        button("solution", say, partial(session.open_view, "steps"))


def show_summary(scene: Scene, index: int) -> None:
    """The node's rate or answer, its rows by class, and the rule that leads to it."""
    tree, say, node = scene.fit.tree, scene.say, scene.fit.tree.node(index)
    focus, headline = focus_of(tree, scene.project.focus), None
    if focus is not None and node.rows:
        rate = show_rate(node.counts[focus] / node.rows)
        headline = say("tree.rate_headline", rate=rate, name=tree.show_answer(focus))
    show_card(tree, node.answer, node.counts, [*map(show_rows, node.counts)], say, headline)
    slots = {"count": show_rows(node.rows), "share": show_rate(node.rows / tree.rows[0])}
    where = say(
        "tree.rows_where" if index else "tree.all_rows", rule=Rules(tree).to(index), **slots
    )
    st.markdown(literal(where))
    if headline and not node.split:
        caption("leaf_answers", say, answer=tree.show_answer(node.answer))


def _offer_rows(scene: Scene, index: int, rows: Indices) -> None:
    say, cells = scene.say, scene.project.cells
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        st.caption(literal(say("tree.node_rows")), width="stretch")
        for suffix, write in WRITERS.items():
            if asked := download_button(key=f"rows-{suffix}", **labelled(f"rows_{suffix}", say)):
                if (cell_rows := scene.table.cell_rows) is not None:
                    rows = np.unique(cell_rows[rows])  # a row of counts stands for several
                some = some_rows(cells, scene.table, rows)
                name = say("tree.rows_file", name=scene.project.name, node=index)
                asked.send(partial(write, some), f"{name}.{suffix}")


def _reach(tried: TriedSample, index: int) -> None:
    values = reaching(tried.tree, index, tried.values, tried.extents)
    if values is None:
        raise ExplorerError("tree.unreachable")
    tried.change(values)
    state().tab = "sample"
