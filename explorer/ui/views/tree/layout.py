"""Lays out the tree and its panel. Only the open tab or tool computes."""

from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, get_args

import streamlit as st

from explorer.ui import session
from explorer.ui.canvas import show_form, show_tree
from explorer.ui.rows import list_rows
from explorer.ui.scene import Scene
from explorer.ui.text import literal
from explorer.ui.view_state import bound_field
from explorer.ui.views.tree import compare, groups, node, notices, questions
from explorer.ui.views.tree.answer import show_oddities, show_reasons, show_verdict
from explorer.ui.views.tree.controls import button, caption, labelled
from explorer.ui.views.tree.state import Tab, Tool, open_tab, open_tool, state
from explorer.ui.views.tree.tried_sample import TriedSample, tried_sample_of
from explorer.ui.widgets import guarded
from explorer.whatif.paths import parting

STYLE = Path(__file__).with_name("view.css")
CANVAS = "tree"
Panel = Tab | Tool
PLAIN: tuple[Panel, ...] = ("sample", "rows")
WITH_FORM: tuple[Panel, ...] = (*PLAIN, "changes", "curve", "map", "compare")
WIDE: tuple[Panel, ...] = ("curve", "map")
FORM_HEIGHT = 320


def show(scene: Scene) -> None:
    tried, tab = tried_sample_of(scene), open_tab(scene.project)
    panel = state().tool or tab
    clicked = scene.node if panel not in ("build", "questions") else None
    st.html(STYLE)
    left, right = st.columns([3, 2] if panel in WIDE else [2.05, 1])
    # The panel comes first, so that the answer never waits for the picture.
    with right, st.container(key="tree-panel"):
        _show_heading(scene, clicked)
        _show_panel(tried, panel, clicked)
    with left, st.container(key="tree-picture"):
        _show_picture(tried, panel)


def _show_heading(scene: Scene, clicked: int | None) -> None:
    say, tool = scene.say, state().tool
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        if clicked is None and tool is None:
            st.segmented_control(
                say("tree.tabs"),
                get_args(Tab),
                format_func=lambda tab: literal(say(f"tree.tab_{tab}")),
                required=True,
                label_visibility="collapsed",
                width="stretch",
                **bound_field(state(), "tab"),
            )
        else:
            title = say(f"tree.tool_{tool}") if clicked is None else node.title(scene, clicked)
            st.markdown(f"**{literal(title)}**", width="stretch")
            back = partial(open_tool, None if clicked is None else tool)
            button("close", say, back, type="tertiary", icon=":material/close:")
        st.menu_button(
            options=get_args(Tool),
            format_func=lambda tool: literal(say(f"tree.tool_{tool}")),
            key="tool",
            on_click=guarded(lambda: open_tool(st.session_state["tool"])),
            **labelled("explore", say),
        )


def _show_panel(tried: TriedSample, panel: Panel, clicked: int | None) -> None:
    with st.container(key=f"tool-{panel if clicked is None else 'node'}", gap="xsmall"):
        if clicked is not None:
            node.show(tried, clicked)
        elif panel in PLAIN:
            show_verdict(tried.tree, tried.walk, tried.say)
        else:
            import_module(f"{__package__}.{panel}").show(tried)
    if clicked is None and panel in WITH_FORM:
        # What varies in length goes under the form, or its controls would jump as they are used.
        _show_form(tried, FORM_HEIGHT if panel in PLAIN else None)
        with st.container(key="grounds", gap="xsmall"):
            if panel in PLAIN:
                show_reasons(tried)
            show_oddities(tried)
    else:  # or the last panel's form would linger for as long as the page is at work
        st.empty()
        st.empty()


def _show_form(tried: TriedSample, height: int | None) -> None:
    show_form(
        tried.scene.table,
        tried.tree,
        tried.sample.values,
        tried.say,
        key="sample",
        canvas=CANVAS,
        on_change=lambda texts: guarded(tried.retype, texts)(),
        height=height,
        walk=tried.walk,
    )


def _show_picture(tried: TriedSample, panel: Panel) -> None:
    scene, grown = tried.scene, tried.scene.fit
    with (above := st.container(key="notices", gap="xsmall")):
        notices.show_notices(scene)
    if panel == "build" and scene.project.edits:
        import_module(f"{__package__}.rivals").show(scene, partial(_show_canvas, tried, panel))
        return
    pruned = grown if grown.cuts and state().with_pruned else None
    _show_canvas(tried, panel, pruned=pruned, choosable=True)
    if panel == "rows":
        caption("rows_about", scene.say)
        list_rows(scene.table.labelled, "rows", on_click=session.try_row, visible=5)
    else:
        notices.show_footer(scene)
    with above:  # last, for the picture must not wait for the check
        notices.show_giveaway(scene)


def _show_canvas(tried: TriedSample, panel: Panel, **options: Any) -> None:
    scene, tree, say = tried.scene, tried.tree, tried.say
    options |= {"selected": scene.node}
    options["on_click"] = lambda clicked: guarded(session.select, tree, clicked)()
    if panel == "build":
        options |= {"paths": [], "selected": scene.node or 0}
    elif panel == "groups":
        end = groups.chosen_node(scene) if scene.node is None else scene.node
        options["paths"] = [dict.fromkeys(tree.path_to(end), 1.0)] if end else []
    elif panel == "questions":
        now = questions.game_of(scene)
        options |= {"paths": [now.walk.path], "selected": now.walk.ends[0], "on_click": None}
    elif panel == "compare" and (rival := compare.rival_of(tried)):
        options["paths"] = [tried.walk.path, rival.walk.path]
        options["path_names"] = [tried.sample.name or say("tree.this_sample"), rival.sample.name]
        if scene.node is None:
            options["selected"] = parting(tried.walk, rival.walk, tree)
    else:
        options["paths"] = [tried.walk.path]
    show_tree(tree, say, key=CANVAS, **options)
