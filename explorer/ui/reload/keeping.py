"""Gives the tab its copy of the work. `keeping.js` stores it."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from secrets import token_hex
from typing import Any, cast

import streamlit as st

from explorer.messages import Translator
from explorer.project.project import Project
from explorer.runtime.limits import hosted
from explorer.ui import jobs, session
from explorer.ui.grid.inbox import Inbox, inbox
from explorer.ui.reload.packing import Packed, Tables, pack_rest, pack_tables
from explorer.ui.reload.plain import to_json
from explorer.ui.reload.unsaved import is_unsaved

MOST_HELD = 2
HELD: dict[str, tuple[session.State, Inbox]] = {}
"""On the user's own computer, the latest sessions whose tables were too large for their tabs."""

_component = st.components.v2.component(
    "tab_copy", js=Path(__file__).with_name("keeping.js").read_text(encoding="utf-8")
)


@dataclass
class Keeper:
    first: object
    """What the session began with. Until that changes there is nothing to keep."""
    session: str = field(default_factory=lambda: token_hex(16))
    restored: bool = False
    """The tab has handed over an earlier session's copy, so it may now overwrite it."""
    found: dict[str, Any] | None = None
    """That copy, until it has been read."""
    packed: Packed | None = None
    rest: tuple[Project, str] | None = None
    """The project that was last packed, and its text without the tables."""
    refused: str | None = None
    """The digest of tables that the tab had no room for."""
    copies: int = 0
    warned: bool = False


def keeper() -> Keeper:
    return cast(Keeper, st.session_state.setdefault("keeper", Keeper(_outline())))


def keep_before_showing(say: Translator) -> None:
    """So that whatever the page confirms is in the copy, however long the view then takes."""
    own, state = keeper(), session.state()
    if state.asked_for or _outline() != own.first:
        own.first = None
        tables = Tables.of(session.project())
        own.packed = jobs.run(
            "tab-copy", tables, partial(pack_tables, tables), say("reload.keeping")
        )
    # Apart from the rest, so that Streamlit sends only a reference while they stay the same.
    heard = _component(
        key="tab-tables",
        data={"tables": own.packed and own.packed._asdict()},
        on_refused_change=lambda: None,
    )
    own.refused = heard.get("refused")
    _keep_rest("tab-before")


def keep_after_showing(say: Translator) -> None:
    """A view may have corrected the project, or chosen something for itself."""
    own = keeper()
    _keep_rest("tab-after")
    is_too_large = own.first is None and (not own.packed or own.packed.digest == own.refused)
    HELD.pop(own.session, None)
    if is_too_large and not hosted():
        HELD[own.session] = session.state(), inbox()
        for oldest in list(HELD)[:-MOST_HELD]:
            HELD.pop(oldest, None)
    elif is_too_large:
        st.sidebar.caption(say("reload.too_large"))
        if not own.warned:
            st.toast(say("reload.too_large"), duration="long")
    own.warned = is_too_large


def _keep_rest(key: str) -> None:
    own, state, box, project = keeper(), session.state(), inbox(), session.project()
    own.copies += 1
    rest: dict[str, Any] = {
        "session": own.session,
        "number": own.copies,
        "restored": own.restored,
        "grid": {"session": box.session, "taken": box.taken},
        "unsaved": is_unsaved(project, state.in_file),
    }
    if own.first is None:
        if own.rest is None or own.rest[0] is not project:
            own.rest = project, pack_rest(project)
        rest["kept"] = {
            "name": project.name,
            "digest": own.packed and own.packed.digest,
            "project": own.rest[1],
            "view": state.view,
            "language": state.language,
            "selection": to_json(state.selection),
            "views": {**state.kept_views, **{n: to_json(v) for n, v in state.views.items()}},
        }
    _component(key=key, data={"rest": rest})


def _outline() -> object:
    state = session.state()
    chosen = [view for view in state.views.values() if view != type(view)()]
    return session.project(), state.view, state.language, state.selection, repr(chosen)
