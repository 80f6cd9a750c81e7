"""The Steps view: growth and pruning step by step, practice, the ideas behind it, and homework."""

from contextlib import suppress
from importlib import import_module
from pathlib import Path

import streamlit as st

from explorer.explain.document.figures import DECIMALS
from explorer.learn.settings import Pruning
from explorer.messages import ExplorerError
from explorer.ui.scene import Scene
from explorer.ui.views.steps.state import PAGES, remembered, state

STYLE = Path(__file__).with_name("steps.css")


def show(scene: Scene) -> None:
    say = scene.say
    has_sequence = state().page == "sequence"
    with suppress(ExplorerError):  # a new exercise needs no tree, and the other pages say why
        has_sequence |= scene.fit.settings.prune is Pruning.COST
    st.html(STYLE)
    with st.container(horizontal=True, vertical_alignment="center", key="steps-bar"):
        st.segmented_control(
            say("steps.page"),
            [page for page in PAGES if page != "sequence" or has_sequence],
            format_func=lambda page: say(f"steps.page_{page}"),
            required=True,
            wrap=True,
            label_visibility="collapsed",
            **remembered("page"),
        )
        st.space("stretch")
        st.selectbox(
            say("steps.decimals"),
            DECIMALS,
            format_func=lambda count: say("steps.decimal_count", count=count),
            label_visibility="collapsed",
            width=140,
            **remembered("decimals"),
        )
    if state().page != "grow":
        state().next_play = None
    with st.container(key=f"steps-{state().page}"):
        import_module(f"{__name__}.{state().page}").show(scene)
