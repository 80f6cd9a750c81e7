import math
from functools import partial

import pytest
from streamlit.testing.v1 import AppTest

from explorer.messages import ExplorerError
from explorer.runtime import progress
from explorer.ui import job as running
from explorer.ui import jobs
from explorer.ui.job import Job


def endless():
    while True:
        progress.report(0.5)


def ended(job):
    assert job.ended.wait(30)
    return job


def counting_page():
    import streamlit as st

    from explorer.ui import jobs

    calls = st.session_state.setdefault("calls", [])
    number = st.number_input("number", value=1)
    st.text(jobs.run("double", number, lambda: calls.append(number) or 2 * number, "Doubling"))


def slow_page():
    import time

    import streamlit as st

    from explorer.messages import ExplorerError
    from explorer.runtime import progress
    from explorer.ui import jobs

    def work():
        time.sleep(0.4)
        progress.report(1)
        return "done"

    jobs.begin_click()
    try:
        for name in ("first", "second", "third"):
            st.text(jobs.run(name, (), work, ""))
    except ExplorerError as error:
        st.text(error.message.key)


def test_work_is_done_again_only_when_its_inputs_change():
    page = AppTest.from_function(counting_page, default_timeout=30).run().run()
    page.number_input[0].set_value(4).run().run()
    assert (page.session_state["calls"], page.text[0].value) == ([1, 4], "8")


@pytest.mark.parametrize(
    ("is_small", "calls"), [(True, [1, 4, 5, 4, 1]), (False, [1, 4, 1, 5, 4, 1])]
)
def test_going_back_one_step_on_a_small_table_works_nothing_out(monkeypatch, is_small, calls):
    monkeypatch.setattr(jobs, "_is_table_small", lambda: is_small)
    page = AppTest.from_function(counting_page, default_timeout=30).run()
    for number in (4, 1, 5, 4, 1):
        assert page.number_input[0].set_value(number).run().text[0].value == str(2 * number)
    assert page.session_state["calls"] == calls


def test_work_that_nobody_asks_for_is_dropped(monkeypatch):
    monkeypatch.setattr(running, "UNWANTED_SECONDS", 0.01)
    assert ended(Job("endless", endless, math.inf)).dropped


@pytest.mark.parametrize(("hosted", "last"), [("1", "app.out_of_time"), ("", "done")])
def test_the_jobs_of_a_hosted_click_share_one_time_budget(monkeypatch, hosted, last):
    monkeypatch.setenv("TREE_EXPLORER_HOSTED", hosted)
    monkeypatch.setattr(running, "CLICK_SECONDS", 1.1)
    assert AppTest.from_function(slow_page, default_timeout=30).run().text[-1].value == last


def test_visitors_who_ask_for_the_same_public_work_share_one_job():
    first, second = (jobs._public_job("digest", "sum", partial(sum, [1, 2])) for _ in range(2))
    assert first is second and ended(first).outcome() == 3


def test_a_fault_becomes_a_plain_message():
    with pytest.raises(ExplorerError, match="Your table is safe"):
        ended(Job("fault", lambda: 1 / 0, math.inf)).outcome()
