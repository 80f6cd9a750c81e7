"""The page without a browser."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from streamlit.runtime.scriptrunner import StopException
from streamlit.testing.v1 import AppTest

from explorer.project.project import Attachment, Pin
from explorer.ui import page as page_module
from explorer.ui import widgets
from explorer.ui.history import Moment, Upload
from tests.support.no_browser import leave_out_the_browser
from tests.support.places import ROOT


@pytest.fixture
def page(monkeypatch):
    """The frame around a view that only asks for its tree."""
    view = SimpleNamespace(show=lambda scene: scene.fit)
    monkeypatch.setattr(page_module, "import_module", lambda name: view)
    leave_out_the_browser(monkeypatch)
    page = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
    page.query_params["example"] = "default"
    page.view = view
    return page.run()


def choose(page, name, value):
    next(box for box in page.selectbox if box.key.startswith(f"{name}--")).set_value(value).run()
    assert not page.exception and not page.error


def state(page):
    return page.session_state["session"]


def changes(page):
    return state(page).history.present.project.options.changes


def test_the_tree_is_kept_until_what_it_was_grown_from_changes(page):
    first = state(page).last_fit
    assert state(page.run()).last_fit is first
    choose(page, "setting-criterion", "gain")
    assert state(page).last_fit is not first and state(page).last_fit.table is first.table


def test_a_numeric_target_drops_a_criterion_for_classes_and_undo_brings_it_back(page):
    choose(page, "setting-criterion", "gain")
    choose(page, "setting-target", "annual income")
    assert changes(page) == {} and state(page).last_fit.tree.is_regression
    assert changes(page.button("undo").click().run()) == {"criterion": "gain"}


def test_a_method_overrules_the_criterion_but_not_the_depth(page):
    choose(page, "setting-criterion", "accuracy")
    next(each for each in page.select_slider if "depth" in each.key).set_value(2).run()
    choose(page, "setting-method", "c45")
    assert changes(page) == {"max_depth": 2}


def test_an_unclear_target_is_asked_for_before_any_tree_is_grown(page):
    rows = "".join(f"{n % 7},{'abc'[n % 3]},{'pqrs'[n % 4]}\n" for n in range(60))
    state(page).arriving, state(page).last_fit = Upload("t.csv", f"n,u,v\n{rows}".encode()), None
    assert "What do you want to predict?" in [each.value for each in page.run().subheader]
    assert state(page).last_fit is None
    page.button("target-offer-0").click().run()
    assert state(page).last_fit and not page.exception


def test_another_table_has_no_test_table_pin_or_samples_file(page):
    history = state(page).history
    own = history.present.project
    other = Attachment("other.csv", own.cells)
    pin = Pin(own.choices, own.options)
    full = replace(own, pin=pin, to_score=other, testing=replace(own.testing, table=other))
    state(page).history = replace(history, present=Moment(full))
    state(page).arriving = Upload(f"{own.name}.csv", b"x,y\n1,a\n2,b\n")
    opened = state(page.run()).history.present.project
    assert (opened.pin, opened.to_score, opened.testing.table) == (None, None, None)
    assert state(page.button("undo").click().run()).history.present.project == full


def test_a_refusal_stays_until_the_next_action(page):
    page.number_input[0].set_value(-1).run().run()
    assert len(page.error) == 1 and changes(page) == {}
    choose(page, "setting-criterion", "gain")


def test_a_fault_in_a_view_is_one_plain_message(page):
    page.view.show = lambda scene: 1 / 0
    (error,) = page.run().error
    assert "Your table is safe" in error.value and not page.exception


def test_a_click_that_the_next_one_interrupts_still_counts(page, monkeypatch):
    def interrupt(say):
        monkeypatch.setattr(widgets, "take_edits", lambda say: None)
        raise StopException

    choose(page, "setting-criterion", "gain")
    monkeypatch.setattr(widgets, "take_edits", interrupt)
    assert changes(page.button("undo").click().run()) == {"criterion": "gain"}
    assert changes(page.run()) == {}
