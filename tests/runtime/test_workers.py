"""The workers are real processes, so their work is made of functions that they can import."""

import os
import signal
import sys
import time
from functools import partial
from threading import Thread, Timer

import numpy as np
import pytest

from explorer.learn.fit import fit
from explorer.learn.settings import Method, Options
from explorer.messages import ExplorerError
from explorer.read.examples import example_cells
from explorer.read.file import read_cells
from explorer.read.meaning.infer import type_table
from explorer.runtime import progress
from explorer.runtime.workers import host
from explorer.runtime.workers.inside import LONG_SECONDS
from explorer.runtime.workers.pool import Pool

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the limits are Linux's")


@pytest.fixture(scope="module")
def pool():
    pool = Pool(1, ["explorer.learn.fit"], megabytes=100)
    yield pool
    pool.workers[0].stop()


@pytest.fixture
def worker(pool):
    with pool.worker("test") as worker:
        worker.start()
        yield worker


def test_a_result_refers_to_the_very_objects_that_were_sent_so_the_last_fit_is_reused(worker):
    table = type_table(example_cells("weather", "en"))
    full = worker.run(partial(fit, table, Options(Method.ID3)))
    assert full.table is table and full.tree.leaves == 5  # Quinlan's tree
    again = worker.run(partial(fit, table, Options(Method.ID3), previous=full))
    assert again.unpruned.parent is full.unpruned.parent


def test_a_refusal_arrives_as_itself(worker):
    with pytest.raises(ExplorerError, match="empty"):
        worker.run(partial(read_cells, b"", "table.csv"))


def test_a_fault_is_logged_without_its_words(worker, caplog):
    with pytest.raises(ExplorerError, match="Your table is safe"):
        worker.run(partial(float, "Ada earns 90k"))
    assert "ValueError" in caplog.text and "Ada" not in caplog.text


def test_a_job_that_wants_too_much_memory_is_refused(worker):
    with pytest.raises(ExplorerError, match="more memory"):
        worker.run(partial(np.ones, 800 * 2**20, np.uint8))
    assert len(worker.run(partial(np.ones, 2**20, np.uint8))) == 2**20


def test_memory_that_is_only_reserved_does_not_count(worker):
    wide = "\n".join(",".join(f"c{(row + n) % 2000}" for n in range(2000)) for row in range(100))
    assert len(worker.run(partial(read_cells, wide.encode(), "wide.csv")).names) == 2000


def test_a_job_that_only_waits_is_not_taken_for_a_long_one(worker):
    before = worker.pid, worker.run(partial(os.nice, 0))
    worker.run(partial(time.sleep, LONG_SECONDS + 0.2))
    assert (worker.run(os.getpid), worker.run(partial(os.nice, 0))) == before


def test_a_job_that_never_reports_can_be_stopped(worker):
    def stop(done):
        raise TimeoutError

    first = worker.pid
    with pytest.raises(TimeoutError), progress.watched(stop):
        worker.run(partial(time.sleep, 1000))
    assert worker.run(os.getpid) != first


@pytest.mark.parametrize("seconds", [0, 0.1])
def test_a_killed_workers_job_is_done_again(worker, seconds):
    first = worker.pid
    Timer(seconds, os.kill, (first, signal.SIGKILL)).start()
    assert worker.run(partial(time.sleep, 0.5)) is None
    assert worker.run(os.getpid) != first


DIE_WHILE_REPLYING = """
import os
from multiprocessing.connection import Connection
Connection._send = lambda own, content: (os.write(own.fileno(), content[:9]), os._exit(1))
"""


@pytest.mark.parametrize("work", [partial(os._exit, 1), partial(exec, DIE_WHILE_REPLYING, {})])
def test_a_job_that_always_kills_its_worker_is_given_up(worker, work):
    with pytest.raises(ExplorerError, match="could not finish"):
        worker.run(work)


def test_quick_kinds_of_job_pass_slow_ones_in_the_queue():
    pool, served = Pool(1, []), []
    pool.seconds["slow"].extend([1.0] * 9)

    def ask(kind):
        with pool.worker(kind):
            served.append(kind)

    threads = [Thread(target=ask, args=(kind,)) for kind in ("slow", "quick")]
    with pool.worker("first"):
        for count, thread in enumerate(threads, 1):
            thread.start()
            while len(pool.queue) < count:
                time.sleep(0.01)
    for thread in threads:
        thread.join()
    assert served == ["quick", "slow"]


def test_slow_kinds_of_job_leave_the_last_of_three_workers_to_quick_ones():
    pool, served = Pool(3, []), []
    pool.seconds["slow"].extend([1.0] * 9)

    def ask():
        with pool.worker("slow"):
            served.append("slow")

    with pool.worker("slow"), pool.worker("slow"):
        (third := Thread(target=ask)).start()
        while not (pool.queue or served):
            time.sleep(0.01)
        with pool.worker("quick"):
            served.append("quick")
    third.join()
    assert served == ["quick", "slow"]


@pytest.mark.parametrize(
    ("megabytes", "cores", "workers"),
    [(512, 2, 1), (1024, 8, 1), (1600, 2, 2), (2048, 2, 3), (2048, 16, 3), (16384, 0.5, 2)],
)
def test_the_pool_suits_the_host(megabytes, cores, workers):
    assert host.workers_for(megabytes, cores) == workers


def test_a_containers_limits_count_before_the_machines(tmp_path, monkeypatch):
    monkeypatch.setattr(host, "available_threads", lambda: 8)
    (tmp_path / "memory.max").write_text("268435456\n")
    (tmp_path / "cpu.max").write_text("150000 100000\n")
    assert (host.megabytes(tmp_path), host.cores(tmp_path)) == (256, 1.5)
    (tmp_path / "cpu.max").write_text("max 100000\n")
    monkeypatch.setenv("TREE_EXPLORER_MEMORY_MB", "2048")
    assert (host.megabytes(tmp_path), host.cores(tmp_path)) == (2048, 8)
