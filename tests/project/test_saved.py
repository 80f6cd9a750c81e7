"""The fixtures were saved by the first release, beside what it printed for them. Change none."""

import json
import pickle
from dataclasses import replace

import numpy as np
import pytest

from explorer.cli.main import main
from explorer.data.choices import with_choice
from explorer.export.formats import export
from explorer.learn.fit import fit
from explorer.learn.manual.edits import split_edit, stop_edit, with_edit
from explorer.learn.settings import Method, Options
from explorer.messages import Translator
from explorer.model.tree import Stop
from explorer.project import saved
from explorer.project.disk import check_file_size
from explorer.project.file import dump_project, load_project
from explorer.project.saved import ANOTHER_TREE, fit_project
from explorer.runtime.limits import MEGABYTE
from tests.support.places import ROOT

RELEASED = ROOT / "tests/fixtures/projects/version1"
NAMES = ["auto", "unclear", "gaps", "regression", "spellings", "holdout", "edits"]


def opened(name):
    return load_project((RELEASED / f"{name}.tree.json").read_bytes())


def printed(name):
    return json.loads((RELEASED / f"{name}.printed.json").read_bytes())


@pytest.fixture
def output(capsys):
    def output(*words):
        assert main(["--lang", "en", *map(str, words)]) == 0, capsys.readouterr().err
        return capsys.readouterr().out

    return output


@pytest.fixture
def another_auto(monkeypatch):
    def stump_under_auto(table, options, *others, **named):
        changed = Options("cart", {"max_depth": 0}) if options.method is Method.AUTO else options
        return fit(table, changed, *others, **named)

    monkeypatch.setattr(saved, "fit", stump_under_auto)


def assert_as_printed(now, then):
    assert len(now) == len(then)
    for new, old in zip(now, then, strict=True):
        for field, value in old.items():
            assert new[field] == (value if isinstance(value, list) else pytest.approx(value)), field


def own_rows(name, folder):
    import pandas as pd

    cells = opened(name).project.cells
    rows = pd.DataFrame(
        {n: texts.to_pylist() for n, texts in zip(cells.names, cells.texts, strict=True)}
    )
    rows.to_csv(folder / "rows.csv", index=False)
    return folder / "rows.csv"


@pytest.mark.parametrize("resaved", [False, True])
@pytest.mark.parametrize("name", NAMES)
def test_a_released_project_gives_the_same_columns_nodes_and_answers(
    name, resaved, output, tmp_path
):
    path, then = RELEASED / f"{name}.tree.json", printed(name)
    if resaved:
        output("fit", path, "--save", path := tmp_path / "again.tree.json")
    assert_as_printed(json.loads(output("inspect", path, "--json"))["columns"], then["columns"])
    assert_as_printed(json.loads(output("fit", path, "--json"))["nodes"], then["nodes"])
    answers = json.loads(output("predict", path, own_rows(name, tmp_path), "--json"))
    assert [each["prediction"] for each in answers] == pytest.approx(then["answers"])


@pytest.mark.parametrize("name", NAMES)
def test_the_saved_settings_grow_the_saved_tree_so_its_folds_and_its_pruning_are_its_own(name):
    project, tree = opened(name)
    result = fit_project(project)
    assert result.tree.stop.tolist() == tree.stop.tolist()
    assert len(result.cuts) == (tree.stop == Stop.PRUNED).sum()
    again = fit(result.table, result.options, result.edits).tree
    assert again.counts == pytest.approx(tree.counts) and again.answer == pytest.approx(tree.answer)


def test_every_command_keeps_the_saved_tree_when_auto_changes(another_auto, output, tmp_path):
    path, then = RELEASED / "auto.tree.json", printed("auto")
    grown = json.loads(output("fit", path, "--json"))
    assert_as_printed(grown["nodes"], then["nodes"])
    assert any("--regrow" in note for note in grown["notes"])
    last = then["nodes"][-1]
    explained = json.loads(output("explain", path, "--node", last["id"], "--json"))
    assert explained["impurity"] == pytest.approx(last["impurity"])
    answers = json.loads(output("predict", path, own_rows("auto", tmp_path), "--json"))
    assert [each["prediction"] for each in answers] == then["answers"]
    tree = fit_project(opened("auto").project).tree
    assert output("export", path, "--to", "sql").encode() == export(
        tree, "sql", Translator(), "sqlite"
    )
    assert json.loads(output("fit", path, "--regrow", "--json"))["leaves"] == 1


def test_a_changed_setting_or_choice_regrows_but_a_cost_only_changes_answers(another_auto):
    project, tree = opened("auto")
    assert ANOTHER_TREE in fit_project(project).notes
    for changed in (
        replace(project, options=project.options.changed(min_leaf=2)),
        replace(project, choices=with_choice(project.choices, project.cells.names[1], use=False)),
        replace(project, cells=replace(project.cells)),
    ):
        assert len(fit_project(changed).tree) == 1
    first, second = tree.target_column.categories
    costly = project.options.changed(costs=((second, first, 1e6), (first, second, 0)))
    now = fit_project(replace(project, options=costly)).tree
    assert now.counts.tolist() == tree.counts.tolist()
    assert now.answer[now.counts[:, 1] > 0].min() == 1


def test_a_tree_that_no_settings_would_grow_is_replayed_and_outlives_a_reload():
    project, tree = opened("regression")
    document = json.loads(dump_project(project))
    document["tree"]["settings"]["max_depth"] = 1
    reopened = load_project(json.dumps(document).encode()).project
    result = fit_project(load_project(dump_project(reopened)).project)
    assert result.tree.answer.tolist() == tree.answer.tolist()
    assert len(result.rows_at(len(tree) - 1)[0]) == tree.rows[-1]


@pytest.mark.parametrize("name", NAMES)
def test_stopping_at_a_node_leaves_the_rest_of_a_saved_tree(name):
    project, tree = opened(name)
    node = int(np.flatnonzero(~tree.is_leaf)[-1])
    edited = fit_project(replace(project, edits=with_edit(project.edits, stop_edit(tree, node))))
    kept = np.r_[: node + 1, tree.end[node] : len(tree)]
    assert edited.tree.rows == pytest.approx(tree.rows[kept])
    assert edited.tree.answer == pytest.approx(tree.answer[kept])
    assert edited.tree.stop[node] == Stop.BY_HAND


def test_hand_splits_of_version_1_no_longer_follow_the_method():
    project, tree = opened("edits")
    result = fit_project(replace(project, options=Options("cart")))
    assert (result.tree.node(0).split, result.misfits) == (tree.node(0).split, ())


@pytest.mark.parametrize(
    ("kind", "table", "others"),
    [("classifier", "auto", ["customer id", "left"]), ("regressor", "regression", ["spend"])],
)
def test_a_released_pickle_gives_the_same_tree_and_answers(kind, table, others, tmp_path):
    from explorer import read_table

    model, then = pickle.loads((RELEASED / f"{kind}.pickle").read_bytes()), printed(kind)
    X = read_table(own_rows(table, tmp_path)).drop(columns=others)
    assert model.predict(X).tolist() == pytest.approx(then["answers"])
    assert model.outline().splitlines()[2:] == then["outline"].splitlines()[2:]
    assert type(model)(**model.get_params()).method == model.method


def test_hosted_a_project_may_be_far_larger_than_its_table(monkeypatch):
    monkeypatch.setenv("TREE_EXPLORER_HOSTED", "1")
    check_file_size(b'{"format":', 35 * MEGABYTE)  # 10 MB of empty cells, quoted, and a tree
    with pytest.raises(ValueError, match="10 MB"):
        check_file_size(b"a,b\n", 11 * MEGABYTE)


def test_a_released_tree_pruned_on_held_out_rows_keeps_the_rows_that_grew_it(output, tmp_path):
    path = RELEASED.with_name("version1-held-out.tree.json")
    then = json.loads(path.read_bytes())["tree"]
    output("fit", path, "--save", again := tmp_path / "again.tree.json")
    for each in (path, again):
        nodes = json.loads(output("fit", each, "--json"))["nodes"]
        assert [node["rows"] for node in nodes] == then["rows"]
        assert [node["prediction"] for node in nodes] == pytest.approx(then["answer"])
    project, tree = load_project(path.read_bytes())
    assert len(fit_project(project).cuts) == (tree.stop == Stop.PRUNED).sum() > 0
    edited = replace(project, edits=(split_edit(tree, 0, tree.node(0).split),))
    assert fit_project(edited).tree.rows.tolist() == then["rows"]
