"""A hand edit of a saved tree changes its own branch, and leaves the rest as it was."""

from dataclasses import replace

import numpy as np

from explorer.learn.fit import Fit
from explorer.learn.manual.apply import misfits
from explorer.learn.manual.edits import Edit, GrowOn, node_at
from explorer.model.split import select
from explorer.model.tree import NO_PARENT, Stop, Tree
from explorer.project.project import SavedTree

BY_NODE = ("depth", "rows", "counts", "answer", "impurity", "gain", "tied", "stop", "marks")


def withdrawn(saved: SavedTree, edits: tuple[Edit, ...]) -> tuple[Edit, ...]:
    """Hands back to the grower each node whose saved edit is gone, and is under no new one."""
    new = [edit.path for edit in edits if edit not in saved.edits]
    unfit = misfits(saved.tree, saved.edits)
    return tuple(
        GrowOn(old.path)
        for old in saved.edits
        if old not in (*edits, *unfit) and not any(old.path[: len(path)] == path for path in new)
    )


def with_edited_branches(saved: SavedTree, grown: Fit) -> Tree:
    """The saved tree, with the branch of `grown` at each edit that it was not saved with.

    An edit holds the splits above it, so the same rows reach its node in both trees.
    """
    tree = saved.tree
    for edit in sorted(grown.edits, key=lambda edit: len(edit.path)):
        if edit in saved.edits or (node := node_at(tree, edit.path)) is None:
            continue
        if edit not in grown.misfits:
            source = node_at(grown.tree, edit.path)
            assert source is not None
            tree = _grafted(tree, node, grown.tree, source)
        elif isinstance(edit, GrowOn):  # pruning left no such node
            tree = tree.cut((np.arange(len(tree)) == node) * Stop.PRUNED.value)
    return tree


def _grafted(tree: Tree, node: int, other: Tree, source: int) -> Tree:
    size = len(tree)
    picks = np.r_[:node, size + source : size + other.end[source], tree.end[node] : size]
    places = np.zeros(size + len(other), np.int64)
    places[picks] = np.arange(len(picks))
    parent = places[np.r_[tree.parent, size + other.parent][picks]]
    parent[node], parent[0] = tree.parent[node], NO_PARENT
    arrays = {
        name: np.concatenate([getattr(tree, name), getattr(other, name)])[picks] for name in BY_NODE
    }
    return replace(tree, parent=parent, splits=select([tree.splits, other.splits], picks), **arrays)
