from dataclasses import replace

import pytest

from explorer.data.choices import Choices, renamed, with_rows_moved
from explorer.data.column import UNSEEN
from explorer.data.roles import with_role
from explorer.data.row_numbers import read_row_numbers, show_row_numbers
from explorer.data.table import Role
from explorer.data.tally import main_classes, tally
from explorer.messages import ExplorerError
from explorer.read.meaning.infer import type_table
from explorer.read.meaning.validation import read_validation_table, with_validation_cells
from tests.support.reading import cells_of, plain, rows_of, said

COUNTED = "sky,play,count\nsun,yes,3\nsun,no,1\nrain,yes,0\nrain,no,5\n"
PIVOT = "sky,Yes,No\nsun,3,1\nrain,,5\nfog,2,2\nsnow,1,0\nhail,0,0\n"


def typed(content, **choices):
    return type_table(cells_of(content), Choices(**choices))


def test_a_column_named_like_a_count_counts_the_rows():
    table = typed(COUNTED, target="play")
    assert (table.weights.tolist(), table.is_counts) == ([3, 1, 0, 5], True)
    assert table.labelled.tolist() == [0, 1, 3]
    assert "4 rows stand for 9 cases" in said(table.notes)
    assert tally(table, 0, main_classes(table)).counts.tolist() == [[5, 1], [0, 3], [0, 0]]


def test_a_count_in_the_last_place_is_asked_about_and_may_be_the_target():
    table = typed(COUNTED)
    assert (table.target_is_clear, table.candidates[:2]) == (False, (1, 2))
    assert typed(COUNTED, target="count").weights is None


@pytest.mark.parametrize("content", [COUNTED + "sun,yes,2\n", COUNTED.replace("count", "weight")])
def test_other_likely_weights_are_only_offered(content):
    table = typed(content, target="play")
    assert table.weights is None
    assert "meaning.weight_offered" in [note.key for note in table.readings[2].notes]


def test_a_weight_keeps_its_row_whole_and_is_never_a_missing_code():
    table = typed("x,y,w\np,A,1\nq,B,2\np,B,99\nq,A,99\n", target="y", weight="w")
    assert (table.weights.tolist(), table.is_counts) == ([1, 2, 99, 99], False)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("-1", "is -1 in row 2"), ("", "no number in row 2"), ("few", "no number in row 2")],
)
def test_a_bad_weight_names_its_row(cell, cause):
    with pytest.raises(ExplorerError, match=cause):
        typed(COUNTED.replace("no,1", f"no,{cell}"), target="play", weight="count")


def test_counts_by_class_give_a_row_for_each_row_and_class():
    table = typed(PIVOT, counts=("Yes", "No"))
    rows = zip(plain(table), plain(table, table.target), table.weights, strict=True)
    assert [" ".join(map(str, row)) for row in rows] == [
        *("sun Yes 3.0", "sun No 1.0", "rain No 5.0"),
        *("fog Yes 2.0", "fog No 2.0", "snow Yes 1.0"),
    ]
    assert [table.cell_row(row) for row in range(6)] == [0, 0, 1, 2, 2, 3]
    assert (table.features, len(table.as_written)) == ((0,), 5)


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"counts": ("Yes", "No"), "target": "sky"}, "cannot be the target too"),
        ({"weight": "No", "target": "No"}, "two roles"),
        ({"time": "sky", "target": "No"}, "time order"),
        ({"target": "No", "validation_rows": (0, 1, 2, 3, 4)}, "none is left"),
    ],
)
def test_roles_that_cannot_be_are_refused(choices, cause):
    with pytest.raises(ExplorerError, match=cause):
        typed(PIVOT, **choices)


def test_a_row_without_a_group_is_alone_and_a_time_is_no_feature():
    table = typed("g,t,x,y\na,3,p,A\n,1,q,B\na,2,p,A\n,4,q,B\n", group="g", time="t")
    assert table.groups[0] == table.groups[2]
    assert (len(set(table.groups)), table.times.tolist(), table.features) == (3, [3, 1, 2, 4], (2,))


def test_a_validation_table_is_read_as_the_first_was_and_adds_no_category():
    cells = cells_of("sky,size,y\nsun,1k,A\nrain,2k,B\nsun,3k,A\n")
    content = b"Y ,SKY,size\nB,fog,2500\nC,sun,1k\n"
    choices = Choices("y", validation_rows=(2,))
    other = read_validation_table(content, "more.csv", cells.names)
    choices = replace(choices, validation_table=other)
    table = type_table(cells, choices)
    assert (table.labelled.tolist(), table.validation.tolist()) == ([0, 1], [2, 3])
    assert (table.row(3), table.columns[0].categories) == ([UNSEEN, 2500, 1], ("rain", "sun"))
    assert rows_of(with_validation_cells(cells, choices))[4] == ["fog", "2500", "B"]
    assert "1 validation row was left out" in said(table.notes)


def test_choices_follow_their_rows_and_columns():
    choices = Choices("y", weight="w", group="g", validation_rows=(1, 4, 6))
    assert with_rows_moved(choices, 4, 2).validation_rows == (1, 6, 8)
    assert with_rows_moved(choices, 3, -2).validation_rows == (1, 4)
    assert renamed(choices, {"y": "y", "w": "n"}) == replace(choices, weight="n", group=None)


def test_a_column_has_one_role():
    choices = with_role(Choices("y", weight="a"), "a", Role.COUNT)
    assert choices == Choices("y", counts=("a",))
    choices = with_role(choices, "b", Role.COUNT)
    assert choices == Choices(counts=("a", "b"))
    assert with_role(choices, "y", Role.TARGET) == Choices("y")


def test_rows_are_typed_by_their_numbers():
    rows = read_row_numbers("4，5、 11 - 13 12", 17)
    assert (rows, show_row_numbers(rows)) == ((3, 4, 10, 11, 12), "4, 5, 11-13")
    for text in ("0", "18", "5-3", "x"):
        with pytest.raises(ExplorerError, match="from 1 to 17"):
            read_row_numbers(text, 17)


def test_a_few_weighted_rows_are_typed_as_the_repeated_rows_are():
    rows = ["a,10", "b,20", "c,50", "d,10", "e,20"]
    weighted = typed("x,y,w\n" + "".join(f"{row},3\n" for row in rows), target="y", weight="w")
    repeated = typed("x,y\n" + "".join(f"{row}\n" for row in rows * 3), target="y")
    assert (weighted.columns[:2], weighted.features) == (repeated.columns, repeated.features)


def test_a_category_that_weighs_nothing_is_not_one_of_the_trees():
    table = typed("x,y,w\na,A,0\nb,B,2\nc,C,1\n", target="y", weight="w")
    assert [column.categories for column in table.columns[:2]] == [("b", "c"), ("B", "C")]
    assert (plain(table), plain(table.as_written)) == ([None, "b", "c"], ["a", "b", "c"])
    assert "hail" not in typed(PIVOT, counts=("Yes", "No")).columns[0].categories
