"""Gives a role to each column that was not given one, and says why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from explorer.data.cells import MADE_UP_NAME, Cells
from explorer.data.choices import ColumnChoice
from explorer.data.table import Reading, Role
from explorer.messages import Message, message
from explorer.read.meaning.roles import (
    MOST_CATEGORIES,
    can_weigh,
    count_column,
    counts_rows,
    holds_remarks,
    is_id_like,
    names_rows,
    repeating_id,
)
from explorer.read.meaning.target import Guess, guess_target
from explorer.read.meaning.typed import Typed
from explorer.read.meaning.words import says


@dataclass(frozen=True)
class Assignment:
    roles: tuple[Role, ...]
    guess: Guess
    notes: Mapping[int, tuple[Message, ...]]
    found_counts: bool
    grouped_by: int | None

    def reading(self, index: int, typed: Reading) -> Reading:
        """The reading of a column's values, with what there is to say of its role."""
        notes, role = self.notes.get(index, ()), self.roles[index]
        if role is Role.IGNORED and notes:  # how its values were read no longer matters
            return replace(typed, notes=notes)
        if role is Role.TARGET:
            kept = tuple(note for note in typed.notes if note.key != "reading.scale_offered")
            return replace(typed, notes=kept, offered_order=())
        return replace(typed, notes=typed.notes + notes)


def assign_roles(
    cells: Cells,
    typed: Sequence[Typed],
    wishes: Sequence[ColumnChoice],
    given: Mapping[int, Role],
    *,
    finds_groups: bool,
) -> Assignment:
    roles, every = dict(given), range(len(typed))
    undecided = [index for index in every if wishes[index].use is None]
    has_weights = bool({Role.WEIGHT, Role.COUNT} & {*given.values()})
    is_summary = has_weights and len(cells) <= MOST_CATEGORIES
    notes = _why_aside(cells, typed, undecided, is_summary=is_summary)
    wanted = [index for index in every if wishes[index].use is not False]
    usable = [index for index in wanted if index not in notes]

    free = [at for at in usable if at in undecided and cells.names[at] != cells.declared.target]
    counts = None if has_weights or not len(cells) else count_column(typed, usable, free)
    cases = len(cells) if counts is None else int(typed[counts].values.sum())
    guess = Guess(tuple(index for index, role in given.items() if role is Role.TARGET))
    if not guess.ranked and Role.COUNT not in given.values():
        wanted, features = ([at for at in some if at != counts] for some in (wanted, usable))
        guess = guess_target(cells, typed, wanted, features, cases)
        if counts is not None and counts == usable[-1]:
            guess = guess.in_doubt(cells.names, counts)
        roles |= dict.fromkeys(guess.ranked[:1], Role.TARGET)
    if counts is not None:
        roles[counts], has_weights = Role.WEIGHT, True
        slots = {"rows": len(cells), "total": cases}
        notes[counts] = (message("meaning.found_counts", column=cells.names[counts], **slots),)
    if cells.declared.weight in cells.names:
        index = cells.names.index(cells.declared.weight)
        if roles.get(index) is Role.WEIGHT:
            notes[index] = (message("meaning.file_weight", column=cells.names[index]),)

    for index in (index for index in every if index not in roles):
        in_use = index in usable and not typed[index].reading.awaits_date_order
        roles[index] = Role.FEATURE if in_use else Role.IGNORED
        if in_use and index in undecided and (offer := _offer(typed[index], has_weights)):
            notes[index] = (offer,)

    grouped_by = next((index for index, role in given.items() if role is Role.GROUP), None)
    if grouped_by is None and finds_groups:
        grouped_by = repeating_id(typed, [at for at in every if roles[at] is Role.IGNORED])
        if grouped_by is not None:
            note = message("meaning.grouped", column=cells.names[grouped_by])
            notes[grouped_by] = (*notes.get(grouped_by, ()), note)
    ordered = tuple(roles[index] for index in every)
    return Assignment(ordered, guess, notes, counts is not None, grouped_by)


def _why_aside(
    cells: Cells, typed: Sequence[Typed], undecided: Sequence[int], *, is_summary: bool
) -> dict[int, tuple[Message, ...]]:
    """`is_summary`: each row stands for several, so a real category may well have only one."""
    headed = not all(MADE_UP_NAME.fullmatch(name) for name in cells.names)
    keys = {
        index: "reading.empty_column"
        for index, one in enumerate(typed)
        if len(cells) and one.is_empty and not len(one.reading.misfits)
    }
    for index in {*undecided} - keys.keys():
        column, values = typed[index].column, typed[index].values
        if holds_remarks(column):
            keys[index] = "reading.remarks"
        elif is_summary and column.has_categories and not is_id_like(column.name):
            continue
        elif len(typed) == 2 and not column.has_categories and says(column.name, "counter"):
            continue  # as `day` beside `height`: there is nothing else to predict from
        elif names_rows(column, values, in_corner=headed and index == 0):
            keys[index] = "reading.names_rows"
    return {index: (message(key, column=cells.names[index]),) for index, key in keys.items()}


def _offer(typed: Typed, has_weights: bool) -> Message | None:
    """A role that the column's name or values suggest, too faintly to act on."""
    name = typed.column.name
    if not has_weights and (says(name, "weight") or says(name, "count")) and can_weigh(typed):
        return message("meaning.weight_offered", column=name)
    if counts_rows(typed.column, typed.values):
        return message("reading.counts_rows", column=name)
    return None
