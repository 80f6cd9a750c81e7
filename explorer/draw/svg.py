"""A still picture of a tree, for a page or a slide. It needs no script and no style sheet."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from html import escape

from explorer.draw.folding import unfold
from explorer.draw.layout import ARROW, Box, Levels, least_size, levels_of, place
from explorer.draw.legend import NAME_SIZE, Legend, legend_of
from explorer.draw.lettering import letter, text_width
from explorer.draw.node_labels import (
    BAR_HEIGHT,
    BAR_WIDTH,
    BRANCH_LINE,
    BRANCH_SIZE,
    SIZES,
    NodeLabels,
    Shape,
)
from explorer.draw.palette import PATH, blend, class_colour, grey_of
from explorer.draw.shading import STRONGEST, Tint
from explorer.draw.style import PLAIN, Style
from explorer.messages import Translator
from explorer.model.tree import Tree
from explorer.runtime.lazy import lazy

FONT = "Arial, Helvetica, 'Liberation Sans', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC'"
PAPER, PANEL, INK, QUIET, RULE = "#ffffff", "#f6f6f6", "#222222", "#555555", "#8a8a8a"
SLIDE_WIDTH, SLIDE_HEIGHT, SLIDE_MARGIN = 1280, 720, 32
SLIDE_TREE_HEIGHT = 560
"""About what the heading and the legend leave."""
TITLE_SIZE, SUBTITLE_SIZE = 26, 17
SMALLEST_ZOOM, LARGEST_ZOOM = 0.94, 2.0
"""At the smallest, type is 11 px on a screen 1366 px wide."""
SLIDE_PIXELS = 1.5
"""To each unit of a slide, which makes it 1920 by 1080."""
MARGIN, LEGEND_LINE, LEGEND_ROOM, SCALE_STEP = 8, 22, 420, 7
PENCIL = "M-4 4l1-3 5-5 2 2-5 5z"
PAGE_SHAPE = 1.25
"""A picture for a page may be this many times as high as it is wide."""


def to_svg(
    tree: Tree,
    say: Translator,
    style: Style = PLAIN,
    *,
    path: Collection[int] = (),
    standout: int | None = None,
    width: float | None = None,
    height: float | None = None,
    grey: bool = False,
) -> str:
    """The tree under its legend. Given a `width`, it is folded to fit, and to stay readable.

    The way to the `standout` node is drawn in bold, and `path` in red.
    """
    room = width - 2 * MARGIN if width else math.inf
    painter = Painter(
        NodeLabels(tree, say, style, (room, height or room * PAGE_SHAPE)),
        path,
        _way_to(tree, standout),
        grey,
    )
    tall = height - painter.legend(room)[1] - 3 * MARGIN if height else room * PAGE_SHAPE
    levels = levels_of(unfold(painter.labels, room, tall, painter.marked))
    across, down = place(levels, room, tall)
    inner = max(across, min(room, LEGEND_ROOM))
    legend, top = painter.legend(inner)
    parts = [
        _moved(legend, MARGIN, MARGIN),
        _moved(painter.tree(levels), MARGIN + (inner - across) / 2, top + 2 * MARGIN),
    ]
    title = say("picture.title", target=tree.target_column.name)
    return _document(parts, inner + 2 * MARGIN, top + down + 3 * MARGIN, title)


def to_slide(
    tree: Tree,
    say: Translator,
    style: Style = PLAIN,
    *,
    title: str = "",
    subtitle: str = "",
    note: str = "",
    standout: int | None = None,
    path: Collection[int] = (),
    grey: bool = False,
) -> str:
    """The tree at 16:9, as large as it fits. What would be too small to read is folded."""
    title = title or say("picture.title", target=tree.target_column.name)
    width, top = SLIDE_WIDTH - 2 * SLIDE_MARGIN, 18.0
    painter = Painter(
        NodeLabels(tree, say, style, (width, SLIDE_TREE_HEIGHT)),
        path,
        _way_to(tree, standout),
        grey,
    )
    parts = []
    heading = (title, TITLE_SIZE, 1), (subtitle, SUBTITLE_SIZE, 3), (note, NAME_SIZE, 2)
    for text, size, most_lines in heading:
        for line in letter(text, size, width, most_lines).lines if text else ():
            look = {"font_weight": 700} if size == TITLE_SIZE else {"fill": QUIET}
            parts.append(_text(line, size, x=SLIDE_MARGIN, y=top + size, **look))
            top += size + 7
    legend, legend_height = painter.legend(width)
    bottom = SLIDE_HEIGHT - legend_height - 12
    height = bottom - top - 12
    levels = levels_of(
        unfold(painter.labels, width / SMALLEST_ZOOM, height / SMALLEST_ZOOM, painter.marked)
    )
    least_width, least_height = least_size(levels)
    tightest = min(width / least_width, height / least_height)
    # Larger type is worth less than air, once it can be read from the back of the room.
    zoom = min(tightest, max(0.9 * tightest, 1.25), LARGEST_ZOOM)
    across, down = place(levels, width / zoom, height / zoom)
    x, y = (SLIDE_WIDTH - across * zoom) / 2, top + 8 + (height - down * zoom) / 2
    parts += [_moved(painter.tree(levels), x, y, zoom), _moved(legend, SLIDE_MARGIN, bottom)]
    return _document(parts, SLIDE_WIDTH, SLIDE_HEIGHT, title, SLIDE_PIXELS)


@dataclass(frozen=True)
class Painter:
    """As web/paint.js and tree.css, in plain attributes that any program reads."""

    labels: NodeLabels
    path: Collection[int]
    bold: Collection[int]
    grey: bool

    @lazy
    def marked(self) -> dict[int, str]:
        """The colour of each node that is on the path or in bold."""
        return dict.fromkeys(self.bold, INK) | dict.fromkeys(self.path, INK if self.grey else PATH)

    def tree(self, levels: Levels) -> str:
        boxes = [box for level in levels for box in level]
        branches = [(box, child) for box in boxes for child in box.children]
        branches.sort(key=lambda branch: branch[1].node in self.marked)
        parts = [self._arrow(*branch) for branch in branches]
        parts += [self._branch_label(child) for _, child in branches]
        parts += [_moved("".join(self._node(box)), box.x, box.y) for box in boxes]
        return _tag("g", "".join(parts), text_anchor="middle")

    def legend(self, room: float) -> tuple[str, float]:
        """Wrapped to a width, with its height."""
        parts, x, y = [], 0.0, 0.0
        for part, width in self._keys(legend_of(self.labels)):
            if x and x + width > room:
                x, y = 0, y + LEGEND_LINE
            parts.append(_moved(part, x, y))
            x += width + 12
        return "".join(parts), y + LEGEND_LINE

    def _keys(self, legend: Legend) -> Iterator[tuple[str, float]]:
        def words(text: str, x: float = 0, **look: object) -> tuple[str, float]:
            width = text_width(text, NAME_SIZE, bold="font_weight" in look)
            return _text(text, NAME_SIZE, x=x, y=14, **look), x + width

        yield words(legend.target, font_weight=700)
        for code, name, _ in () if self.grey and legend.scale else legend.classes:
            text, width = words(name, 17)
            swatch = _tag("rect", y=3, width=12, height=12, rx=3, fill=self._class_colour(code))
            yield swatch + text, width
        if scale := legend.scale:
            start = f"{scale.title} {scale.low}"
            x = text_width(start, NAME_SIZE, bold=False) + 5
            low = _text(start, NAME_SIZE, x=x - 5, y=14, fill=QUIET, text_anchor="end")
            size = {"y": 3, "width": SCALE_STEP + 0.5, "height": 12}
            last = len(scale.tints) - 1
            ramp = "".join(
                _tag("rect", x=x + SCALE_STEP * step, fill=self._fill(tint, step / last), **size)
                for step, tint in enumerate(scale.tints)
            )
            high, width = words(scale.high, x + SCALE_STEP * len(scale.tints) + 5, fill=QUIET)
            yield low + ramp + high, width
        yield from (words(text, fill=QUIET) for text in (legend.more, legend.note) if text)

    def _node(self, box: Box) -> Iterator[str]:
        label, shading, lit = box.label, self.labels.shading, self.marked.get(box.node)
        look: dict[str, object] = {"fill": PANEL, "stroke": RULE, "stroke_width": 1.2}
        ends_a_path = lit and not any(child.node in self.marked for child in box.children)
        if label.tint and (label.outline or box.folded or ends_a_path):
            look["fill"] = self._fill(label.tint, shading.place(shading.figures[box.node]))
        if label.outline:
            look |= {"stroke": INK if self.grey else label.outline, "stroke_width": 1.5}
        if not label.tint:
            look |= {"fill": PAPER, "stroke_dasharray": "4 4"}
        if lit:
            look |= {"stroke": lit, "stroke_width": 3 if ends_a_path else 2}
        width, height = label.width, label.height
        if label.shape is Shape.QUESTION:
            yield _tag("ellipse", rx=width / 2, ry=height / 2, **look)
        else:
            yield _tag(
                "rect", x=-width / 2, y=-height / 2, width=width, height=height, rx=6, **look
            )
        for role, text, baseline in label.lines:
            weight = 700 if role == "title" else None
            yield _text(text, SIZES[role], y=baseline, font_weight=weight)
        x = -BAR_WIDTH / 2
        for colour, share in () if self.grey else label.bar:
            size = {"width": share * BAR_WIDTH, "height": BAR_HEIGHT}
            yield _tag("rect", x=x, y=label.bar_top, fill=colour, **size)
            x += share * BAR_WIDTH
        if box.folded:
            yield _badge(f"+{box.folded:,}", 0, height / 2 + 4)
        if self.labels.is_given(box.node):
            reach = 0.41 if label.shape is Shape.QUESTION else 0.48
            pencil = _tag("circle", r=8, fill=INK) + _tag("path", d=PENCIL, fill=PAPER)
            yield _moved(pencil, reach * width, -reach * height)

    def _arrow(self, parent: Box, box: Box) -> str:
        lit = self.marked.get(box.node)
        colour, thickness = (lit, 2.8) if lit else (RULE, 1.2)
        start, tip = parent.y + parent.label.height / 2, box.y - box.label.height / 2 - 1
        end = box.y - box.label.height / 2 - box.above
        bend = (start + end) / 2
        points = parent.x, start, parent.x, bend + 3, box.x, bend - 5, box.x, end, tip - 5
        curve = "M{:.1f} {:.1f}C{:.1f} {:.1f} {:.1f} {:.1f} {:.1f} {:.1f}V{:.1f}".format(*points)
        dashes = None if box.label.tint else "4 4"
        look = {"stroke": colour, "stroke_width": thickness, "stroke_dasharray": dashes}
        head = f"M{box.x:.1f} {tip:.1f}" + ("l-5.5 -8h11z" if lit else "l-3.5 -6h7z")
        return _tag("path", d=curve, fill="none", **look) + _tag("path", d=head, fill=colour)

    def _branch_label(self, box: Box) -> str:
        lit, lines, width = self.marked.get(box.node), box.branch.lines, box.branch.width + 6
        size = {"width": width, "height": BRANCH_LINE * len(lines) + 1, "rx": 5}
        parts = [_tag("rect", x=-width / 2, fill=lit or PAPER, **size)]
        look = {"fill": PAPER, "font_weight": 700} if lit else {}
        for index, line in enumerate(lines):
            parts.append(_text(line, BRANCH_SIZE, y=BRANCH_LINE * index + 11, **look))
        top = box.y - box.label.height / 2 - ARROW - BRANCH_LINE * len(lines) - 1
        return _moved("".join(parts), box.x, top)

    def _class_colour(self, code: int) -> str:
        return grey_of(class_colour(code)) if self.grey else class_colour(code)

    def _fill(self, tint: Tint, place: float) -> str:
        """In grey, the higher a figure's place on the scale, the darker."""
        if self.grey and self.labels.shading.has_scale:
            return blend(PAPER, RULE, STRONGEST * place**1.5)
        colour = blend(PAPER, *tint)
        return grey_of(colour) if self.grey else colour


def _way_to(tree: Tree, node: int | None) -> list[int]:
    return tree.path_to(node) if node else []


def _badge(text: str, x: float, y: float) -> str:
    width = text_width(text, SIZES["caption"]) + 10
    pill = _tag("rect", x=x - width / 2, y=y - 8, width=width, height=16, rx=8, fill=QUIET)
    return pill + _text(text, SIZES["caption"], x=x, y=y + 4, fill=PAPER, font_weight=700)


def _document(parts: list[str], width: float, height: float, title: str, zoom: float = 1) -> str:
    width, height = math.ceil(width), math.ceil(height)
    return _tag(
        "svg",
        "".join([_tag("rect", width=width, height=height, fill=PAPER), *parts]),
        xmlns="http://www.w3.org/2000/svg",
        width=round(width * zoom),
        height=round(height * zoom),
        viewBox=f"0 0 {width} {height}",
        style="max-width: 100%; height: auto",
        role="img",
        aria_label=letter(title, 1, 200, 1).lines[0],
        font_family=f"{FONT}, sans-serif",
        fill=INK,
    )


def _moved(content: str, x: float, y: float, zoom: float = 1) -> str:
    scale = f" scale({zoom:.4f})" if zoom != 1 else ""
    return _tag("g", content, transform=f"translate({x:.1f} {y:.1f}){scale}")


def _text(text: str, size: float, **attributes: object) -> str:
    return _tag("text", escape(text), font_size=size, **attributes)


def _tag(name: str, content: str = "", /, **attributes: object) -> str:
    written = "".join(
        f' {key.replace("_", "-")}="{_attribute(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{content}</{name}>"


def _attribute(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else escape(str(value))
