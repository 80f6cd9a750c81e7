"""One visitor's state: the project with its history, the selected node and the open view.

Change it from widget callbacks (see `ui.widgets`), which run before the page is drawn.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, cast, get_args

import streamlit as st

from explorer.data.table import Table
from explorer.learn.manual.edits import Path, path_of
from explorer.messages import Language, Message, Translator
from explorer.model.tree import Tree
from explorer.project.project import Project, Sample
from explorer.read.meaning.validation import with_validation_cells
from explorer.runtime.limits import MEGABYTE, limits
from explorer.ui.history import History, Moment, Upload

if TYPE_CHECKING:
    from explorer.learn.fit import Fit

View = Literal["tree", "data", "steps", "evaluate", "export"]
VIEWS: tuple[View, ...] = get_args(View)
UNDO_FILES = 2
"""Undo may hold as much memory as this many of the largest files allowed."""


@dataclass
class State:
    history: History
    language: Language
    view: View = "tree"
    selection: Path | None = None
    """By path, so that it outlives a regrown tree."""
    views: dict[str, object] = field(default_factory=dict)
    """See `ui.view_state`."""
    kept_views: dict[str, str] = field(default_factory=dict)
    """Those that came back from the tab as JSON, until their views ask for them."""
    in_file: Project | None = None
    """The project as it was last opened from a file, or saved to one."""
    cells_version: int = 0
    asked_for: bool = False
    """The visit began with a link or a file, not with the first example."""
    arriving: Upload | None = None
    """A file that is yet to be read."""
    last_fit: "Fit | None" = None
    complaints: list[Message] = field(default_factory=list)
    shown_complaints: list[Message] = field(default_factory=list)
    """They stay until the user does something else, however often the page is drawn."""
    interrupted: list[Callable[[], None]] = field(default_factory=list)


def has_begun() -> bool:
    return "session" in st.session_state


def begin(moment: Moment, language: Language) -> None:
    st.session_state["session"] = State(History(moment), language)


def state() -> State:
    return cast(State, st.session_state["session"])


def translator() -> Translator:
    return Translator(state().language)


def project() -> Project:
    return state().history.present.project


def upload() -> Upload | None:
    """The file that the table was read from, if it came from one."""
    return state().history.present.upload


def cells_version() -> int:
    """Changes whenever the cells do. Put it in the key of a widget that holds rows."""
    return state().cells_version


def commit(changed: Project) -> None:
    """Make this the project, as one step that can be undone."""
    if changed.cells is not project().cells:
        changed = replace(changed, example=None)
    step_to(Moment(changed, upload()))


def amend(changed: Project) -> None:
    """Correct the project within the last step."""
    history = state().history
    move_to(replace(history, present=replace(history.present, project=changed)))


def change(**fields: Any) -> None:
    """Commit the project with these fields replaced: `change(sample=...)`."""
    commit(replace(project(), **fields))


def change_apart(**fields: Any) -> None:
    """As `change`, but undo returns to the sample as it is now, even if that was just typed."""
    step_to(Moment(replace(project(), **fields), upload()), apart=True)


def open_project(opened: Project, source: Upload | None = None) -> None:
    """Put another table in place of the open one, or the same file read again. It can be undone."""
    step_to(Moment(opened, source))
    state().views.clear()
    state().kept_views.clear()
    clear_selection()


def step_to(moment: Moment, *, apart: bool = False) -> None:
    state().shown_complaints = []
    room = UNDO_FILES * limits().megabytes * MEGABYTE
    move_to(state().history.then(moment, room, apart=apart))


def undo() -> None:
    move_to(state().history.undone())


def redo() -> None:
    move_to(state().history.redone())


def move_to(history: History) -> None:
    current = state()
    if history.present.project.cells is not current.history.present.project.cells:
        current.cells_version += 1
    current.history = history


def select(tree: Tree, node: int) -> None:
    """Select a node for every view. `Scene.node` gives it back."""
    state().selection = path_of(tree, node)


def clear_selection() -> None:
    state().selection = None


def open_view(view: View) -> None:
    state().view = view


def grown_table() -> Table:
    """The table of the tree on the page. Row numbers that a view hands out are of this."""
    grown = state().last_fit
    assert grown
    return grown.table


def try_row(row: int) -> None:
    """Make a row of the tree's table the sample, and show its path."""
    try_cell_row(grown_table().cell_row(row))


def try_cell_row(row: int) -> None:
    change(sample=sample_of_row(project(), row))
    clear_selection()
    open_view("tree")


def sample_of_row(source: Project, row: int) -> Sample:
    """Of the cells, as `Table.cell_row` counts them."""
    cells = source.cells
    if row >= len(cells):
        cells = with_validation_cells(cells, source.choices)
    texts = (column[int(row)].as_py() for column in cells.texts)
    return Sample(dict(zip(cells.names, texts, strict=True)))


def complain(complaint: Message) -> None:
    """Show this at the top of the page when it is next drawn."""
    state().complaints.append(complaint)
