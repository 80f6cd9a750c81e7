"""The left half of the view: the tree so far, and the rows of the current node."""

from collections.abc import Callable, Collection

import numpy as np
import streamlit as st

from explorer.explain.document.table_grid import fits_a_page, table_grid
from explorer.explain.growth import Growth, Step
from explorer.export.worksheet.page import grid_html
from explorer.read.meaning.validation import with_validation_cells
from explorer.runtime.arrays import Floats, Indices
from explorer.ui.canvas import show_tree
from explorer.ui.rows import list_rows
from explorer.ui.scene import Scene

LEVEL_PIXELS = 115
LOWEST_PIXELS, HIGHEST_PIXELS = 310, 480
TALL_PIXELS, DEEP = 610, 4
"""From the first cut or the first node this deep, the tree takes the room of the rows under it."""


def show_growing_tree(
    scene: Scene,
    growth: Growth,
    node: int | None,
    decided: Collection[int] | None,
    cut: Collection[int],
    on_click: Callable[[int], None] | None = None,
) -> None:
    height = 70 + LEVEL_PIXELS * (growth.tree.height + 1)
    is_tall = cut or any(growth.tree.depth[each] >= DEEP for each in decided or ())
    show_tree(
        growth.tree,
        scene.say,
        key="steps-tree",
        selected=node,
        decided=decided,
        cut=cut,
        numbers=growth.numbers.tolist(),
        height=min(max(height, LOWEST_PIXELS), TALL_PIXELS if is_tall else HIGHEST_PIXELS),
        on_click=on_click,
    )


def show_step_rows(scene: Scene, growth: Growth, step: Step) -> None:
    """The rows that the step is worked out from."""
    if step.prunes and scene.fit.validation:
        _show_rows(scene, *scene.fit.validation_at(int(growth.origin[step.node])))
    else:
        _show_rows(scene, *growth.solution(step.node).fit.rows_at(step.node))


def _show_rows(scene: Scene, rows: Indices, weights: Floats) -> None:
    """A small table is shown whole, with these rows marked."""
    table, cells = (
        scene.fit.table,
        with_validation_cells(scene.project.cells, scene.project.choices),
    )
    if table.cell_rows is not None:
        rows, places = np.unique(table.cell_rows[rows], return_inverse=True)
        weights = np.bincount(places, weights, len(rows)).astype(np.float64)
    with st.container(key="steps-rows"):
        if fits_a_page(cells):
            grid = table_grid(cells, table, rows.tolist())
            st.html(grid_html(grid, scene.say))
        else:
            shared = {scene.say("steps.weight"): weights} if (weights != 1).any() else None
            list_rows(rows, "steps-node-rows", extra=shared, visible=4, cells=cells)
