from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import LeaveOneOut as PeersLeaveOneOut
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeRegressor

from explorer.data.table import Role
from explorer.evaluate import summary
from explorer.evaluate.plans import CrossValidation, HoldOut, LaterRows, LeaveOneOut, OtherTable
from explorer.learn.fit import fit
from explorer.learn.settings import Options
from explorer.messages import ExplorerError
from explorer.read.file import read_pasted
from tests.support.known_tables import cells_of, noisy, with_values
from tests.support.places import CLASSROOM, ROOT
from tests.support.reports import AUTO, FULL, report_on, said
from tests.support.trees import load, typed

COURSE = ROOT / "tests/fixtures/course"


def buyers(seed, low, high, rows=3000):
    """A fifth of the rows buy at the higher rate."""
    table = noisy(seed, rows)
    rate = np.where(table.values[0] > 0.8, high, low)
    return with_values(table, 3, (np.random.default_rng(seed + 9).random(rows) < rate) * 1.0)


@pytest.mark.parametrize(
    ("low", "high", "verdict"), [(0.1, 0.1, "guessing"), (0.1, 0.22, "weak"), (0.03, 0.4, "sound")]
)
def test_an_uncommon_class_is_judged_by_its_ranking(low, high, verdict):
    report = report_on(buyers(1, low, high), FULL.changed(max_depth=1, min_leaf=100))
    assert report.unseen.value == report.guessing.value
    assert (report.metric, report.judged_by, report.verdict) == ("accuracy", "auc", verdict)
    truth, rates, fold_of = report.tested.truth, report.tested.rates(1), report.tested.fold_of
    areas = [roc_auc_score(truth[fold_of == f], rates[fold_of == f]) for f in np.unique(fold_of)]
    peer = np.average(areas, weights=np.bincount(fold_of, truth))
    assert report.judged.value == pytest.approx(peer)
    first = summary.figures(report)[0]
    assert "top 10% of rows" in said(first.name)
    expected = 10 * high / (0.8 * low + 0.2 * high)
    assert int(first.value.rstrip("%")) == pytest.approx(expected, abs=4)


def test_customers_with_a_random_target_are_not_recognised():
    dice = np.random.default_rng(0)
    customers = [(i, dice.random(), dice.choice(["stay", "go"])) for i in range(300)]
    rows = [f"C{i},{x:.4f},{dice.random():.3f},{y}" for i, x, y in customers for _ in range(8)]
    table = typed(" ".join(["customer_id,income,spent,y", *rows]))
    report = report_on(table, FULL)
    assert report.training.value > 0.99 and report.verdict == "guessing"
    assert report.unseen.low < 0.5 < report.unseen.high
    assert report.unseen.high - report.unseen.low > 0.09  # 2,400 separate rows would give 0.04
    assert "same “customer_id”" in said(*summary.method(report))
    assert fit(table, AUTO).tree.leaves == 1
    assert report_on(replace(table, groups=None), FULL).unseen.value > 0.9


@pytest.mark.parametrize("plan", [CrossValidation(3), HoldOut()])
@pytest.mark.parametrize("method", ["auto", "id3", "c45", "cart", "chaid"])
def test_counts_score_as_their_repeated_rows(method, plan):
    table = load(COURSE / "han_employee.csv", target="status")
    counts = table.weights.astype(int)
    values = tuple(np.repeat(each, counts) for each in table.values)
    repeated = replace(table, values=values, weights=None, is_counts=False)
    ours, theirs = (report_on(each, Options(method), plan) for each in (table, repeated))
    assert ours.judged == pytest.approx(theirs.judged)
    assert ours.unseen == pytest.approx(theirs.unseen)
    assert ours.confusion.counts == pytest.approx(theirs.confusion.counts)


def test_a_test_table_brings_its_own_counts():
    table = typed("x,good,bad a,9,1 b,2,8", counts=("good", "bad"))
    report = report_on(table, FULL, OtherTable(read_pasted("x,good,bad\na,6,1\nb,3,10\n")))
    assert report.unseen.value == pytest.approx(16 / 20)
    assert report.tested.cell_rows.tolist() == [0, 0, 1, 1]


def test_the_total_cost_stands_beside_the_best_single_answer():
    table = typed("x,y " + "a,yes a,no a,no " + "b,no " * 9)
    plan = OtherTable(read_pasted("x,y\na,yes\na,no\na,no\nb,yes\nb,yes\nb,no\n"))
    report = report_on(table, FULL.changed(costs=(("yes", "no", 5),)), plan)
    # Leaf a answers yes, for 2 false alarms; leaf b misses 2. Always no misses 3.
    assert report.costs == (2 + 2 * 5, 3 * 5, 0)
    assert "The tree saves 20%" in said(summary.total_cost(report))


def over_time(changes):
    table = noisy(0, 600)
    late = np.arange(600) >= 420
    table = with_values(table, 3, np.where(late & changes, 1 - table.values[3], table.values[3]))
    table = with_values(table, 1, np.arange(600) // 10 * 1.0)
    return replace(table, roles=(Role.FEATURE, Role.TIME, Role.FEATURE, Role.TARGET))


@pytest.mark.parametrize("changes", [False, True])
def test_later_rows_are_tested_and_a_change_over_time_is_named(changes):
    report = report_on(over_time(changes), FULL.changed(max_depth=1), LaterRows())
    assert report.tested.rows.tolist() == list(range(420, 600))
    assert report.unseen.value == pytest.approx(0.15 if changes else 0.85, abs=0.07)
    assert ("change over time" in said(*summary.findings(report))) == changes


def test_leave_one_out_equals_scikit_learns():
    table = noisy(0, 12, regression=True)
    peer, x = DecisionTreeRegressor(max_depth=1), table.values[0][:, None]
    folds = {"cv": PeersLeaveOneOut(), "scoring": "neg_mean_squared_error"}
    expected = np.sqrt(-cross_val_score(peer, x, table.values[3], **folds).mean())
    table = replace(table, roles=(Role.FEATURE, Role.IGNORED, Role.IGNORED, Role.TARGET))
    for plan in (LeaveOneOut(), CrossValidation(12)):
        report = report_on(table, FULL.changed(max_depth=1), plan)
        assert report.unseen.value == pytest.approx(expected)
    with pytest.raises(ExplorerError, match="2 to 200 rows"):
        report_on(noisy(0, 300), AUTO, LeaveOneOut())


def test_validation_rows_are_unseen_only_until_they_have_pruned():
    table = load(CLASSROOM / "watermelon2.csv", validation_rows=(3, 4, 7, 8, 10, 11, 12))
    book = Options("id3", {"prefer_column": "脐部", "prefer_class": "是"})
    assert report_on(table, book).unseen.value == pytest.approx(3 / 7)
    for prune in ("early", "holdout"):
        report = report_on(table, book.changed(prune=prune))
        assert report.unseen is None and report.validation.value == pytest.approx(5 / 7)
        assert said(summary.figures(report)[0].name) == "Accuracy on validation rows"
    same_rows = OtherTable(cells_of(COURSE / "zhou_valid.csv"))
    with pytest.raises(ExplorerError, match="not unseen"):
        report_on(table, book.changed(prune="holdout"), same_rows)
