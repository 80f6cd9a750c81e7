"""What a node shows, and how much room that takes. Every picture of a tree shares it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from explorer.draw.lettering import Lettering, letter, printable, text_width
from explorer.draw.node_figures import impurity_and_score
from explorer.draw.palette import class_colour
from explorer.draw.shading import Shading, Tint
from explorer.draw.style import PLAIN, Style
from explorer.messages import Translator, message
from explorer.messages.numbers import show_rows, show_share
from explorer.model.condition import Condition, OneOf, label
from explorer.model.focus import focus_of
from explorer.model.tree import Mark, Node, Stop, Tree
from explorer.runtime.lazy import lazy

SIZES = {"title": 13, "figure": 12, "caption": 11}
"""In pixels. A picture opens at this size or larger; tree.css has the same."""
BRANCH_SIZE, BRANCH_LINE = 11, 13
TITLE_ROOM, CENTRED_ROOM, BRANCH_ROOM, NAME_ROOM = 96, 124, 100, 52
ROOMY = 150
"""With this much width to itself, a question tries two figures on a line."""
MOST_ROOM, SPACE = 240, 6
LEVEL_HEIGHT = 120
"""A tree whose levels get less than this spends spare width to save height."""
CANVAS = (680, 620)
BAR_WIDTH, BAR_HEIGHT = 40, 4
SMALLEST_SLICE = 0.01
COUNTED_CLASSES = 4
FEW_ROWS = 30
"""In a table this small, a node's share of the rows is a fraction and not a percentage."""


class Shape(StrEnum):
    QUESTION = "question"
    ANSWER = "answer"
    UNDECIDED = "undecided"


class Line(NamedTuple):
    role: str
    """A key of `SIZES`."""
    text: str
    baseline: float = 0
    """Below the node's centre."""


@dataclass(frozen=True)
class NodeLabel:
    shape: Shape
    lines: tuple[Line, ...]
    bar: tuple[tuple[str, float], ...]
    """The colour and the share of each class."""
    bar_top: float
    tint: Tint | None
    outline: str | None
    """The colour of the answer."""
    width: int
    height: int


@dataclass(frozen=True)
class NodeLabels:
    """The labels of one tree's nodes, in one language and style."""

    tree: Tree
    say: Translator
    style: Style = PLAIN
    frame: tuple[float, float] = CANVAS
    """The width and height of the picture. With no width, all labels are compact."""

    @lazy
    def shading(self) -> Shading:
        return Shading(self.tree, focus_of(self.tree, self.style.focus))

    @lazy
    def compact(self) -> "NodeLabels":
        return replace(self, frame=(0, 0))

    def title(self, node: Node) -> str:
        if node.split:
            return self.tree.columns[node.split.column].name
        return self.tree.show_answer(node.answer)

    def of(self, node: Node, decided: bool = True, number: int | None = None) -> NodeLabel:
        """Until it is decided, a node gives away neither its question nor its answer."""
        room = self.room(node.depth)
        spread = self._label(node, decided, number, room)
        return self._label(node, decided, number, 0) if 0 < room < spread.width else spread

    def _label(self, node: Node, decided: bool, number: int | None, room: float) -> NodeLabel:
        shape = Shape.QUESTION if node.split else Shape.ANSWER
        shape, words = (shape, self.title(node)) if decided else (Shape.UNDECIDED, "?")
        figures = [*self._figures(node, decided)]
        is_roomy = room >= ROOMY and shape is Shape.QUESTION
        # An ellipse is widest in the middle, so there a question needs least room.
        is_centred = shape is Shape.QUESTION and number is None
        is_centred &= not is_roomy and self.shading.has_scale and self.style.labels == "plain"
        least = CENTRED_ROOM if is_centred else TITLE_ROOM
        title = letter(words, SIZES["title"], max(0.7 * room, least))
        head = [Line("title", text) for text in title.lines]
        if is_centred:
            head.insert(0, figures.pop(0))
        elif is_roomy:
            pair = slice(-2, None) if self.style.labels == "textbook" else slice(2)
            figures[pair] = [Line("caption", " · ".join(line.text for line in figures[pair]))]
        if number is not None or self.style.labels == "textbook":
            number = node.id if number is None else number
            head.insert(0, Line("caption", self.say("picture.node", node=number)))
        bar = self._bar(node)
        lines, bar_top = _stacked(head, figures, bool(bar))
        coloured = decided and node.rows > 0
        return NodeLabel(
            shape,
            lines,
            bar,
            bar_top,
            self.shading.tint(node.id) if coloured else None,
            self.shading.colour(node.answer) if shape is Shape.ANSWER else None,
            *_size(lines, shape),
        )

    def branch(self, parent: Node, condition: Condition, most_lines: int = 3) -> Lettering:
        """Of two lists of categories, the longer one is just "the others" if it is unwieldy."""
        column = self.tree.columns[condition.column]
        if not isinstance(condition, OneOf):
            column = column.readable_for(condition.above, condition.at_most)
        room = max(self.room(parent.depth + 1) - 4, BRANCH_ROOM)
        words = letter(
            self.say(label(condition, column)), BRANCH_SIZE, room, most_lines, is_list=True
        )
        groups = parent.split.groups if parent.split else ()
        if len(words.lines) < most_lines or len(groups) != 2 or not isinstance(condition, OneOf):
            return words
        if not 0 < min(map(len, groups)) < len(condition.codes):
            return words
        others = message("picture.the_others")
        others = message("model.or_missing", condition=others) if condition.or_missing else others
        return letter(self.say(others), BRANCH_SIZE, room)

    def rows(self, node: Node) -> str:
        return self.say("picture.rows", count=show_rows(node.rows))

    def is_given(self, node: int) -> bool:
        """Its question or its answer was set, and need not follow from its rows."""
        marks = Mark(int(self.tree.marks[node]))
        if self.tree.is_leaf[node]:
            return Mark.SET_ANSWER in marks or int(self.tree.stop[node]) == Stop.BY_HAND
        return Mark.BY_HAND in marks

    def room(self, depth: int) -> float:
        """The width that a node of this level may spread over; 0 where it stays compact."""
        levels, (width, height) = self.tree.levels, self.frame
        is_short = LEVEL_HEIGHT * len(levels) > height
        share = min(width / len(levels[depth]) - SPACE, MOST_ROOM)
        return share if is_short and share > BRANCH_ROOM else 0

    def _figures(self, node: Node, decided: bool) -> Iterator[Line]:
        labels = self.style.labels
        if not node.rows:
            yield Line("caption", self.rows(node))
            return
        if self.tree.is_regression and node.split and decided:
            yield Line("figure", self._mean(node))
        elif not self.tree.is_regression and labels != "textbook" and decided:
            yield Line("figure", self._rate(node))
        if labels == "plain":
            yield Line("caption", self._share_of_rows(node))
            return
        if labels == "counts" or self.tree.is_regression:
            yield Line("caption", self.rows(node))
        yield from (Line("caption", text) for text in self._class_counts(node))
        if labels == "textbook" and decided:
            figures = impurity_and_score(self.tree, node, self.style.fit)
            yield from (Line("caption", self.say(figure)) for figure in figures)

    def _mean(self, node: Node) -> str:
        """Under the target's name if that is short, or it could pass for the question's mean."""
        name, mean = printable(self.tree.target_column.name), self.tree.show_answer(node.answer)
        if text_width(name, SIZES["figure"]) > NAME_ROOM:
            return self.say("picture.mean_of_node", value=mean)
        return self.say("picture.class_figure", name=name, figure=mean)

    def _rate(self, node: Node) -> str:
        rate, focus = show_rate(self.shading.figures[node.id]), self.shading.focus
        name = self.tree.show_answer(node.answer if focus is None else focus)
        if focus is None:
            # A leaf's title names the class already.
            name = letter(name, SIZES["figure"], 1.5 * NAME_ROOM, 1).lines[0] if node.split else ""
        elif text_width(name, SIZES["figure"]) > NAME_ROOM:
            name = ""  # the legend names it
        name = letter(name, SIZES["figure"], TITLE_ROOM, 1).lines[0]
        wording = "rate_of_class" if name[:1].isalpha() else "rate_of_code"
        return self.say(f"picture.{wording}", name=name, rate=rate) if name else rate

    def _share_of_rows(self, node: Node) -> str:
        total = float(self.tree.rows[0])
        if 1 < total <= FEW_ROWS and total.is_integer():
            return self.say("picture.some_rows", some=show_rows(node.rows), count=int(total))
        return self.say("picture.share_of_rows", share=show_rate(node.rows / total, 0.0095))

    def _class_counts(self, node: Node) -> list[str]:
        codes, rest = list(range(len(node.counts))), []
        if len(codes) > COUNTED_CLASSES:
            present = sorted((c for c in codes if node.counts[c]), key=lambda c: -node.counts[c])
            codes, rest = sorted(present[:COUNTED_CLASSES]), present[COUNTED_CLASSES:]
        names = (letter(self.tree.show_answer(c), SIZES["caption"], TITLE_ROOM, 1) for c in codes)
        counts = [
            self.say("picture.class_figure", name=name.lines[0], figure=show_rows(node.counts[c]))
            for c, name in zip(codes, names, strict=True)
        ]
        if rest:
            counts.append(self.say("picture.more_classes", count=len(rest)))
        together = self.say("picture.list", items=counts)
        fits = counts and text_width(together, SIZES["caption"]) <= TITLE_ROOM
        return [together] if fits else counts

    def _bar(self, node: Node) -> tuple[tuple[str, float], ...]:
        """Only where no one figure tells the mix of classes."""
        if not node.rows or (self.shading.has_scale and self.style.labels != "textbook"):
            return ()
        shares = enumerate(count / node.rows for count in node.counts)
        return tuple((class_colour(c), round(s, 3)) for c, s in shares if s >= SMALLEST_SLICE)


def show_rate(share: float, small: float = 0.0295) -> str:
    """A small rate keeps a decimal, or a rare class would read the same everywhere."""
    return show_share(share, 2 if 0 < share < 0.001 else 1 if 0 < share < small else 0)


def _stacked(head: list[Line], rest: list[Line], has_bar: bool) -> tuple[tuple[Line, ...], float]:
    """The lines, one under another around the centre, and the top of the bar between them."""
    bar = BAR_HEIGHT + 2 if has_bar else 0
    top = -(sum(SIZES[line.role] + 2 for line in head + rest) + bar) / 2
    placed, bar_top = [], 0.0
    for index, line in enumerate(head + rest):
        if index == len(head):
            bar_top, top = top + 1, top + bar
        placed.append(line._replace(baseline=round(top + 1 + 0.86 * SIZES[line.role], 1)))
        top += SIZES[line.role] + 2
    return tuple(placed), bar_top


def _size(lines: tuple[Line, ...], shape: Shape) -> tuple[int, int]:
    widths = [text_width(text, SIZES[role], bold=role == "title") for role, text, _ in lines]
    text_height = 2 * (lines[-1].baseline + 3)
    if shape is not Shape.QUESTION:
        return round(max(*widths, BAR_WIDTH) + 9), round(text_height + 8)
    height = round(text_height * 1.14 + 8)
    # The corners of each line must lie inside the ellipse.
    corners = (max(0.72 * SIZES[role] - baseline, baseline) for role, _, baseline in lines)
    spans = (w / math.sqrt(1 - (2 * y / height) ** 2) for w, y in zip(widths, corners, strict=True))
    return round(max(*spans, max(widths) + 10, 1.2 * height) + 4), height
