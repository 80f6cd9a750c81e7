"""A card for each column: its chart, and the controls for its type and use."""

from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

import streamlit as st

from explorer.data.choices import ColumnChoice
from explorer.data.column import Column, DateOrder, DecimalMark, Kind
from explorer.data.table import Role, Table
from explorer.data.tally import main_classes, tally
from explorer.messages import Translator
from explorer.project.project import Project
from explorer.ui import jobs
from explorer.ui.text import literal
from explorer.ui.view_state import view_state
from explorer.ui.views.data import bars
from explorer.ui.views.data.choosing import choose, give_role, use
from explorer.ui.widgets import bound, guarded

CARDS = 9
ACROSS = 3
MOST_TO_ORDER = 200
MARK_NAMES = dict(zip(get_args(DecimalMark), ("point", "comma"), strict=True))
USUAL_ROLES = (Role.FEATURE, Role.TARGET, Role.IGNORED)
ROLES = {
    Kind.NUMBER: (*USUAL_ROLES, Role.WEIGHT, Role.COUNT, Role.GROUP, Role.TIME),
    Kind.CATEGORY: (*USUAL_ROLES, Role.GROUP),
    Kind.ORDERED: (*USUAL_ROLES, Role.GROUP, Role.TIME),
    Kind.DATE: (*USUAL_ROLES, Role.GROUP, Role.TIME),
}


@dataclass
class ColumnCards:
    found: str | None = None
    page: int = 1


def show_features(table: Table, say: Translator) -> None:
    label = say("data.features", count=len(table.features))
    menu = st.popover(label, key="features-menu", on_change="rerun")
    if not menu.open:
        return
    used = [table.columns[index].name for index in table.features]
    roles = zip(table.columns, table.roles, strict=True)

    def set_features(names: list[str]) -> None:
        use(table, [name for name in names if name not in used], [*{*used} - {*names}])

    menu.multiselect(
        say("data.features_label"),
        [column.name for column, role in roles if role is not Role.TARGET],
        help=say("data.features_help"),
        placeholder=say("data.features_placeholder"),
        select_all=False,
        **bound("features", used, set_features),
    )


def show_columns(project: Project, table: Table, say: Translator) -> None:
    heading = st.container(horizontal=True, vertical_alignment="center")
    legend = heading.container()
    with heading:
        shown = _shown(table, say)

    def count() -> Any:
        classes = main_classes(table)
        return classes, [tally(table, index, classes) for index in shown]

    classes, tallies = jobs.run("tallies", (table, shown), count, say("data.counting"))
    layers = bars.layers(table, classes, say)
    with legend:
        bars.show_legend(layers[: len(classes)])
    for position, (index, counted) in enumerate(zip(shown, tallies, strict=True)):
        if position % ACROSS == 0:
            places = st.columns(ACROSS)
        column = table.columns[index]
        with places[position % ACROSS].container(
            border=True, key=f"column-{index}", height="stretch"
        ):
            gaps = say("data.missing", count=counted.missing) if counted.missing else ""
            st.markdown(f"**{literal(column.name)}** &nbsp; :small[:gray[{gaps} ]]")
            if not table.readings[index].awaits_date_order:
                bars.show_bars(counted, layers, say, lying=column.has_categories)
            _show_type_and_use(table, index, say)
            choice = project.choices.columns.get(column.name, ColumnChoice())
            _show_details(table, index, choice, say)


def _shown(table: Table, say: Translator) -> range:
    every, state = range(len(table.as_written.columns)), view_state(ColumnCards)
    if len(every) <= CARDS:
        return every
    names = [column.name for column in table.as_written.columns]
    state.found = state.found if state.found in names else None
    st.selectbox(
        say("data.find_column"),
        names,
        index=None,
        placeholder=say("data.find_column"),
        label_visibility="collapsed",
        width=220,
        **bound("find-column", state.found, partial(setattr, state, "found")),
    )
    if state.found:
        return every[names.index(state.found) :][:1]
    pages = -(-len(every) // CARDS)
    state.page = st.pagination(pages, default=min(state.page, pages), key=f"cards-of-{pages}")
    return every[(state.page - 1) * CARDS : state.page * CARDS]


def _show_type_and_use(table: Table, index: int, say: Translator) -> None:
    column = table.columns[index]

    role = table.roles[index]
    role = Role.COUNT if role is Role.WEIGHT and table.is_counts else role
    roles = list(dict.fromkeys([*ROLES[column.kind], role]))
    if role is Role.TARGET:  # its numbers may be taken as classes; in use, it would be picked again
        roles = [other for other in Role if other is not Role.FEATURE]
    left, right = st.columns(2, gap="xsmall", wrap=False)
    left.selectbox(
        options=list(Kind),
        format_func=lambda kind: say(f"data.kind_{kind}"),
        **_control(column, index, "kind", column.kind, say),
    )
    right.selectbox(
        say("data.role"),
        roles,
        format_func=lambda role: say(f"data.role_{role}"),
        help=say("data.role_help"),
        **bound(f"role-{index}", role, partial(give_role, table, index)),
    )


def _show_details(table: Table, index: int, choice: ColumnChoice, say: Translator) -> None:
    """The controls that only some columns need."""
    column, reading = table.columns[index], table.readings[index]
    control = partial(_control, column, index, say=say)
    if reading.offered_order:
        st.button(
            literal(say("data.take_order", order=" < ".join(reading.offered_order))),
            f"take-order-{index}",
            on_click=guarded(choose, column.name, "kind", Kind.ORDERED),
        )
    if column.kind is Kind.ORDERED and len(column.categories) <= MOST_TO_ORDER:
        order = column.categories if choice.order is None else choice.order
        st.multiselect(
            options=sorted(column.categories),
            placeholder=say("data.order_placeholder"),
            select_all=False,
            **control("order", [name for name in order if name in column.categories]),
        )
    if column.kind is Kind.DATE and (column.date_order or reading.awaits_date_order):
        st.selectbox(
            options=get_args(DateOrder),
            format_func=lambda order: say(f"data.date_order_{order}"),
            index=None,
            placeholder=say("data.date_order_placeholder"),
            **control("date_order", column.date_order),
        )
    if column.kind is Kind.NUMBER and _doubts_mark(table, column, choice):
        st.selectbox(
            options=MARK_NAMES,
            format_func=lambda mark: say(f"data.decimal_{MARK_NAMES[mark]}"),
            **control("decimal", column.decimal),
        )
    if column.has_categories and (choice.exact or _was_tidied(table, index)):
        st.checkbox(**control("exact", bool(choice.exact)))


def _doubts_mark(table: Table, column: Column, choice: ColumnChoice) -> bool:
    doubts = (note for note in table.notes if note.key.startswith("reading.read_as_"))
    in_doubt = any(note.slots["column"] == column.name for note in doubts)
    return in_doubt or column.decimal == "," or choice.decimal is not None


def _was_tidied(table: Table, index: int) -> bool:
    tidyings = ("reading.slips", "reading.missing_marks")
    return any(note.key in tidyings for note in table.readings[index].notes)


def _control(
    column: Column, index: int, field: str, value: object, say: Translator
) -> dict[str, Any]:
    """The arguments of a widget that sets one field of the column's `ColumnChoice`."""
    return {
        "label": say(f"data.{field}"),
        "help": say(f"data.{field}_help"),
        **bound(f"{field}-{index}", value, partial(choose, column.name, field)),
    }
