"""Build it yourself: split the selected node, stop there, or hand it back to the grower."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from explorer.data.column import Column, Kind
from explorer.explain import building
from explorer.learn.manual.edits import (
    Edit,
    SplitOn,
    StopWith,
    path_of,
    split_edit,
    stop_edit,
    with_edit,
)
from explorer.learn.manual.resolve import hand_split
from explorer.learn.node_search import NodeRows
from explorer.messages.numbers import show_rows
from explorer.model.condition import label
from explorer.model.tree import Tree
from explorer.ui import jobs, session
from explorer.ui.scene import Scene
from explorer.ui.text import literal
from explorer.ui.view_state import bound_field, view_state
from explorer.ui.views.tree.controls import button, caption, labelled
from explorer.ui.views.tree.node import show_summary
from explorer.ui.views.tree.tried_sample import TriedSample
from explorer.ui.widgets import bound

MOST_BRANCHES = 6


@dataclass
class Building:
    """What is chosen in the panel, and not yet applied."""

    begun_at: str = ""
    column: str | None = None
    threshold: float | None = None
    group: list[str] = field(default_factory=list)
    answer: str | float | None = None
    grow_rest: bool = True


def show(tried: TriedSample) -> None:
    scene, tree, say = tried.scene, tried.scene.fit.tree, tried.say
    node, edits = scene.node or 0, scene.project.edits
    chosen = _chosen_at(tree, node)
    caption("build_about", say)
    show_summary(scene, node)
    if tree.rows[node]:
        _show_split(scene, node, chosen)
    _show_stop(scene, node, chosen)
    with st.container(horizontal=True, gap="xsmall"):
        if (regrown := building.growing_on(edits, path_of(tree, node))) != edits:
            button("grow", say, partial(session.change, edits=regrown))
        button("bare_root", say, _start_bare)


def show_misfits(scene: Scene) -> None:
    misfits, say = scene.fit.misfits, scene.say
    heading = literal(say("learn.misfits", count=len(misfits)))
    st.warning("\n- ".join([heading, *(literal(say(building.describe(e))) for e in misfits)]))
    fitting = tuple(edit for edit in scene.project.edits if edit not in misfits)
    button("drop_misfits", say, partial(session.change, edits=fitting))


def _chosen_at(tree: Tree, node: int) -> Building:
    """At another node, the choices start again from its present question."""
    chosen, split = view_state(Building), tree.node(node).split
    if chosen.begun_at != (place := f"{node} {tree.rows[node]} {split}"):
        chosen.begun_at, chosen.answer = place, None
        _choose_column(chosen, tree.columns[split.column].name if split else None)
    return chosen


def _choose_column(chosen: Building, name: str | None) -> None:
    chosen.column, chosen.threshold, chosen.group = name, None, []


def _show_split(scene: Scene, node: int, chosen: Building) -> None:
    grown, say, working = scene.fit, scene.say, scene.say("tree.working")
    at = jobs.run("build_rows", (grown, node), lambda: grown.at(node), working)
    scores = jobs.run("build_columns", at, partial(building.column_scores, at), working)
    if not scores:
        caption("no_split", say)
        return
    if (name := chosen.column) is None or name not in scores:
        _choose_column(chosen, name := next(iter(scores)))
    st.selectbox(
        options=[*scores],
        format_func=lambda each: say("tree.scored", choice=each, score=scores[each]),
        **labelled("split_column", say),
        **bound("split_column", name, partial(_choose_column, chosen)),
    )
    index = [column.name for column in at.table.columns].index(name)
    if at.table.columns[index].kind is Kind.CATEGORY:
        _pick_group(scene, at.table.columns[index], chosen)
    elif not at.table.columns[index].is_flag:
        _pick_threshold(scene, at, index, chosen)
    wanted = SplitOn((), name, chosen.threshold, tuple(chosen.group) or None)
    figures = jobs.run("build_split", (at, wanted), lambda: hand_split(at, wanted), working)
    edit = figures and split_edit(grown.tree, node, figures.split, chosen.grow_rest)
    if figures:
        branches = [
            say("tree.branch", label=label(asked, at.table.columns[index]), count=show_rows(rows))
            for asked, rows in zip(figures.split.conditions, figures.rows, strict=True)
        ]
        shown = branches if len(branches) <= MOST_BRANCHES else [*branches[:MOST_BRANCHES], "…"]
        caption("preview", say, score=building.score_of(at, figures), branches=shown)
    else:
        caption("no_division", say)
    with st.container(horizontal=True, vertical_alignment="center"):
        button("split", say, partial(_apply, edit or wanted), type="primary", disabled=not edit)
        st.checkbox(**labelled("grow_rest", say), **bound_field(chosen, "grow_rest"))


def _pick_group(scene: Scene, column: Column, chosen: Building) -> None:
    if len(column.categories) > 2:
        st.multiselect(
            options=column.categories,
            placeholder=scene.say("tree.best_way"),
            **labelled("group", scene.say),
            **bound_field(chosen, "group"),
        )


def _pick_threshold(scene: Scene, at: NodeRows, index: int, chosen: Building) -> None:
    say, column = scene.say, at.table.columns[index]
    work = partial(building.threshold_scores, at, index)
    scores = jobs.run("build_thresholds", (at, index), work, say("tree.working"))
    listed = {column.show(threshold): score for threshold, score in scores.items()}
    text = None if chosen.threshold is None else column.show(chosen.threshold)

    def choose(typed: str | None) -> None:
        chosen.threshold = building.read_threshold(column, typed) if typed else None

    st.selectbox(
        options=[*listed] if text is None or text in listed else [text, *listed],
        index=None,
        format_func=lambda n: say("tree.scored", choice=n, score=listed[n]) if n in listed else n,
        placeholder=say("tree.best_threshold"),
        accept_new_options=True,
        filter_mode="prefix",
        **labelled("threshold", say),
        **bound("threshold", text, choose),
    )


def _show_stop(scene: Scene, node: int, chosen: Building) -> None:
    say, tree = scene.say, scene.fit.tree
    box = labelled("stop_answer", say) | bound_field(chosen, "answer")
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        if tree.is_regression:
            st.number_input(value=None, format="%g", placeholder=say("tree.own"), **box)
        else:
            classes = tree.target_column.categories
            st.selectbox(options=classes, index=None, placeholder=say("tree.own"), **box)
        button("stop", say, lambda: _apply(stop_edit(tree, node, chosen.answer)))


def _apply(edit: Edit) -> None:
    session.change(edits=with_edit(session.project().edits, edit))


def _start_bare() -> None:
    _apply(StopWith(()))
    view_state(Building).grow_rest = False
    session.clear_selection()
