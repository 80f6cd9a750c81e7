import signal
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from explorer.project.file import load_tree
from tests.support.recount import customers, recount

FRAME = customers(3_000).drop(columns=["spend", "w"])


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as connection:
        connection.from_df(FRAME).create("customers")
        connection.sql("CREATE TABLE other AS SELECT 1 AS x")
    FRAME.to_csv(tmp_path / "shop.csv", index=False)
    FRAME.to_parquet(tmp_path / "shop.parquet")
    return path


@pytest.fixture
def project(command, database):
    saved = database.with_name("saved.json")
    options = ("--table", "customers", "--sample", 500, "--method", "cart", "--max-depth", 3)
    done = command("fit", database, *options, "--save", saved)
    assert "500 of the table's 3,000 rows" in done.err
    return saved


@pytest.mark.parametrize("suffix", [".duckdb", ".csv", ".parquet"])
def test_each_source_is_sampled_and_counted_exactly(command, database, project, suffix):
    source, table = database.with_suffix(suffix), ("--table", "customers") * (suffix == ".duckdb")
    assert command("inspect", source, *table, "--sample", 200, "--json").json["rows"] == 200
    groups = command("segments", project, "--over", source, *table, "--json").json
    expected = recount(load_tree(project.read_bytes())[1], FRAME, "yes")
    assert {group["node"]: (group["rows"], group["hits"]) for group in groups} == expected


@pytest.mark.parametrize("words", [["fit"], ["segments"], ["evaluate"], ["explain"], ["inspect"]])
def test_a_saved_sample_still_says_that_it_is_one(command, project, words):
    done = command(*words, project)
    assert "random sample" in done.out + done.err


def test_the_engine_scores_in_place_as_predict_does(command, database, project, tmp_path):
    rows = command("predict", project, database.with_suffix(".csv"), "--json").json
    expected, source = [row["prediction"] for row in rows], (database, "--table", "customers")
    assert command("predict", project, *source, "--into", "scored").code == 0
    assert "already exists" in command("predict", project, *source, "--into", "scored").refusal
    with duckdb.connect(database) as connection:
        assert connection.table("scored").df()["prediction"].tolist() == expected
    for name, read in (("a.csv", pd.read_csv), ("a.parquet", pd.read_parquet)):
        assert command("predict", project, *source, "-o", tmp_path / name).code == 0
        assert read(tmp_path / name)["prediction"].tolist() == expected
    assert [
        r["prediction"] for r in command("predict", project, *source, "--json").json
    ] == expected


def test_a_sample_is_never_scored_unasked(command, database, project, monkeypatch):
    monkeypatch.setattr("explorer.database.sampling.USUAL_ROWS", 100)
    assert "--into" in command("predict", project, database, "--table", "customers").refusal


def test_a_failed_scoring_leaves_the_old_file(command, database, project, tmp_path):
    bad, output = tmp_path / "bad.csv", tmp_path / "old.parquet"
    FRAME.assign(months="1.2M").to_csv(bad, index=False)
    output.write_text("old")
    before = set(tmp_path.iterdir())
    assert "months needs a plain number" in command("predict", project, bad, "-o", output).refusal
    assert (output.read_text(), set(tmp_path.iterdir())) == ("old", before)


def test_bad_requests_name_the_way_out(command, database, monkeypatch):
    assert "--table: customers, other" in command("fit", database).refusal
    assert "customers, other" in command("fit", database, "--table", "x; DROP").refusal
    assert "--sample alone" in command("fit", database.with_suffix(".csv"), "--table", "t").refusal
    assert "from 1 to" in command("fit", database, "--table", "other", "--sample", 0).refusal
    monkeypatch.setattr("explorer.database.opening.find_spec", lambda name: None)
    assert "[database]" in command("fit", database).refusal
    monkeypatch.setenv("TREE_EXPLORER_HOSTED", "1")
    assert "hosted" in command("fit", database).refusal


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_named_when_the_engine_writes(command, database, project):
    (full := database.with_name("full.parquet")).symlink_to("/dev/full")
    done = command("predict", project, database.with_suffix(".parquet"), "-o", full)
    assert "The disk is full" in done.refusal


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
def test_interrupting_a_query_is_no_fault(command, database, project, monkeypatch):
    def endless(answers, path, *, parquet):
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        answers.query("answers", "SELECT sum(hash(i)) FROM range(100_000_000_000) t(i)").fetchall()

    monkeypatch.setattr("explorer.database.duck.save_as_file", endless)
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    output = database.with_name("answers.parquet")
    try:
        done = command("predict", project, database.with_suffix(".parquet"), "-o", output)
    finally:
        signal.signal(signal.SIGALRM, before)
    assert (done.code, [*database.parent.glob("answers*")]) == (130, [])
