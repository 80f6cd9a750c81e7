"""A tree's scores side by side, and what they come to."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from explorer.evaluate.answers import Answered, ask
from explorer.evaluate.classes import Confusion
from explorer.evaluate.gains import Gains, gains
from explorer.evaluate.groups import ranked_class
from explorer.evaluate.other_table import count_seen
from explorer.evaluate.plans import CrossValidation, LeaveOneOut, OtherTable, Plan
from explorer.evaluate.roc import Roc, roc
from explorer.evaluate.scores import (
    Errors,
    Loss,
    Metric,
    RankYardstick,
    Score,
    Yardstick,
    Z,
    errors,
)
from explorer.evaluate.unseen import Unseen, answer_unseen
from explorer.learn.fit import Fit
from explorer.learn.folds import Part
from explorer.messages import Message, message
from explorer.messages.numbers import show_share
from explorer.model.focus import focus_of
from explorer.model.tree import Mark, Stop
from explorer.runtime.arrays import Floats
from explorer.runtime.lazy import lazy

Verdict = Literal["guessing", "overfits", "weak", "sound"]

OVERFIT = 0.2
"""Learning has turned to memorising when this share of a guess's loss returns on unseen rows."""
UNCOMMON = 1 / 3
FEWEST_HITS = 10
WEAK_AUC = 0.65


class Costs(NamedTuple):
    """Totals over the rows that were answered."""

    tree: float
    single: float
    """Of giving every row `answer`, the cheapest single answer."""
    answer: int


@dataclass(frozen=True, eq=False)
class Report:
    """With no unseen rows there is no honest score, and the details are of the training rows."""

    fit: Fit
    tested: Unseen | None = None
    focus: str | None = None

    @property
    def metric(self) -> Metric:
        """What the answers are scored by."""
        if self.fit.table.is_regression:
            return Metric.RMSE
        return Metric.BALANCED_ACCURACY if self.fit.settings.balanced else Metric.ACCURACY

    @lazy
    def judged_by(self) -> Metric:
        """What the verdict, the size curve and a comparison go by."""
        if self._ranking_matters:
            return Metric.AUC
        return self.metric if self.fit.tree.costs is None else Metric.COST

    @lazy
    def positive(self) -> int | None:
        """The class that rows are ranked by. None for a numeric target."""
        return ranked_class(self.fit.tree, self.focus)

    @lazy
    def seen(self) -> Answered:
        return Answered((ask(self.fit.tree, Part(self.fit.table, self.fit.table.labelled)),))

    @property
    def answered(self) -> Answered:
        return self.tested or self.seen

    @lazy
    def training(self) -> Score:
        return self.score(self.seen, self.metric)

    @lazy
    def unseen(self) -> Score | None:
        return self.score(self.tested, self.metric) if self.tested else None

    @lazy
    def judged(self) -> Score | None:
        """The unseen score in the terms of `judged_by`."""
        return self.score(self.tested, self.judged_by) if self.tested else None

    @lazy
    def loss(self) -> Loss | None:
        tested, metric = self.tested, self.judged_by
        return self.yardstick(tested, metric).loss(self.outputs(tested, metric)) if tested else None

    @lazy
    def guessing(self) -> Score:
        return self.guessed(self.metric)

    @lazy
    def validation(self) -> Score | None:
        """On the validation rows, whether or not they have pruned the tree."""
        table = self.fit.table
        if not len(table.validation):
            return None
        answered = Answered((ask(self.fit.tree, Part(table, table.validation)),))
        return self.score(answered, self.metric)

    @lazy
    def errors(self) -> Errors:
        return errors(self.answered.truth, self.answered.answers, self.answered.weighing)

    @lazy
    def confusion(self) -> Confusion:
        classes, answered = len(self.fit.tree.target_column.categories), self.answered
        return Confusion(classes, answered.truth, answered.answers, answered.weighing.weights)

    @lazy
    def roc(self) -> Roc | None:
        """Only with a class of interest."""
        code, answered = focus_of(self.fit.tree, self.focus), self.answered
        if code is None:
            return None
        return roc(
            answered.amounts(code), answered.rates(code), answered.weighing, answered.fold_of
        )

    @lazy
    def gains(self) -> Gains | None:
        """From unseen rows. None where they hold no total to take a share of."""
        if (tested := self.tested) is None:
            return None
        amounts = tested.amounts(self.positive)
        if (amounts < 0).any() or not amounts.any():
            return None
        return gains(tested.rates(self.positive), amounts, tested.weighing.weights, tested.fold_of)

    @lazy
    def costs(self) -> Costs | None:
        if self.fit.tree.costs is None:
            return None
        yardstick, single = self.yardstick(self.answered, Metric.COST), self.guesses(Metric.COST)
        ours, theirs = (yardstick.total(each) for each in (self.answered.answers, single))
        return Costs(ours, theirs, int(single[0]))

    @lazy
    def verdict(self) -> Verdict | None:
        if not self.tested:
            return None
        metric = self.judged_by
        yardstick, guesses = self.yardstick(self.tested, metric), self.guesses(metric)
        outputs = self.outputs(self.tested, metric)
        if yardstick.lead(outputs, guesses) <= 0:
            return "guessing"
        seen = self.yardstick(self.seen, metric).loss(self.outputs(self.seen, metric))
        unseen = yardstick.loss(outputs)
        # Costs may be negative, so the scale is how far a guess lies from flawless answers.
        flawless = yardstick.loss(yardstick.truth).mean if metric is Metric.COST else 0
        room = yardstick.loss(guesses).mean - flawless
        if unseen.mean - seen.mean > max(OVERFIT * room, Z * unseen.standard_error):
            return "overfits"
        return "weak" if metric is Metric.AUC and 1 - unseen.mean < WEAK_AUC else "sound"

    @lazy
    def drift(self) -> Score | None:
        """Beside a test on later rows: the score on rows picked at random, if it truly differs."""
        shuffled, metric = self.tested and self.tested.shuffled, self.judged_by
        if not (self.tested and shuffled):
            return None
        if metric is Metric.AUC and np.ptp(shuffled.amounts(self.positive)) == 0:
            return None
        later, mixed = (
            self.yardstick(each, metric).loss(self.outputs(each, metric))
            for each in (self.tested, shuffled)
        )
        differs = abs(later.mean - mixed.mean) > Z * np.hypot(later[1], mixed[1])
        return self.score(shuffled, metric) if differs else None

    @lazy
    def cautions(self) -> list[Message]:
        """Why the unseen score may flatter the tree."""
        if not self.tested:
            return []
        tree, folding = self.fit.tree, self.tested.folding
        if isinstance(folding.plan, OtherTable):
            copies, rows = count_seen(self.fit.table, folding.folds[0].test), len(self.tested.rows)
            return [message("evaluate.copies", count=copies, rows=rows)] * (copies > rows / 2)
        if folding.tests_main_tree:
            return []
        if (tree.stop == Stop.GIVEN).any():
            return [message("evaluate.given")]
        by_hand = (tree.marks & Mark.BY_HAND).any() or (tree.stop == Stop.BY_HAND).any()
        return [message("evaluate.by_hand")] * bool(by_hand)

    def yardstick(self, answered: Answered, metric: Metric) -> Yardstick:
        if metric is Metric.AUC:
            hits = answered.amounts(self.positive)
            return RankYardstick(metric, hits, answered.weighing, fold_of=answered.fold_of)
        return Yardstick(metric, answered.truth, answered.weighing, self.fit.tree.costs)

    def outputs(self, answered: Answered, metric: Metric) -> Floats:
        """What that metric measures: rates for the AUC, and otherwise answers."""
        return answered.rates(self.positive if metric is Metric.AUC else None)

    def score(self, answered: Answered, metric: Metric) -> Score:
        return self.yardstick(answered, metric).score(self.outputs(answered, metric))

    def guessed(self, metric: Metric) -> Score:
        return self.yardstick(self.answered, metric).score(self.guesses(metric))

    def guesses(self, metric: Metric) -> Floats:
        """The commonest class, the cheapest answer or the mean, of the whole table.

        Taken fold by fold it would be too easy to beat: of two equal classes, the commoner in the
        training rows is the rarer in the tested ones.
        """
        costs = self.fit.tree.costs
        if metric is Metric.RMSE:
            guess = self.seen.weighing.mean(self.seen.truth)
        elif metric is Metric.COST and costs is not None:
            guess = float((self._class_rows @ costs).argmin())
        else:
            guess = float(self._class_rows.argmax())
        return np.full(len(self.answered.rows), guess)

    def show(self, score: float, metric: Metric | None = None) -> str:
        """A percentage, an error in the target's unit, a cost for each row, or an area."""
        metric = metric or self.metric
        if metric is Metric.RMSE:
            return self.fit.tree.show_answer(score)
        if metric is Metric.COST:
            return f"{score:,.0f}" if abs(score) >= 100 else f"{score:.3g}"
        if metric is Metric.AUC:
            return f"{score:.3f}"
        # Beside a rare class, guessing and a good tree differ only in the later digits.
        rarest = self._class_rows[self._class_rows > 0].min() / self._class_rows.sum()
        is_lopsided = self._class_rows.max() > 0.99 * self._class_rows.sum()
        return show_share(score, 1 + is_lopsided * (1 + int(rarest < 0.001)))

    @lazy
    def _class_rows(self) -> Floats:
        classes, seen = len(self.fit.tree.target_column.categories), self.seen
        rows = np.bincount(seen.truth.astype(np.int64), seen.weighing.weights, classes)
        return np.asarray(rows, np.float64)

    @property
    def _ranking_matters(self) -> bool:
        """Where the class of interest is uncommon, a tree is accurate by never naming it."""
        code, tested = focus_of(self.fit.tree, self.focus), self.tested
        # Left out alone, a hit always lowers its own leaf's rate, which spoils any ranking.
        if code is None or tested is None or tested.folding.plan == LeaveOneOut():
            return False
        share = self._class_rows[code] / self._class_rows.sum()
        if np.count_nonzero(self._class_rows) == 2:
            share = min(share, 1 - share)
        hits, cases = tested.amounts(code), tested.weighing.cases
        return bool(share < UNCOMMON and min(cases @ hits, cases @ (1 - hits)) >= FEWEST_HITS)


def assess(grown: Fit, plan: Plan | None = None, focus: str | None = None) -> Report:
    """Test a tree on unseen rows, by cross-validation unless there is another plan."""
    return Report(grown, answer_unseen(grown, plan or CrossValidation()), focus)
