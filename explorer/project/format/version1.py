"""Opens version 1, which saved neither its columns' roles nor its settings.

They are worked out here by the rules that wrote such files. These are a record of that format:
they must not follow the rules of `read.meaning` and `learn.presets` as those change.
"""

import math
import re
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from explorer.data.choices import Choices, ColumnChoice
from explorer.data.column import Column, Kind, Unit
from explorer.data.roles import choice_of
from explorer.data.table import Role, Table
from explorer.learn.fit import fit
from explorer.learn.manual.edits import StopWith, as_made, node_at
from explorer.learn.settings import Method, Options, Pruning, Settings
from explorer.model.split import Splits
from explorer.model.tree import Mark
from explorer.project.format.nodes import stored_splits
from explorer.project.project import Project, SavedTree
from explorer.read.meaning.infer import type_table
from explorer.runtime.arrays import Floats

STOPS = (
    *(None, "empty", "pure", "max_depth", "min_split", "purity", "no_column", "identical"),
    *("min_leaf", "penalty", "min_gain", "max_leaves", "pruned", "by_hand"),
)
MARKS = {"by_hand": 1, "by_gini": 2, "class_tie": 4}

ROW_NAME = re.compile(
    r"(?:.* )?(?:id|uid|uuid|guid|no|nr|name)|(?:row|user|customer|passenger|student|patient)id"
    r"|id .*|#|n°|№|index|idx|row|rownames?|obs|serial|s/?n|unnamed 0"
    r"|(?:row|serial|case|code|record|student|roll|account|order|ticket|phone) ?(?:number|num)"
    r"|.*(?:[编序学工账帐卡单证考座行]号|[編序學]號|姓名|名字|[^a-z]id)|号码|索引"
)
REMARKS = re.compile(r"remarks?|notes?|comments?|memo|bemerkung(?:en)?|备注|備註|说明|注释")
UNNAMED = re.compile(r"Column \d+")

CART = {"criterion": "gini", "splits": "binary"}
C45 = {
    "criterion": "ratio",
    "missing": "fractional",
    "average_gain": True,
    "threshold_penalty": True,
    "two_row_minimum": True,
    "prune": "pessimistic",
}
AUTO = C45 | {"splits": "binary", "missing": "branch"}
METHODS: dict[str, dict[str, Any]] = {"id3": {}, "cart": CART, "c45": C45}


def reshaped(document: dict[str, Any]) -> dict[str, Any]:
    """The same in version 2's shape, with roles and settings that `completed` puts right."""
    if (old := document.get("tree")) is None:
        return document | {"version": 2}
    arrays: dict[str, Any] = {
        name: np.array(values, np.float64 if name == "threshold" else np.int64)
        for name, values in old["splits"].items()
    }
    if max(old["splits"]["branches"]) >= len(old["parent"]):
        raise ValueError("more branches than nodes")
    gain, tied = np.array(old["gain"], np.float64), np.array(old["tied"], np.uint8)
    nodes = {name: old[name] for name in ("parent", "rows", "counts", "answer", "impurity")}
    nodes["stop"] = [STOPS[stop] for stop in old["stop"]]
    nodes["marks"] = {
        name: [node for node, marks in enumerate(old["marks"]) if marks & mark]
        for name, mark in MARKS.items()
    }
    roles = [Role.FEATURE] * len(old["columns"])
    roles[old["target"]] = Role.TARGET
    tree = {
        "columns": old["columns"],
        "roles": roles,
        "settings": asdict(Settings()),
        "class_weights": old["class_weights"],
        "nodes": nodes,
        "splits": stored_splits(Splits(**arrays), gain, tied),
    }
    return document | {"version": 2, "tree": tree}


def completed(project: Project, saved: SavedTree) -> tuple[Project, SavedTree]:
    """With the roles, settings and rows that grew the tree, and each hand split as it came out."""
    tree, table = saved.tree, _table(project, saved)
    marks = tree.marks.copy()
    for edit in project.edits:
        node = node_at(tree, edit.path)
        if isinstance(edit, StopWith) and edit.answer is not None and node is not None:
            marks[node] |= Mark.SET_ANSWER.value * (Mark.BY_HAND in tree.node(node).marks)
    edits = tuple(as_made(edit, tree) for edit in project.edits)
    settings = _settings(table, project.options)
    held_out = _held_out(table) if settings.prune is Pruning.HOLDOUT else ()
    saved = SavedTree(replace(tree, marks=marks), table.roles, settings, edits, held_out)
    return replace(project, edits=edits), saved


def _held_out(table: Table) -> tuple[int, ...]:
    """The third of the rows that a tree was pruned on.

    It repeats the hash of `learn.together.fingerprints`, which is free to change.
    """
    rows = table.labelled
    digest = np.zeros(len(rows), np.uint64)
    for column in (*table.features, table.target):
        values = table.values[column][rows] + 0.0  # -0 and 0 must hash alike, and so must all NaNs
        values[np.isnan(values)] = np.nan
        digest ^= values.view(np.uint64)
        digest ^= digest >> 32
        digest *= 0x9E3779B97F4A7C15
    digest ^= digest >> 29
    digest *= 0xBF58476D1CE4E5B9
    rows = rows[np.argsort(digest)]
    rows = rows[np.argsort(table.values[table.target][rows], kind="stable")]
    held = np.diff(np.floor(np.arange(len(rows) + 1) * (1 / 3) + 1e-9)) > 0
    return tuple(np.sort(rows[held]).tolist())


def _table(project: Project, saved: SavedTree) -> Table:
    cells, tree = project.cells, saved.tree
    wishes = [
        [source.columns.get(name, ColumnChoice()) for source in (project.choices, cells.declared)]
        for name in cells.names
    ]
    pins = {
        column.name: replace(choice_of(column, role), exact=own.exact)
        for column, role, (own, _) in zip(tree.columns, saved.roles, wishes, strict=True)
    }
    table = type_table(cells, Choices(tree.target_column.name, pins, group=""))
    headed, roles = not all(map(UNNAMED.fullmatch, cells.names)), list(saved.roles)
    for index, (own, declared) in enumerate(wishes):
        column, values = tree.columns[index], table.values[index]
        use = declared.use if own.use is None else own.use
        if use is None:
            use = not _names_rows(column, values, in_corner=headed and index == 0)
        reading = table.readings[index]
        is_empty = np.isnan(values).all() and not len(reading.misfits)
        unusable = not use or is_empty or reading.awaits_date_order
        if unusable and index not in (tree.target, *tree.asked):
            roles[index] = Role.IGNORED
    return Table(tree.columns, table.values, tuple(roles))


def _names_rows(column: Column, values: Floats, *, in_corner: bool) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name).lower()
    id_like = bool(ROW_NAME.fullmatch(" ".join(re.split(r"[-_.:\s]+", spaced)).strip()))
    known = values[~np.isnan(values)]
    count, different = len(known), len(np.unique(known))
    if column.kind is Kind.CATEGORY:
        if REMARKS.fullmatch(column.name.lower()):
            return True
        if id_like:
            return different > 1 and (different == count or different > max(10, count / 2))
        return different == count > 4
    unnamed = bool(UNNAMED.fullmatch(column.name))
    whole = column.kind is Kind.NUMBER and column.whole and column.unit == Unit()
    if not (whole and (id_like or unnamed)):
        return False
    if unnamed and not in_corner:
        counts_rows = np.ptp(values) == len(values) - 1 == different - 1
        return bool(len(values) >= 3 and values.min() in (0, 1) and counts_rows)
    return different >= max(2, count / 2)


def _settings(table: Table, options: Options) -> Settings:
    changes: dict[str, Any] = dict(options.changes)
    preset = _auto(table) if options.method is Method.AUTO else METHODS.get(options.method, {})
    if table.is_regression:
        prune = "cost" if "prune" in preset else "none"
        preset = preset | {"criterion": "squared-error", "prune": prune}
    if changes.get("strength") is not None:
        changes.setdefault("prune", "cost")
    return Settings(**preset | changes)


def _auto(table: Table) -> dict[str, Any]:
    rows = len(table.labelled)
    if rows <= 30:
        only_categories = all(table.columns[index].has_categories for index in table.features)
        return {} if only_categories and not table.is_regression else CART
    if table.is_regression:
        return CART | {"prune": "cost"}
    if not _has_clear_pattern(table):
        return CART | {"prune": "cost", "one_standard_error": True}
    return AUTO | {"confidence": 0.1 if rows < 3_000 else 0.01 if rows < 30_000 else 0.001}


def _has_clear_pattern(table: Table) -> bool:
    """Whether any part of the top of the tree saves more bits than its splits take to write."""
    changes: dict[str, Any] = AUTO | {"max_depth": 3, "prune": "none"}
    top = fit(table, Options(Method.ID3, changes)).tree
    classes = np.count_nonzero(top.counts[0])
    price = math.log2(max(len(table.features), 1) * top.rows[0]) + 2 * (classes - 1)
    as_leaf = top.impurity * top.rows + price
    least = as_leaf.copy()
    for node in np.flatnonzero(~top.is_leaf)[::-1]:
        least[node] = min(least[node], least[top.children_of(node)].sum())
    return bool(least[0] < as_leaf[0])
