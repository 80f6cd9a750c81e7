"""How sure is this tree? It is regrown on resampled rows, and the trees vote (bagging)."""

from collections import Counter
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

import numpy as np

from explorer.evaluate.answers import Answered, ask
from explorer.evaluate.plans import LARGE_ROWS, HoldOut
from explorer.evaluate.report import Report
from explorer.evaluate.scores import Metric, Score
from explorer.evaluate.unseen import Unseen, answer_unseen, grow_on
from explorer.learn.fit import Fit
from explorer.learn.folds import Part, in_content_order
from explorer.learn.settings import Options, Settings
from explorer.learn.together import cases_of, clusters
from explorer.model.router import route
from explorer.model.split import NO_COLUMN
from explorer.model.tree import Tree
from explorer.runtime import progress
from explorer.runtime.arrays import Floats, Indices

TREES, TREES_OF_A_LARGE_TABLE = 50, 20
MOST_SPLITS, DEEPEST = 5, 2
MOST_ROWS = 20_000
"""Of the rows that are followed to match a split, and of those that are voted on."""


class Recurrence(NamedTuple):
    """How often one of the tree's splits comes back."""

    node: int
    share: float
    """Of the trees, those that ask about the same column in its place."""
    thresholds: tuple[float, float] | None
    """The range that holds the middle 80% of their thresholds."""
    rivals: tuple[tuple[int | None, float], ...]
    """The columns that take its place, commonest first, with their shares. None is a leaf."""


class Voting(NamedTuple):
    """Both are scored on the same rows, by trees that were not grown on them."""

    single: Score
    together: Score
    lead: int
    """1 if the vote is better beyond chance, -1 if the single tree is, else 0."""


@dataclass(frozen=True)
class Stability:
    trees: int
    splits: tuple[Recurrence, ...]
    voting: Voting | None


def stability(report: Report) -> Stability:
    grown, tested = report.fit, report.tested
    if tested and grown.table.is_counts and len(tested.folding.folds) > 1:
        # A row of counts is in nearly every resample, so some of its cases are held out first.
        tested = answer_unseen(grown, HoldOut())
    source = Part(grown.table, grown.table.labelled)
    if tested and len(tested.folding.folds) == 1:
        source = tested.folding.folds[0].train
    count = TREES if len(source.rows) < LARGE_ROWS else TREES_OF_A_LARGE_TABLE
    resampler, options = _Resampler(source), _as_grown(grown)
    places = {node: _thinned(grown.rows_at(node)[0]) for node in _top_splits(grown.tree)}
    asked: dict[int, list[tuple[int, float]]] = {node: [] for node in places}
    ballot = _Ballot(report, tested) if tested else None
    for index in range(count):
        with progress.part(index, count):
            progress.report(0)
            resample = resampler.draw()
            tree = grow_on(resample, options, grown.edits).tree
        for node, rows in places.items():
            asked[node].append(_asked_there(tree, Part(grown.table, rows), grown.tree.depth[node]))
        if ballot:
            ballot.add(tree, resample)
    splits = tuple(_recurrence(grown.tree, node, found) for node, found in asked.items())
    return Stability(count, splits, ballot.result() if ballot else None)


def _as_grown(grown: Fit) -> Options:
    """The settings that the tree ended with, so that no resample searches for its size again."""
    settings = {each.name: getattr(grown.settings, each.name) for each in fields(Settings)}
    return Options(grown.options.method, settings)


class _Resampler:
    """Draws as many rows, groups or cases as there are, with replacement."""

    def __init__(self, source: Part) -> None:
        self.table, self.rows = source.table, in_content_order(*source)
        self.cluster = clusters(self.table, self.rows)
        self.dice = np.random.default_rng(0)

    def draw(self) -> Part:
        table, rows, cases = self.table, self.rows, cases_of(self.table, self.rows)
        weights = np.ones(len(table)) if table.weights is None else table.weights.copy()
        if self.cluster is None and cases is not None:
            weights[rows] = self.dice.multinomial(round(cases.sum()), cases / cases.sum())
        else:
            unit = np.arange(len(rows)) if self.cluster is None else self.cluster
            size = int(unit.max()) + 1
            weights[rows] *= np.bincount(self.dice.integers(0, size, size), minlength=size)[unit]
        return Part(replace(table, weights=weights), np.sort(rows[weights[rows] > 0]))


def _top_splits(tree: Tree) -> list[int]:
    nodes = np.flatnonzero(~tree.is_leaf & (tree.depth <= DEEPEST))
    return list(nodes[np.lexsort((-tree.rows[nodes], tree.depth[nodes]))][:MOST_SPLITS].tolist())


def _thinned(items: Indices) -> Indices:
    return items[:: -(-len(items) // MOST_ROWS)]


def _asked_there(tree: Tree, part: Part, depth: int) -> tuple[int, float]:
    """The column and threshold of the node at this depth that takes most of these rows."""
    row, node, share = route(tree, part.table.values, part.rows)
    while (deeper := tree.depth[node] > depth).any():
        node = np.where(deeper, tree.parent[node], node)
    weights = 1.0 if part.table.weights is None else part.table.weights[part.rows[row]]
    there = int(np.bincount(node, share * weights).argmax())
    if tree.depth[there] < depth:
        return NO_COLUMN, np.nan
    return int(tree.splits.column[there]), float(tree.splits.threshold[there])


def _recurrence(tree: Tree, node: int, found: list[tuple[int, float]]) -> Recurrence:
    own, tally = int(tree.splits.column[node]), Counter(column for column, _ in found)
    cuts = [cut for column, cut in found if column == own and np.isfinite(cut)]
    spread = None
    if cuts and tree.splits.branches[node] == 2:
        low, high = np.quantile(cuts, [0.1, 0.9], method="nearest").tolist()
        spread = low, high
    rivals = tuple(
        (None if column == NO_COLUMN else column, times / len(found))
        for column, times in tally.most_common()
        if column != own
    )
    return Recurrence(node, tally[own] / len(found), spread, rivals)


class _Ballot:
    """A tree votes only on the tested rows that it was not grown on."""

    def __init__(self, report: Report, tested: Unseen) -> None:
        self.report, self.tested, self.metric = report, tested, report.judged_by
        self.positions = _thinned(np.arange(len(tested.rows)))
        self.voted: list[Indices] = []
        self.votes: list[Floats] = []

    def add(self, tree: Tree, grown_on: Part) -> None:
        tested, positions = self.tested, self.positions
        if len(tested.folding.folds) > 1:
            positions = positions[~np.isin(tested.rows[positions], grown_on.rows)]
        if len(positions):
            part = Part(tested.folding.folds[0].test.table, tested.rows[positions])
            self.voted.append(positions)
            self.votes.append(self.report.outputs(Answered((ask(tree, part),)), self.metric))

    def result(self) -> Voting | None:
        if not self.voted:
            return None
        positions, place = np.unique(np.concatenate(self.voted), return_inverse=True)
        votes = np.concatenate(self.votes)
        if self.metric in (Metric.AUC, Metric.RMSE):
            together = np.bincount(place, votes) / np.bincount(place)
        else:
            together = _commonest(place, votes)
        yardstick = self.report.yardstick(self.tested, self.metric).of_rows(positions)
        if self.metric is Metric.AUC and np.ptp(yardstick.truth) == 0:
            return None
        single = self.report.outputs(self.tested, self.metric)[positions]
        lead = yardstick.lead(together, single)
        return Voting(yardstick.score(single), yardstick.score(together), lead)


def _commonest(place: Indices, votes: Floats) -> Floats:
    """For each place, the class with most votes, or the first of equals."""
    classes = int(votes.max()) + 1
    pairs, times = np.unique(place * classes + votes.astype(np.int64), return_counts=True)
    pairs = pairs[np.lexsort((-times, pairs // classes))]
    first = np.unique(pairs // classes, return_index=True)[1]
    return np.asarray(pairs[first] % classes, np.float64)
