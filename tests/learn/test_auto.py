"""What the default tree promises on any table."""

from dataclasses import replace

import numpy as np
import pytest

from explorer.data.column import Column, Kind
from explorer.data.table import Role, Table
from explorer.learn.settings import Options
from explorer.learn.sizes import sized, sizes_on_offer
from explorer.learn.thresholds import midpoints, roundest
from explorer.messages import Translator
from tests.support.known_tables import noisy
from tests.support.trees import classroom, grown

CLASSES = Column("y", Kind.CATEGORY, ("A", "B"))


def table_of(features, target, column=CLASSES, categories=0):
    names = tuple(f"c{code:02}" for code in range(categories))
    kind = Kind.CATEGORY if categories else Kind.NUMBER
    columns = (*(Column(f"x{i}", kind, names) for i in range(len(features))), column)
    values = tuple(np.asarray(each, float) for each in (*features, target))
    return Table(columns, values, (*[Role.FEATURE] * len(features), Role.TARGET))


def test_noise_gives_a_bare_root_all_but_always():
    leaves = []
    for seed in range(8):
        dice, rows = np.random.default_rng(seed), (300, 2000)[seed // 4]
        x, y = dice.random((5, rows)), dice.random(rows)
        tables = (
            table_of(x, y < 0.5),
            table_of(x, y < 0.1),
            table_of(x, y, Column("y", Kind.NUMBER)),
            table_of(x // 0.25, y < 0.5, categories=4),
        )
        leaves += [grown(table, "auto").tree.leaves for table in tables]
    assert leaves.count(1) >= 31


@pytest.mark.parametrize("repeats", ["group", "copies", "weights"])
def test_rows_that_belong_together_do_not_pass_for_a_pattern(repeats):
    dice = np.random.default_rng(0)
    x, y, customer = dice.random((4, 300)), dice.random(300) < 0.5, np.arange(2400) // 8
    jitter = dice.normal(0, 1e-4, (4, 2400))
    table = {
        "group": replace(table_of(x[:, customer] + jitter, y[customer]), groups=customer),
        "copies": table_of(x[:, customer], y[customer]),
        "weights": replace(table_of(x, y), weights=dice.integers(500, 3000, 300) * 1.0),
    }[repeats]
    assert grown(table, "auto").tree.leaves == 1


@pytest.mark.parametrize("categories", [0, 2])
@pytest.mark.parametrize("columns", [2, 4])
def test_a_pattern_that_no_first_split_shows_is_learnt(categories, columns):
    x = np.random.default_rng(0).random((columns, 600)) * 2
    table = table_of(x // 1 if categories else x, (x[0] < 1) ^ (x[1] < 1), categories=categories)
    tree = grown(table, "auto").tree
    assert tree.counts[tree.is_leaf].max(axis=1).sum() > 570


def test_a_split_is_kept_for_its_rates_although_both_sides_answer_alike():
    dice = np.random.default_rng(0)
    x = dice.integers(0, 30, (3, 4000))
    tree = grown(table_of(x, dice.random(4000) < np.where(x[1] <= 15, 0.04, 0.2)), "auto").tree
    assert tree.node(0).split.column == 1 and tree.node(0).split.threshold in (14, 15, 16)
    assert set(tree.answer) == {0} and tree.leaves <= 3
    assert tree.rows.min() >= 25


def test_weights_that_are_shares_grow_the_same_first_split():
    table = noisy(0, rows=400)
    tree = grown(replace(table, weights=np.full(400, 1 / 400)), "auto").tree
    assert tree.node(0).split == grown(table, "auto").tree.node(0).split


@pytest.mark.parametrize("common", [4, 20])
def test_rare_categories_stay_in_the_larger_branch(common):
    dice = np.random.default_rng(0)
    shop = np.r_[dice.integers(0, common, 2000), common + np.arange(90) // 3]
    table = table_of([shop], dice.random(2090) < np.where(shop == 1, 0.8, 0.3), categories=50)
    assert (1,) in grown(table, "auto").tree.node(0).split.groups
    assert (1,) not in grown(table, "cart").tree.node(0).split.groups


@pytest.mark.parametrize(
    ("lower", "upper", "expected"),
    [
        (15, 16, 15),
        (2998.05, 3005, 3000),
        (14, 19, 15),
        (11, 14, 12),
        (-3, 120, 0),
        (0.36, 0.403, 0.4),
        (0.29, 0.3, 0.29),
        (-0.31, -0.28, -0.3),
        (99, 1000, 500),
        (1.0, 1.0000000000000002, 1.0),
        (1e-30, 2e-30, 1.5e-30),
        (5, np.inf, 5),
        (5, np.nan, np.inf),
    ],
)
def test_the_roundest_threshold(lower, upper, expected):
    bounds = np.array([lower], float), np.array([upper], float)
    assert roundest(*bounds, midpoints(*bounds, 0)).tolist() == [expected]


def test_a_few_extreme_targets_are_pointed_out():
    table = noisy(0, regression=True)
    assert len(grown(table, "auto").notes) == 1
    table.values[-1][7] = 9999
    note = Translator()(grown(table, "auto").notes[1])
    assert note.startswith("One row, where “y” is 9999, holds 99% of its variance")
    # The first holds 100 of 129 parts, but without it the next holds 25 of 29, and then 4 of 4.
    table.values[-1][7:10] = 100_000, 50_000, 20_000
    assert Translator()(grown(table, "auto").notes[1]).startswith("Just 3 rows")


@pytest.mark.parametrize("method", ["auto", "id3", "c45", "cart", "chaid"])
def test_each_size_on_offer_is_the_size_that_it_gives(method):
    for table in (noisy(1, rows=500), classroom("weather")):
        result = grown(table, method)
        offered = sizes_on_offer(result, result)
        assert {1, result.tree.leaves} <= offered.keys()
        for leaves, strength in offered.items():
            options = result.options if strength is None else sized(Options(method), strength)
            assert grown(table, method, **options.changes).tree.leaves == leaves


def test_a_very_large_table_finds_its_size_on_a_part(monkeypatch):
    monkeypatch.setattr("explorer.learn.validation.VERY_MANY_ROWS", 1000)
    result = grown(noisy(0, rows=4000), "auto")
    assert [node.split and node.split.threshold for node in result.tree] == [0.6, None, None]
    assert result.tree.rows[0] == 4000
    assert (
        max(tree.rows[0] for name, (_, tree) in result.cache.grown.items() if name != "all") < 1000
    )
