"""Shows some of a table's rows as the user spelled them, a page at a time."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import streamlit as st
from numpy.typing import ArrayLike

from explorer.data.cells import Cells
from explorer.read.meaning.validation import with_validation_cells
from explorer.runtime.arrays import Indices
from explorer.ui import jobs, session
from explorer.ui.row_order import Listed, listed, order_of
from explorer.ui.scripts import script
from explorer.ui.widgets import guarded

PAGE_ROWS = 100
PAGE_CELLS = 4_000
ROW_PIXELS = 28

_component = st.components.v2.component("row_list", js=script("rows.js"), css=script("rows.css"))


@dataclass
class Sorting:
    column: int | None = None
    descending: bool = False
    clicked: int | None = None

    def turn(self, column: int) -> None:
        self.column, self.descending = column, column == self.column and not self.descending


def list_rows(
    rows: Indices,
    key: str,
    *,
    on_click: Callable[[int], object] | None = None,
    extra: Mapping[str, ArrayLike] | None = None,
    visible: int = 8,
    cells: Cells | None = None,
    leading: Sequence[int] = (),
) -> None:
    """Show these rows of the tree's `Table`, or of `cells`. A click on a heading sorts them all.

    `on_click` gets the clicked one of `rows`; `session.try_row` suits it. `extra` columns, such as
    weights, have one value for each of `rows` and come first, before the `leading` columns and the
    rest. `visible` rows show unscrolled.
    """
    say = session.translator()
    numbers, own = _columns(rows, cells)
    every = np.arange(len(rows))
    columns = [
        Listed(say("app.row_number"), numbers + 1, every),
        *(Listed(name, np.asarray(values), every) for name, values in (extra or {}).items()),
        *(own[at] for at in dict.fromkeys([*leading, *range(len(own))]) if at < len(own)),
    ]
    # A page number or an order means nothing among other rows.
    identity = f"{session.cells_version()}-{zlib.crc32(rows.tobytes())}-{len(columns)}"
    sorting = _sorting(key, identity)
    order = every
    if (by := sorting.column) is not None:
        inputs = identity, by, sorting.descending, columns[by].digest()
        label = say("app.sorting")
        order = jobs.run(key, inputs, lambda: order_of(columns[by], sorting.descending), label)
    size = max(min(PAGE_ROWS, PAGE_CELLS // len(columns)), 1)
    place = st.container()
    page_key = f"page-{key}--{identity}-{sorting.column}-{sorting.descending}"
    start = size * _page(-(-len(rows) // size), page_key)
    shown = order[start : start + size]

    def sort() -> None:
        if (column := st.session_state[key].get("sort")) in range(len(columns)):
            sorting.turn(column)

    def click() -> None:
        if on_click and (row := st.session_state[key].get("row")) in rows[shown].tolist():
            sorting.clicked = row
            on_click(row)

    data: dict[str, Any] = {
        "page": page_key + str(start),
        "columns": [column.shown(shown) for column in columns],
        "rows": rows[shown].tolist(),
        "height": ROW_PIXELS * (visible + 1) + ROW_PIXELS // 2,
        "can_click": on_click is not None,
        "help": say("app.sort_help"),
        **vars(sorting),
    }
    with place:
        _component(key=key, data=data, on_sort_change=guarded(sort), on_row_change=guarded(click))


def _columns(rows: Indices, cells: Cells | None) -> tuple[Indices, list[Listed]]:
    """The rows of the cells that are meant, and their columns."""
    project, table = session.project(), session.grown_table()
    if cells is None:
        cells = with_validation_cells(project.cells, project.choices)
        rows = rows if table.cell_rows is None else table.cell_rows[rows]
    return rows, listed(cells, rows, table.as_written if cells is project.cells else None)


def _sorting(key: str, identity: str) -> Sorting:
    lists: dict[str, tuple[str, Sorting]] = st.session_state.setdefault("row_lists", {})
    if key not in lists or lists[key][0] != identity:
        lists[key] = identity, Sorting()
    return lists[key][1]


def _page(pages: int, key: str) -> int:
    return st.pagination(pages, key=key, max_visible_pages=5) - 1 if pages > 1 else 0
