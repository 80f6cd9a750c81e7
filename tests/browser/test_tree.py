import csv
import io
import re
import struct

from playwright.sync_api import expect

from explorer.data.choices import Choices, FileChoices
from explorer.draw.palette import PATH
from explorer.learn.fit import fit
from explorer.learn.settings import Options
from explorer.model.router import walk
from explorer.read.file import read_cells
from explorer.read.meaning.infer import type_table
from tests.browser.driver import PHONE
from tests.browser.picture import Form, Picture
from tests.browser.sheet import Sheet
from tests.support.places import shared


def explore(app, tool):
    app.widget("tool").locator("button:visible").click()
    with app.rerun():
        app.page.get_by_role("menuitem", name=app.say(f"tree.tool_{tool}")).click()


def open_tab(app, tab):
    app.choose("treeview-tab", app.say(f"tree.tab_{tab}"))


def press(app, name):
    with app.rerun():
        app.widget("tree-panel").get_by_role("button", name=name).first.click()


def answer(app):
    return app.page.locator(".verdict strong:visible")


def lit_titles(app):
    """What the red arrows pass through, from the root down."""
    picture = Picture(app.page, "tree")
    titles = picture.titles()
    return [titles[0], *(titles[child] for _, child in picture.lit_edges())]


def test_the_first_view_is_mostly_tree_and_a_node_leads_on(app):
    picture, panel = Picture(app.page, "tree").drawn(), app.widget("tree-panel")
    tree, beside = picture.frame.bounding_box(), panel.bounding_box()
    assert tree["width"] > 1.9 * beside["width"] and tree["height"] > 550
    for part in (picture.frame, answer(app), panel.locator(".reasons")):
        expect(part).to_be_in_viewport(ratio=1)
    controls = ":is(button, input, select):visible"
    in_form = Form(app.page, "sample").form.locator(controls).count()
    assert panel.locator(controls).count() == in_form + 3  # two tabs and a menu

    with app.rerun():
        picture.click(1)
    expect(panel).to_contain_text("4 rows (29% of the table), where outlook is overcast.")
    stop = panel.get_by_text("Why it stopped: All its rows have the same answer.")
    expect(stop).to_be_hidden()
    panel.get_by_text("Show the working").click()
    expect(stop).to_be_visible()
    app.click("reach")
    picture.wait_for_path([0, 1])
    with app.rerun():
        picture.click(2)
    app.click_row("node_rows", 2)  # the third rainy day is windy
    expect(panel.locator(".reasons li")).to_have_text(["outlook is rainy.", "windy is true."])
    expect(panel).to_contain_text("The table has this very sample, and there play is no.")


def test_a_slider_a_suggestion_and_a_second_sample_each_move_the_path(open_app):
    app = open_app(query="example=default", language="zh")
    form, picture = Form(app.page, "sample"), Picture(app.page, "tree")
    for name, text in {"有房者": "否", "婚姻状况": "单身", "年收入": "90k"}.items():
        if form.text(name) != text:
            with app.rerun():
                form.set(name, text)
    expect(answer(app)).to_have_text("是")
    *trunk, leaf = [0, *(child for _, child in picture.lit_edges())]
    with app.rerun():
        form.drag("年收入", 0.02)
        picture.wait_for_path([*trunk, leaf - 1])  # while the mouse is still down
        expect(answer(app)).to_have_text("否")
        expect(app.widget("grounds")).to_have_css("opacity", "0")
        app.page.mouse.up()
    expect(app.widget("grounds")).to_have_css("opacity", "1")
    expect(app.page.locator(".verdict strong")).to_have_text("否")
    app.click("undo")

    explore(app, "compare")
    app.click("keep")
    explore(app, "changes")
    offered = app.page.locator('[class*="st-key-suggestion-"] button:visible p')
    assert sorted(offered.all_inner_texts()) == ["婚姻状况 = 已婚", "年收入 ≤ 77.5k", "有房者 = 是"]
    with app.rerun():
        form.set("年收入", "91k")
    # The second click of a double one lands on the suggestion to change back.
    offer = app.widget("advice").get_by_role("button", name="有房者 = 是").first
    with app.rerun():
        offer.click()
    back = app.widget("advice").get_by_role("button", name="有房者 = 否").first
    back.hover()
    app.page.mouse.down(click_count=2)
    app.page.mouse.up(click_count=2)
    app.click("undo")
    assert (form.text("有房者"), form.text("年收入")) == ("否", "91k")
    app.click("redo")
    expect(answer(app)).to_have_text("否")
    assert lit_titles(app) == ["婚姻状况", "有房者", "否"]

    explore(app, "compare")
    expect(app.widget("tree-panel")).to_contain_text("两条路径在“有房者”处分开")
    assert picture.nodes(".selected") == [trunk[1]]


def test_a_click_on_the_map_moves_the_sample(open_app):
    app = open_app(query="example=weather")
    explore(app, "map")
    plot = app.widget("map").locator(".nsewdrag")
    expect(plot).to_be_visible()
    # Outlook runs across and humidity up, so sunny and high is the bottom right corner.
    corner = {"x": plot.bounding_box()["width"] - 20, "y": plot.bounding_box()["height"] - 20}
    plot.hover(position=corner, force=True)
    expect(app.widget("map").locator(".hovertext")).to_have_text("sunny, high → no")
    with app.rerun():
        plot.click(position=corner, force=True)
    expect(answer(app)).to_have_text("no")
    assert lit_titles(app) == ["outlook", "humidity", "no"]


def test_twenty_questions_on_a_phone(open_app):
    app = open_app(size=PHONE)
    explore(app, "questions")
    replies = app.widget("replies").get_by_role("button")
    for button in replies.all():
        expect(button).to_be_in_viewport(ratio=1)
        assert button.bounding_box()["height"] >= 44
    press(app, "sunny")
    assert lit_titles(app) == ["outlook", "humidity"]
    app.click("back")
    press(app, "rainy")
    press(app, "true")
    expect(answer(app)).to_have_text("no")
    expect(answer(app)).to_be_in_viewport()
    assert lit_titles(app) == ["outlook", "windy", "no"]


def test_a_hand_built_tree_stands_beside_the_automatic_one_and_can_be_undone(open_app):
    app = open_app(query="example=students", language="zh")
    explore(app, "build")
    app.choose("split_column", "长头发 · 增益 0.020")
    app.click("split")
    expect(app.widget("by_hand")).to_contain_text("4 个叶节点")
    expect(app.widget("automatic")).to_contain_text("2 个叶节点")
    mine, automatic = Picture(app.page, "tree"), Picture(app.page, "automatic_tree")
    assert (mine.titles()[0], automatic.titles()[0]) == ("长头发", "喉结")
    left, right = mine.frame.bounding_box(), automatic.frame.bounding_box()
    assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"]

    app.set("target", "长头发")
    expect(app.widget("notices")).to_contain_text("在根节点按“长头发”划分")
    app.click("undo")
    expect(app.widget("notices").get_by_test_id("stAlert")).to_have_count(0)
    app.click("undo")
    expect(app.widget("automatic")).to_have_count(0)
    assert mine.titles()[0] == "喉结"


def test_the_red_arrows_are_the_routers_path_after_every_change(app):
    path = shared("reference/credit_g.csv")
    lines = path.read_text("utf-8").splitlines()
    picture, form = Picture(app.page, "tree"), Form(app.page, "sample")

    def check(options, row, **changes):
        cells = read_cells("\n".join(lines).encode(), path.name, FileChoices())
        table = type_table(cells, Choices())
        tree, sample = fit(table, options).tree, table.row(row)
        for name, value in changes.items():
            index = cells.names.index(name)
            categories = table.columns[index].categories
            sample[index] = categories.index(value) if categories else value
        routed = walk(tree, sample)
        picture.wait_for_path(routed.path)
        assert picture.lit_edges() == [(tree.parent[node], node) for node in routed.path if node]
        expect(answer(app)).to_have_text(tree.show_answer(routed.answer))
        return list(routed.path)

    app.upload(path)
    open_tab(app, "sample")
    check(Options(), 0)
    app.set("criterion", "gini")
    check(Options().changed(criterion="gini"), 0)
    app.set("max_depth", 4)
    options = Options().changed(criterion="gini", max_depth=4)
    before = check(options, 0)

    app.view("data")
    sheet = Sheet(app)
    sheet.write(0, 0, "no checking\n")
    sheet.settled()
    app.view("tree")
    lines[1] = "no checking," + lines[1].partition(",")[2]
    edited = check(options, 0)

    explore(app, "rows")
    app.click_row("rows", 1)
    clicked = check(options, 1)

    with app.rerun():
        form.set("duration", "12")
    typed = check(options, 1, duration=12)
    assert before != edited != clicked != typed


def test_a_long_form_starts_with_the_root_column_and_folds_the_unused_away(app):
    rows = [f"{number}," * 5 + rest for number in (1.5, 2.5, 4.5) for rest in ("p,A", "q,B")]
    app.upload("long.csv", "\n".join(["a,b,c,d,e,root,y", *rows]).encode())
    expect(Form(app.page, "sample").form.locator(".field:visible .name")).to_have_text(["root"])


def test_what_drowns_or_leaves_the_tree_is_said_above_it(open_app):
    app = open_app()
    prices = [90_000, "", *(100 + n + n % 7 / 10 for n in range(98))]
    rows = [f"{n // 4},{price}" for n, price in enumerate(prices)]
    app.upload("prices.csv", "\n".join(["area,price", *rows]).encode())
    expect(app.widget("notices")).to_contain_text("One row, where “price” is")
    expect(app.widget("notices")).to_contain_text("1 row has no target")


def test_a_tree_pruned_to_its_root_offers_the_splits(open_app):
    app = open_app(language="zh")
    # Either weather has each answer about as often.
    rows = [f"{'晴雨'[n % 2]},{'是否'[n // 2 % 2 if n < 400 else 0]}" for n in range(401)]
    app.upload("noise.csv", "\n".join(["天气,类别", *rows]).encode())
    expect(app.widget("notices")).to_contain_text("只剩一个叶节点")
    app.click("unprune")
    expect(Picture(app.page, "tree").node(0)).to_contain_text("天气")
    expect(app.widget("unprune")).to_have_count(0)


def test_tab_goes_from_the_top_of_the_page_past_the_tree_to_the_form(app):
    picture, form, keys = Picture(app.page, "tree").drawn(), Form(app.page), app.page.keyboard
    passed = []
    for _ in range(80):
        keys.press("Tab")
        passed += picture.nodes(":focus")
        if form.form.locator(":focus").count():
            break
    expect(form.form.locator(":focus")).to_have_text("overcast")
    assert passed == [0]
    status = app.widget("sample").get_by_role("status")
    with app.rerun():
        form.set("humidity", "high")
    expect(status).to_have_text("Answer for play: no")

    picture.node(0).focus()
    for key in ("ArrowDown", "ArrowRight"):
        keys.press(key)
    with app.rerun():
        keys.press("Enter")
    expect(picture.node(2)).to_contain_class("selected")


def customers():
    """Of 100 on each plan, 60 monthly, 20 yearly and 10 for life leave, and say why."""
    lines = ["customer id,plan,app,reason given,churn"]
    for plan, leaving in {"monthly": 60, "yearly": 20, "for life": 10}.items():
        for n in range(100):
            left = "Yes" if n < leaving else "No"
            lines.append(f"C{len(lines)},{plan},{n % 2},{left},{left}")
    return "\n".join(lines).encode()


def test_an_analyst_goes_from_a_file_to_its_groups_their_rows_and_a_slide(app):
    app.upload("customers.csv", customers())
    expect(app.widget("notices")).to_contain_text("“reason given” all but gives the answer away")
    app.click("leave_out")
    expect(app.widget("set-aside").get_by_role("button")).to_contain_text(["customer id", "reason"])
    app.set("method", "id3")
    app.set("max_depth", 1)
    picture, groups = Picture(app.page, "tree"), app.widget("groups").locator("tbody")
    expect(app.widget("tree-panel")).to_contain_text("plan is monthly are 33% of the table and 67%")
    expect(groups.first.locator("td span")).to_have_text(
        ["60.0%", re.compile(r"\d%"), "100", "60", "2.00×", "67%"]
    )
    picture.wait_for_path([0, 2])
    assert picture.node(2).locator("text").all_text_contents() == ["Yes", "60% Yes", "33% of rows"]
    with app.rerun():
        groups.nth(1).click()
    picture.wait_for_path([0, 3])
    listed = list(csv.DictReader(io.StringIO(app.download("groups-csv")[1].decode("utf-8-sig"))))
    assert [row["Rate"] for row in listed] == ["0.6", "0.2", "0.1"]
    assert [row["Group"] for row in listed] == ["2", "3", "1"]
    expect(groups.locator("b")).to_have_text(["Group 2", "Group 3", "Group 1"])

    with app.rerun():
        picture.click(3)
    expect(answer(app)).to_have_text("20% “Yes”")
    expect(app.widget("node_rows").locator("th").nth(2)).to_have_text("plan")
    rows = list(csv.DictReader(io.StringIO(app.download("rows-csv")[1].decode("utf-8-sig"))))
    assert [row["customer id"] for row in rows] == [f"C{n}" for n in range(101, 201)]
    app.click("close")

    with app.rerun():
        picture.frame.get_by_role("button", name="No", exact=True).click()
    with app.rerun():
        picture.frame.get_by_label("Labels").select_option("counts")
    expect(picture.node(2)).to_contain_text("40% No100 rowsNo: 40, Yes: 60")
    open_tab(app, "sample")
    expect(Form(app.page).field("app").locator("button:visible")).to_have_text(["0", "1", "?"])

    app.view("export")
    saved = {}
    for kind in ("svg", "png"):
        with app.page.expect_download() as download:
            app.page.locator(f"[data-action={kind}]").click()
        saved[kind] = download.value.path().read_bytes()
    assert b"No: 40, Yes: 60" in saved["svg"] and PATH.encode() not in saved["svg"]
    assert struct.unpack(">II", saved["png"][16:24]) == (3840, 2160)
