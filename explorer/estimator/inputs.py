"""What scikit-learn calls X and y, as a table to grow from or as samples to route."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, column_or_1d

from explorer.data.column import UNSEEN, Column, Kind
from explorer.data.table import Role, Table
from explorer.messages import ExplorerError, Translator, message
from explorer.model.tree import Tree
from explorer.read.frames import LOG, spelled, typed, values_as
from explorer.read.meaning.roles import names_rows
from explorer.runtime.arrays import Flags, Floats


def as_frame(X: Any) -> pd.DataFrame:
    if isinstance(X, pd.DataFrame):
        return X
    if hasattr(X, "to_pandas"):  # Polars and Arrow
        return pd.DataFrame(X.to_pandas())
    if isinstance(X, Mapping) and not hasattr(X, "tocsr"):  # one kind of sparse matrix is a dict
        return pd.DataFrame(dict(X) if any(map(np.ndim, X.values())) else [X])
    if isinstance(X, list | tuple) and X and isinstance(X[0], Mapping):
        return pd.DataFrame(list(X))
    # Left to itself, NumPy turns a list's numbers into text if any cell is text.
    dtype = object if isinstance(X, list | tuple) else None
    return pd.DataFrame(check_array(X, dtype=dtype, ensure_all_finite=False), copy=False)


def has_names(frame: pd.DataFrame) -> bool:
    return all(isinstance(name, str) for name in frame.columns)


def as_series(y: Any) -> pd.Series:
    if isinstance(y, pd.Series):
        return y
    if isinstance(y, list | tuple) and np.ndim(y) == 1:
        return pd.Series(y)
    name = y.columns[0] if isinstance(y, pd.DataFrame) else None
    return pd.Series(column_or_1d(y, warn=True), name=name, copy=False)


def answered(y: pd.Series) -> Flags:
    return ~(y.isna() | y.isin([""])).to_numpy(bool)


def class_target(y: pd.Series, name: str) -> tuple[Column, Floats, Any]:
    """The target column, its values, and the labels as they were given, sorted."""
    codes, distinct = y.factorize()
    if "" in distinct.tolist():
        codes, distinct = y.where(answered(y)).factorize()
    labels = np.asarray(pd.Index(distinct).infer_objects())
    if len({type(label) for label in labels}) > 1:
        raise ExplorerError("estimator.mixed_labels")
    order = np.argsort(labels)
    # The check takes a tenth of a small fit, and these kinds always pass it.
    if labels.dtype.kind not in "iub" and not isinstance(
        next(iter(labels), None), str | pd.Interval
    ):
        check_classification_targets(np.repeat(labels, 3))  # repeated, or it warns of rare classes
    column = Column(name, Kind.CATEGORY, tuple(map(spelled, labels[order].tolist())))
    return column, np.append(np.argsort(order), np.nan)[codes], labels[order]


def as_numbers(series: pd.Series) -> Floats:
    """Raises TypeError or ValueError where it holds anything else."""
    series = series.astype(object) if series.dtype == "category" else series
    return series.to_numpy(np.float64, na_value=np.nan)


def number_target(y: pd.Series, name: str) -> tuple[Column, Floats]:
    try:
        values = as_numbers(y)
    except (TypeError, ValueError):
        raise ExplorerError("estimator.target_not_numbers") from None
    if np.isinf(values).any():
        raise ExplorerError("estimator.target_not_numbers")
    return Column(name, Kind.NUMBER), values


def names_for(frame: pd.DataFrame, y: pd.Series) -> tuple[list[str], str]:
    """Distinct names for the features, and for the target."""
    names = list(frame.columns) if has_names(frame) else [f"x{i}" for i in range(frame.shape[1])]
    target = y.name if isinstance(y.name, str) and y.name else "y"
    if target in names and frame.iloc[:, names.index(target)].equals(y):
        raise ExplorerError("estimator.target_among_features", column=target)
    while target in names:
        target += "_"
    return names, target


def check_lengths(frame: pd.DataFrame, answers: Floats) -> None:
    if len(answers) != len(frame):
        raise ExplorerError("estimator.lengths_differ", rows=len(frame), answers=len(answers))
    if frame.empty:
        raise ExplorerError("estimator.empty")


def table_of(frame: pd.DataFrame, names: list[str], target: Column, answers: Floats) -> Table:
    check_lengths(frame, answers)
    columns, values, roles = [], [], []
    for name, (_, series) in zip(names, frame.items(), strict=True):
        column, cells = typed(name, series)
        aside = names_rows(column, cells, in_corner=name == names[0])
        # A tree keeps its columns' categories, and these would be a list of people.
        columns.append(Column(name, column.kind) if aside else column)
        values.append(np.broadcast_to(np.nan, len(frame)) if aside else cells)
        roles.append(Role.IGNORED if aside else Role.FEATURE)
    unused = [name for name, role in zip(names, roles, strict=True) if role is Role.IGNORED]
    notes = (message("estimator.set_aside", names=unused),) if unused else ()
    return Table((*columns, target), (*values, answers), (*roles, Role.TARGET), notes)


def with_weights(table: Table, sample_weight: Any) -> Table:
    """The weights become a last column, so that a saved project has them."""
    try:
        weights = np.array(np.asarray(sample_weight), np.float64)
    except (TypeError, ValueError):
        raise ExplorerError("estimator.weights_shape", rows=len(table)) from None
    weights = np.full(len(table), weights) if weights.ndim == 0 else weights
    if weights.shape != (len(table),):
        raise ExplorerError("estimator.weights_shape", rows=len(table))
    if len(bad := np.flatnonzero(~np.isfinite(weights) | (weights < 0))):
        raise ExplorerError("estimator.bad_weight", row=int(bad[0]), value=weights[bad[0]])
    if not weights.any():
        raise ExplorerError("estimator.no_weight")
    name = "sample_weight"
    while name in (column.name for column in table.columns):
        name += "_"
    return replace(
        table,
        columns=(*table.columns, Column(name, Kind.NUMBER)),
        values=(*table.values, weights),
        roles=(*table.roles, Role.WEIGHT),
        weights=weights,
    )


def samples_of(frame: pd.DataFrame, tree: Tree, *, by_name: bool) -> list[Floats]:
    """An array for each column of the tree. Only those that it asks about are read."""
    values = [np.broadcast_to(np.nan, len(frame))] * len(tree.columns)
    asked = {tree.columns[index].name: index for index in tree.asked}
    if by_name and (unclear := [name for name in asked if (frame.columns == name).sum() != 1]):
        raise ExplorerError("estimator.absent_columns", names=unclear)
    for name, index in asked.items():
        column, series = tree.columns[index], frame[name] if by_name else frame.iloc[:, index]
        if series.dtype.kind == "b" and column.kind is Kind.NUMBER:
            series = series.astype("Float64")
        values[index] = values_as(column, series)
        if column.has_categories and (unseen := values[index] == UNSEEN).any():
            example, count = spelled(series.iloc[int(unseen.argmax())]), int(unseen.sum())
            LOG.warning(
                "%s", Translator()("estimator.unseen", column=name, value=example, count=count)
            )
    return values
