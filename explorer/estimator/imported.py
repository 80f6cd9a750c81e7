"""`from_sklearn`: a tree that scikit-learn fitted, as a fitted estimator of ours."""

import math
from dataclasses import replace
from itertools import permutations
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.pipeline import Pipeline
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.validation import validate_data

from explorer.data.column import UNSEEN, Column, Kind
from explorer.data.table import Role, Table
from explorer.estimator.base import TreeEstimator
from explorer.estimator.encoding import GAP, OTHER, Input, inputs_after
from explorer.estimator.inputs import (
    as_frame,
    as_numbers,
    as_series,
    check_lengths,
    has_names,
    names_for,
    with_weights,
)
from explorer.estimator.translation import tree_of
from explorer.estimator.trees import TreeClassifier, TreeRegressor
from explorer.learn.fit import Fit, fit
from explorer.learn.presets import settings_for
from explorer.learn.replay import replay
from explorer.learn.settings import Options
from explorer.messages import ExplorerError
from explorer.model.tree import Tree
from explorer.project.saved import IMPORTED_TREE
from explorer.read.frames import spelled, values_as
from explorer.runtime.arrays import Floats
from explorer.runtime.limits import check_cells


def from_sklearn(tree: Any, X: Any, y: Any, sample_weight: Any = None) -> TreeEstimator:
    """The same splits and answers, counted on the rows that they were fitted on.

    `tree` is a classifier, a regressor, one tree of a forest, or a pipeline that only encodes
    categories before one. A search, such as `GridSearchCV`, gives its best.
    """
    *steps, tree = _steps_of(tree)
    _check_tree(tree)
    frame, answers = _columns_fitted_on([*steps, tree], as_frame(_dense(X))), as_series(y)
    inputs = [Input(index) for index in range(frame.shape[1])]
    for step in steps:
        inputs = inputs_after(step, inputs)
    model = _estimator_like(tree)
    validate_data(model, frame, skip_check_array=True)
    names, target_name = names_for(frame, answers)
    target, targets = model._target(answers, target_name)
    check_lengths(frame, targets)
    columns, values = zip(
        *(
            _read(name, frame.iloc[:, index], [each for each in inputs if each.column == index])
            for index, name in enumerate(names)
        ),
        strict=True,
    )
    used = {each.column for each in inputs}
    roles = [Role.FEATURE if index in used else Role.IGNORED for index in range(len(names))]
    table = Table((*columns, target), (*values, targets), (*roles, Role.TARGET))
    if sample_weight is not None:
        table = with_weights(table, sample_weight)
    model.set_params(**_class_weighting(tree, target))
    given = tree_of(tree.tree_, inputs, table, _answers(tree, model))
    return model._take(replace(_replayed(table, given, model._options()), notes=(IMPORTED_TREE,)))


def _steps_of(model: Any) -> list[Any]:
    model = getattr(model, "best_estimator_", model)
    if not isinstance(model, Pipeline):
        return [model]
    return [step for _, inner in model.steps for step in _steps_of(inner)]


def _dense(X: Any) -> Any:
    """A OneHotEncoder's output is sparse."""
    if not issparse(X):
        return X
    check_cells(*X.shape)
    return X.toarray()


def _check_tree(tree: Any) -> None:
    if not isinstance(tree, DecisionTreeClassifier | DecisionTreeRegressor):
        raise ExplorerError("estimator.not_a_tree", kind=type(tree).__name__)
    if not hasattr(tree, "tree_"):
        raise ExplorerError("estimator.not_fitted")
    if tree.n_outputs_ > 1:
        raise ExplorerError("estimator.many_targets", count=tree.n_outputs_)


def _columns_fitted_on(steps: list[Any], frame: pd.DataFrame) -> pd.DataFrame:
    """In the order, and under the names, that the original knows."""
    first = next(step for step in steps if hasattr(step, "n_features_in_"))
    names = [*getattr(first, "feature_names_in_", ())]
    if names and has_names(frame):
        if unclear := [name for name in names if (frame.columns == name).sum() != 1]:
            raise ExplorerError("estimator.absent_columns", names=unclear)
        return frame[names]
    if frame.shape[1] != first.n_features_in_:
        expected = first.n_features_in_
        raise ExplorerError("estimator.other_width", expected=expected, count=frame.shape[1])
    return frame.set_axis(names, axis=1) if names else frame


def _estimator_like(tree: Any) -> TreeEstimator:
    """Its parameters are the nearest to the original's: folds and resamples are grown with them."""
    rows = int(tree.tree_.n_node_samples[0])

    def in_rows(limit: float) -> int:
        return int(limit) if isinstance(limit, Integral) else math.ceil(limit * rows)

    min_split = in_rows(tree.min_samples_split)
    min_leaf = max(in_rows(tree.min_samples_leaf), in_rows(float(tree.min_weight_fraction_leaf)))
    is_classifier = isinstance(tree, DecisionTreeClassifier)
    return (TreeClassifier if is_classifier else TreeRegressor)(
        "cart",
        criterion="gain" if tree.criterion in ("entropy", "log_loss") else None,
        max_depth=tree.max_depth,
        max_leaves=tree.max_leaf_nodes,
        # Both are the least that a split must save, as a share of all the rows.
        strength=max(tree.ccp_alpha, tree.min_impurity_decrease) or None,
        min_split=min_split if min_split > 2 else None,
        min_leaf=min_leaf if min_leaf > 1 else None,
    )


def _class_weighting(tree: Any, target: Column) -> dict[str, object]:
    """Our parameters for `class_weight`. To weigh a class is to charge that for each mistake."""
    weights = getattr(tree, "class_weight", None)
    if not isinstance(weights, dict):
        return {"balanced": True} if weights == "balanced" else {}
    weighed = {spelled(label): float(weight) for label, weight in weights.items() if weight != 1}
    pairs = permutations(target.categories, 2)
    costs = [(actual, answer, weighed[actual]) for actual, answer in pairs if actual in weighed]
    return {"costs": costs or None}


def _replayed(table: Table, given: Tree, options: Options) -> Fit:
    """Plain counts come first, so that an answer which only class weights give is marked as set."""
    settings = settings_for(table, options)
    plain = replay(table, given, options, settings)
    if not settings.balanced and not settings.costs:
        return plain
    root = fit(table, options.changed(max_depth=0)).tree
    weighed = replace(
        given, marks=plain.tree.marks, class_weights=root.class_weights, costs=root.costs
    )
    return replay(table, weighed, options, settings)


def _read(name: str, series: pd.Series, inputs: list[Input]) -> tuple[Column, Floats]:
    encoded = [each.numbers for each in inputs if each.numbers]
    if not any(each.numbers is None for each in inputs) and not encoded:
        return Column(name, Kind.CATEGORY), np.broadcast_to(np.nan, len(series))
    if encoded:
        if any(each.numbers is None for each in inputs):
            raise ExplorerError("estimator.encoded_and_not", column=name)
        listed = {category for numbers in encoded for category in numbers} - {GAP, OTHER}
        is_open = all(OTHER in numbers for numbers in encoded)
        if is_open:
            listed |= {*map(spelled, series.dropna().unique().tolist())} - {GAP, OTHER}
        column = Column(name, Kind.CATEGORY, (*sorted(listed), *[OTHER] * is_open))
        values = values_as(column, series)
        gapless = not np.isnan(values).any()
        if (values == UNSEEN).any() or not (gapless or all(GAP in each for each in encoded)):
            raise ExplorerError("replay.other_column", column=name)
        return replace(column, other=OTHER if is_open else None, gapless=gapless), values
    try:
        values = as_numbers(series)
    except (TypeError, ValueError):
        raise ExplorerError("estimator.not_numbers", column=name) from None
    known = values[~np.isnan(values)]
    whole, is_flag = bool((known % 1 == 0).all()), np.array_equal(np.unique(known), [0, 1])
    column = Column(name, Kind.NUMBER, whole=whole, is_flag=is_flag, single_precision=True)
    return replace(column, gapless=len(known) == len(values)), values


def _answers(tree: Any, model: TreeEstimator) -> Floats:
    """By node of the original, as values of our target column."""
    value: Floats = tree.tree_.value[:, 0]
    if isinstance(model, TreeRegressor):
        return value[:, 0]
    theirs, ours = ([*map(spelled, each.classes_.tolist())] for each in (tree, model))
    # A forest gives its trees the classes' positions, in place of their labels.
    if theirs != ours and theirs != [*map(str, range(len(ours)))]:
        raise ExplorerError("estimator.other_classes", names=theirs[:30])
    return np.asarray(value.argmax(axis=1), np.float64)
