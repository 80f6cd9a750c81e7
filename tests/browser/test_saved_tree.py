"""The first release's `auto` grew this project's tree, and today's grows another."""

import json

from playwright.sync_api import expect

from tests.support.places import ROOT

RELEASED = ROOT / "tests/fixtures/projects/version1"


def saved_rows(app):
    return json.loads(app.download("save")[1])["tree"]["nodes"]["rows"]


def test_a_saved_tree_stays_through_every_view_a_reload_and_an_undone_regrowing(open_app):
    app = open_app()
    then = [
        node["rows"] for node in json.loads((RELEASED / "auto.printed.json").read_text())["nodes"]
    ]
    app.upload(RELEASED / "auto.tree.json")
    for view in ("steps", "evaluate", "export", "data", "tree"):
        app.view(view)
        assert not app.errors()
    app.reload()
    expect(app.widget("saved-tree")).to_contain_text("from the saved project")
    assert saved_rows(app) == then
    app.click("regrow")
    expect(app.widget("saved-tree")).to_have_count(0)
    assert saved_rows(app) != then
    app.click("undo")
    assert saved_rows(app) == then
