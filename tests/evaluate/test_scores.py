import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics

from explorer.data.column import UNSEEN
from explorer.evaluate.classes import Confusion
from explorer.evaluate.gains import CHART_POINTS, gains
from explorer.evaluate.roc import roc
from explorer.evaluate.scores import Metric, RankYardstick, Yardstick, errors
from explorer.evaluate.weighing import Weighing


def plain(metric, truth):
    return Yardstick(metric, truth, Weighing.plain(len(truth)))


@pytest.mark.parametrize(("right", "rows"), [(0, 20), (15, 20), (20, 20), (712, 1000)])
def test_accuracy_has_wilsons_interval(right, rows):
    score = plain(Metric.ACCURACY, np.ones(rows)).score((np.arange(rows) < right) * 1.0)
    low, high = binomtest(right, rows).proportion_ci(method="wilson")
    assert score == pytest.approx((right / rows, low, high))


def test_rmse_has_the_interval_of_its_squared_errors():
    # Squared errors 1, 1, 9, 9: mean 5, standard error 4 / 2.
    score = plain(Metric.RMSE, np.zeros(4)).score(np.array([1.0, -1, 3, -3]))
    assert score == pytest.approx(np.sqrt([5, 5 - 1.96 * 2, 5 + 1.96 * 2]), abs=1e-3)


@pytest.mark.parametrize("seed", range(4))
def test_figures_equal_scikit_learns_with_and_without_weights(seed):
    dice = np.random.default_rng(seed)
    truth, answers = dice.choice(3, (2, 300), p=[0.7, 0.2, 0.1]) * 1.0
    weights = dice.random(300) if seed % 2 else np.ones(300)
    weighing, same = Weighing(weights, np.ones(300)), {"sample_weight": weights}
    balanced = Yardstick(Metric.BALANCED_ACCURACY, truth, weighing).score(answers)
    assert balanced.value == pytest.approx(metrics.balanced_accuracy_score(truth, answers, **same))
    confusion = Confusion(3, truth, answers, weights)
    assert confusion.counts == pytest.approx(metrics.confusion_matrix(truth, answers, **same))
    precision, recall, *_ = metrics.precision_recall_fscore_support(truth, answers, **same)
    assert [rates.precision for rates in confusion.rates] == pytest.approx(precision)
    assert [rates.recall for rates in confusion.rates] == pytest.approx(recall)
    peers = metrics.mean_absolute_error, metrics.root_mean_squared_error, metrics.r2_score
    theirs = [peer(truth, answers, **same) for peer in peers]
    assert errors(truth, answers, weighing) == pytest.approx(theirs)
    hits, rates = (truth == 1) * 1.0, (dice.random(300) + (truth == 1) / 3).round(1)
    false_alarms, found, _ = metrics.roc_curve(hits, rates, drop_intermediate=False, **same)
    ours = roc(hits, rates, weighing)
    # Ours has one upright stretch where the peer has several in a row.
    is_corner = np.r_[True, false_alarms[:-2] < false_alarms[2:], True]
    np.testing.assert_allclose(ours.line(), [false_alarms[is_corner], found[is_corner]], atol=1e-9)
    assert ours.area == pytest.approx(metrics.roc_auc_score(hits, rates, **same))


def test_the_standard_error_of_an_area_is_that_of_the_bootstrap():
    dice = np.random.default_rng(0)
    hits = (dice.random(400) < 0.2) * 1.0
    rates = (dice.random(400) + hits / 3).round(1)
    draws = dice.integers(0, 400, (200, 400))
    spread = np.std([metrics.roc_auc_score(hits[rows], rates[rows]) for rows in draws])
    loss = RankYardstick(Metric.AUC, hits, Weighing.plain(400)).loss(rates)
    assert loss.standard_error == pytest.approx(spread, rel=0.12)


def test_intervals_use_the_effective_number_of_rows():
    right, weights = np.tile([1.0, 1, 1, 0], 10), np.tile([1.0, 3], 20)
    # Kish: 80² / (20 + 180) = 32 rows. As counts they are 80.
    assert Weighing(weights, np.ones(40)).effective_rows(right) == pytest.approx(32)
    assert Weighing(weights, weights).effective_rows(right) == pytest.approx(80)
    # Four groups that are each all right or all wrong are four observations.
    grouped = Weighing(np.ones(40), np.ones(40), np.arange(40) % 4)
    assert grouped.effective_rows(right) == pytest.approx(4)
    assert grouped.effective_rows(np.repeat([1.0, 0], 20)) == pytest.approx(40)


def test_a_budget_takes_equal_rates_evenly():
    rates = np.repeat([0.1, 0.9, 0.5], [4, 2, 4])
    line = gains(rates, np.array([1.0, 0, 0, 0, 1, 1, 1, 1, 0, 0]), np.ones(10))
    assert [line.caught(budget) for budget in (0.1, 0.2, 0.4, 1)] == pytest.approx(
        [0.2, 0.4, 0.6, 1]
    )
    assert line.rates(np.array([0, 0.2, 0.6, 1])) == pytest.approx([1, 0.5, 0.25])


def test_the_unluckiest_fold_does_not_head_the_ranking():
    # Two bare roots. The fold with fewer hits left more of them for its tree.
    hits = np.r_[np.arange(50) < 10, np.arange(50) < 20] * 1.0
    line = gains(np.repeat([0.4, 0.2], 50), hits, np.ones(100), np.repeat([0, 1], 50))
    assert line.caught(0.5) == pytest.approx(0.5)


def test_bare_roots_rank_like_guessing_whatever_their_folds_hold():
    hits, fold_of = np.r_[np.arange(50) < 10, np.arange(50) < 20] * 1.0, np.repeat([0, 1], 50)
    curve = roc(hits, np.repeat([0.4, 0.2], 50), Weighing.plain(100), fold_of)
    assert curve.area == pytest.approx(0.5)
    assert np.array(curve.line()).tolist() == [[0, 1], [0, 1]]


@pytest.mark.parametrize("seed", range(8))
def test_the_area_is_the_mean_of_the_folds_areas_by_their_hits(seed):
    dice = np.random.default_rng(seed)
    fold_of, weights = np.repeat(range(6), 30), dice.random(180) * 10.0 ** dice.integers(-3, 4)
    # The last two folds have one kind of row each, and so no pair.
    hits = np.where(fold_of < 4, np.arange(180) % (fold_of + 2) == 0, fold_of == 4) * 1.0
    rates = (dice.random(180) + hits / 3).round(1 + seed % 2)
    folds = [fold_of == fold for fold in range(4)]
    areas = [metrics.roc_auc_score(hits[f], rates[f], sample_weight=weights[f]) for f in folds]
    mean = np.average(areas, weights=[weights[f] @ hits[f] for f in folds])
    curve = roc(hits, rates, Weighing(weights, np.ones(180)), fold_of)
    assert (curve.area, metrics.auc(*curve.line())) == pytest.approx((mean, mean))
    for row in range(0, 180, 11):
        nudged = weights + (np.arange(180) == row) * (nudge := weights.mean() * 1e-5)
        moved = roc(hits, rates, Weighing(nudged, np.ones(180)), fold_of).area - curve.area
        assert moved == pytest.approx(curve.influence[row] * nudge, rel=1e-3, abs=1e-13)


def test_rows_left_out_one_at_a_time_are_ranked_together():
    hits, rates = np.array([1.0, 0, 1, 0]), np.array([0.9, 0.7, 0.5, 0.1])
    assert roc(hits, rates, Weighing.plain(4), np.arange(4)).area == pytest.approx(3 / 4)


def test_a_long_roc_curve_is_thinned_but_keeps_its_ends():
    hits, rates = (np.arange(5000) % 3 == 0) * 1.0, np.random.default_rng(0).random(5000)
    false_alarms, found = roc(hits, rates, Weighing.plain(5000)).thinned()
    assert len(found) <= CHART_POINTS
    assert (found[[0, -1]].tolist(), false_alarms[[0, -1]].tolist()) == ([0, 1], [0, 1])


def test_figures_that_do_not_exist_are_none():
    assert roc(np.ones(3), np.ones(3), Weighing.plain(3)) is None
    assert errors(np.full(3, 0.1), np.zeros(3), Weighing.plain(3)).r2 is None
    _, never = Confusion(2, np.zeros(3), np.zeros(3), np.ones(3)).rates
    assert (never.precision, never.recall) == (None, None)


def test_a_class_that_training_never_saw_is_a_mistake_in_a_row_of_its_own():
    confusion = Confusion(2, np.array([0, 1, UNSEEN, 1]), np.array([0.0, 0, 1, 1]), np.ones(4))
    assert confusion.counts.tolist() == [[1, 0], [1, 1], [0, 1]]
    assert confusion.within(None).tolist() == [1, 2]
    assert confusion.within((2, 1)).tolist() == [2]


@pytest.mark.parametrize(
    ("won", "lost", "sure"), [(3, 0, False), (4, 0, True), (15, 7, False), (16, 6, True)]
)
def test_a_difference_counts_when_mcnemars_statistic_passes_3_84(won, lost, sure):
    answers = np.repeat([1.0, 0.0], [won, lost])
    yardstick = plain(Metric.ACCURACY, np.ones(won + lost))
    assert yardstick.lead(answers, 1 - answers) == -yardstick.lead(1 - answers, answers) == sure


def test_one_giant_does_not_hide_a_lead_and_float_noise_is_none():
    truth = np.r_[np.arange(50.0), 1e6]
    yardstick, mean = plain(Metric.RMSE, truth), np.full(51, truth.mean())
    assert yardstick.lead(truth * 0.9, mean) == 1
    assert yardstick.lead(np.zeros(51), mean) == 0  # nearer on most rows, but worse in all
    assert yardstick.lead(np.nextafter(mean * 2, 0), mean * 2) == 0


def test_huge_errors_have_a_finite_interval():
    assert np.isfinite(plain(Metric.RMSE, np.array([1e99, 3e99])).score(np.zeros(2))).all()
