"""The picture of a tree, as a Streamlit component."""

import heapq
import json
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st

from explorer.draw import web
from explorer.draw.cards import Card
from explorer.draw.legend import short
from explorer.draw.node_labels import NodeLabels
from explorer.draw.picture import cards_of, picture, within_reach
from explorer.draw.pruned_branches import cards_with_pruned
from explorer.draw.stages import Stage, staged
from explorer.draw.style import LABELS, PLAIN, Style
from explorer.learn.fit import Fit
from explorer.messages import Translator
from explorer.model.tree import Tree
from explorer.ui import jobs, session
from explorer.ui.widgets import guarded

ENGINE_SENT = "canvas_engine_sent"
FEW_CARDS = 60
"""More are made in a job, so that a hosted server does not stall its other visitors."""
MOST_ENDS = 30
"""Of a sample that takes many branches, the ends with the largest shares are made visible."""

_last_cards = WeakKeyDictionary[Tree, dict[object, dict[int, Card]]]()
_component = st.components.v2.component(
    "tree_canvas",
    js=web.script(Path(__file__).with_name("tree.js")),
    css=web.styles("theme", "canvas", "tree"),
)


def show_tree(
    tree: Tree,
    say: Translator,
    *,
    key: str,
    paths: Sequence[Mapping[int, float]] = (),
    path_names: Sequence[str] = (),
    selected: int | None = None,
    decided: Collection[int] | None = None,
    cut: Collection[int] = (),
    notes: Mapping[int, Sequence[str]] | None = None,
    numbers: Sequence[int] | None = None,
    pruned: Fit | None = None,
    height: int | None = None,
    choosable: bool = False,
    on_click: Callable[[int], None] | None = None,
) -> int | None:
    """Draw a tree in the project's style, and return the node that has just been clicked, if any.

    key: one per canvas on a page. A key keeps its folds from view to view.
    paths: one or two `Walk.path`s to light; `path_names` puts them in the legend.
    decided: if given, only these nodes show their question or answer. The root and their
        children show a question mark, and the rest keep their room unseen.
    cut: questions that are drawn as leaves, above their faded branches.
    notes: lines to write under nodes.
    numbers: one for each node, to print on it.
    pruned: the fit of this tree, to draw its pruned branches.
    height: in pixels; by default the canvas fills the window.
    choosable: the legend picks the project's class of interest and labels.
    on_click: is given the clicked node before the page runs again.
    """
    labels = NodeLabels(tree, say, _style_for(tree))
    if pruned or cut or notes or numbers is not None or decided is not None:
        labels = labels.compact  # cards that are changed afterwards have just one look
    data = picture(labels, [])

    def reported(event: str, part: str) -> Any:
        """What the browser said, unless it was speaking of another tree."""
        report = st.session_state.get(key, {}).get(event)
        return report[part] if report and report["tree"] == data["tree"] else None

    def click() -> None:
        if on_click and (node := reported("clicked", "node")) is not None:
            on_click(node)

    starts = [*(reported("unfolded", "nodes") or ()), selected or 0, *data["highest"][-1:]]
    starts += [end for path in paths for end in _main_ends(tree, path)]
    if pruned:
        cards = cards_with_pruned(labels, pruned, starts)
    else:
        cards = _cards(labels, key, within_reach(tree, (int(n) for n in starts if n < len(tree))))
    nodes = {card["id"] for card in cards}
    data |= {
        "key": key,
        "cards": staged(labels, cards, Stage(decided, cut, notes or {}, numbers)),
        "labels": labels.style.labels,
        "choices": _choices(tree, labels.style, data["legend"]["more"]) if choosable else None,
        "pathNames": list(map(short, path_names)),
        "paths": [[(int(n), share) for n, share in p.items() if n in nodes] for p in paths],
        "selected": None if selected is None else int(selected),
        "revealing": decided is not None or bool(cut),
        "height": height,
        "engine": None if st.session_state.get(ENGINE_SENT) else web.engine(),
    }
    st.session_state[ENGINE_SENT] = True
    _component(
        key=key,
        data=json.dumps(data),  # Streamlit would write a dict twice, once with its keys sorted
        on_clicked_change=click,
        on_chosen_change=guarded(_choose, tree, key) if choosable else lambda: None,
        on_unfolded_change=lambda: None,
        on_engine_change=lambda: st.session_state.update({ENGINE_SENT: False}),
    )
    clicked: int | None = reported("clicked", "node")
    return clicked


def _style_for(tree: Tree) -> Style:
    if not session.has_begun():
        return PLAIN
    project, fit = session.project(), session.state().last_fit
    is_its_own = fit is not None and tree in (fit.tree, fit.unpruned)
    return Style(project.labels, project.focus, fit if is_its_own else None)


def _choices(tree: Tree, style: Style, has_more_classes: bool) -> dict[str, object]:
    classes = tree.target_column.categories if has_more_classes else ()
    return {"labels": style.labels, "allLabels": LABELS, "classes": classes}


def _choose(tree: Tree, key: str) -> None:
    choice, classes = st.session_state[key].get("chosen") or {}, tree.target_column.categories
    if choice.get("labels") in LABELS:
        session.change(labels=choice["labels"])
    elif "focus" in choice:
        session.change(focus=dict(enumerate(classes)).get(choice["focus"]))


def _cards(labels: NodeLabels, key: str, nodes: set[int]) -> list[Card]:
    """Most runs show the same tree as the last, so its cards are kept for as long as it lives."""
    style, by_look = labels.style, _last_cards.setdefault(labels.tree, {})
    # The fit itself would keep its tree alive.
    look = labels.say, style.labels, style.focus, style.fit is None, labels.frame
    known = by_look.get(look, {})
    known = known | {card["id"]: card for card in _new_cards(labels, key, nodes - known.keys())}
    by_look[look] = kept = {node: known[node] for node in sorted(nodes)}
    return list(kept.values())


def _new_cards(labels: NodeLabels, key: str, nodes: set[int]) -> list[Card]:
    if len(nodes) <= FEW_CARDS or not session.has_begun():
        return cards_of(labels, nodes)
    # Only the textbook's labels read the fit, which would take its whole table to a worker.
    style = labels.style if labels.style.labels == "textbook" else replace(labels.style, fit=None)
    inputs = replace(labels, style=style), sorted(nodes)
    return jobs.run(f"cards-{key}", inputs, partial(cards_of, *inputs), labels.say("tree.working"))


def _main_ends(tree: Tree, path: Mapping[int, float]) -> list[int]:
    ends = path.keys() - set(tree.parent[list(path)].tolist())
    return heapq.nlargest(MOST_ENDS, sorted(ends), key=path.__getitem__)
