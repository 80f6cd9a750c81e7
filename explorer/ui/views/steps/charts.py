"""The charts of a worked solution: the ranking, and a column's scores by threshold."""

import numpy as np
import plotly.graph_objects as go

from explorer.data.column import Kind
from explorer.draw.palette import CLASSES, class_colour
from explorer.explain.document.blocks import Bars, Curve, spoken
from explorer.messages import Translator
from explorer.runtime.arrays import Floats
from explorer.ui.charts import label, layout, show_chart

WINNER, OTHER, LINE = CLASSES[0], "#a8b0ba", "#8a4fff"
BAR_PIXELS = 24
LONGEST_LABEL = 24
MOST_TICKS = 8


def show_figure(block: Bars | Curve, say: Translator, key: str) -> None:
    show_chart(_bars(block, say) if isinstance(block, Bars) else _curve(block, say), key)


def _bars(bars: Bars, say: Translator) -> go.Figure:
    places = list(range(len(bars.labels)))
    trace = {
        "type": "bar",
        "x": bars.values,
        "y": places,
        "orientation": "h",
        "text": bars.texts,
        "textposition": "outside",
        "marker": {
            "color": [WINNER if place in bars.marked else OTHER for place in places],
            "opacity": [1 if place in bars.marked else 0.55 for place in places],
        },
        "hoverinfo": "skip",
    }
    names = [
        name if len(name) <= LONGEST_LABEL else name[:LONGEST_LABEL] + "…" for name in bars.labels
    ]
    look = layout(spoken(bars.title, say), "", 60 + BAR_PIXELS * len(places))
    look["yaxis"].update(tickvals=places, ticktext=list(map(label, names)), autorange="reversed")
    look["xaxis"].update(range=[min(*bars.values, 0), 1.2 * max(bars.values) or 1])
    return go.Figure([trace], look)


def _curve(curve: Curve, say: Translator) -> go.Figure:
    column, edges = curve.column, curve.edges

    def placed(values: Floats) -> Floats:
        """Plotly counts dates in milliseconds, and a column's unit is its own."""
        return values * (1000 if column.kind is Kind.DATE else 10.0**-column.unit.exponent)

    histogram = [
        {
            "type": "bar",
            "x": placed(edges[:-1] / 2 + edges[1:] / 2),
            "y": rows,
            "name": label(curve.classes[code]) if curve.classes else say("solution.heading_rows"),
            "marker": {"color": class_colour(code) if curve.classes else OTHER, "opacity": 0.45},
            "yaxis": "y2",
            "hoverinfo": "y+name",
        }
        for code, rows in enumerate(curve.histogram)
    ]
    scores = {
        "type": "scatter",
        "x": placed(curve.thresholds),
        "y": curve.scores,
        "text": [label(f"≤ {column.show(threshold)}") for threshold in curve.thresholds],
        "mode": "lines+markers",
        "line": {"color": LINE},
        "marker": {"size": np.where(np.arange(len(curve.scores)) == curve.scores.argmax(), 12, 0)},
        "hovertemplate": "%{text}: %{y:.4g}<extra></extra>",
        "showlegend": False,
    }
    look = layout(column.name, spoken(curve.title, say), 280)
    look.update(barmode="stack", bargap=0.05)
    look["yaxis2"] = {"side": "right", "showgrid": False, "fixedrange": True, "automargin": True}
    look["legend"].update(traceorder="normal")
    look["yaxis"].update(overlaying="y2", rangemode="tozero", tickmode="auto")
    across = look["xaxis"]
    across.update(tickprefix=label(column.unit.prefix), ticksuffix=label(column.unit.suffix))
    if column.kind is Kind.DATE:
        across.update(type="date")
    elif column.kind is Kind.ORDERED:
        codes = np.unique(np.linspace(edges[0], edges[-1], MOST_TICKS).round())
        across.update(tickvals=codes, ticktext=[label(column.show(code)) for code in codes])
    return go.Figure([*histogram, scores], look)
