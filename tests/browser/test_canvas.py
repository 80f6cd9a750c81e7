"""The canvas and the sample form, on a page of their own."""

import sys
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from explorer.model.router import walk
from tests.browser.canvas_app import scene
from tests.browser.driver import App
from tests.browser.picture import Form, Picture
from tests.browser.server import serving

COMMAND = (sys.executable, "-m", "streamlit", "run", "tests/browser/canvas_app.py", "--server.port")
SINGLE_TENANT = {"有房者": "否", "婚姻状况": "单身", "年收入": "90k"}
# The tree of `default`: 0 婚姻状况 (1 有房者 (2 年收入 (3 否, 4 是), 5 否), 6 否).


@pytest.fixture(scope="module")
def visitor(browser, tmp_path_factory):
    log = tmp_path_factory.mktemp("canvas") / "log.txt"
    with serving(log, COMMAND) as address:
        app = App(browser, address, query="scene=default")
        yield app
        app.context.close()
    assert "Traceback" not in log.read_text()


@pytest.fixture
def show(visitor):
    def show(name, **query):
        visitor.page.goto(f"{visitor.address}/?{urlencode({'scene': name, **query})}")
        visitor.idle()
        return visitor, Picture(visitor.page, "tree").drawn(), Form(visitor.page, "form")

    yield show
    assert visitor.problems == []


def heard(app):
    return app.widget("heard").inner_text()


def is_in_view(picture, node):
    frame, (x, y) = picture.frame.bounding_box(), picture.places()[node]
    return 0 < x - frame["x"] < frame["width"] and 0 < y - frame["y"] < frame["height"]


def test_a_path_is_lit_a_node_is_explained_and_a_click_is_reported(show):
    app, picture, _ = show("default", **SINGLE_TENANT)
    assert list(picture.titles().values()) == [
        "婚姻状况",
        "有房者",
        "年收入",
        "否",
        "是",
        "否",
        "否",
    ]
    assert picture.nodes(":has(ellipse)") == [0, 1, 2]
    assert picture.lit_edges() == [(0, 1), (1, 2), (2, 4)]
    assert picture.nodes(".faded") == [3, 5, 6]

    picture.node(0).hover()
    tip = picture.frame.locator(".tip")
    for figure in ("10 rows", "impurity): 0.42", "question: 0.12", "Just as good: 年收入"):
        expect(tip).to_contain_text(figure)
    with app.rerun():
        picture.click(5)
    expect(picture.node(5)).to_contain_class("selected")


def test_the_path_follows_a_held_slider_and_the_zoom_stays(show):
    app, picture, form = show("default", **SINGLE_TENANT)
    assert (form.marks("年收入"), form.dimmed()) == (["77.5k"], [])
    fitted = picture.zoom()
    picture.press("zoom_in")
    zoomed = picture.zoom()
    assert zoomed != fitted

    form.drag("年收入", 0)
    picture.wait_for_path([0, 1, 2, 3])
    assert "年收入=90k" in heard(app)
    with app.rerun():
        app.page.mouse.up()
    assert "年收入=60k" in heard(app)

    for text, path in [("77.5k", [0, 1, 2, 3]), ("77501", [0, 1, 2, 4])]:
        with app.rerun():
            form.set("年收入", text)
        picture.wait_for_path(path)
    with app.rerun():
        form.set("婚姻状况", "已婚")
    picture.wait_for_path([0, 6])
    assert (form.marks("年收入"), form.dimmed()) == ([], ["有房者", "年收入"])
    assert picture.zoom() == zoomed
    picture.press("fit")
    assert picture.zoom() == fitted


def test_a_drag_pans_without_clicking_and_the_wheel_zooms(show):
    app, picture, _ = show("default")
    before, mouse = picture.places(), app.page.mouse
    x, y = before[0]
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 40, y + 30, steps=2)
    mouse.up()
    assert picture.places() == {node: (x + 40, y + 30) for node, (x, y) in before.items()}
    assert picture.nodes(".selected") == []
    panned = picture.zoom()
    mouse.wheel(0, -100)
    expect(picture.frame.locator(".layer")).not_to_have_attribute("transform", panned)
    assert picture.places()[0] == pytest.approx([x + 40, y + 30], abs=1)


def test_chinese_fits_an_empty_branch_is_faint_and_two_paths_part(show):
    _, picture, _ = show("melons", language="zh", second=1, 纹理="稍糊", 触感="软粘")
    room = "e.querySelector('.shape').getBBox().width"
    widths = "[...e.querySelectorAll('text')].map(text => text.getBBox().width)"
    assert min(picture.read(".node", f"{room} - Math.max(...{widths})")) > 4
    assert picture.read(".node.empty", "e.getAttribute('aria-label')") == [
        "色泽 = 浅白; 是; 0 个样本"
    ]
    assert (picture.nodes(".fork"), picture.nodes(".second")) == ([0], [0, 1])
    assert len(picture.lit_edges()) == 2


def test_an_unknown_value_lights_every_branch_with_its_share(show):
    _, picture, _ = show("fractional", windy="true", humidity="high")
    shares = picture.read(".label.lit", "e.textContent")
    assert shares == ["overcast28.6%", "rainy35.7%", "true35.7%", "sunny35.7%", "high35.7%"]


def test_pruned_branches_stand_under_the_costs_that_cut_them(show):
    _, picture, _ = show("pruned")
    # Entropy 0.94 and one leaf at 0.25, against five pure leaves.
    assert picture.read(".note", "e.textContent") == ["Cost if pruned: 1.19", "Cost if kept: 1.25"]
    assert (picture.nodes(":not(.pruned)"), len(picture.nodes(".pruned"))) == ([0], 7)


def test_a_hand_edit_is_marked(show):
    assert show("by_hand")[1].nodes(":has(.pencil)") == [0]


def test_revealed_nodes_stay_in_place_and_give_nothing_away(show):
    app, picture, _ = show("default", steps=1)
    assert picture.titles() == {0: "?"}
    picture.node(0).hover()
    expect(picture.frame.locator(".tip")).to_have_text("10 rows否7是3")
    first = picture.places()
    app.click("next")
    expect(picture.node(1)).to_be_visible()
    assert picture.titles() == {0: "婚姻状况", 1: "?", 6: "?"}
    second = picture.places()
    app.click("next")
    expect(picture.node(2)).to_be_visible()
    assert first.items() < second.items() < picture.places().items()


def test_a_cut_makes_a_leaf_and_moves_nothing(show):
    app, picture, _ = show("default", cuts=1)
    before = picture.places()
    app.click("next")
    expect(picture.node(2)).to_contain_class("answer")
    # Three of the four who are not married and own no home default.
    assert picture.node(2).locator("text").all_text_contents()[:3] == ["node 12", "是", "75% 是"]
    assert (picture.nodes(".pruned"), picture.places()) == ([3, 4], before)


def test_a_large_tree_opens_folded_and_unfolds(show):
    app, picture, form = show("large")
    opened = picture.nodes()
    assert len(opened) < 40 and picture.smallest_type() >= 11
    assert all(is_in_view(picture, node) for node in opened)
    folded = picture.nodes(".folded")[0]
    with app.rerun():
        picture.click(folded)
    expect(picture.node(folded + 1)).to_be_visible()

    _, tree = scene("large")
    path = walk(tree, [700, 0]).path
    with app.rerun():
        form.set("x", "700")
    picture.wait_for_path(path)
    assert is_in_view(picture, max(path))
    picture.press("unfold_all")
    expect(picture.frame.locator("[data-action=fold_all]")).to_be_visible()
    assert 400 < len(picture.nodes()) <= 500 < len(tree)
    picture.wait_for_path(path)
    titles = picture.frame.locator(".node .title:visible")
    assert 0 < titles.count() < 400  # those out of view are spared
    picture.press("fit")
    expect(titles).to_have_count(len(picture.nodes()))


def test_a_path_too_long_for_the_frame_opens_on_its_root(show):
    _, picture, _ = show("large", x=700)
    assert is_in_view(picture, 0) and not is_in_view(picture, picture.nodes(".end")[0])


def test_a_path_of_1199_levels_is_shown_with_its_middle_folded(show):
    _, picture, _ = show("deep", x=1199)
    assert picture.nodes(".end") == [2398]
    assert is_in_view(picture, 0) and is_in_view(picture, 2398)
    gap, levels = picture.frame.locator(".elements .gap.lit"), len(picture.nodes(".lit"))
    expect(gap).to_have_text(f"{1200 - levels:,} more levels")
    gap.click()
    expect(picture.frame.locator(".node.lit")).not_to_have_count(levels)


def test_a_split_of_1000_branches_shows_the_lit_one(show):
    app, picture, form = show("wide", x="c777")
    assert picture.lit_edges() == [(0, 778)] and is_in_view(picture, 778)
    more = picture.frame.locator(".elements .more")
    expect(more).to_have_text(f"{1001 - len(picture.nodes())} more branches")
    assert all(is_in_view(picture, node) for node in picture.nodes())
    more.click()
    expect(more).to_have_text("969 more branches")
    with app.rerun():
        form.set("x", "c901")
    picture.wait_for_path([0, 902])


def test_two_fingers_zoom(show):
    app, picture, _ = show("default")
    before = picture.node(0).bounding_box()["width"]
    x, y = picture.places()[1]
    screen = app.context.new_cdp_session(app.page)
    for event, apart in [("touchStart", 40), ("touchMove", 60), ("touchMove", 80)]:
        fingers = [{"x": x + side * apart, "y": y} for side in (-1, 1)]
        screen.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    screen.detach()
    assert picture.node(0).bounding_box()["width"] == pytest.approx(2 * before, rel=0.05)
