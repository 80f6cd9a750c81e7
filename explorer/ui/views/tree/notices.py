"""The lines above and below the tree: what needs a decision, its size, and what it leaves out."""

from functools import partial
from importlib import import_module

import streamlit as st

from explorer.data.roles import with_role
from explorer.data.table import Role
from explorer.learn.fit import ONLY_THE_ROOT
from explorer.learn.settings import Pruning
from explorer.ui import session
from explorer.ui.saved_tree import show_saved_tree_line
from explorer.ui.scene import Scene
from explorer.ui.text import literal
from explorer.ui.view_state import bound_field
from explorer.ui.views.evaluate import work
from explorer.ui.views.tree.controls import button, caption, labelled
from explorer.ui.views.tree.state import state
from explorer.ui.widgets import guarded

MOST_SET_ASIDE = 4


def show_notices(scene: Scene) -> None:
    grown, say = scene.fit, scene.say
    show_saved_tree_line(scene)
    for note in grown.notes:
        if note.key in ("building.overrule", "learn.rows_without_target"):
            st.caption(literal(say(note)))
    if grown.misfits:
        import_module(f"{__package__}.build").show_misfits(scene)
    elif extreme := next((n for n in grown.notes if n.key == "learn.extreme_targets"), None):
        st.container(key="notice-extreme").markdown(literal(say(extreme)))
    elif ONLY_THE_ROOT in grown.notes and "strength" not in scene.project.options.changes:
        with st.container(key="notice-root", horizontal=True, vertical_alignment="center"):
            st.markdown(literal(say(ONLY_THE_ROOT)), width="stretch")
            unpruned = scene.project.options.changed(prune=Pruning.NONE)
            button("unprune", say, partial(session.change, options=unpruned))


def show_footer(scene: Scene) -> None:
    tree, say = scene.fit.tree, scene.say
    with st.container(key="tree-footer", horizontal=True, vertical_alignment="center"):
        size = say("tree.leaves_and_depth", leaves=tree.leaves_message, depth=tree.height)
        st.caption(literal(size), width="content")
        if scene.fit.cuts:
            st.toggle(**labelled("with_pruned", say), **bound_field(state(), "with_pruned"))
        if scene.project.example is None:
            _show_set_aside(scene)


def show_giveaway(scene: Scene) -> None:
    say = scene.say
    if scene.project.example or (name := work.leak(scene)) is None:
        return
    with st.container(key="notice-giveaway", horizontal=True, vertical_alignment="center"):
        st.markdown(literal(say("tree.giveaway", column=name)), width="stretch")
        button("leave_out", say, partial(_give_role, name, Role.IGNORED), type="primary")
        button("known_before", say, partial(work.vouch_for, name))


def _show_set_aside(scene: Scene) -> None:
    table, say = scene.table.as_written, scene.say
    aside = [
        (column.name, reading)
        for column, role, reading in zip(table.columns, table.roles, table.readings, strict=False)
        if role is Role.IGNORED and not reading.awaits_date_order
    ]
    if not aside:
        return
    row = st.container(
        key="set-aside", horizontal=True, vertical_alignment="center", width="content"
    )
    with row:
        st.caption(literal(say("tree.set_aside")), width="content")
        for index, (name, reading) in enumerate(aside[:MOST_SET_ASIDE]):
            about = [*map(say, reading.notes[-1:]), say("tree.put_back_help", column=name)]
            st.button(
                literal(name),
                key=f"put-back-{index}",
                help=literal(" ".join(about)),
                on_click=guarded(_give_role, name, Role.FEATURE),
                type="tertiary",
                icon=":material/add_circle:",
            )
        if rest := aside[MOST_SET_ASIDE:]:
            caption("more_set_aside", say, count=len(rest))


def _give_role(name: str, role: Role) -> None:
    """The target is pinned, or the likeliest of the columns that are left could take its place."""
    project, grown = session.project(), session.state().last_fit
    choices = with_role(project.choices, name, role)
    if grown and (target := grown.tree.target_column.name) in project.cells.names:
        choices = with_role(choices, target, Role.TARGET)
    session.change(choices=choices)
