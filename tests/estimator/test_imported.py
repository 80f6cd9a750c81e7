import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, ExtraTreeClassifier
from sklearn.utils import get_tags

from explorer import from_sklearn
from explorer.learn.fit import fit
from explorer.learn.manual.edits import SplitOn, path_of, stop_edit
from explorer.messages import ExplorerError
from explorer.model.router import predict
from explorer.project.file import dump_project, load_project
from explorer.project.saved import IMPORTED_TREE, fit_project, origin_note

TREES = [
    DecisionTreeClassifier(),
    DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=9),
    DecisionTreeClassifier(max_depth=3, class_weight={"a": 5, "b": 1, "c": 1}),
    ExtraTreeClassifier(min_samples_leaf=0.05),
    DecisionTreeRegressor(min_samples_leaf=3),
    DecisionTreeRegressor(criterion="absolute_error", max_depth=3),
]


def numbers(seed, rows=120):
    dice = np.random.default_rng(seed)
    X = np.column_stack(
        [dice.normal(size=rows), dice.integers(0, 5, rows), dice.integers(0, 40, rows) / 10]
    ) * [10.0 ** dice.integers(-3, 9), 1, 1]
    X[dice.random(X.shape) < [0.15, 0.15, 0]] = np.nan
    return dice, X


def at_and_beside_thresholds(tree, X, dice):
    cuts = tree.tree_.threshold[np.isfinite(tree.tree_.threshold)]
    single = cuts.astype(np.float32)
    up, down = (np.nextafter(single, np.float32(way)).astype(float) for way in (np.inf, -np.inf))
    edges = np.r_[cuts, single, up, down, (single + up) / 2, (single + down) / 2]
    edges = np.r_[edges, np.nextafter(edges, np.inf), np.nextafter(edges, -np.inf)]
    samples = X[dice.integers(0, len(X), 4 * len(edges))]
    asked = np.tile(np.maximum(tree.tree_.feature[np.isfinite(tree.tree_.threshold)], 0), 72)
    samples[np.arange(len(samples)), asked] = np.tile(edges, 4)
    return np.vstack([X, samples, np.full(X.shape[1], np.nan)])


@pytest.mark.parametrize("seed", range(18))
def test_the_answers_are_the_originals_at_thresholds_and_gaps_too(seed):
    (dice, X), tree = numbers(seed), TREES[seed % len(TREES)].set_params(random_state=seed)
    is_regression = isinstance(tree, DecisionTreeRegressor)
    y = dice.normal(size=len(X)) if is_regression else dice.choice([*"abc"], len(X))
    # scikit-learn 1.8 takes no gaps under absolute_error.
    usable = np.asarray if get_tags(tree).input_tags.allow_nan else np.nan_to_num
    model = from_sklearn(tree.fit(X := usable(X), y), X, y)
    samples = usable(at_and_beside_thresholds(tree, X, dice))
    assert model.predict(samples).tolist() == tree.predict(samples).tolist()
    assert sorted(model.tree_.rows) == sorted(tree.tree_.n_node_samples)
    if tree.class_weight is None and tree.criterion != "absolute_error":
        assert sorted(model.tree_.impurity) == pytest.approx(sorted(tree.tree_.impurity), abs=1e-9)
    exported = {}
    exec(model.export("python"), exported)
    rows = [{f"x{i}": None if v != v else v for i, v in enumerate(row)} for row in samples.tolist()]
    assert [exported["predict"](row) for row in rows] == tree.predict(samples).tolist()


def test_a_forests_tree_keeps_its_answers_and_marks_those_that_its_rows_would_not_give():
    dice, X = numbers(0)
    y = dice.choice(["no", "yes"], len(X))
    forest = RandomForestClassifier(1, max_depth=4, random_state=0).fit(X, y)
    model = from_sklearn(forest.estimators_[0], X, y)
    assert model.predict(X).tolist() == forest.predict(X).tolist()
    tree = model.tree_
    own = tree.counts[np.arange(len(tree)), tree.answer.astype(int)]
    outvoted = own < tree.counts.max(axis=1)
    assert outvoted.any() and tree.has_set_answer[outvoted].all()
    assert not tree.has_set_answer[own > tree.rows / 2].any()
    assert model.outline().count("a set answer") == tree.has_set_answer.sum()


def people(seed, rows=150):
    dice = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "age": dice.integers(18, 70, rows),
            "colour": dice.choice(
                ["red", "green", "blue", "teal", None], rows, p=[0.4, 0.3, 0.17, 0.03, 0.1]
            ),
            "unused": dice.random(rows),
            "floor": dice.integers(1, 4, rows),
            "member": dice.random(rows) < 0.5,
        }
    )
    return X, dice.choice(["no", "yes"], rows)


@pytest.mark.filterwarnings("ignore:Found unknown categories")
@pytest.mark.parametrize(
    "encoder",
    [
        OneHotEncoder(),
        OneHotEncoder(drop="first", handle_unknown="ignore"),
        OneHotEncoder(min_frequency=20, handle_unknown="infrequent_if_exist", sparse_output=False),
        OrdinalEncoder(),
        OrdinalEncoder(
            handle_unknown="use_encoded_value", unknown_value=-1, encoded_missing_value=9
        ),
    ],
)
def test_a_pipeline_is_asked_in_its_own_columns(encoder, tmp_path):
    X, y = people(0)
    columns = make_column_transformer(
        (encoder, ["colour", "floor"]),
        ("drop", make_column_selector("unused")),
        remainder="passthrough",
    )
    pipeline = make_pipeline(columns, DecisionTreeClassifier(random_state=0)).fit(X, y)
    model, (samples, _) = from_sklearn(pipeline, X, y), people(1, 500)
    if encoder.handle_unknown != "error":
        samples.loc[::7, "colour"], samples.loc[::5, "floor"] = "pink", 9
    assert (
        pickle.loads(pickle.dumps(model)).predict(samples).tolist()
        == pipeline.predict(samples).tolist()
    )
    assert "colour = " in model.outline() and "member = 1" in model.outline()
    model.save(tmp_path / "p.tree.json")
    opened = fit_project(load_project((tmp_path / "p.tree.json").read_bytes()).project).tree
    assert opened.answer.tolist() == model.tree_.answer.tolist()
    assert opened.counts.tolist() == model.tree_.counts.tolist()


def test_a_search_inside_a_pipeline_and_an_encoders_sparse_output_are_taken():
    X, y = people(0)
    X, search = X[["floor", "member"]], GridSearchCV(DecisionTreeClassifier(), {"max_depth": [2]})
    pipeline = make_pipeline(OneHotEncoder(), make_pipeline(search)).fit(X, y)
    encoded = pipeline[0].transform(X)
    assert from_sklearn(pipeline, X, y).predict(X).tolist() == pipeline.predict(X).tolist()
    alone = from_sklearn(search, encoded, y)
    assert alone.predict(encoded.toarray()).tolist() == pipeline.predict(X).tolist()


def test_the_originals_limits_are_those_of_the_folds():
    X, y = np.arange(100.0)[:, None], [0] * 50 + [1] * 50
    theirs = DecisionTreeClassifier(min_impurity_decrease=0.02, min_weight_fraction_leaf=0.125)
    settings = from_sklearn(theirs.fit(X, y), X, y).settings_
    assert (settings.prune, settings.strength, settings.min_leaf) == ("cost", 0.02, 13)


def test_a_threshold_is_shown_as_people_would_write_it_and_every_node_is_explained():
    X, y = pd.DataFrame({"tenure": [10, 15, 16, 20, 30]}), [*"aabba"]
    model = from_sklearn(DecisionTreeClassifier(max_depth=1).fit(X, y), X, y)
    assert "tenure ≤ 15.5 " in model.outline()
    assert "0.267" in model.explain()  # the Gini index after it: 3/5 of 4/9
    assert all(model.explain(node) for node in (1, 2))


def test_what_cannot_be_imported_is_refused_plainly():
    (_, X), y = numbers(0), [*"ab"] * 60
    tree = DecisionTreeClassifier().fit(X, y)
    encoded = make_pipeline(OneHotEncoder(), DecisionTreeClassifier())
    encoded.fit(pd.DataFrame({"c": [*"uv"] * 60}), y)
    for model, rows, answers, cause in [
        (
            make_pipeline(StandardScaler(), DecisionTreeClassifier()).fit(X, y),
            X,
            y,
            "StandardScaler",
        ),
        (RandomForestClassifier(1).fit(X, y), X, y, "estimators_"),
        (DecisionTreeClassifier(), X, y, "not been fitted"),
        (tree, X[:, :2], y, "3 columns"),
        (tree, X, [*"xy"] * 60, "classes"),
        (tree, X[:4], y[:4], "rows that the tree was grown on"),
        (encoded, pd.DataFrame({"c": ["u", None] * 60}), y, "does not hold"),
    ]:
        with pytest.raises(ExplorerError, match=cause):
            from_sklearn(model, rows, answers)


@pytest.mark.parametrize("weights", ["balanced", {"yes": 4}])
def test_class_weights_reach_the_folds_of_a_saved_tree(weights, tmp_path):
    X = pd.DataFrame({"x": [0] * 40 + [1] * 20})
    y = ["no"] * 54 + ["yes"] * 6  # at x = 1, 6 of 20: a minority, unless it weighs over 14/6
    theirs = DecisionTreeClassifier(class_weight=weights).fit(X, y)
    from_sklearn(theirs, X, y).save(tmp_path / "p.tree.json")
    opened = fit_project(load_project((tmp_path / "p.tree.json").read_bytes()).project)
    assert opened.tree.has_set_answer.tolist() == [False, False, True]
    assert origin_note(opened) == IMPORTED_TREE
    fold = fit(opened.table, opened.options, rows=np.arange(0, 60, 2)).tree
    assert fold.answer[1:].tolist() == [0, 1]


@pytest.mark.parametrize("seed", range(6))
def test_a_hand_edit_changes_only_its_own_branch(seed, tmp_path):
    (dice, X), path = numbers(seed), tmp_path / "p.tree.json"
    y = dice.choice([*"abc"], len(X))
    theirs = ExtraTreeClassifier(max_depth=5, random_state=seed).fit(X, y)
    model = from_sklearn(theirs, X, y)
    model.save(path)
    project, tree = load_project(path.read_bytes())
    node = int(dice.choice(np.flatnonzero(~tree.is_leaf & (tree.rows > 12))[1:]))
    inside = (model.apply(X) >= node) & (model.apply(X) < tree.end[node])

    def answers(project):
        grown = fit_project(project)
        assert not grown.misfits and origin_note(grown) == IMPORTED_TREE
        return np.array([*"abc"])[predict(grown.tree, list(X.T))[0].astype(int)], grown

    stopped = replace(project, edits=(stop_edit(tree, node, "b"),))
    now, grown = answers(stopped)
    assert now.tolist() == np.where(inside, "b", theirs.predict(X)).tolist()

    split = replace(project, edits=(SplitOn(path_of(tree, node), "x2"),))
    handed_back = replace(load_project(dump_project(stopped, grown)).project, edits=())
    for each in (split, load_project(dump_project(split)).project, handed_back):
        now, grown = answers(each)
        assert now[~inside].tolist() == theirs.predict(X)[~inside].tolist()
        assert grown.tree.rows[node] == inside.sum() and not grown.tree.is_leaf[node]
        assert each is handed_back or grown.tree.splits.column[node] == 2
