"""The typed table that trees are grown from."""

from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from explorer.data.column import Column, Kind
from explorer.messages import ExplorerError, Message, message
from explorer.runtime.arrays import Floats, Indices
from explorer.runtime.lazy import lazy


class Role(StrEnum):
    FEATURE = "feature"
    TARGET = "target"
    IGNORED = "ignored"
    WEIGHT = "weight"
    COUNT = "count"
    """The count of one class, which the column names."""
    GROUP = "group"
    TIME = "time"


def _no_rows() -> Indices:
    return np.empty(0, np.int64)


@dataclass(frozen=True, eq=False)
class Reading:
    """What was decided about one column, and what the user may want to decide otherwise."""

    notes: tuple[Message, ...] = ()
    misfits: Indices = field(default_factory=_no_rows)
    """The rows of the cells whose text does not fit the column's kind. Their values are missing."""
    awaits_date_order: bool = False
    """Day and month cannot be told apart, so the column is set aside until the user says.

    Its values only tell which rows have a date: do not show them."""
    offered_order: tuple[str, ...] = ()
    """The categories from low to high, where they are a well-known scale."""
    offered_codes: tuple[float, ...] = ()
    """Numbers that may stand for a gap, but were taken as real."""


@dataclass(frozen=True, eq=False)
class Table:
    """Every column and row of the file, in order. Rows without a target are still here.

    A target is a number column (regression) or has categories (its classes). A table that is
    still being typed may have no target yet; the learner refuses it.

    Two things make its rows differ from those of the cells. A validation table's rows come after
    the others. A table with a column of counts for each class has a row for each row and class,
    and one more column, the target.
    """

    columns: tuple[Column, ...]
    values: tuple[Floats, ...]
    roles: tuple[Role, ...]
    notes: tuple[Message, ...] = ()
    """Every decision: those about the file, then each column's."""
    readings: tuple[Reading, ...] = ()
    """One per column, where the table was read from cells."""
    why_no_target: Message = field(default_factory=lambda: message("reading.no_target"))
    weights: Floats | None = None
    """How many times each row counts. None is once each."""
    is_counts: bool = False
    """A row stands for `weights` separate cases, which may go to different folds."""
    groups: Indices | None = None
    """Rows with the same number belong together, and stay in one fold."""
    grouped_by: int | None = None
    """The column that gave the groups: one with that role, or an ID that was set aside."""
    validation: Indices = field(default_factory=_no_rows)
    """The rows that only check the tree. Each has a target, but may hold an `UNSEEN` category."""
    cell_rows: Indices | None = None
    """For each row, the row of the cells that it came from. None where they are the same."""
    unexpanded: "Table | None" = None
    candidates: tuple[int, ...] = ()
    """The columns that could be the target, the likeliest first."""
    target_is_clear: bool = True
    """False where the target is only a guess, which the user should be asked about."""
    row_names: tuple[str, ...] = ()
    """By cell row: the numbers that a short table gives its own rows, if it does."""

    def __len__(self) -> int:
        return len(self.values[0]) if self.values else 0

    @lazy
    def target(self) -> int:
        if Role.TARGET not in self.roles:
            raise ExplorerError(self.why_no_target.key, **self.why_no_target.slots)
        return self.roles.index(Role.TARGET)

    @lazy
    def features(self) -> tuple[int, ...]:
        return tuple(index for index, role in enumerate(self.roles) if role is Role.FEATURE)

    @lazy
    def labelled(self) -> Indices:
        """The rows to grow from: those with a target and some weight, less the validation rows."""
        usable = ~np.isnan(self.values[self.target])
        if self.weights is not None:
            usable &= self.weights > 0
        usable[self.validation] = False
        return np.flatnonzero(usable)

    @property
    def times(self) -> Floats | None:
        """Each row's place in time, where a column has that role. NaN where the row has none."""
        return self.values[self.roles.index(Role.TIME)] if Role.TIME in self.roles else None

    @property
    def as_written(self) -> "Table":
        """Just the rows and columns of the cells, with even the categories that weigh nothing."""
        return self if self.unexpanded is None else self.unexpanded

    def cell_row(self, row: int) -> int:
        """A validation table's rows count on from the last row of the cells."""
        return int(row if self.cell_rows is None else self.cell_rows[row])

    @property
    def is_regression(self) -> bool:
        return self.columns[self.target].kind is Kind.NUMBER

    def row(self, index: int) -> list[float]:
        return [float(values[index]) for values in self.values]
