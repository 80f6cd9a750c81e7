"""The mistakes of a tree that predicts classes: confusion matrix, precision, recall and ROC."""

import numpy as np
import streamlit as st

from explorer.draw.palette import CLASSES
from explorer.evaluate import summary
from explorer.evaluate.report import Report
from explorer.evaluate.roc import Roc
from explorer.explain.document.blocks import spoken
from explorer.messages import Translator
from explorer.messages.numbers import show_count
from explorer.runtime.arrays import Indices
from explorer.ui import charts
from explorer.ui.text import literal
from explorer.ui.views.evaluate import state
from explorer.ui.views.evaluate.clicks import show_clickable
from explorer.ui.widgets import bound

EVERY_MISTAKE = (-1, -1)
SHADES = [
    [0, "rgba(230,159,0,0.75)"],
    [0.5, "rgba(138,143,152,0.06)"],
    [1, "rgba(86,180,233,0.75)"],
]
"""From wrong through none to right. Being translucent, they suit both themes."""


def show_matrix(report: Report, say: Translator) -> None:
    confusion, names = report.confusion, class_names(report, say)
    down, across = confusion.shown
    counts = confusion.counts[np.ix_(down, across)]
    chart = charts.figure(
        say("evaluate.answered"), say("evaluate.actual"), max(300, 24 * len(down) + 120)
    )
    shares = counts / np.maximum(confusion.counts[down].sum(1, keepdims=True), 1e-300)
    shades = np.sqrt(shares) * np.where(np.equal.outer(down, across), 1, -1)
    chart.add_heatmap(
        z=shades,
        zmin=-1,
        zmax=1,
        colorscale=SHADES,
        showscale=False,
        xgap=2,
        ygap=2,
        hoverinfo="skip",
    )
    # A heat map cannot be clicked, but the numbers on it can.
    y, x = np.nonzero(counts)
    cells = [(down[i], across[j]) for i, j in zip(y, x, strict=True)]
    chart.add_scatter(
        x=x,
        y=y,
        mode="markers+text",
        marker={"opacity": 0, "size": 30},
        text=[_short(count) for count in counts[y, x]],
        textfont={"size": 18 if len(down) < 6 else 11},
        customdata=list(range(len(cells))),
        hovertext=[charts.label(_cell_name(report, cell, say)) for cell in cells],
        hoverinfo="text",
    )
    for update, codes, step in ((chart.update_xaxes, across, 1), (chart.update_yaxes, down, -1)):
        labels = [charts.tick(names[code]) for code in codes]
        reach = [-0.5, len(codes) - 0.5][::step]
        update(
            tickvals=list(range(len(codes))),
            ticktext=labels,
            range=reach,
            showgrid=False,
            zeroline=False,
        )
    chart.update_xaxes(side="top")
    show_clickable(chart, "evaluate-matrix", cells, _choose)
    key = "matrix_caption" if len(down) == len(confusion.counts) else "matrix_cut"
    st.caption(say(f"evaluate_view.{key}", count=len(down)))


def choose_rows(report: Report, say: Translator) -> Indices:
    confusion = report.confusion
    down, across = confusion.shown
    cells = [(i, j) for i in down for j in across if confusion.counts[i, j]]
    chosen = state.current().cell if state.current().cell in cells else EVERY_MISTAKE
    st.selectbox(
        say("evaluate_view.rows"),
        [EVERY_MISTAKE, *cells],
        format_func=lambda cell: _cell_name(report, cell, say),
        help=say("evaluate_view.rows_help"),
        **bound("evaluate-cell", chosen, _choose),
    )
    listed = confusion.within(None if chosen == EVERY_MISTAKE else chosen)
    return listed[np.argsort(report.answered.rows[listed])]


def show_rates(report: Report, say: Translator) -> None:
    words, picture = st.columns(2, gap="medium") if report.roc else (st.container(), None)
    with words:
        st.markdown(f"**{say('evaluate_view.rates')}**")
        for lines in summary.class_rates(report):
            st.markdown("  \n".join(literal(say(line)) for line in lines))
    if picture and report.roc:
        with picture:
            _show_roc(report.roc, summary.sought(report), say)


def _show_roc(roc: Roc, name: str, say: Translator) -> None:
    st.markdown(f"**{literal(say('evaluate_view.roc', name=name))}**")
    chart = charts.figure(say("evaluate_view.false_alarms"), say("evaluate_view.found"), 280)
    chart.add_scatter(
        x=[0, 1],
        y=[0, 1],
        mode="lines",
        line={"color": CLASSES[7], "dash": "dot", "width": 1},
        hoverinfo="skip",
    )
    false_alarms, found = roc.thinned()
    chart.add_scatter(x=false_alarms, y=found, mode="lines", line_color=CLASSES[0], hoverinfo="x+y")
    chart.update_layout(showlegend=False, xaxis_tickformat=".0%", yaxis_tickformat=".0%")
    charts.show_chart(chart, "evaluate-roc")
    st.caption(literal(say("evaluate.auc", area=roc.area, name=name)))


def _choose(cell: tuple[int, int]) -> None:
    state.current().cell = cell
    state.follow(None)


def _short(count: float) -> str:
    """Weighted rows make fractions, which a large count can do without."""
    return show_count(round(count) if count >= 100 else count)


def _cell_name(report: Report, cell: tuple[int, int], say: Translator) -> str:
    if cell == EVERY_MISTAKE:
        counts = report.confusion.counts
        return say("evaluate_view.every_mistake", count=_short(counts.sum() - counts.trace()))
    actual, answer = (class_names(report, say)[code] for code in cell)
    count = _short(report.confusion.counts[cell])
    return say("evaluate_view.cell", actual=actual, answer=answer, count=count)


def class_names(report: Report, say: Translator) -> list[str]:
    return [spoken(name, say) for name in summary.class_names(report)]
