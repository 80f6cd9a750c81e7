"""A saved tree stays the tree, until a cell, a choice or a setting changes."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import cast

import numpy as np

from explorer.data.choices import Choices, ColumnChoice
from explorer.data.roles import choice_of, with_role
from explorer.data.table import Role, Table
from explorer.learn.fit import Fit, fit
from explorer.learn.manual.apply import misfits
from explorer.learn.manual.edits import Edit
from explorer.learn.replay import is_same_tree, replay
from explorer.learn.settings import Branching, Costs, Method, Options, Pruning, Settings
from explorer.messages import ExplorerError, Message, message
from explorer.model.decision import cost_matrix, decided
from explorer.project.grafting import with_edited_branches, withdrawn
from explorer.project.project import Project, SavedTree
from explorer.read.meaning.infer import type_table
from explorer.runtime.arrays import Indices

ANOTHER_TREE = message("replay.another_tree")
IMPORTED_TREE = message("replay.imported_tree")
PINNING_PASSES = 3
"""Fixing the target may change how other columns are read, and fixing those their roles."""


def saved_tree_of(grown: Fit) -> SavedTree:
    held_out = np.setdiff1d(grown.table.labelled, grown.rows, assume_unique=True)
    return SavedTree(
        grown.tree,
        grown.table.roles,
        grown.settings,
        grown.edits,
        tuple(held_out.tolist()),
        imported=IMPORTED_TREE in grown.notes,
    )


def origin_note(grown: Fit) -> Message | None:
    """Where the tree comes from, if growing it now would give another."""
    return next((note for note in grown.notes if note in (ANOTHER_TREE, IMPORTED_TREE)), None)


def with_saved_tree(project: Project, saved: SavedTree) -> Project:
    """The project as it opens: with this tree, and its columns read as the tree knows them."""
    project = replace(project, choices=_choices_reading_as(saved, project))
    return replace(project, saved=saved, saved_for=_basis(project))


def standing_tree(project: Project) -> SavedTree | None:
    """The saved tree, if nothing that it was grown from has changed."""
    return project.saved if project.saved_for == _basis(project) else None


def _under_costs(saved: SavedTree, options: Options) -> SavedTree:
    costs = cast(Costs, options.changes.get("costs", ()))
    if saved.settings.costs == costs or saved.tree.is_regression:
        return saved
    matrix = cost_matrix(saved.tree.target_column.categories, costs)
    tree = decided(replace(saved.tree, costs=matrix))
    return replace(saved, tree=tree, settings=replace(saved.settings, costs=costs))


def _basis(project: Project) -> tuple[object, ...]:
    """Costs change only answers, and a hand edit only one branch: both leave a tree standing."""
    changes = {name: value for name, value in project.options.changes.items() if name != "costs"}
    return project.cells, project.choices, project.options.method, changes


def fit_project(project: Project) -> Fit:
    table = type_table(project.cells, project.choices)
    return fit_or_saved(table, project.options, project.edits, standing_tree(project))


def fit_or_saved(
    table: Table,
    options: Options,
    edits: tuple[Edit, ...],
    saved: SavedTree | None,
    *,
    previous: Fit | None = None,
) -> Fit:
    """A fit whose tree is the saved one, if there is one. It may have an `origin_note`.

    Growing is tried first, because only growth has the working of what was pruned.
    """
    if saved is None:
        return fit(table, options, edits, previous=previous)
    saved = _under_costs(saved, options)
    as_used, tree = _as_used(saved.settings, options), saved.tree
    rows = np.setdiff1d(table.labelled, saved.held_out, assume_unique=True)
    if edits != saved.edits:
        previous = _fit_on(rows, table, as_used, (*edits, *withdrawn(saved, edits)), previous)
        tree = with_edited_branches(saved, previous)
    afresh = None
    with suppress(ExplorerError):
        previous = afresh = fit(table, options, edits, previous=previous)
        if is_same_tree(afresh.tree, tree):
            return afresh
    origin = IMPORTED_TREE if saved.imported else ANOTHER_TREE
    for_folds = as_used
    if saved.settings.prune is Pruning.COST:  # a strength that cross-validation picked
        for_folds = as_used.changed(strength=options.changes.get("strength"))
    with suppress(ExplorerError):
        grown = _fit_on(rows, table, as_used, edits, previous)
        if is_same_tree(grown.tree, tree):
            return replace(grown, options=for_folds, notes=(origin, *grown.notes))
    try:
        replayed = replay(table, tree, for_folds, saved.settings, rows)
    except ExplorerError:
        if afresh is None:
            raise
        return replace(afresh, notes=(message("replay.regrown"), *afresh.notes))
    return replace(replayed, edits=edits, misfits=misfits(replayed.tree, edits), notes=(origin,))


def _fit_on(
    rows: Indices, table: Table, options: Options, edits: tuple[Edit, ...], previous: Fit | None
) -> Fit:
    """Grown on these rows and pruned on the others, even if others would be held out today."""
    grown = fit(table, options, edits, previous=previous)
    if np.array_equal(np.sort(grown.rows), rows):
        return grown
    divided = replace(table, validation=np.setdiff1d(table.labelled, rows, assume_unique=True))
    return replace(fit(divided, options, edits), table=table)


def _as_used(settings: Settings, options: Options) -> Options:
    """Options that give these settings whatever the presets have become."""
    nearest = Method.CART if settings.splits is Branching.BINARY else Method.ID3
    return Options(nearest if options.method is Method.AUTO else options.method, asdict(settings))


def _choices_reading_as(saved: SavedTree, project: Project) -> Choices:
    """The project's choices, and one more for each column that would now be read otherwise."""
    choices, count = project.choices, len(project.cells.names)
    for _ in range(PINNING_PASSES):
        before, table = choices, None
        with suppress(ExplorerError):
            table = type_table(project.cells, choices)
        for index, (column, role) in enumerate(
            zip(saved.tree.columns[:count], saved.roles, strict=False)
        ):
            unsure = table is None or (role is Role.TARGET and not table.target_is_clear)
            if unsure or (table and table.roles[index] is not role):
                choices = with_role(choices, column.name, role)
            if table is None or table.columns[index] != column:
                own = choices.columns.get(column.name, ColumnChoice())
                pinned = replace(choice_of(column, role), use=own.use, exact=own.exact)
                choices = replace(choices, columns={**choices.columns, column.name: pinned})
        if choices == before:
            break
    return choices
