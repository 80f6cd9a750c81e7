import csv
import io

from playwright.sync_api import expect

from tests.browser.picture import Picture

TABLE = b"pay,y\n60k,no\n70k,no\n70k,no\n85k,yes\n100k,yes\n120k,no\n"
KINDS = [("17:05", "yes")] * 8 + [("17:05", "no")] * 12 + [("09:30", "no")] * 40
CALLS = "customer id,called,y\n" + "".join(
    f"C{at:02},{time},{left}\n" for at, (time, left) in enumerate(reversed(KINDS))
)


def open_section(app, section):
    app.choose("export-section", app.say(f"export_view.section_{section}"))


def rows_of(app, button):
    return list(csv.DictReader(io.StringIO(app.download(button)[1].decode("utf-8-sig"))))


def send(app, name, content):
    if not app.widget("uploader-score").is_visible():
        app.widget("score-another").locator("button:visible").first.click()
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    with app.rerun():
        app.widget("uploader-score").locator("input[type=file]").set_input_files(file)


def test_every_export_downloads_and_a_rule_lights_its_leaf(app):
    app.upload("pay.csv", TABLE)
    app.view("export")
    assert b"digraph" in app.download("export-dot")[1]

    open_section(app, "rules")
    assert "77.5k < pay ≤ 110k" in app.download("export-rules")[1].decode()
    Picture(app.page, "rules").drawn()
    app.click_row("rules-table", 1)
    Picture(app.page, "rules").wait_for_path([0, 2, 3])
    with app.rerun():
        Picture(app.page, "rules").click(0)
    expect(app.widget("open-export").get_by_text(", then ")).to_have_count(0)  # a question has none

    open_section(app, "handouts")
    assert app.download("export-xlsx")[0] == "pay_tree.xlsx"
    assert b"77.5k" in app.download("export-html")[1]
    assert b"What was left out" in app.download("export-report")[1]

    open_section(app, "python")
    assert b"def predict(row: dict)" in app.download("export-python")[1]

    open_section(app, "sql")
    app.choose("export-dialect", "Spark")
    assert b"For Spark" in app.download("export-sql")[1]
    assert not app.widget("export-clean").count()


def test_a_ranked_list_for_a_budget_and_a_cost_then_another_file(app):
    app.upload("calls.csv", CALLS.encode())
    app.set("method", "cart")
    app.view("export")
    open_section(app, "score")
    app.type("budget", 15)
    app.type("miss-cost", 5)
    listed = rows_of(app, "score-csv")
    assert [row["customer id"] for row in listed] == [f"C{at}" for at in range(40, 49)]
    assert {(row["rate of yes"], row["prediction"]) for row in listed} == {("0.4", "yes")}

    send(app, "wrong.csv", b"customer id,hour\nN1,8\n")
    expect(app.page.get_by_test_id("stAlertContentError")).to_contain_text("called")
    expect(app.widget("score-remove")).to_have_count(0)
    send(app, "new.csv", b"customer id,called\nN1,8:00\nN2,9:00,a,b\nTotal,18:00\n")
    expect(app.widget("score-remove")).to_be_visible()
    app.page.keyboard.press("Escape")
    app.choose("export-order", app.say("scoring.order_given"))
    app.reload()
    assert [row["prediction"] for row in rows_of(app, "score-csv")] == ["no", "", "yes"]

    open_section(app, "sql")
    expect(app.page.get_by_test_id("stAlertContentWarning")).to_contain_text("in called")
    assert rows_of(app, "export-clean")[0]["called"] == "34200"
