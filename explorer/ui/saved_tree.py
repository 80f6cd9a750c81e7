"""The one line that says the tree is a saved or imported one, which would now grow otherwise."""

import streamlit as st

from explorer.project.saved import origin_note
from explorer.ui import session
from explorer.ui.scene import Scene
from explorer.ui.text import literal
from explorer.ui.widgets import guarded


def show_saved_tree_line(scene: Scene) -> None:
    if (origin := origin_note(scene.fit)) is None:
        return
    with st.container(key="saved-tree", horizontal=True, vertical_alignment="center"):
        st.caption(literal(scene.say(origin)), width="content")
        st.button(
            scene.say("replay.regrow"),
            key="regrow",
            help=scene.say("replay.regrow_help"),
            on_click=guarded(session.change, saved=None),
            type="tertiary",
            icon=":material/refresh:",
        )
