import io

import openpyxl
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.browser.picture import Picture
from tests.browser.sheet import HEADER, Sheet, wait_until_kept


def opened(app, content, name="table.csv"):
    app.upload(name, content if isinstance(content, bytes) else content.encode())
    app.view("data")
    return Sheet(app).settled()


def expect_tree(app, *titles):
    expect(Picture(app.page, "data-tree").frame.locator(".node .title")).to_have_count(len(titles))
    for node, title in enumerate(titles):
        expect(Picture(app.page, "data-tree").node(node).locator(".title")).to_contain_text(title)


def test_a_table_typed_from_nothing_gives_the_same_tree_after_a_reload(app):
    app.click("blank")
    sheet = Sheet(app)
    sheet.write(
        HEADER, 0, "sky\twind\tplay\nclear\tweak\tyes\nclear\tstrong\tyes\nrain\tweak\tyes\n"
    )
    sheet.paste(3, 0, "rain\tstrong\tno\r\nrain\tstrong\tno\r\nclear\tstrong\tyes\r\n")
    table = [
        line.split()
        for line in (
            *("sky wind play", "clear weak yes", "clear strong yes", "rain weak yes"),
            *("rain strong no", "rain strong no", "clear strong yes"),
        )
    ]
    assert sheet.texts() == table
    # By hand: sky gains 0.459 bits and wind 0.252.
    expect_tree(app, "sky", "yes", "wind", "no", "yes")

    sheet.write(HEADER, 0, "outlook\tgusts\n")
    sheet.settled()
    expect_tree(app, "outlook", "yes", "gusts", "no", "yes")
    app.click("undo")
    expect_tree(app, "outlook", "yes", "wind", "no", "yes")

    wait_until_kept(app)
    app.page.reload()
    expect_tree(app, "outlook", "yes", "wind", "no", "yes")
    assert sheet.texts() == [["outlook", "wind", "play"], *table[1:]]


def test_the_keyboard_and_the_buttons_work_as_in_a_spreadsheet(app):
    sheet = opened(app, "n,y\n1,a\n2,a\n3,b\n4,b\n5,b\n")
    sheet.write(0, 0, "lost")
    for key in ("Escape", "ArrowDown", "F2", "ArrowLeft", "9", "Enter", "Shift+ArrowRight"):
        sheet.keys.press(key)
    sheet.keys.press("Delete")
    sheet.press("insert_rows")
    sheet.keys.type("six\n")
    assert sheet.texts() == [
        *(["n", "y"], ["1", "a"], ["92", "a"], ["six", ""], ["", ""], ["4", "b"], ["5", "b"])
    ]
    expect(sheet.root.locator(".misfit")).to_have_text(["six"])

    sheet.keys.press("Shift+ArrowUp")
    sheet.press("delete_rows")
    sheet.write(HEADER, 2, "extra\nx\n")
    sheet.write(HEADER, 0, "y\n")
    expect(sheet.root.get_by_role("status")).to_have_text(app.say("editing.name_taken", name="y"))
    expect(sheet.root.locator("th.target")).to_have_text("y")
    sheet.press("delete_columns")
    assert sheet.texts() == [["y", "extra"], ["a", "x"], ["a", ""], ["b", ""], ["b", ""]]
    sheet.keys.press("ControlOrMeta+z")
    assert sheet.texts()[0] == ["n", "y", "extra"]


def test_an_input_method_composes_in_the_cell_and_leaving_the_view_keeps_it(open_app):
    app = open_app(language="zh")
    sheet = opened(app, "天气,出门\n晴,是\n雨,否\n")
    method = app.context.new_cdp_session(app.page)
    sheet.cell(0, 0).click()
    method.send("Input.imeSetComposition", {"text": "duo", "selectionStart": 3, "selectionEnd": 3})
    # The Enter that picks a candidate is the input method's, not the grid's.
    enter = {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    method.send("Input.dispatchKeyEvent", enter)
    method.send("Input.insertText", {"text": "多云"})
    app.view("tree")
    app.view("data")
    assert sheet.texts() == [["天气", "出门"], ["多云", "是"], ["雨", "否"]]

    sheet.try_row(1)
    Picture(app.page).wait_for_path([0, 2])


def test_a_long_table_is_sent_and_edited_a_page_at_a_time(app):
    sheet = opened(app, "size,y\n" + "".join(f"{n}.5,{'ab'[n > 9]}\n" for n in range(1234)))
    assert len(sheet.texts()) == 1 + 100
    sheet.root.get_by_role("spinbutton").fill("1200")
    sheet.keys.press("Enter")
    sheet.keys.type("-1\n-2\n")
    expect(sheet.cell(1, 0)).to_have_text("1201.5")
    assert sheet.texts()[1:3] == [["-2", "b"], ["1201.5", "b"]]
    sheet.root.get_by_role("button", name=app.say("grid.row_back")).click()
    expect(sheet.cell(98, 0)).to_have_text("1198.5")
    expect(sheet.cell(99, 0)).to_have_text("-1")


def test_each_decision_about_a_file_can_be_overruled(app):
    rows = ("when;size;y", "01/02/2024;low;a", "02/01/2024;high;b", "03/01/2024;medium;b")
    app.upload("table.csv", "\n".join(rows).encode())
    app.click("reading-notes")
    sheet = Sheet(app).settled()
    app.click("ask-0-mdy")
    app.choose("role-1", app.say("data.role_ignored"))
    expect_tree(app, "when", "a", "b")
    app.choose("role-0", app.say("data.role_ignored"))
    app.choose("role-1", app.say("data.role_feature"))
    app.click("take-order-1")
    expect_tree(app, "size", "a", "b")
    app.choose("role-1", app.say("data.role_target"))
    expect(sheet.root.locator("th.target")).to_have_text("size")

    app.widget("file-menu").locator("button:visible").first.click()
    app.type("file-header_row", 0)
    expect(sheet.cell(0, 1)).to_have_text("size")
    app.choose("file-separator", app.say("data.separator_comma"))
    expect(sheet.cell(0, 0)).to_have_text(rows[0])


def test_a_workbooks_other_sheet_can_be_read(app):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name in ("2023", "2024"):
        page = book.create_sheet(name)
        for row in ([f"sales {name}", "y"], [1, "a"], [2, "b"]):
            page.append(row)
    book.remove(book.worksheets[0])
    book.save(content)
    sheet = opened(app, content.getvalue(), "sales.xlsx")
    app.widget("file-menu").locator("button:visible").first.click()
    app.choose("file-sheet", "2024")
    expect(sheet.cell(HEADER, 0)).to_have_text("sales 2024")


def test_typing_ahead_of_a_slow_connection_loses_nothing(app):
    held, is_slow = [], False

    def relay(page):
        def deliver(frame):
            held.append((page, frame)) if is_slow else page.send(frame)

        page.connect_to_server().on_message(deliver)

    def has_finished_a_run():
        return any(ForwardMsg.FromString(frame).HasField("script_finished") for _, frame in held)

    app.page.route_web_socket("**/stream", relay)
    app.page.reload()
    app.idle()
    app.view("data")
    sheet = Sheet(app).settled()
    is_slow = True
    sheet.write(0, 0, "fog\n")
    while not has_finished_a_run():
        app.page.evaluate("new Promise(requestAnimationFrame)")
    # The page still shows the example as chosen, and says so with the next edit.
    sheet.keys.type("hail\n")
    while held:
        page, frame = held.pop(0)
        page.send(frame)
    is_slow = False
    assert [row[0] for row in sheet.texts()[1:4]] == ["fog", "hail", "overcast"]


def test_the_clipboard_takes_every_row_and_a_paste_goes_where_the_caret_is(app):
    text = "size\ty\n" + "".join(f"{n}\t{'ab'[n > 9]}\n" for n in range(5000))
    sheet = opened(app, text)
    app.context.grant_permissions(["clipboard-read", "clipboard-write"])
    sheet.cell(0, 0).click()
    sheet.keys.press("ControlOrMeta+a")
    sheet.keys.press("ControlOrMeta+c")
    app.page.wait_for_function("async () => (await navigator.clipboard.readText()).length > 0")
    expect(sheet.root.get_by_role("status")).not_to_have_text(app.say("grid.copying"))
    assert app.page.evaluate("navigator.clipboard.readText()") == text

    app.page.evaluate("navigator.clipboard.writeText('77\\r\\n')")
    sheet.cell(12, 0).dblclick()
    for key in ("ArrowLeft", "ControlOrMeta+v", "Enter"):
        sheet.keys.press(key)
    assert sheet.texts()[13] == ["1772", "b"]

    app.page.evaluate("navigator.clipboard.writeText('1\\ta\\n'.repeat(7_000_000))")
    sheet.keys.press("ControlOrMeta+v")
    expect(app.page.get_by_text(app.say("app.paste_too_large", limit=10))).to_be_visible()
    sheet.write(0, 0, "-1\n")
    assert sheet.texts()[1:3] == [["-1", "a"], ["1", "a"]]


def test_one_pasted_column_stays_one(app):
    app.click("blank")
    sheet = Sheet(app)
    sheet.paste(HEADER, 0, "Home town\nNew York\nSan Jose\n")
    assert sheet.texts() == [["Home town"], ["New York"], ["San Jose"]]
