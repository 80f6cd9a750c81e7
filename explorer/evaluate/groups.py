"""The tree's leaves as groups of rows, ranked by the class of interest or by their mean."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from explorer.evaluate.answers import Answered, ask
from explorer.evaluate.gains import gains
from explorer.evaluate.plain_words import Rules
from explorer.evaluate.scores import Z, wilson
from explorer.evaluate.unseen import Unseen
from explorer.evaluate.weighing import Means
from explorer.learn.fit import Fit
from explorer.learn.folds import Part
from explorer.messages import Message, Translator, message
from explorer.messages.numbers import show_count, show_rows, show_share
from explorer.model.focus import focus_of, rarest_class
from explorer.model.tree import Tree
from explorer.runtime import progress
from explorer.runtime.arrays import Floats, Indices
from explorer.runtime.lazy import lazy


class Group(NamedTuple):
    node: int
    rule: Message
    rows: float
    share: float
    """Of all the rows."""
    hits: float
    """Its rows of the class of interest, or the sum of a numeric target."""
    rate: float
    """Hits over rows: for a numeric target, the mean."""
    interval: tuple[float, float] | None
    lift: float | None
    """Its rate over that of the whole table."""
    running: float | None
    """The share of all hits that lie in this group and in those above it."""
    unseen: float | None
    """The honest rate; `Groups.unseen_note` says how it was got."""


class Standout(NamedTuple):
    node: int
    """The root, if nothing stands out."""
    rule: Message
    rows: float
    hits: float


@dataclass(frozen=True, eq=False)
class Groups:
    """A sequence of `Group`, the highest rate first. Each is put into words when it is asked for.

    Rows that find no branch make a group of the node where they stop.
    """

    tree: Tree
    focus: int | None
    """The class of interest. None for a numeric target."""
    by_node: Means
    unseen_rates: Floats | None = None
    unseen_note: Message | None = None

    def __len__(self) -> int:
        return len(self.nodes)

    def __iter__(self) -> Iterator[Group]:
        for rank in range(len(self)):
            progress.report(rank / len(self))
            yield self[rank]

    def __getitem__(self, rank: int) -> Group:
        node = int(self.nodes[rank])
        rows, hits, error, effective = (float(each[node]) for each in self.by_node)
        rate, unseen = hits / rows, np.nan if self.unseen_rates is None else self.unseen_rates[rank]
        interval = None
        if self.focus is not None:
            interval = wilson(rate, effective)[1:]
        elif effective > 1 and not np.isnan(error):
            reach = Z * error * (effective / (effective - 1)) ** 0.5
            interval = rate - reach, rate + reach
        return Group(
            node=node,
            rule=self._rules.ending_at(node),
            rows=rows,
            share=rows / self.rows,
            hits=hits,
            rate=rate,
            interval=interval,
            lift=rate / self.rate if self.rate else None,
            running=None if self._running is None else float(self._running[rank]),
            unseen=None if np.isnan(unseen) else float(unseen),
        )

    def top(self, count: int) -> list[Group]:
        return [self[rank] for rank in range(min(count, len(self)))]

    @lazy
    def nodes(self) -> Indices:
        """In rank order. Of equal rates, the larger group comes first."""
        nodes = np.flatnonzero(self.by_node.weight > 0)
        rows = self.by_node.weight[nodes]
        rates = self.by_node.total[nodes] / rows
        return nodes[np.lexsort((-rows, -np.round(rates / (np.abs(rates).max() or 1), 12)))]

    @lazy
    def rows(self) -> float:
        return float(self.by_node.weight.sum())

    @lazy
    def rate(self) -> float:
        """Of the whole table."""
        return float(self.by_node.total.sum()) / self.rows

    @property
    def name(self) -> str:
        """Of the class of interest, or of a numeric target."""
        column = self.tree.target_column
        return column.name if self.focus is None else column.categories[self.focus]

    @lazy
    def standout(self) -> Standout:
        """The node, at any depth, that lies furthest above the whole table for its size.

        The very top of the ranking is often a handful of rows under a long rule.
        """
        rows, hits = (self.tree.subtree_sums(each) for each in self.by_node[:2])
        nodes = np.flatnonzero(rows > 0)
        excess = (hits[nodes] - self.rate * rows[nodes]) / np.sqrt(rows[nodes])
        stands_out = self[0].rate > self[len(self) - 1].rate
        node = int(nodes[excess.argmax()]) if stands_out else 0
        return Standout(node, self._rules.to(node), float(rows[node]), float(hits[node]))

    @property
    def sentence(self) -> Message:
        """What stands out, for someone who reads nothing else."""
        node, rule, rows, hits = self.standout
        if not node:
            return message(
                f"groups.no_{'mean' if self.focus is None else 'rate'}_stands_out", name=self.name
            )
        slots = {
            "rule": rule,
            "share": show_share(rows / self.rows),
            "target": self.tree.target_column.name,
            "rate": self.show_rate(hits / rows),
            "overall": self.show_rate(self.rate),
        }
        if self.focus is None:
            return message("groups.sentence_mean", **slots)
        caught = show_share(hits / (self.rate * self.rows))
        return message("groups.sentence", name=self.name, caught=caught, **slots)

    def show_rate(self, rate: float, decimals: int = 0) -> str:
        return self.tree.show_answer(rate) if self.focus is None else show_share(rate, decimals)

    def show_unseen(self, rate: float | None) -> str:
        return "—" if rate is None or np.isnan(rate) else self.show_rate(rate, 1)

    def headings(self) -> dict[str, Message]:
        """For the figures that apply, by their names in `shown` and in `columns`."""
        names = ["node", "rule", "rows", "share"]
        names += ["mean"] if self.focus is None else ["hits", "rate"]
        names += ["interval", *["unseen"] * (self.unseen_rates is not None), "lift"]
        names += ["running"] * (self._running is not None)
        return {name: message(f"groups.heading_{name}", name=self.name) for name in names}

    def shown(self, group: Group) -> dict[str, Message | str]:
        """A group's figures as people read them."""
        interval: Message | str = "—"
        if group.interval:
            low, high = (self.show_rate(bound) for bound in group.interval)
            interval = message("groups.range", low=low, high=high)
        shown: dict[str, Message | str] = {
            "node": str(group.node),
            "rule": group.rule,
            "rows": show_rows(group.rows),
            "share": show_share(group.share, 1),
            "hits": show_count(group.hits),
            "rate": self.show_rate(group.rate, 1),
            "mean": self.show_rate(group.rate),
            "interval": interval,
            "unseen": self.show_unseen(group.unseen),
            "lift": "—" if group.lift is None else f"{group.lift:.2f}×",
            "running": show_share(group.running or 0),
        }
        return {name: shown[name] for name in self.headings()}

    def columns(self, say: Translator) -> dict[str, list[str | float | None]]:
        """The whole table for a download, by heading. Its numbers are unrounded."""
        groups, columns = list(self), dict[str, list[str | float | None]]()
        for name, heading in self.headings().items():
            if name == "rule":
                columns[say(heading)] = [say(group.rule) for group in groups]
            elif name == "interval":
                for end, bound in enumerate(("low", "high")):
                    ends = [group.interval and group.interval[end] for group in groups]
                    columns[say(f"groups.heading_{bound}")] = [*ends]
            else:
                field = "rate" if name == "mean" else name
                columns[say(heading)] = [getattr(group, field) for group in groups]
        return columns

    @lazy
    def _rules(self) -> Rules:
        return Rules(self.tree)

    @lazy
    def _running(self) -> Floats | None:
        """A share of a total means nothing where some groups take away from it."""
        hits = self.by_node.total[self.nodes]
        so_far = hits.cumsum()
        return so_far / so_far[-1] if (hits >= 0).all() and hits.any() else None


def ranked_class(tree: Tree, focus: str | None) -> int | None:
    """The class of interest, or the rarest while none is chosen. None for a numeric target."""
    if tree.is_regression:
        return None
    code = focus_of(tree, focus)
    return rarest_class(tree) if code is None else code


def groups_of(grown: Fit, focus: str | None = None, unseen: Unseen | None = None) -> Groups:
    """Counted on the table's own rows. `unseen` adds the honest rates."""
    tree, code = grown.tree, ranked_class(grown.tree, focus)
    own = Answered((ask(tree, Part(grown.table, grown.table.labelled)),))
    groups = Groups(tree, code, _by_node(tree, own, code))
    return groups if unseen is None else with_unseen_rates(groups, unseen)


def groups_from(tree: Tree, focus: str | None, rows: Floats, totals: Floats) -> Groups:
    """From counts made elsewhere: by node, the rows that end there and their hits or sum."""
    unknown = np.full(len(rows), np.nan)
    return Groups(tree, ranked_class(tree, focus), Means(rows, totals, unknown, rows))


def with_unseen_rates(groups: Groups, unseen: Unseen) -> Groups:
    """A fold's tree has other leaves, so a group is matched with its place in the ranking."""
    code, nodes = groups.focus, groups.nodes
    if unseen.folding.tests_main_tree:
        rows, hits, *_ = _by_node(groups.tree, unseen, code)
        rates = hits[nodes] / np.where(rows[nodes] > 0, rows[nodes], np.nan)
        return replace(groups, unseen_rates=rates, unseen_note=message("groups.unseen_counted"))
    line = gains(unseen.rates(code), unseen.amounts(code), unseen.weighing.weights, unseen.fold_of)
    rows = groups.by_node.weight[nodes]
    own = groups.by_node.total[nodes] / rows
    # Groups with equal rates share one stretch of the ranking.
    starts = np.flatnonzero(np.r_[True, ~np.isclose(own[1:], own[:-1], 1e-12, 0)])
    rates = line.rates(np.r_[0, np.add.reduceat(rows, starts).cumsum()] / rows.sum())
    rates = np.repeat(rates if code is None else rates.clip(0, 1), np.diff([*starts, len(rows)]))
    return replace(groups, unseen_rates=rates, unseen_note=message("groups.unseen_by_rank"))


def _by_node(tree: Tree, answered: Answered, code: int | None) -> Means:
    row, node, share = answered.batches[0].arrivals
    return answered.weighing.shared(row, share).means(node, answered.amounts(code)[row], len(tree))
