"""Presets only fill in settings; the user's changes come after."""

import math
from dataclasses import replace

import numpy as np

from explorer.data.table import Table
from explorer.learn.folds import Part
from explorer.learn.pruning import HALF_AN_ERROR, RULES
from explorer.learn.settings import (
    Branching,
    Criterion,
    Loss,
    Method,
    Missing,
    Options,
    Pruning,
    Settings,
)
from explorer.learn.validation import independent_rows, weights_of
from explorer.messages import ExplorerError, Message, message
from explorer.runtime.arrays import Indices

CLASSROOM_ROWS = 30
LOWEST_LEAF_PRICE = 1 / 1000
"""However many rows could prove a smaller saving real, it is not worth a reader's time."""
MOST_CLASS_COUNTS = 400_000
"""Leaves times classes, which keeps `auto` within a shared server's memory."""

ID3 = Settings()
CART = Settings(criterion=Criterion.GINI, splits=Branching.BINARY)
C45 = Settings(
    criterion=Criterion.RATIO,
    missing=Missing.FRACTIONAL,
    average_gain=True,
    threshold_penalty=True,
    two_row_minimum=True,
    prune=Pruning.PESSIMISTIC,
)


def settings_for(table: Table, options: Options, rows: Indices | None = None) -> Settings:
    """For a tree of these rows; by default, of all that have a target."""
    part = Part(table, table.labelled if rows is None else rows)
    settings = _preset(part, options.method)
    if table.is_regression:
        prune = Pruning.NONE if settings.prune is Pruning.NONE else Pruning.COST
        settings = replace(settings, criterion=Criterion.SQUARED_ERROR, prune=prune)
    if _are_shares(part) and settings.min_split <= 2:
        settings = replace(settings, min_split=0)  # two rows may well weigh less than 2
    settings = replace(settings, **options.changes)  # type: ignore[arg-type]  # checked there
    if options.changes.get("strength") is not None and "prune" not in options.changes:
        settings = replace(settings, prune=Pruning.COST)
    if settings.prune is Pruning.ERRORS and settings.strength is None:
        settings = replace(settings, strength=HALF_AN_ERROR)
    _check_suits(table, settings)
    return settings


def auto_choice(table: Table) -> Message:
    """What `auto` does with this table, in one line."""
    if not _is_classroom(Part(table, table.labelled)):
        return message("learn.auto_regression" if table.is_regression else "learn.auto_rates")
    name = "small_regression" if table.is_regression else "id3" if _suits_id3(table) else "cart"
    return message(f"learn.auto_{name}")


def auto_caveats(options: Options) -> list[Message]:
    """A note, if the user has changed a setting which `auto_choice` speaks of."""
    names = [n for n in ("criterion", "splits", "prune", "strength") if n in options.changes]
    settings = [message(f"settings.{name}") for name in names]
    return [message("learn.auto_overruled", settings=settings)] if settings else []


def _preset(part: Part, method: Method) -> Settings:
    if method is Method.CHAID:
        return _chaid(float(weights_of(part).sum()))
    if method is not Method.AUTO:
        return {Method.ID3: ID3, Method.CART: CART, Method.C45: C45}[method]
    if _is_classroom(part):
        return ID3 if _suits_id3(part.table) else CART
    return _auto(part)


def _auto(part: Part) -> Settings:
    """CART, made as small as tells high rates from low on unseen rows."""
    table, rows = part.table, independent_rows(part)
    least = 1.25 * rows**0.4  # a mean needs rows to be worth showing
    classes, among_classes = 2, 1.0
    if not table.is_regression:
        least = 0.45 * math.sqrt(rows)
        labels = table.values[table.target][part.rows].astype(np.int64)
        classes = max(int(np.count_nonzero(np.bincount(labels))), 2)
        # In a small table, and among many classes, small pure leaves are the answer.
        among_classes = (2 / classes) ** 2
        least = max(min(rows / 100, least) * among_classes, min(rows / 500, least), 2)
        least = max(least, rows * classes / MOST_CLASS_COUNTS)
    weight = weights_of(part).sum() / rows
    return replace(
        CART,
        min_leaf=max(round(least * weight), 1),
        min_category=max(round(max(least, min(rows / 50, 10) * among_classes) * weight), 1),
        round_thresholds=True,
        prune=Pruning.COST,
        loss=Loss.BRIER,
        leaf_price=max(0.5 / rows ** (2 / 3), LOWEST_LEAF_PRICE) / math.sqrt(classes - 1),
    )


def _chaid(rows: float) -> Settings:
    """SPSS's 100 rows to split and 50 in a leaf, scaled down below 1,000 rows."""
    least = int(min(max(rows // 20, 1), 50))
    return Settings(splits=Branching.MERGED, max_depth=3, min_split=2 * least, min_leaf=least)


def _is_classroom(part: Part) -> bool:
    return bool(np.ceil(weights_of(part)).sum() <= CLASSROOM_ROWS)


def _suits_id3(table: Table) -> bool:
    has_numbers = any(not table.columns[index].has_categories for index in table.features)
    return not (has_numbers or table.is_regression)


def _are_shares(part: Part) -> bool:
    return part.table.weights is not None and bool((weights_of(part) < 1).any())


def _check_suits(table: Table, settings: Settings) -> None:
    target, for_numbers = table.columns[table.target].name, Criterion.SQUARED_ERROR
    criterion = message(f"settings.criterion_{settings.criterion}")
    if settings.criterion is for_numbers and not table.is_regression:
        raise ExplorerError("learn.needs_numbers", choice=criterion, target=target)
    rule = RULES.get(settings.prune)
    for is_chosen, choice in (
        (settings.criterion is not for_numbers, criterion),
        (rule and rule.needs_classes, message(f"settings.prune_{settings.prune}")),
        (settings.costs, message("settings.costs")),
        (settings.prefer_class is not None, message("settings.prefer_class")),
    ):
        if is_chosen and table.is_regression:
            raise ExplorerError("learn.needs_classes", choice=choice, target=target)
    if settings.prefer_column not in (None, *(column.name for column in table.columns)):
        names = [table.columns[index].name for index in table.features[:30]]
        raise ExplorerError("learn.no_such_column", name=settings.prefer_column, names=names)
