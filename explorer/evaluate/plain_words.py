"""The way to a node as a person would say it: `contract is Monthly and tenure is at most 15`."""

from collections.abc import Sequence

from explorer.data.column import Column, Kind
from explorer.messages import Message, message
from explorer.model.condition import Condition, Interval, OneOf, as_met, both
from explorer.model.tree import Tree

LONGEST_LIST = 3
"""A longer list of categories is said by those it lacks, if they are fewer."""


class Rules:
    """Remembers the nodes that it has passed, since the leaves share most of their way."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.conditions: dict[int, dict[int, Condition]] = {0: {}}
        self.words: dict[Condition, Message] = {}

    def to(self, node: int) -> Message:
        parts = self._parts(node)
        return _joined("all", parts) if parts else message("groups.every_row")

    def ending_at(self, node: int) -> Message:
        """Rows end above a leaf when the node has no branch for their value."""
        if self.tree.is_leaf[node]:
            return self.to(node)
        name = self.tree.columns[self.tree.splits.column[node]].name
        return _joined("all", [*self._parts(node), message("groups.stranded", column=name)])

    def _parts(self, node: int) -> list[Message]:
        conditions = self._merged(node).values()
        for each in conditions:
            if each not in self.words:
                self.words[each] = plainly(each, self.tree.columns[each.column])
        return [self.words[each] for each in conditions]

    def _merged(self, node: int) -> dict[int, Condition]:
        path = [node]
        while path[-1] not in self.conditions:
            path.append(int(self.tree.parent[path[-1]]))
        for index in path[:0:-1]:
            parent, above = self.tree.node(index), self.conditions[index]
            assert parent.split
            for child, asked in zip(parent.children, parent.split.conditions, strict=True):
                merged = both(above[asked.column], asked) if asked.column in above else asked
                self.conditions[child] = above | {asked.column: merged}
        return self.conditions[node]


def plainly(condition: Condition, column: Column) -> Message:
    condition = as_met(condition, column)
    if isinstance(condition, OneOf):
        if not condition.codes:
            return message("groups.is_missing", column=column.name)
        words = _among(condition.codes, column)
    else:
        words = _within(condition, column)
    return message("model.or_missing", condition=words) if condition.or_missing else words


def _among(codes: tuple[int, ...], column: Column) -> Message:
    others = sorted(set(range(len(column.categories))).difference(codes))
    negated = len(codes) > LONGEST_LIST and 0 < len(others) < len(codes)
    values = _joined("any", [column.categories[code] for code in (others if negated else codes)])
    return message("groups.is_not" if negated else "groups.is", column=column.name, values=values)


def _within(interval: Interval, column: Column) -> Message:
    bounds = {"above": interval.above, "at_most": interval.at_most}
    given = {name: bound for name, bound in bounds.items() if bound is not None}
    if not given:
        return message("groups.is_known", column=column.name)
    if column.is_flag or column.kind is Kind.ORDERED:
        low, high = given.get("above", -1), given.get("at_most", float("inf"))
        codes = range(len(column.categories) or 2)
        inside = [column.show(code) for code in codes if low < code <= high]
        if 0 < len(inside) <= LONGEST_LIST:
            return message("groups.is", column=column.name, values=_joined("any", inside))
    kind = "date" if column.kind is Kind.DATE else "number"
    column = column.readable_for(*given.values())
    slots = {name: column.show(bound) for name, bound in given.items()}
    return message(f"groups.{kind}_{'_'.join(given)}", column=column.name, **slots)


def _joined(word: str, items: Sequence[Message | str]) -> Message:
    if len(items) == 1:
        return message("groups.one", item=items[0])
    return message(f"groups.{word}_of", items=list(items[:-1]), last=items[-1])
