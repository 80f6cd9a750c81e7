"""How good a set of answers is, and how sure we can be of that."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

import numpy as np

from explorer.evaluate.roc import Roc, roc
from explorer.evaluate.weighing import Weighing
from explorer.model.tree import TOLERANCE
from explorer.runtime.arrays import Floats, Indices
from explorer.runtime.lazy import lazy

Z = 1.959963984540054
"""A 95% interval reaches this many standard errors each way."""


class Metric(StrEnum):
    ACCURACY = "accuracy"
    BALANCED_ACCURACY = "balanced_accuracy"
    RMSE = "rmse"
    COST = "cost"
    AUC = "auc"


class Score(NamedTuple):
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float


class Loss(NamedTuple):
    """Less is better: the error rate, the mean cost or squared error, or 1 less the AUC."""

    mean: float
    standard_error: float


class Errors(NamedTuple):
    mae: float
    rmse: float
    r2: float | None
    """None where every true value is the same."""


@dataclass(frozen=True, eq=False)
class Yardstick:
    """The true values of some rows, to measure answers against."""

    metric: Metric
    truth: Floats
    weighing: Weighing
    costs: Floats | None = None
    fold_of: Indices | None = None

    def of_rows(self, positions: Indices) -> Self:
        fold_of = None if self.fold_of is None else self.fold_of[positions]
        weighing = self.weighing.shared(positions)
        return replace(self, truth=self.truth[positions], weighing=weighing, fold_of=fold_of)

    def score(self, answers: Floats) -> Score:
        if self.metric in (Metric.RMSE, Metric.COST):
            mean, error = self.loss(answers)
            bounds = mean, mean - Z * error, mean + Z * error
            if self.metric is Metric.COST:
                return Score(*bounds)
            return Score(*(math.sqrt(max(bound, 0)) for bound in bounds))
        right = 1 - self._losses(answers)
        return wilson(self._weighing.mean(right), self._weighing.effective_rows(right))

    def loss(self, answers: Floats) -> Loss:
        losses, weighing = self._losses(answers), self._weighing
        mean = weighing.mean(losses)
        return Loss(mean, weighing.spread(losses - mean) / weighing.weight)

    def total(self, answers: Floats) -> float:
        return self._weighing.total(self._losses(answers))

    def lead(self, answers: Floats, others: Floats) -> int:
        """1 if the answers are better beyond chance, -1 if the others are, else 0.

        Rows are paired, as in McNemar's test. A few huge squared errors can hide a steady lead in
        their noise, so there, winning most rows is proof too, if the total agrees.
        """
        ours, theirs, weighing = self._losses(answers), self._losses(others), self._weighing
        saved = np.where(np.isclose(ours, theirs, TOLERANCE, 0), 0, theirs - ours)
        side = int(np.sign(weighing.total(saved)))
        proofs = (saved, np.sign(saved)) if self.metric is Metric.RMSE else (saved,)
        return side * any(
            side * weighing.total(gaps) > Z * weighing.spread(gaps) for gaps in proofs
        )

    @lazy
    def _weighing(self) -> Weighing:
        if self.metric is not Metric.BALANCED_ACCURACY:
            return self.weighing
        _, classes = np.unique(self.truth, return_inverse=True)
        return self.weighing.times(1 / np.bincount(classes, self.weighing.weights)[classes])

    def _losses(self, answers: Floats) -> Floats:
        if self.metric is Metric.RMSE:
            return (answers - self.truth) ** 2
        if self.metric is Metric.COST and self.costs is not None:
            known = self.costs[self.truth.astype(np.int64), answers.astype(np.int64)]
            return np.where(self.truth < 0, 1.0, known)  # a class that training never saw
        return np.asarray(answers != self.truth, np.float64)


@dataclass(frozen=True, eq=False)
class RankYardstick(Yardstick):
    """Measures rates, not answers, by their AUC. The truth is 1 for a hit, and has both kinds."""

    def score(self, answers: Floats) -> Score:
        loss = self.loss(answers)
        area, variance = 1 - loss.mean, loss.standard_error**2
        if variance > TOLERANCE**2:
            return wilson(area, area * (1 - area) / variance)
        if 0 < area < 1:  # every row has the same rate
            return Score(area, area, area)
        # A flawless ranking shows no spread, but is only as sure as its rarer kind of row makes it.
        cases = self.weighing.cases
        return wilson(area, min(float(cases @ kind) for kind in (self.truth, 1 - self.truth)))

    def loss(self, answers: Floats) -> Loss:
        curve = self._roc(answers)
        return Loss(1 - curve.area, self.weighing.spread(curve.influence))

    def lead(self, answers: Floats, others: Floats) -> int:
        ours, theirs = self._roc(answers), self._roc(others)
        gap, error = (
            ours.area - theirs.area,
            self.weighing.spread(ours.influence - theirs.influence),
        )
        return int(np.sign(gap)) * (abs(gap) > Z * error + TOLERANCE)

    def _roc(self, rates: Floats) -> Roc:
        curve = roc(self.truth, rates, self.weighing, self.fold_of)
        assert curve
        return curve


def wilson(share: float, rows: float) -> Score:
    """Unlike "plus or minus", Wilson's interval stays honest near 0% and 100%."""
    share, pull = min(share, 1.0), Z**2 / rows
    centre = (share + pull / 2) / (1 + pull)
    reach = Z * math.sqrt(share * (1 - share) / rows + pull / rows / 4) / (1 + pull)
    return Score(share, min(max(centre - reach, 0.0), share), max(min(centre + reach, 1.0), share))


def errors(truth: Floats, answers: Floats, weighing: Weighing) -> Errors:
    misses = answers - truth
    squared, spread = weighing.mean(misses**2), weighing.mean((truth - weighing.mean(truth)) ** 2)
    r2 = 1 - squared / spread if truth.min() < truth.max() else None
    return Errors(weighing.mean(np.abs(misses)), math.sqrt(squared), r2)
