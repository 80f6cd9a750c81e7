"""The overfitting curve: scores against the number of leaves. A click makes a point the tree."""

import plotly.graph_objects as go
import streamlit as st

from explorer.draw.palette import CLASSES
from explorer.evaluate.curve import Curve, Point
from explorer.evaluate.other_table import absent_features
from explorer.evaluate.plans import OtherTable
from explorer.evaluate.report import Report
from explorer.evaluate.scores import Metric
from explorer.messages import Translator, message
from explorer.ui import charts, session
from explorer.ui.scene import Scene
from explorer.ui.views.evaluate import work
from explorer.ui.views.evaluate.clicks import show_clickable
from explorer.ui.views.evaluate.headline import paragraph
from explorer.ui.widgets import guarded

UNSEEN, TRAINING, SIMPLEST = CLASSES[:3]
GREY = CLASSES[7]
TICKS = [first * 10**power for power in range(7) for first in (1, 2, 5)]


def show(scene: Scene, report: Report) -> None:
    say = scene.say
    if not report.tested:
        st.caption(say("evaluate_view.no_curve"))
        return
    curve = work.sizes(scene, report)
    smaller = curve.smaller_good_tree(report)

    def use(point: Point) -> None:
        session.change(options=point.options)

    show_clickable(_chart(curve, report, say), "evaluate-curve", curve.points, use)
    remarks = [message("evaluate_view.curve_caption")]
    plan = report.tested.folding.plan
    if isinstance(plan, OtherTable) and (absent := absent_features(scene.table, plan.cells)):
        remarks.append(message("evaluate_view.curve_lacks", columns=absent))
    with st.container(horizontal=True, vertical_alignment="center"):
        if smaller:
            st.button(
                say("evaluate_view.use_simplest", count=smaller.leaves),
                key="evaluate-simplest",
                help=say("evaluate_view.use_simplest_help"),
                on_click=guarded(use, smaller),
            )
        elif curve.is_too_small(report):
            remarks.insert(0, message("evaluate.too_small"))
        elif report.fit.tree.leaves > 1:
            remarks.insert(0, message("evaluate.no_simpler"))
        st.caption(paragraph(remarks, say))


def _chart(curve: Curve, report: Report, say: Translator) -> go.Figure:
    assert report.judged
    metric = report.judged_by
    chart = charts.figure(say("evaluate.leaves"), say(f"evaluate.metric_{metric}"), 340)
    points, leaves = curve.points, [point.leaves for point in curve.points]
    chart.add_scatter(
        x=leaves + leaves[::-1],
        y=[p.judged.unseen.high for p in points] + [p.judged.unseen.low for p in points[::-1]],
        fill="toself",
        fillcolor=UNSEEN,
        opacity=0.12,
        mode="none",
        hoverinfo="skip",
        showlegend=False,
    )
    hovers = [
        say(
            "evaluate_view.point",
            count=point.leaves,
            unseen=report.show(point.judged.unseen.value, metric),
            training=report.show(point.judged.training, metric),
        )
        for point in points
    ]
    for name, colour, scores in (
        ("unseen", UNSEEN, [point.judged.unseen.value for point in points]),
        ("training", TRAINING, [point.judged.training for point in points]),
    ):
        chart.add_scatter(
            x=leaves,
            y=scores,
            name=say(f"evaluate.{name}"),
            mode="lines+markers",
            marker={"color": colour, "size": 8 if name == "unseen" else 5},
            customdata=list(range(len(points))),
            hovertext=list(map(charts.label, hovers)),
            hoverinfo="text",
        )
    marks = [("current", GREY, "diamond-open", report.fit.tree.leaves, report.judged.value)]
    if good := curve.smaller_good_tree(report):
        marks.append(("simplest", SIMPLEST, "circle-open", good.leaves, good.judged.unseen.value))
    for name, colour, symbol, x, y in marks:
        marker = {"color": colour, "symbol": symbol, "size": 18, "line": {"width": 3}}
        label = say(f"evaluate_view.{name}")
        chart.add_scatter(x=[x], y=[y], name=label, mode="markers", marker=marker, hoverinfo="skip")
    chart.add_scatter(
        x=[leaves[0], leaves[-1]],
        y=[report.guessed(metric).value] * 2,
        name=say("evaluate.guessing"),
        mode="lines",
        line={"color": GREY, "dash": "dot", "width": 1},
        hoverinfo="skip",
    )
    chart.update_xaxes(type="log", tickvals=TICKS if leaves[-1] > 10 else leaves, tickformat=",")
    if metric in (Metric.ACCURACY, Metric.BALANCED_ACCURACY):
        # Beside a rare class the whole axis spans a percent or two, so ticks keep their decimals.
        chart.update_yaxes(tickformat=".3~%")
    return chart
