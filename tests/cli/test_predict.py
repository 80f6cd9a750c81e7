import csv
import io
import json

import pytest

from explorer.cli.output import print_csv
from explorer.read.file import read_cells
from tests.support.places import CLASSROOM, TRICKY

CASES = json.loads((TRICKY / "cases.json").read_text("utf-8"))["model"]
DEFAULTER = "年收入,婚姻状况,有房者\n90k,单身,否\n"


@pytest.fixture
def predict(command, tmp_path):
    """Grow a tree from a table, save it, and answer the samples with it."""

    def predict(table, samples, *options, method="cart"):
        project, given = tmp_path / "saved.json", tmp_path / "samples.csv"
        if isinstance(table, str):
            (tmp_path / "table.csv").write_text(table, "utf-8")
            table = tmp_path / "table.csv"
        assert command("fit", table, "--method", *method.split(), "--save", project).code == 0
        given.write_text(samples, "utf-8")
        return command("predict", project, given, *options)

    return predict


def rows_of(outcome):
    assert outcome.code == 0, outcome.err
    return list(csv.DictReader(io.StringIO(outcome.out)))


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_a_tricky_case_gives_its_stated_results(command, tmp_path, case):
    table, project, samples = (tmp_path / name for name in ("t.csv", "p.json", "s.csv"))
    table.write_text(case["table"], "utf-8")
    tree = command("fit", table, *case["options"], "--save", project, "--json").json
    root = tree["nodes"][0]
    found = {"leaves": tree["leaves"], "root": root["column"], "trained": root["rows"]}
    found["threshold"] = root["threshold"]
    if "samples" in case:
        samples.write_text(case["samples"], "utf-8")
        answers = command("predict", project, samples, "--json").json
        found["predictions"] = [answer["prediction"] for answer in answers]
        found["noted"] = all(answer["notes"] for answer in answers)
    stated = case.keys() - {"name", "table", "options", "samples"}
    assert {key: found[key] for key in stated} == {key: case[key] for key in stated}


def test_json_gives_the_answer_its_shares_and_its_path(predict):
    answers = predict(
        CLASSROOM / "weather.csv", "outlook\nsunny\n", "--json", method="id3 --max-depth 1"
    )
    assert answers.json == [
        {"prediction": "no", "probabilities": {"no": 0.6, "yes": 0.4}, "path": [0, 3], "notes": []}
    ]


def test_what_if_gives_values_without_units_and_respects_locks(predict):
    def changes(*locks):
        (answer,) = predict(
            CLASSROOM / "default.csv", DEFAULTER, "--json", "--what-if", *locks
        ).json
        assert answer["prediction"] == "是"
        return [(change["prediction"], change["set"]) for change in answer["changes"]]

    ways = [("否", {"年收入": 77500}), ("否", {"婚姻状况": "已婚"}), ("否", {"有房者": "是"})]
    assert sorted(changes(), key=str) == sorted(ways, key=str)
    assert changes("--lock", "有房者", "--lock", "婚姻状况") == ways[:1]


def test_what_if_in_csv_is_worded_and_is_not_passed_off_as_a_cause(predict):
    outcome = predict(CLASSROOM / "default.csv", DEFAULTER, "--what-if", "--lock", "年收入")
    assert set(rows_of(outcome)[0]["what if"].split("; ")) == {
        "有房者 = 是 → 否",
        "婚姻状况 = 已婚 → 否",
    }
    assert "not cause and effect" in outcome.err


def test_columns_match_in_any_order_and_others_pass_through(predict):
    samples = "code,年收入,prediction,婚姻状况,有房者\n007,90k,mine,单身,否\n1.50,60000,,已婚,是\n"
    first, _ = rows_of(predict(CLASSROOM / "default.csv", samples))
    assert list(first.items()) == [
        *{"code": "007", "年收入": "90k", "prediction": "mine", "婚姻状况": "单身"}.items(),
        *{"有房者": "否", "prediction (2)": "是", "P(否)": "0", "P(是)": "1"}.items(),
        ("rule", "婚姻状况 is one of {单身, 离异} and 有房者 = 否 and 年收入 > 77.5k"),
        ("notes", ""),
    ]


def test_a_spreadsheet_runs_no_cell_of_the_csv(predict):
    (row,) = rows_of(predict("@x,y\np,=A1\np,=A1\nq,B\n", "@x,remark\np,=1+1\n"))
    assert (row["remark"], row["prediction"], row["rule"]) == ("'=1+1", "'=A1", "'@x = p")


def test_unseen_and_unreadable_values_are_counted_and_noted(predict):
    samples = "有房者,婚姻状况,年收入\n否,丧偶,90k\n否,单身,90k\n否,再婚,90k\n否,单身,lots\n"
    outcome = predict(CLASSROOM / "default.csv", samples)
    assert [bool(row["notes"]) for row in rows_of(outcome)] == [True, False, True, True]
    assert "2 rows, such as row 1: 婚姻状况 has a value that the table has never" in outcome.err
    assert "Row 4: " in outcome.err
    assert "3 rows met a question with no branch" in outcome.err


def test_an_unknown_value_mixes_the_branches_and_their_rules(predict):
    table, samples = "x,y\np,A\np,A\np,A\nq,B\n", "x,remark\n,first\nq,second\n"
    mixed, whole = rows_of(predict(table, samples, method="id3 --missing fractional"))
    assert (mixed["P(A)"], mixed["rule"]) == ("0.75", "75%: x = p; 25%: x = q")
    assert (whole["P(A)"], whole["rule"]) == ("0", "x = q")


def test_a_regression_answers_with_a_number(predict):
    table, method = "x,y\np,1.5\np,2.5\nq,7.25\n", "cart --criterion squared-error"
    answers = predict(table, "x\np\nq\n", "--json", method=method).json
    assert [(a["prediction"], a["probabilities"]) for a in answers] == [(2, None), (7.25, None)]


def test_the_saved_tree_answers_and_nothing_is_regrown(predict, monkeypatch):
    monkeypatch.setattr("explorer.cli.inputs.fit_project", lambda project: pytest.fail("regrown"))
    assert rows_of(predict(CLASSROOM / "default.csv", DEFAULTER))[0]["prediction"] == "是"


def test_a_column_that_the_tree_needs_is_named_when_absent(predict):
    assert "婚姻状况" in predict(CLASSROOM / "default.csv", "有房者,年收入\n否,90k\n").refusal


def test_a_lock_on_no_column_is_refused(predict):
    assert "salary" in predict(CLASSROOM / "default.csv", DEFAULTER, "--lock", "salary").refusal


def test_a_csv_file_starts_with_the_mark_that_excel_needs_and_a_pipe_does_not(
    predict, tmp_path, monkeypatch
):
    table, named, redirected = CLASSROOM / "default.csv", tmp_path / "a.csv", tmp_path / "b.csv"
    assert predict(table, DEFAULTER).out.startswith("年收入,")
    assert predict(table, DEFAULTER, "-o", named).out == ""
    assert named.read_text("utf-8").startswith("\ufeff年收入,")
    with redirected.open("w", encoding="utf-8") as file, monkeypatch.context() as patch:
        patch.setattr("sys.stdout", file)
        print_csv(named.read_bytes())
    assert redirected.read_bytes() == named.read_bytes()


def test_the_answers_can_go_to_a_workbook_but_never_over_the_samples(predict, tmp_path):
    table, book = CLASSROOM / "default.csv", tmp_path / "answers.xlsx"
    assert predict(table, DEFAULTER, "-o", book).code == 0
    cells = read_cells(book.read_bytes(), book.name)
    assert cells.texts[cells.names.index("prediction")].to_pylist() == ["是"]
    assert "being read" in predict(table, DEFAULTER, "-o", tmp_path / "samples.csv").refusal
    assert ".csv, .xlsx" in predict(table, DEFAULTER, "-o", tmp_path / "answers.pdf").refusal


CHURN = "customer,plan,left\n" + "".join(
    f"C{at:02},{plan},{left}\n"
    for at, (plan, left) in enumerate(
        [("gold", "no")] * 5
        + [("basic", "yes"), ("basic", "no"), ("basic", "no")]
        + [("trial", "yes")] * 2
    )
)


def test_a_budget_gives_the_top_of_the_ranked_list(predict):
    outcome = predict(CHURN, CHURN, "--budget", "30%", method="id3 --cost yes no 5")
    assert [list(row.values()) for row in rows_of(outcome)] == [
        ["1", "9", "C08", "3", "1", "yes", "plan is trial", "trial", "yes"],
        ["2", "10", "C09", "3", "1", "yes", "plan is trial", "trial", "yes"],
        ["3", "6", "C05", "1", "0.333333", "yes", "plan is basic", "basic", "yes"],
    ]
    assert outcome.out.startswith("rank,row,customer,group,rate of yes,prediction,rule,plan,left")
    assert "first 1 of its 3 rows" in outcome.err
    assert "such as 15%" in predict(CHURN, CHURN, "--budget", "1").refusal


def test_shares_are_real_rates_under_balanced(predict):
    (row,) = rows_of(predict(CHURN, "plan\nbasic\n", method="id3 --balanced"))
    assert (row["prediction"], row["P(yes)"]) == ("yes", "0.333333")


def test_every_row_gets_an_output_row_and_one_without_an_answer_gets_the_reason(predict):
    samples = "customer,plan\nAnn,gold\nBo,trial,a,b\nCy,trial\nTotal,gold\n"
    outcome = predict(CHURN, samples, method="id3")
    rows = rows_of(outcome)
    assert [(row["customer"], row["prediction"]) for row in rows] == [
        *{"Ann": "no", "Bo": "", "Cy": "yes", "Total": "no"}.items()
    ]
    assert rows[1]["notes"]
    assert "Row 2 has no answer" in outcome.err
    unanswered = predict(CHURN, samples, "--json", "--what-if", method="id3").json[1]
    assert (unanswered["prediction"], unanswered["changes"]) == (None, None)
    assert unanswered["notes"] == [rows[1]["notes"]]


def test_what_if_lists_only_the_nearest_few_classes(predict):
    table = "x,y\n" + "".join(f"{x}.5,k{x:02}\n" for x in range(20))
    (answer,) = predict(table, "x\n0.5\n", "--json", "--what-if").json
    assert [change["prediction"] for change in answer["changes"]] == ["k01", "k02", "k03"]


def test_a_tree_of_a_sample_says_that_its_rates_are_the_samples(command, tmp_path):
    pytest.importorskip("duckdb")
    table, project = tmp_path / "t.csv", tmp_path / "p.json"
    table.write_text("plan,churn\n" + "a,yes\nb,no\n" * 200, "utf-8")
    assert command("fit", table, "--sample", 100, "--save", project).code == 0
    assert "random sample" in command("predict", project, table).err
