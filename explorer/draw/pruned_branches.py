"""Cards for a pruned tree together with the branches that were cut from it.

A pruned node's id is the size of the tree plus its own id in the unpruned tree.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from explorer.draw.cards import Card, with_note
from explorer.draw.node_figures import show_figure
from explorer.draw.node_labels import NodeLabels
from explorer.draw.picture import cards_of, within_reach
from explorer.learn.fit import Fit
from explorer.learn.settings import Pruning
from explorer.messages import Translator


def cards_with_pruned(labels: NodeLabels, fit: Fit, starts: Iterable[int]) -> list[Card]:
    """The cards within reach of `starts`, which may be nodes of the tree or pruned ones."""
    size, origin, say = len(fit.tree), fit.origin, labels.say
    starts = [int(origin[node]) if node < size else node - size for node in starts]
    reach = within_reach(fit.unpruned, (node for node in starts if node < len(fit.unpruned)))
    kept = np.flatnonzero(np.isin(origin, list(reach)))
    node_of = dict(zip(origin[kept].tolist(), kept.tolist(), strict=True))
    cards = {card["id"]: card for card in cards_of(labels, node_of.values())}

    cut = {old for old, node in node_of.items() if node in fit.cuts}
    # Pruned nodes have no number in the tree, so they never take the textbook's labels.
    plainer = "counts" if labels.style.labels == "textbook" else labels.style.labels
    unpruned = replace(labels, tree=fit.unpruned, style=replace(labels.style, labels=plainer))
    for old in cards_of(unpruned, reach - node_of.keys() | cut):
        if old["id"] in cut:
            node = node_of[old["id"]]
            below = {"branches": old["branches"], "below": old["below"], "cut": True}
            cards[node] = _with_costs(fit, say, cards[node]) | below
        else:
            node, parent = size + old["id"], node_of.get(old["parent"], size + old["parent"])
            old["figures"].append(say("picture.pruned"))
            cards[node] = old | {"id": node, "parent": parent, "pruned": True, "split": None}
    return list(cards.values())


def _with_costs(fit: Fit, say: Translator, card: Card) -> Card:
    """The card of a node whose branches were cut, with the numbers that cut them."""
    cut = fit.cuts[card["id"]]
    costs = {"as_leaf": show_figure(cut.as_leaf), "as_branches": show_figure(cut.as_branches)}
    why = say(f"picture.cut_{fit.settings.prune}", leaves=cut.leaves, **costs)
    is_test = fit.settings.prune is Pruning.CHI_SQUARE
    lines = ("chi_square", "chi_square_needed") if is_test else ("as_leaf", "as_branches")
    note = [say(f"picture.{line}", **costs) for line in lines]
    return with_note(card, note) | {"figures": [*card["figures"], why]}
