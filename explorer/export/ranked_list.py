"""The scored rows from the highest rate down: the list to act on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from explorer.data.cells import Cells
from explorer.data.table import Role, Table
from explorer.evaluate.groups import ranked_class
from explorer.evaluate.plain_words import Rules
from explorer.messages import Message, Translator, message
from explorer.messages.numbers import show_share
from explorer.model.focus import focus_of
from explorer.model.tree import Tree
from explorer.read.meaning.roles import is_id_like, names_rows
from explorer.read.samples import matched_names
from explorer.runtime.arrays import Floats, Indices
from explorer.whatif.batch import Batch, as_output, free_name


@dataclass(frozen=True, eq=False)
class Ranking:
    batch: Batch
    sought: int | None
    """The class that the rates are of. None for a numeric target."""
    rates: Floats
    """One for each of the batch's walks."""
    order: Indices
    """The rows that have an answer, the highest rate first."""
    weights: Floats | None
    """Of the rows in that order. None is once each."""

    def within(self, budget: float | None) -> Indices:
        if budget is None:
            return self.order
        so_far = (np.ones(len(self.order)) if self.weights is None else self.weights).cumsum()
        fits = so_far <= budget * so_far[-1:] * (1 + 1e-12)
        return self.order[: max(int(fits.sum()), 1)]

    @property
    def heading(self) -> Message:
        target = self.batch.tree.target_column
        if self.sought is None:
            return message("scoring.column_mean", name=target.name)
        return message("scoring.column_rate", name=target.categories[self.sought])


def can_rank(tree: Tree, focus: str | None) -> bool:
    """Whether it is clear what to rank by. Among three or more classes, one must be chosen."""
    return tree.is_regression or focus_of(tree, focus) is not None


def node_rates(tree: Tree, focus: str | None) -> Floats:
    """Each node's share of the class of interest, or its mean."""
    code = ranked_class(tree, focus)
    return tree.answer if code is None else tree.shares[:, code]


def ranking(batch: Batch, table: Table, focus: str | None) -> Ranking:
    """Of equal rates the larger group comes first, and within a group the rows keep their order."""
    tree, code = batch.tree, ranked_class(batch.tree, focus)
    rates = np.array([way.answer if code is None else way.shares[code] for way in batch.walks])
    sizes = np.array([tree.rows[way.ends[0]] for way in batch.walks])
    rows = np.flatnonzero(batch.answered)
    ways = batch.way[rows]
    order = rows[np.lexsort((ways, -sizes[ways], -rates[ways]))]
    return Ranking(batch, code, rates, order, _weights(batch, table, order))


def _weights(batch: Batch, table: Table, rows: Indices) -> Floats | None:
    """From the columns that weighed `table`. A row that has none counts as the average row."""
    columns = [at for at, role in enumerate(table.roles) if role in (Role.WEIGHT, Role.COUNT)]
    given = np.array([batch.samples.values[at][rows] for at in columns])
    known = np.isfinite(given) & (given >= 0)
    if not given[known].any():
        return None
    weights, has_weight = np.where(known, given, 0).sum(axis=0), known.any(axis=0)
    return np.asarray(np.where(has_weight, weights, weights[has_weight].mean()), np.float64)


def ranked_cells(
    ranked: Ranking, budget: float | None, ids: Sequence[int], say: Translator
) -> Cells:
    """The `ids` columns come before the results, and the rows' other cells after them."""
    batch, rows = ranked.batch, ranked.within(budget)
    cells, walks, plain = batch.samples.cells, batch.walks, Rules(batch.tree)
    rules = [
        say(plain.ending_at(way.ends[0])) if len(way.ends) == 1 else mixed
        for way, mixed in zip(walks, batch.rules(say), strict=True)
    ]
    places = {"rank": np.arange(len(rows)) + 1, "row": rows + 1}
    results = {
        say("scoring.column_group"): [str(w.ends[0]) * (len(w.ends) == 1) for w in walks],
        say(ranked.heading): [
            np.format_float_positional(rate, 6, trim="-") for rate in ranked.rates
        ],
        say("scoring.column_prediction"): batch.answers(),
        say("scoring.column_rule"): rules,
    }
    before = {say(f"scoring.column_{name}"): _texts(each) for name, each in places.items()}
    after = {name: batch.by_row(texts).take(rows) for name, texts in results.items()}
    if any(batch.notes.get(row) for row in rows.tolist()):
        after[say("scoring.column_notes")] = batch.remarks(say).take(rows)
    own = [(name, texts.take(rows)) for name, texts in zip(cells.names, cells.texts, strict=True)]
    columns = [
        *((free_name(name, cells.names), texts) for name, texts in before.items()),
        *(own[at] for at in ids),
        *((free_name(name, cells.names), texts) for name, texts in after.items()),
        *(column for at, column in enumerate(own) if at not in ids),
    ]
    return as_output(batch, *zip(*columns, strict=True))


def ranking_notes(ranked: Ranking, budget: float | None) -> Iterator[Message]:
    ways, count = ranked.batch.way[ranked.order], len(ranked.within(budget))
    if ranked.weights is not None and count < len(ways):
        share = show_share(ranked.weights[:count].sum() / ranked.weights.sum(), 1)
        yield message("scoring.cut_by_weight", share=share)
    if count < len(ways) and ways[count - 1] == ways[count]:
        alike = ways == ways[count]
        taken, total = int(alike[:count].sum()), int(alike.sum())
        yield message("scoring.ends_within_group", taken=taken, total=total)


def id_columns(table: Table, names: Sequence[str]) -> list[int]:
    """Which of these names say whose row it is. `table` is the one that the tree was grown on."""
    own = table.as_written
    places = matched_names([column.name for column in own.columns], names)
    known = [
        at
        for index, at in places.items()
        if own.roles[index] is Role.GROUP
        or (
            own.roles[index] is Role.IGNORED
            and names_rows(own.columns[index], own.values[index], in_corner=index == 0)
        )
    ]
    new = [at for at, name in enumerate(names) if at not in places.values() and is_id_like(name)]
    return sorted([*known, *new])


def _texts(numbers: Indices) -> pa.ChunkedArray:
    return pa.chunked_array([numbers]).cast(pa.string())
