"""The rules as a table that sorts, above the tree. A click on a rule lights its path."""

from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st
from pandas.io.formats.style import Styler

from explorer.export.rules import Rule, rules, show_accuracy
from explorer.messages.numbers import show_count
from explorer.model.tree import Tree
from explorer.ui import jobs, session
from explorer.ui.canvas import show_tree
from explorer.ui.rows import ROW_PIXELS
from explorer.ui.scene import Scene
from explorer.ui.text import literal
from explorer.ui.view_state import bound_field
from explorer.ui.views.export import state
from explorer.ui.views.export.downloads import offer
from explorer.ui.widgets import guarded

if TYPE_CHECKING:
    from streamlit.delta_generator import DeltaGenerator

MOST_RULES = 2_000
VISIBLE_RULES = 5
PICTURE_HEIGHT = 340


def show_rules(scene: Scene, bar: "DeltaGenerator") -> None:
    tree, say = scene.fit.tree, scene.say
    with bar:
        offer(scene, "rules")
    found = jobs.run("export", (tree, say), partial(rules, tree, say), say("app.writing"))
    with st.container(horizontal=True, vertical_alignment="center"):
        stranded = st.toggle(
            say("export_view.stranded"),
            help=say("export_view.stranded_help"),
            **bound_field(state.current(), "stranded"),
        )
        listed = shown = [rule for rule in found if stranded or not rule.stranded]
        st.caption(say("export_view.about_rules", count=len(shown)))
    if len(shown) > MOST_RULES:
        shown = sorted(shown, key=lambda rule: -rule.rows)[:MOST_RULES]
        st.caption(say("export_view.rules_cut", shown=MOST_RULES))
    _show_table(scene, shown)
    node = scene.node
    with st.container():  # always there, so that the picture below is not made anew
        if chosen := next((rule for rule in listed if rule.node == node), None):
            st.caption(literal(chosen.sentence))
    show_tree(
        tree,
        say,
        key="rules",
        paths=[] if node is None else [dict.fromkeys(tree.path_to(node), 1.0)],
        selected=node,
        height=PICTURE_HEIGHT,
        on_click=partial(session.select, tree),
    )


def _show_table(scene: Scene, shown: list[Rule]) -> None:
    tree, say = scene.fit.tree, scene.say
    # A selection means nothing among another tree's rules.
    key = f"rules-table--{id(tree)}-{len(shown)}"

    def click() -> None:
        for position, _ in st.session_state[key]["selection"]["cells"]:
            session.select(tree, shown[position].node)

    number = st.column_config.NumberColumn
    quality = "error" if tree.is_regression else "accuracy"
    st.dataframe(
        table_of(tree, shown),
        column_config={
            "number": number("#", width=30),
            "answer": st.column_config.Column(tree.target_column.name, width=90),
            "conditions": st.column_config.TextColumn(say("export_view.if"), width=640),
            "rows": number(say("export_view.rows"), width=60),
            "quality": number(say(f"export_view.{quality}"), width=80),
        },
        hide_index=True,
        row_height=ROW_PIXELS,
        height="content" if len(shown) <= VISIBLE_RULES else ROW_PIXELS * VISIBLE_RULES + 38,
        placeholder="",
        key=key,
        on_select=guarded(click),
        selection_mode="single-cell",
    )


def table_of(tree: Tree, shown: list[Rule]) -> Styler:
    """Figures sort as numbers and read as in the rule's sentence. The answer fits on a phone."""
    means = tree.answer[[rule.node for rule in shown]]
    frame = pd.DataFrame(
        {
            "number": [rule.number for rule in shown],
            "answer": means if tree.is_regression else [rule.answer for rule in shown],
            "conditions": [rule.conditions for rule in shown],
            "rows": [rule.rows for rule in shown],
            "quality": [rule.error if tree.is_regression else rule.accuracy for rule in shown],
        }
    )
    formats: dict[Any, Any] = {"rows": show_count, "quality": show_accuracy}
    if tree.is_regression:
        formats |= dict.fromkeys(("answer", "quality"), tree.show_answer)
    return frame.style.format(formats, na_rep="")
