"""The ranked table of a tree's groups, as a Streamlit component that suits a narrow panel."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st

from explorer.draw import web
from explorer.draw.picture import fingerprint
from explorer.draw.shading import Shading
from explorer.evaluate.groups import Group, Groups
from explorer.messages import Translator
from explorer.messages.numbers import show_share

KEY = "groups"
MOST_LISTED = 60

_listings = WeakKeyDictionary[Groups, dict[Translator, dict[str, Any]]]()
_component = st.components.v2.component(
    "tree_groups",
    js=web.script(Path(__file__).with_name("groups.js")),
    css=web.styles("theme", "groups"),
)


def show_groups(
    groups: Groups, chosen: int | None, say: Translator, on_click: Callable[[int], object]
) -> None:
    """`on_click` is given a rank. A column is kept for `show_unseen_rates`."""

    def click() -> None:
        if (rank := st.session_state[KEY].get("clicked")) is not None:
            on_click(int(rank))

    by_language = _listings.setdefault(groups, {})
    if say not in by_language:
        by_language[say] = _listing(groups, say)
    _component(key=KEY, data=by_language[say] | {"chosen": chosen}, on_clicked_change=click)


def show_unseen_rates(tested: Groups) -> None:
    """Fills their column in the table that is on the page, or takes it away if there are none."""
    texts = None
    if (rates := tested.unseen_rates) is not None:
        texts = [tested.show_unseen(rate) for rate in rates[:MOST_LISTED].tolist()]
    _component(key=f"{KEY}-unseen", data={"of": _identity(tested), "unseen": texts})


def _identity(groups: Groups) -> str:
    return f"{fingerprint(groups.tree)} {groups.focus}"


def _listing(groups: Groups, say: Translator) -> dict[str, Any]:
    headings = {"unseen", *groups.headings()}
    figure = "mean" if groups.focus is None else "rate"
    # Each column holds a figure, and under it another that qualifies it.
    columns = [(figure, "interval"), ("unseen", ""), ("rows", "share"), ("hits", ""), ("lift", "")]
    columns.append(("running", ""))
    columns = [(first, second) for first, second in columns if first in headings]
    shading = Shading(groups.tree, groups.focus)

    def listed(group: Group) -> dict[str, object]:
        shown = {n: say(v) if not isinstance(v, str) else v for n, v in groups.shown(group).items()}
        if group.interval:
            shown["interval"] = _interval(groups, *group.interval)
        shown["share"] = show_share(group.share, 1 if group.share < 0.01 else 0)
        figures = [(shown.get(first, ""), shown.get(second, "")) for first, second in columns]
        return {
            "title": say("tree.group_title", number=group.node),
            "rule": shown["rule"],
            "figures": figures,
            "tint": shading.tint_of(group.rate),
        }

    name = groups.name[:12]
    return {
        "of": _identity(groups),
        "headings": [
            (say(f"tree.column_{first}", name=name), say(f"tree.column_{first}_help", name=name))
            for first, _ in columns
        ],
        "groups": [listed(group) for group in groups.top(MOST_LISTED)],
    }


def _interval(groups: Groups, low: float, high: float) -> str:
    if groups.focus is None:
        return f"{groups.show_rate(low)} – {groups.show_rate(high)}"
    decimals = 2 if high < 0.01 else 1 if high < 0.1 else 0
    return f"{100 * low:.{decimals}f}–{high:.{decimals}%}"
