import io

import openpyxl
from playwright.sync_api import expect

from tests.browser.sheet import HEADER, Sheet

TABLE = "size;paid;y\r\n1,234;TRUE;A\r\n2,345;FALSE;B\r\n"


def downloaded(app, suffix):
    button = app.widget(f"download-{suffix}").locator("button:visible")
    expect(button).to_have_count(0)  # a download closes the menu
    app.page.get_by_role("button", name=app.say("data.download")).first.click()
    return app.download(f"download-{suffix}")


def test_a_table_survives_no_separator_a_refused_file_and_its_downloads(app):
    app.upload("table.csv", TABLE.encode())
    app.view("data")
    corner = Sheet(app).settled().cell(HEADER, 0)
    app.widget("file-menu").locator("button:visible").first.click()
    app.choose("file-separator", app.say("data.separator_none"))
    expect(corner).to_have_text("size;paid;y")
    app.choose("file-separator", app.say("data.separator_semicolon"))
    expect(corner).to_have_text("size")
    app.page.keyboard.press("Escape")

    app.upload("script.py", b"import os\n\nfor name in os.listdir():\n    print(name)\n")
    assert app.errors() == [app.say("reading.prose")]
    expect(corner).to_have_text("size")

    assert downloaded(app, "csv") == ("table.csv", TABLE.encode("utf-8-sig"))
    sheet = openpyxl.load_workbook(io.BytesIO(downloaded(app, "xlsx")[1])).active
    assert [cell.value for cell in sheet[2]] == [1.234, True, "A"]
