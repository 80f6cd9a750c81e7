"""The small chart of a column's values, stacked by class. Plain HTML, as a page has nine."""

from html import escape
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from explorer.data.table import Table
from explorer.data.tally import Tally
from explorer.draw.palette import class_colour
from explorer.messages import Translator
from explorer.messages.numbers import show_rows
from explorer.messages.width import cell_width
from explorer.runtime.arrays import Indices

NO_CLASS = "#a8b0bb"
STYLE = Path(__file__).with_name("bars.css")
MOST_TICKS = 5
AXIS_LETTERS = 36


class Layer(NamedTuple):
    name: str
    colour: str


def layers(table: Table, classes: Indices, say: Translator) -> list[Layer]:
    """One for each row of a tally's counts."""
    named = [Layer(table.columns[table.target].show(code), class_colour(code)) for code in classes]
    return [*named, Layer(say("data.other_rows" if named else "data.all_rows"), NO_CLASS)]


def show_legend(shown: list[Layer]) -> None:
    keys = (f'<span style="color:{colour}">■</span>&nbsp;{escape(name)}' for name, colour in shown)
    st.html(STYLE)
    st.html(f"<span>{' &emsp;'.join(keys)}</span>")


def show_bars(counted: Tally, stack: list[Layer], say: Translator, *, lying: bool) -> None:
    """Lying bars leave room for each one's name; upright ones show the shape of numbers."""
    labels = [label if isinstance(label, str) else say(label) for label in counted.labels]
    totals = counted.counts.sum(axis=0).tolist()
    highest = max(totals, default=0)
    named = range(len(labels)) if lying else _ticks(labels)
    bars = []
    for at, (label, total) in enumerate(zip(labels, totals, strict=True)):
        counts = zip(stack, counted.counts[:, at].tolist(), strict=True)
        parts = [(layer, count) for layer, count in counts if count]
        tip = [
            say("picture.class_figure", name=layer.name, figure=show_rows(count))
            for layer, count in parts
        ]
        slices = "".join(
            f'<i style="flex:{count / total:.4f};background:{layer.colour}"></i>'
            for layer, count in parts
        )
        name = f"<small>{escape(label)}</small>" if at in named else ""
        has_figure = lying or at == totals.index(highest)
        figure = f"<small>{show_rows(total)}</small>" if has_figure else ""
        length = f"--length:{total / (highest or 1):.1%}"
        title = escape("\n".join([label, *tip]))
        bars.append(
            f'<div title="{title}">{name}<span class="stack" style="{length}">{slices}</span>'
            f"{figure}</div>"
        )
    st.html(f'<div class="bars {"lying" if lying else "upright"}">{"".join(bars)}</div>')


def _ticks(labels: list[str]) -> range:
    """The bars whose names fit under them, each beginning where its bar does."""
    longest = max(map(cell_width, labels), default=0) + 2
    step = -(-len(labels) // (min(MOST_TICKS, AXIS_LETTERS // longest) or 1)) or 1
    is_short = (longest - 1) * len(labels) <= AXIS_LETTERS
    return range(0, len(labels) if is_short else max(len(labels) - step + 1, 1), step)
