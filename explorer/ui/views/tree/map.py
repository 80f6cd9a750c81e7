"""The decision map: the table's rows over the tree's regions, along two columns."""

from collections import defaultdict
from itertools import product

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import ArrayLike

from explorer.draw.palette import PATH
from explorer.draw.shading import Shading
from explorer.ui import charts
from explorer.ui.views.tree.answer import show_verdict
from explorer.ui.views.tree.axes import (
    axis_layout,
    patches_along,
    pick_axis,
    placed,
    scenery,
    unseen_points,
)
from explorer.ui.views.tree.controls import caption
from explorer.ui.views.tree.tried_sample import TriedSample
from explorer.ui.widgets import guarded
from explorer.whatif.maps import Axis, by_relevance
from explorer.whatif.slices import predict_changed

MOST_DOTS = 1000
MOST_STOPS = 60
SHADES = 48


def show(tried: TriedSample) -> None:
    show_verdict(tried.tree, tried.walk, tried.say)
    if len(tried.extents) < 2:
        caption("needs_two_columns", tried.say)
        return
    # The path's last two questions, since the answer may not change at all along the first.
    columns = by_relevance(tried.tree, tried.extents, [*tried.walk.path][-3:])
    with st.container(horizontal=True, wrap=False):
        across = pick_axis(tried, "across", columns)
        up = pick_axis(tried, "up", [index for index in columns if index != across.index])
    chart = charts.figure(across.column.name, up.column.name, height=370)
    _add_regions(chart, tried, across, up)
    _add_rows(chart, tried, across, up)
    x, y = (placed(axis, [tried.values[axis.index]]) for axis in (across, up))
    marker = {"symbol": "star", "size": 18, "color": PATH, "line": {"color": "white", "width": 1}}
    chart.add_scatter(x=x, y=y, marker=marker, **scenery("markers"))
    points = _add_targets(chart, tried, across, up)
    chart.update_layout(xaxis=axis_layout(across), yaxis=axis_layout(up), hoverdistance=-1)
    # A new chart for each sample, or the last click would stay selected.
    key = f"map--{hash((across.index, up.index, *tried.sample.values.items()))}"

    def click() -> None:
        for point in st.session_state[key]["selection"]["points"][-1:]:
            tried.change(points[point["point_index"]])

    charts.show_chart(chart, key, on_select=guarded(click), selection_mode="points")
    caption("map_about", tried.say)
    if len(tried.scene.table.labelled) > MOST_DOTS:
        caption("map_some_rows", tried.say, count=f"{MOST_DOTS:,}")


def _add_regions(chart: go.Figure, tried: TriedSample, across: Axis, up: Axis) -> None:
    """One trace of rectangles for each colour: a trace for each region would be slow."""
    found = patches_along(tried, [across, up])
    corners: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
    for patch, colour in zip(found, _colours(tried, [p.answer for p in found]), strict=True):
        spans = (axis.spans(patch.box.get(axis.index)) for axis in (across, up))
        for (left, right), (bottom, top) in product(*spans):
            corners[colour] += [(left, bottom), (right, bottom), (right, top), (left, top)]
            corners[colour] += [(left, bottom), (np.nan, np.nan)]
    for colour, outline in corners.items():
        x, y = np.transpose(outline)
        style = {"fill": "toself", "fillcolor": colour, "opacity": 0.35, **scenery("none")}
        chart.add_scatter(x=placed(across, x), y=placed(up, y), **style)


def _add_rows(chart: go.Figure, tried: TriedSample, across: Axis, up: Axis) -> None:
    table, dice = tried.scene.table, np.random.default_rng(0)
    rows = dice.choice(table.labelled, min(len(table.labelled), MOST_DOTS), replace=False)
    # Rows of one category are shaken apart, or they would hide one another.
    x, y = (
        table.values[axis.index][rows]
        + axis.column.has_categories * dice.uniform(-0.3, 0.3, len(rows))
        for axis in (across, up)
    )
    colours = _colours(tried, table.values[table.target][rows])
    marker = {"color": colours, "size": 7, "line": {"color": "white", "width": 0.5}}
    chart.add_scatter(x=placed(across, x), y=placed(up, y), marker=marker, **scenery("markers"))


def _add_targets(
    chart: go.Figure, tried: TriedSample, across: Axis, up: Axis
) -> list[dict[int, float]]:
    """Plotly reports clicks on points only, so the map is covered with unseen ones."""
    stops = [axis.stops[:: -(-len(axis.stops) // MOST_STOPS)] for axis in (across, up)]
    points = [{across.index: x, up.index: y} for x, y in product(*stops)]
    answers = predict_changed(tried.tree, tried.values, points).answers
    shown = product(*(map(a.column.show, s) for a, s in zip((across, up), stops, strict=True)))
    texts = [
        charts.label(
            tried.say("whatif.would_give", change=at, answer=tried.tree.show_answer(answer))
        )
        for at, answer in zip(shown, answers, strict=True)
    ]
    x, y = (placed(axis, [point[axis.index] for point in points]) for axis in (across, up))
    chart.add_scatter(x=x, y=y, text=texts, **unseen_points())
    return points


def _colours(tried: TriedSample, answers: ArrayLike) -> list[str]:
    tree, shading, values = tried.tree, Shading(tried.tree), np.asarray(answers)
    if tree.is_regression and (shade := np.ptp(tree.answer) / SHADES):
        values = np.round(values / shade) * shade
    colours = {value: shading.colour(value) for value in set(values.tolist())}
    return [colours[value] for value in values.tolist()]
