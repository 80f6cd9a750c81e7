"""Cards for a tree part of the way through its growing or its pruning. No node ever moves."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from explorer.draw.cards import Card, as_leaf, relabelled, undecided, with_note
from explorer.draw.node_labels import NodeLabels


@dataclass(frozen=True)
class Stage:
    decided: Collection[int] | None
    cut: Collection[int]
    notes: Mapping[int, Sequence[str]]
    numbers: Sequence[int] | None


def staged(labels: NodeLabels, cards: list[Card], stage: Stage) -> list[Card]:
    """`cards` come parents first."""
    shown: list[Card] = []
    opened, closed = set[int | None]([None]), set[int | None]()
    for card in cards:
        node, parent = card["id"], card["parent"]
        number = None if stage.numbers is None else int(stage.numbers[node])
        if number is not None:
            card = relabelled(card, labels.of(labels.tree.node(node), number=number))
        if stage.decided is None or (parent in opened and node in stage.decided):
            opened.add(node)
        else:
            card = undecided(labels, card, number) | {"hidden": parent not in opened}
        if parent in closed:
            closed.add(node)
            card = card | {"pruned": True}
        elif node in stage.cut and card["branches"]:
            closed.add(node)
            card = as_leaf(labels, card, number) | {"cut": True}
        shown.append(with_note(card, stage.notes[node]) if node in stage.notes else card)
    return shown
