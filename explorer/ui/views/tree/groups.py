"""The Groups tab: the leaves as a ranked table, each of which lights its path."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import streamlit as st

from explorer.evaluate.groups import Groups
from explorer.export.groups import groups_csv, groups_xlsx
from explorer.ui import jobs
from explorer.ui.canvas.groups import MOST_LISTED, show_groups, show_unseen_rates
from explorer.ui.download import download_button
from explorer.ui.scene import Scene
from explorer.ui.text import literal
from explorer.ui.views.evaluate import work
from explorer.ui.views.tree.controls import caption, labelled
from explorer.ui.views.tree.state import state
from explorer.ui.views.tree.tried_sample import TriedSample

if TYPE_CHECKING:
    from streamlit.delta_generator import DeltaGenerator

WRITERS = {"xlsx": groups_xlsx, "csv": groups_csv}


def show(tried: TriedSample) -> None:
    scene, say = tried.scene, tried.say
    groups = work.groups(scene)
    st.markdown(literal(say(groups.sentence)))
    with st.container(horizontal=True, gap="xsmall"):
        for suffix, write in WRITERS.items():
            if asked := download_button(
                key=f"groups-{suffix}", **labelled(f"groups_{suffix}", say)
            ):
                name = say("tree.groups_file", name=scene.project.name)
                asked.send(partial(write, work.honest_groups(scene), say), f"{name}.{suffix}")
    show_groups(groups, _rank(groups), say, partial(setattr, state(), "group"))
    if len(groups) > MOST_LISTED:
        caption("groups_listed", say, count=MOST_LISTED, total=f"{len(groups):,}")
    jobs.afterwards(partial(_test_on_unseen_rows, scene, st.container(key="unseen", gap=None)))


def chosen_node(scene: Scene) -> int:
    groups = work.groups(scene)
    return groups.standout.node if (rank := _rank(groups)) is None else int(groups.nodes[rank])


def _test_on_unseen_rows(scene: Scene, place: "DeltaGenerator") -> None:
    tested = work.honest_groups(scene)
    with place:
        show_unseen_rates(tested)
        if tested.unseen_note:
            st.caption(literal(scene.say(tested.unseen_note)))


def _rank(groups: Groups) -> int | None:
    """None where the rows that stand out are a branch with several groups."""
    rank = state().group
    if rank is not None and rank < len(groups):
        return rank
    return next(iter(np.flatnonzero(groups.nodes == groups.standout.node).tolist()), None)
