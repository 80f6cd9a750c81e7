"""Two things that only the browser can do for the whole page.

It refuses a paste or a file that is too large before any of it is sent, and it puts the few words
that Streamlit itself shows into the page's language.
"""

import json
from functools import cache

import streamlit as st

from explorer.messages import Translator, entries
from explorer.project.disk import PROJECT_ROOM
from explorer.runtime.limits import MEGABYTE, hosted, limits
from explorer.ui.scripts import script

PASTE_MEGABYTES = 10
"""Streamlit closes the connection on a message of 25 MB, and one may hold several things."""

_component = st.components.v2.component(
    "window", js=script("notice.js", "size_guard.js", "wording.js", "window.js")
)


def prepare_window(say: Translator) -> None:
    _component(key="window", data=_settings(say, limits().megabytes, hosted()))


@cache
def _settings(say: Translator, megabytes: int, is_hosted: bool) -> str:
    too_large = "reading.too_large" if is_hosted else "reading.too_large_sample"
    bounds = {
        "paste": (PASTE_MEGABYTES, "app.paste_too_large"),
        "table": (megabytes, too_large),
        "project": (megabytes * PROJECT_ROOM, "project.too_large"),
    }
    refusals = {
        name: {"bytes": most * MEGABYTE, "refusal": say(key, limit=most)}
        for name, (most, key) in bounds.items()
    }
    phrases = list(entries("streamlit").values())
    return json.dumps({"bounds": refusals, "language": say.language, "phrases": phrases})
