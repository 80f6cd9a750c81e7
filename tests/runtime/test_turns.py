import time
from threading import Event, Thread

from explorer.runtime.turns import Turns

PATIENCE_SECONDS = 30


def queued(turns, work):
    before = len(turns.waiting)
    thread = Thread(target=work)
    thread.start()
    while len(turns.waiting) == before and thread.is_alive():
        time.sleep(0.005)
    return thread


def noting(turns, served, name):
    def work():
        with turns.taken():
            served.append(name)

    return work


def test_turns_come_in_the_order_they_were_asked_for():
    turns, served = Turns(PATIENCE_SECONDS), []
    with turns.taken():
        threads = [queued(turns, noting(turns, served, name)) for name in "abc"]
        served.append("first")
    for thread in threads:
        thread.join()
    assert served == ["first", "a", "b", "c"]


def test_a_thread_that_lent_its_turn_goes_before_later_ones():
    turns, served, is_lent, is_done = Turns(PATIENCE_SECONDS), [], Event(), Event()

    def early():
        with turns.taken():
            with turns.lent():
                is_lent.set()
                is_done.wait()
            served.append("early")

    (first := Thread(target=early)).start()
    is_lent.wait()
    with turns.taken():
        late = queued(turns, noting(turns, served, "late"))
        is_done.set()
        while len(turns.waiting) < 2:
            time.sleep(0.005)
    first.join()
    late.join()
    assert served == ["early", "late"]


def test_a_long_turn_does_not_hold_up_the_next():
    turns, served = Turns(0.02), []
    with turns.taken():
        queued(turns, noting(turns, served, "next")).join(PATIENCE_SECONDS)
        assert served == ["next"]
