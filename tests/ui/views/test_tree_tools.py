"""The Tree view's tools without a browser, and so without the canvas or the form."""

import json
from types import SimpleNamespace
from typing import get_args

import pytest
from streamlit.testing.v1 import AppTest

from explorer.learn.manual.edits import StopWith
from explorer.ui.views.tree import layout, rivals
from explorer.ui.views.tree.state import Tool
from tests.support.no_browser import leave_out_the_browser
from tests.support.places import ROOT


@pytest.fixture
def visit(monkeypatch):
    canvas = SimpleNamespace()
    monkeypatch.setattr(layout, "show_tree", lambda *_, **options: vars(canvas).update(options))
    for module, name in [(layout, "show_form"), (rivals, "show_tree")]:
        monkeypatch.setattr(module, name, lambda *_, **__: None)
    leave_out_the_browser(monkeypatch)

    def visit(example, tool):
        page = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
        page.query_params["example"] = example
        page.canvas = canvas
        open_tool(page.run(), tool)
        return page.run()

    return visit


def open_tool(page, tool):
    page.session_state["session"].views["TreeView"].tool = tool


def widget(widgets, name):
    return next(each for each in widgets if (each.key or "").partition("--")[0] == name)


def project(page):
    return page.session_state["session"].history.present.project


def suggestions(page):
    labels = [button.label for button in page.button if (button.key or "").startswith("suggestion")]
    return [label.replace("\\", "") for label in labels]


@pytest.mark.parametrize("example", ["diabetes", "watermelon2_missing"])
def test_every_tool_opens_on_a_regression_and_on_a_fractional_tree(visit, example):
    page = visit(example, None)
    for tool in get_args(Tool):
        open_tool(page, tool)
        page.run()
        assert not page.exception and not page.error, tool
        assert len(page.get("plotly_chart")) == (tool in ("curve", "map"))


def test_the_map_opens_on_the_last_two_questions_of_the_path(visit):
    page = visit("default", "map")
    axes = {widget(page.selectbox, f"treeview-{axis}").value for axis in ("across", "up")}
    assert axes == {"home owner", "annual income"}  # marital status is asked before them


def test_the_curve_steps_at_the_threshold_in_the_columns_unit(visit):
    (chart,) = visit("default", "curve").get("plotly_chart")
    traces = json.loads(chart.proto.spec)["data"]
    assert traces[-1]["text"] == [
        "annual income ≤ 77.5k → no (100%)",
        "annual income &gt; 77.5k → yes (100%)",
    ]


def test_a_locked_column_leaves_the_suggestions(visit):
    page = visit("default", "changes")
    first, *others = suggestions(page)
    assert first == "annual income ≤ 77.5k"
    widget(page.multiselect, "treeview-locked").set_value(["annual income"]).run()
    assert suggestions(page) == others


def test_the_switch_asks_the_canvas_for_pruned_branches_only_under_a_pruned_tree(visit):
    assert not visit("default", None).main.toggle
    page = visit("diabetes", None)
    assert page.canvas.pruned is None
    widget(page.toggle, "treeview-with_pruned").set_value(True).run()
    assert len(page.canvas.pruned.unpruned) > len(page.canvas.pruned.tree)


def test_a_kept_sample_is_never_overwritten(visit):
    page = visit("weather", "compare")
    for _ in range(2):
        page.text_input("sample_name").set_value("Monday")
        page.button("keep").click().run()
    assert [sample.name for sample in project(page).samples] == ["Monday"]
    assert "kept already" in page.error[0].value
    assert len(page.canvas.paths) == 2


def test_a_tree_is_built_from_a_bare_root_and_handed_back(visit):
    page = visit("default", "build")
    page.button("bare_root").click().run()
    assert project(page).edits == (StopWith(()),)
    widget(page.selectbox, "split_column").set_value("annual income").run()
    widget(page.selectbox, "threshold").set_value("110k").run()
    page.button("split").click().run()
    (edit,) = project(page).edits
    assert (edit.column, edit.made.thresholds, edit.grow_rest) == ("annual income", (110e3,), False)
    # Seven rows earn at most 110k, and four of them pay; so do the other three.
    assert [text.value for text in page.main.text] == [
        "Accuracy on its own rows: 70.0%",
        "Accuracy on its own rows: 100.0%",
    ]
    page.button("grow").click().run()
    assert project(page).edits == ()
