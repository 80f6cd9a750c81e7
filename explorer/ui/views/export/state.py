"""What is open in the Export view."""

from collections.abc import Mapping
from dataclasses import dataclass

import streamlit as st

from explorer.ui.view_state import bound_field, view_state


@dataclass
class Export:
    section: str = "picture"
    order: str | None = None
    """Of the scored rows. None ranks them if there is something to rank by."""
    stranded: bool = False
    dialect: str = "sqlite"
    groups: bool = False


def current() -> Export:
    return view_state(Export)


def choose(field: str, label: str, titles: Mapping[str, str]) -> str:
    """One of the keys of `titles`."""
    st.segmented_control(
        label,
        list(titles),
        format_func=titles.__getitem__,
        required=True,
        wrap=True,
        label_visibility="collapsed",
        **bound_field(current(), field),
    )
    return str(getattr(current(), field))
