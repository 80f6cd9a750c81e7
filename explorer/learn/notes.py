"""What a reader should know about the rows that a tree is grown from."""

import numpy as np

from explorer.data.table import Table
from explorer.learn.folds import Part
from explorer.learn.validation import weights_of
from explorer.messages import Message, message
from explorer.messages.numbers import show_count, show_share

FEW, MOST = 0.01, 0.5
"""Extreme targets drown the rest where this share of the rows holds that share of the variance."""


def table_notes(table: Table) -> list[Message]:
    left_out = int(np.isnan(table.values[table.target]).sum())
    notes = [message("learn.rows_without_target", count=left_out)] if left_out else []
    return notes + extreme_targets(table)


def extreme_targets(table: Table) -> list[Message]:
    if not table.is_regression:
        return []
    rows, column = table.labelled, table.columns[table.target]
    target, weights = table.values[table.target][rows], weights_of(Part(table, rows))
    squares = (target - np.average(target, weights=weights)) ** 2
    if len(rows) < 30 or not (total := squares @ weights):
        return []
    extreme = np.flatnonzero(squares >= MOST / FEW / 10 * total / weights.sum())
    extreme = extreme[np.argsort(-squares[extreme])]
    shares = (squares * weights)[extreme].cumsum() / total
    count = int(shares.searchsorted(MOST)) + 1
    if count > len(extreme) or (count > 1 and weights[extreme[:count]].sum() > FEW * weights.sum()):
        return []
    # Without these, the next may drown the rest in its turn.
    drowning = np.diff(shares)[count - 1 :] >= MOST * (1 - shares[count - 1 : -1])
    count += int(drowning.cumprod().sum())
    slots = {
        "count": show_count(count),
        "target": column.name,
        "value": column.show(target[extreme[0]]),
        "share": show_share(shares[count - 1]),
    }
    return [message("learn.extreme_targets", **slots)]
