import io

import openpyxl
import pytest

from explorer.data.choices import Choices
from explorer.export.scored_table import read_to_score, score_table, write_rows
from explorer.learn.fit import fit
from explorer.learn.settings import Options
from explorer.messages import Translator
from explorer.read.meaning.infer import type_table
from tests.support.trees import cells_of

SAY = Translator()


def scored(text, other=None, focus=None, **chosen):
    cells, choices = cells_of(text), Choices(**chosen)
    grown = fit(type_table(cells, choices), Options("cart"))
    other = other and read_to_score(grown.tree, other.encode(), "other.csv")
    return score_table(grown, cells, choices, other, focus)


def column(cells, name):
    return cells.texts[cells.names.index(name)].to_pylist()


def test_a_row_that_weighs_nothing_does_not_shift_the_others():
    cells = scored("x,y,w\na,A,0\nb,B,2\nc,C,1\n", target="y", weight="w").cells(False, None, SAY)
    assert column(cells, "prediction")[1:] == ["B", "C"]


def test_a_table_of_counts_is_ranked_by_its_own_rows():
    result = scored("x,no,yes\na,9,1\nb,1,3\n", focus="yes", counts=("no", "yes"))
    cells = result.cells(True, None, SAY)
    assert (column(cells, "x"), column(cells, "rate of yes")) == (["b", "a"], ["0.75", "0.1"])


def test_another_file_gives_the_same_columns_and_leaves_out_rows_with_no_answer():
    result = scored("x,y\np,no\np,no\nq,yes\n", "rank,x,client id\n1,p,K1\n2,q,K2,a,b\n3,q,K3\n")
    cells = result.cells(True, None, SAY)
    assert cells.names == (
        *(
            "rank (2)",
            "row",
            "client id",
            "group",
            "rate of yes",
            "prediction",
            "rule",
            "rank",
            "x",
        ),
    )
    assert column(cells, "client id") == ["K3", "K1"]
    assert any("Row 2 has no answer" in SAY(note) for note in result.notes(None))


def test_a_workbook_keeps_decimal_commas_and_the_trees_own_numbers_apart():
    result = scored("x;y\n1,5;1,234\n1,5;1,234\n2,125;7,5\n")
    sheet = openpyxl.load_workbook(io.BytesIO(write_rows(result, False, None, SAY, "xlsx"))).active
    assert [row[:3] for row in sheet.values][2:] == [(1.5, 1.234, 1.234), (2.125, 7.5, 7.5)]


@pytest.mark.parametrize(
    ("text", "other", "chosen", "listed"),
    [
        # Half of 10 is 5, which the three light rows and the next fill.
        ("x,w,y\n1,1,A\n2,1,A\n3,1,A\n4,2,B\n5,5,B\n", None, {"weight": "w"}, "1234"),
        ("x,A,B\n1,6,0\n2,1,1\n3,1,2\n4,0,1\n", None, {"counts": ("A", "B")}, "1"),
        # The row with no weight counts 2, so the first three hold 4 of 8.
        ("x,w,y\n1,1,A\n9,2,B\n", "x,w\n1,1\n2,\n3,1\n4,4\n", {"weight": "w"}, "123"),
        ("x,w,y\n1,1,A\n9,2,B\n", "x\n1\n2\n3\n4\n", {"weight": "w"}, "12"),
    ],
)
def test_a_budget_is_a_share_of_the_weight_where_the_rows_have_one(text, other, chosen, listed):
    cells = scored(text, other, "A", **chosen).cells(True, 0.5, SAY)
    assert column(cells, "x") == list(listed)
