"""A tree's arrays as the file lists them, and back."""

import math

import numpy as np
from numpy.typing import NDArray

from explorer.data.table import Role
from explorer.learn.manual.edits import Edit
from explorer.learn.settings import Settings
from explorer.model.decision import class_code, cost_matrix
from explorer.model.split import NO_BRANCH, NO_COLUMN, Splits, bounds_of, padded, split_at
from explorer.model.tree import Mark, Stop, Tree
from explorer.project.format import schema
from explorer.project.format.soundness import sound_tree
from explorer.project.project import SavedTree
from explorer.runtime.arrays import Floats, Indices

STOPS = {None if stop is Stop.NONE else stop.name.lower(): stop.value for stop in Stop}
MARKS = {name.lower(): mark.value for name, mark in Mark.__members__.items()}


def stored_tree(saved: SavedTree, edits: tuple[Edit, ...]) -> dict[str, object]:
    tree, names = saved.tree, {number: name for name, number in STOPS.items()}
    marked = {name: np.flatnonzero(tree.marks & mark).tolist() for name, mark in MARKS.items()}
    nodes = {
        "parent": tree.parent.tolist(),
        "rows": tree.rows.tolist(),
        "counts": tree.counts.tolist(),
        "answer": tree.answer.tolist(),
        "impurity": tree.impurity.tolist(),
        "stop": [names[stop] for stop in tree.stop.tolist()],
        "marks": {name: found for name, found in marked.items() if found},
    }
    return {
        "columns": tree.columns,
        "roles": saved.roles,
        "settings": saved.settings,
        "class_weights": tree.class_weights.tolist(),
        "nodes": nodes,
        "splits": stored_splits(tree.splits, tree.gain, tree.tied),
        "edits": None if saved.edits == edits else saved.edits,
        "held_out": saved.held_out,
        "imported": saved.imported,
    }


def stored_splits(splits: Splits, gain: Floats, tied: NDArray[np.uint8]) -> dict[str, object]:
    inner = np.flatnonzero(splits.column != NO_COLUMN)
    found = [split for node in inner.tolist() if (split := split_at(splits, node))]
    ties: list[list[int]] = [[] for _ in found]
    for place, column in np.argwhere(np.unpackbits(tied[inner], axis=1)).tolist():
        ties[place].append(column)
    return {
        "column": [split.column for split in found],
        "thresholds": [split.thresholds for split in found],
        "groups": [split.groups for split in found],
        "missing": [split.missing for split in found],
        "gain": gain[inner].tolist(),
        "tied": ties,
    }


def read_tree(stored: schema.Tree, edits: tuple[Edit, ...]) -> SavedTree:
    """Raises ValueError or LookupError where the lists do not make a tree."""
    columns, nodes = tuple(column.value() for column in stored.columns), stored.nodes
    settings: Settings = stored.settings.value()
    if len(stored.roles) != len(columns):
        raise ValueError("each column needs a role")
    target, size = stored.roles.index(Role.TARGET), len(nodes.parent)
    classes = columns[target].categories
    depth = [0]
    for parent in nodes.parent[1:]:
        depth.append(depth[parent] + 1)
    branches = np.bincount(np.array(nodes.parent[1:], np.int64), minlength=size)
    inner = np.flatnonzero(branches)
    gain, tied = np.full(size, np.nan), np.zeros((size, len(columns)), bool)
    for node, figure, others in zip(
        inner.tolist(), stored.splits.gain, stored.splits.tied, strict=True
    ):
        gain[node] = figure
        if others:
            tied[node, others] = True
    marks = np.zeros(size, np.int64)
    for name, marked in nodes.marks.items():
        marks[marked] |= MARKS[name]
    preferred = settings.prefer_class if classes else None
    tree = Tree(
        columns=columns,
        target=target,
        class_weights=np.array(stored.class_weights),
        parent=np.array(nodes.parent, np.int64),
        depth=np.array(depth, np.int64),
        splits=_read_splits(stored.splits, branches),
        rows=np.array(nodes.rows),
        counts=np.array(nodes.counts),
        answer=np.array(nodes.answer),
        impurity=np.array(nodes.impurity),
        gain=gain,
        tied=np.packbits(tied, axis=1),
        stop=np.array([STOPS[name] for name in nodes.stop], np.int64),
        marks=marks,
        costs=cost_matrix(classes, settings.costs if classes else ()),
        preferred=None if preferred is None else class_code(classes, preferred),
    )
    if stored.edits is not None:
        edits = tuple(edit.value() for edit in stored.edits)
    return SavedTree(
        sound_tree(tree), stored.roles, settings, edits, tuple(stored.held_out), stored.imported
    )


def _read_splits(stored: schema.Splits, branches: Indices) -> Splits:
    size = len(branches)
    column, threshold, missing = [NO_COLUMN] * size, [math.nan] * size, [NO_BRANCH] * size
    higher: list[list[float]] = [[]] * size
    sizes, routes = [0] * size, list[tuple[int, int]]()
    inner = np.flatnonzero(branches).tolist()
    listed = zip(
        inner, stored.column, stored.thresholds, stored.groups, stored.missing, strict=True
    )
    for node, asked, thresholds, groups, gap_branch in listed:
        column[node], missing[node] = asked, gap_branch
        if thresholds:
            threshold[node], *higher[node] = thresholds
        else:
            route = sorted((code, side) for side, codes in enumerate(groups) for code in codes)
            sizes[node] = len(route)
            routes += route
    codes, sides = np.array(routes, np.int64).reshape(-1, 2).T.copy()
    return Splits(
        np.array(column, np.int64),
        np.array(threshold),
        np.array(missing, np.int64),
        branches,
        bounds_of(np.array(sizes, np.int64)),
        codes,
        sides,
        padded(higher),
    )
