"""The Steps view, as a student uses it."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from explorer.export.worksheet import as_html, worksheet
from explorer.messages import Translator
from tests.browser.driver import PHONE
from tests.browser.picture import Picture
from tests.support.trees import cells_of, grown

A4_TEXT_PIXELS = 672
OVERFLOWING = """all => all
    .filter(e => e.getBoundingClientRect().right > document.documentElement.clientWidth)
    .map(e => e.textContent)"""


def open_steps(open_app, example, **options):
    app = open_app(query=f"example={example}", **options)
    app.view("steps")
    return app, Picture(app.page, "steps-tree"), app.widget("steps-work")


def turn_to(app, page):
    app.choose("steps-page", app.say(f"steps.page_{page}"))


def marked_rows(app):
    return app.widget("steps-rows").locator(".marked td:first-child")


def test_game_grows_split_by_split_and_its_tie_can_be_switched(open_app):
    app, picture, work = open_steps(open_app, "game", language="zh")
    expect(work).to_contain_text("“子弹数量”的信息增益最大，为 0.311")
    expect(picture.node(2)).to_contain_text("?")
    places = picture.places()
    for node, title, rows in [(2, "武器", ["2", "3", "4"]), (3, "血", ["3", "4"])]:
        app.click("steps-next")
        expect(picture.node(node)).to_contain_text(title)
        expect(marked_rows(app)).to_have_text(rows)
        assert picture.places().items() >= {0: places[0], 1: places[1]}.items()
    expect(app.widget("steps-next").locator("button:visible")).to_be_disabled()

    app.click("steps-back")
    expect(work).to_contain_text("“武器”与“血”的信息增益相同，都是 0.252")
    app.click("steps-tie-0")
    expect(picture.node(2)).to_contain_text("血")
    expect(work).to_contain_text("改用“武器”")
    app.click("steps-next")
    expect(picture.node(3)).to_contain_text("武器")
    assert not app.page.locator(".katex-error").count()
    app.widget("steps-back").locator("button:visible").hover()
    expect(app.page.get_by_test_id("stTooltipContent").last).to_be_visible()
    turn_to(app, "practice")


def test_play_runs_to_the_end_and_a_click_explains_a_leaf(open_app):
    app, picture, work = open_steps(open_app, "loan")
    app.choose("steps-decimals", "6 decimals")
    for figure in ("0.292285", "0.165861", "0.126424", "0.006013"):
        expect(work).to_contain_text(figure)
    app.example("game")
    app.click("steps-play")
    expect(app.widget("steps-controls")).to_contain_text("Step 3 of 3")
    app.idle()
    picture.click(1)
    expect(work).to_contain_text("This is a leaf, and it answers “fight”.")


def test_pruning_is_stepped_through_and_a_click_takes_a_subtree(open_app):
    app, picture, work = open_steps(open_app, "watermelon2_prepruned")
    for _ in range(3):
        app.click("steps-next")
    expect(work).to_contain_text("the split on “colour” is refused")
    expect(marked_rows(app)).to_have_text(["4", "5", "13"])
    expect(picture.node(2)).to_contain_text("yes")
    app.example("watermelon2_postpruned")
    app.click("steps-last")
    expect(picture.node(0)).to_contain_class("selected")
    expect(picture.frame.locator(".node:not(.pruned)")).to_have_count(10)  # the book's figure 4.7
    app.example("watermelon2")
    app.click("steps-last")
    expect(picture.node(7)).to_be_in_viewport(ratio=1)  # four levels down
    app.example("ten_points")
    turn_to(app, "sequence")
    app.choose("steps-subtree", "3")
    expect(work.locator(".marked").first).to_contain_text("0.0867")
    assert not app.page.locator(".katex-error").count()


def test_a_practice_round_names_a_slip_and_outlives_a_reload_and_the_language(open_app):
    app, _, work = open_steps(open_app, "game")
    turn_to(app, "practice")

    def answer(text):
        app.widget("practice-answer").locator("input").fill(text)
        app.click("practice-check")

    for step, (impurity, column, gain) in enumerate(
        [("1", "bullets", "0.31"), ("0.918", "health", "0.252"), ("2/2", "health", "1")]
    ):
        if step:
            app.click("practice-next")
        answer(impurity)
        app.widget("practice-answer").get_by_text(column, exact=True).click()
        app.click("practice-check")
        if step == 0:
            answer("0.541")
            app.reload()
            app.click("language")
            expect(work).to_contain_text("正确。“子弹数量”的信息增益最优。")
            app.click("language")
            expect(work).to_contain_text("You took the plain mean of the branches.")
        answer(gain)
    expect(work).to_contain_text("Round finished: 8 of 9 right at the first try.")


def test_an_exercise_has_a_worksheet_and_ideas_on_a_phone(open_app):
    app, *_ = open_steps(open_app, "weather", size=PHONE)
    for tab in app.widget("steps-bar").get_by_role("radio").all():
        expect(tab).to_be_in_viewport(ratio=1)
    tops = [app.widget(f"steps-{part}").bounding_box()["y"] for part in ("tree", "work", "rows")]
    assert tops == sorted(tops)
    turn_to(app, "worksheet")
    app.type("steps-seed", -5)
    app.click("steps-make-for-worksheet")
    assert "“-5” is not a seed" in app.errors()[0]
    app.type("steps-seed", 2026)
    app.click("steps-make-for-worksheet")
    name, sheet = app.download("steps-download-md")
    assert name == "Outing-2026-worked-solution.md"
    assert r"\text{Gain}(D, \text{company})" in sheet.decode()
    app.widget("steps-students").locator("textarea").fill("2026\n2027")
    _, archive = app.download("steps-class-md")
    assert ZipFile(BytesIO(archive)).read("keys.md").startswith(sheet)
    turn_to(app, "ideas")
    expect(app.widget("steps-ideas")).to_contain_text("3.585")  # log₂ of its 12 rows


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_formula_runs_off_the_paper(browser, language):
    page = browser.new_page(viewport={"width": A4_TEXT_PIXELS, "height": 1000})
    page.emulate_media(media="print")
    for table, method in [("watermelon3", "id3"), ("watermelon2_missing", "c45")]:
        blocks = worksheet(table, cells_of(table), grown(table, method), 6, True)
        page.set_content(as_html(blocks, Translator(language)))
        assert page.locator("math").count() > 100
        assert page.locator("math, table").evaluate_all(OVERFLOWING) == []
    page.close()
