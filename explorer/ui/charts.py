"""Plotly charts, all dressed alike. Import this only to draw one: Plotly loads slowly."""

import html
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from explorer.draw.lettering import letter

CONFIG = {"displayModeBar": False}


def label(text: str) -> str:
    """Text that stays text in a title, tick, legend or hover, where Plotly reads markup."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


def tick(name: str) -> str:
    """A name cut to fit beside an axis."""
    return label(letter(name, 12, 150, most_lines=1).lines[0])


def figure(x_title: str = "", y_title: str = "", height: int = 320) -> go.Figure:
    """An empty chart. Declare an axis of names with `update_xaxes(type="category")`."""
    return go.Figure(layout=layout(x_title, y_title, height))


def layout(x_title: str, y_title: str, height: int) -> dict[str, Any]:
    """For a chart that is built in one go, which is several times as quick as updating one."""
    return {
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "xaxis": {"title": {"text": label(x_title)}, "automargin": True, "fixedrange": True},
        "yaxis": {"title": {"text": label(y_title)}, "automargin": True, "fixedrange": True},
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
        "hoverlabel": {"namelength": -1},
    }


def show_chart(chart: go.Figure, key: str, **options: Any) -> Any:
    """Draw it in the page's theme. `options` go to `st.plotly_chart`, as `on_select` does."""
    return st.plotly_chart(chart, key=key, config=CONFIG, **options)
