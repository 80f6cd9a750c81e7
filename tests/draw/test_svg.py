import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from explorer.draw.folding import unfold
from explorer.draw.layout import GAP, least_size, levels_of, place
from explorer.draw.node_labels import NodeLabels
from explorer.draw.palette import PATH
from explorer.draw.style import LABELS, Style
from explorer.draw.svg import PANEL, to_slide, to_svg
from explorer.messages import Translator
from tests.support.awkward import awkward_tree, deep_tree
from tests.support.trees import grown

SAY = Translator()


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


@pytest.mark.parametrize("seed", range(12))
def test_nodes_keep_their_order_never_touch_and_stay_in_their_room(seed):
    _, tree = awkward_tree(seed)
    levels = levels_of(unfold(NodeLabels(tree, SAY, Style(LABELS[seed % 3])), 700, 600))
    least = least_size(levels)
    width, height = place(levels, 700, 600)
    assert len(levels) <= 2 or (least[0] <= 700 and least[1] <= 600)
    assert width <= max(least[0], 700) + 1e-6 and height <= max(least[1], 600) + 1e-6
    for level in levels:
        assert level[0].x - level[0].width / 2 >= -1e-6
        for left, right in pairwise(level):
            assert right.x - left.x >= (left.width + right.width) / 2 + GAP - 1e-6
    boxes = [box for level in levels for box in level]
    assert len(boxes) + sum(box.folded for box in boxes) == len(tree)


@pytest.mark.parametrize("seed", range(6))
def test_awkward_names_stay_text(seed):
    _, tree = awkward_tree(seed)
    svg, root = to_svg(tree, SAY), NodeLabels(tree, SAY).compact.of(tree.node(0))
    tags = {element.tag.partition("}")[2] for element in ElementTree.fromstring(svg).iter()}
    assert tags <= {"svg", "g", "rect", "ellipse", "circle", "path", "text"}
    assert {line.text for line in root.lines} <= set(texts(svg))


def test_a_slide_is_16_by_9_and_has_a_path_only_when_asked():
    tree = grown("weather", "id3").tree
    slide = to_slide(tree, SAY, title="<Play>")
    root = ElementTree.fromstring(slide)
    assert (root.get("width"), root.get("height")) == ("1920", "1080")
    assert {"<Play>", "outlook", "36% no", "5 of 14 rows"} <= set(texts(slide))
    assert PATH not in slide and PATH in to_slide(tree, SAY, path=[0, 1])


def test_the_question_that_stands_out_is_shaded_as_a_leaf_is():
    tree = grown("weather", "id3").tree
    sunny = int(tree.node(0).children[-1])
    fills = re.findall(r'<ellipse[^>]* fill="(.*?)"', to_slide(tree, SAY, standout=sunny))
    assert [fill == PANEL for fill in fills] == [True, True, False]


def test_a_long_threshold_marks_its_thousands():
    tree = grown("pay,y\n87000,a\n88001,b\n", "cart").tree
    assert {"≤ 87,500.5", "> 87,500.5"} <= set(texts(to_svg(tree, SAY)))
    assert "≤ 2020.5" in texts(to_svg(grown("year,y\n2020,a\n2021,b\n", "cart").tree, SAY))


def test_a_slide_in_black_and_white_has_no_colour():
    slide = to_slide(grown("weather", "id3").tree, SAY, Style("textbook"), path=[0, 1], grey=True)
    assert all(len(set(bytes.fromhex(each))) == 1 for each in re.findall('"#(.{6})"', slide))


def test_a_tree_too_deep_for_a_page_says_how_much_is_folded():
    _, tree = deep_tree(600)
    shown = texts(to_svg(tree, SAY, width=700))
    (folded,) = (int(text[1:].replace(",", "")) for text in shown if text.startswith("+"))
    assert folded + sum(text.endswith("of rows") for text in shown) == len(tree)


def test_a_slide_has_the_main_branches_of_a_very_wide_split_and_counts_the_rest():
    rows = "".join(f"shop {n},{'ab'[n % 2]}\n" * 3 for n in range(50))
    shown = texts(to_slide(grown(f"x,y\n{rows}", "id3").tree, SAY, path=[0, 50]))
    drawn = [text for text in shown if text.startswith("shop")]
    assert "shop 9" in drawn and 10 < len(drawn) < 25 and f"+{50 - len(drawn)}" in shown
