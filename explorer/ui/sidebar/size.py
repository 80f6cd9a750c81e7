"""The one control that makes the tree simpler or more detailed, and what that does to its score."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from explorer.learn.fit import Fit, fit
from explorer.learn.sizes import own_score, sized, sizes_on_offer
from explorer.messages import ExplorerError, Message, message
from explorer.ui import jobs, session
from explorer.ui.scene import Scene
from explorer.ui.text import literal
from explorer.ui.views.data.question import is_in_doubt
from explorer.ui.widgets import bound

if TYPE_CHECKING:
    from streamlit.delta_generator import DeltaGenerator

SCORES = "size_scores"


@dataclass
class Scored:
    """One tree that the control has shown."""

    basis: tuple[object, ...]
    """Everything but its size."""
    leaves: int
    score: object


def show_size(scene: Scene) -> None:
    """The control needs the tree, and its score a test, so both wait for the rest of the page."""
    jobs.afterwards(partial(_fill, scene, st.container(key="size")))


def _fill(scene: Scene, place: "DeltaGenerator") -> None:
    state, say = session.state(), scene.say
    with place, suppress(ExplorerError):  # the view shows why there is no tree
        if state.view != "data" and is_in_doubt(scene):
            return
        grown = scene.fit
        if len(offered := sizes_on_offer(grown, _resizable(scene, grown))) < 2:
            return
        st.select_slider(
            say("sidebar.tree_size"),
            list(offered),
            format_func=lambda leaves: say(_leaves(grown, leaves)),
            help=say("sidebar.tree_size_help"),
            **bound("tree-size", grown.tree.leaves, lambda leaves: _resize(offered[leaves])),
        )
        if state.view != "data":  # where every edit would start a test that nobody asked for
            last = st.session_state.get(SCORES)
            # The last score stands, faded, until the test ends, unless it is of another table.
            line = st.empty() if last and last.basis[0] is not scene.project.cells else st
            line.caption("  \n".join(map(literal, _scores(scene, grown))))


def _leaves(grown: Fit, count: int) -> Message:
    has_empty = not grown.unpruned.rows.all()
    return message("sidebar.leaves_with_rows" if has_empty else "sidebar.leaves", count=count)


def _resizable(scene: Scene, grown: Fit) -> Fit:
    """A fit of the tree that a strength would prune. A saved tree, or one of fewer rows, is not."""
    options = scene.project.options
    if grown.cache and grown.options == options and not grown.validation:
        return grown
    inputs = grown.table, sized(options, 0), scene.project.edits
    return jobs.run("resizable", inputs, partial(fit, *inputs), scene.say("app.growing"))


def _scores(scene: Scene, grown: Fit) -> list[str]:
    """This size's, and that of the size before the control was first moved."""
    from explorer.evaluate.summary import short_score  # only once the tree is on screen
    from explorer.ui.views.evaluate.work import report

    project, say, score = scene.project, scene.say, own_score(grown.tree)
    with suppress(ExplorerError):  # the Evaluate view says why there is no honest score
        score = short_score(report(scene)) or score
    inputs = project.cells, project.choices, sized(project.options, 0), project.edits
    basis = (*inputs, project.testing, project.focus, score.key, score.slots.get("metric"))
    first: Scored | None = st.session_state.get(SCORES)
    if first is None or first.basis != basis:
        first = st.session_state[SCORES] = Scored(basis, grown.tree.leaves, score.slots["value"])
    if first.leaves == grown.tree.leaves:
        return [say(score)]
    leaves = _leaves(grown, first.leaves)
    return [say(score), say("sidebar.score_before", leaves=leaves, score=first.score)]


def _resize(strength: float | None) -> None:
    if strength is not None:
        session.change(options=sized(session.project().options, strength))
