"""The ROC curve and its area, from pairs of a hit and another row that one tree has rated."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from explorer.evaluate.gains import CHART_POINTS, places
from explorer.evaluate.weighing import Weighing
from explorer.runtime.arrays import Flags, Floats, Indices


class Steps(NamedTuple):
    """One for each rate in each fold, from the highest rate down."""

    start: Floats
    end: Floats
    """As shares of the fold's other rows."""
    rise: Floats
    """As a share of all hits."""


class Roc(NamedTuple):
    steps: Steps
    area: float
    influence: Floats
    """How each row's weight moves the area. Their spread is its standard error (DeLong)."""

    def line(self) -> tuple[Floats, Floats]:
        """The shares of the other rows and of the hits, when every fold gives the same share."""
        start, end, rise = self.steps
        alarms, at = np.unique(np.r_[start, end].round(12), return_inverse=True)
        first, last = np.split(at, 2)
        is_upright, size = first == last, len(alarms)
        slope = np.divide(rise, end - start, out=np.zeros_like(rise), where=~is_upright)
        slopes = (np.bincount(first, slope, size) - np.bincount(last, slope, size)).cumsum()
        climbs = np.r_[0, slopes[:-1] * np.diff(alarms)]
        jumps = np.bincount(first, rise * is_upright, size)
        found = np.c_[climbs, jumps].cumsum().round(12)
        is_corner = np.c_[np.ones(size, bool), jumps > 0].ravel()
        return alarms.repeat(2)[is_corner], found[is_corner]

    def thinned(self) -> tuple[Floats, Floats]:
        alarms, found = self.line()
        if len(found) <= CHART_POINTS:
            return alarms, found
        along = alarms + found
        kept = np.unique(np.searchsorted(along, np.linspace(0, along[-1], CHART_POINTS)))
        return alarms[kept], found[kept]


def roc(
    hits: Floats, rates: Floats, weighing: Weighing, fold_of: Indices | None = None
) -> Roc | None:
    """`hits` are 1 and 0. None without both kinds of row.

    The area is the mean of the folds' areas, each by its hits. Pairs across folds would count
    against any tree: the fewer hits a fold holds, the higher the rates that its tree learnt.
    """
    if hits.all() or not hits.any():
        return None
    kinds = weighing.weights * (1 - hits), weighing.weights * hits
    if fold_of is None or not _has_both(fold_of, kinds).any():
        fold_of = np.zeros(len(hits), np.int64)
    is_paired = _has_both(fold_of, kinds)[fold_of]
    place = places(rates)
    step, keys = pd.factorize(fold_of * (width := place.max() + 1) + place, sort=True)
    fold = keys // width
    others, sought = (np.bincount(step, kind * is_paired).astype(np.float64) for kind in kinds)
    passed, fold_others = _running_share(others, fold)
    found, fold_hits = _running_share(sought, fold)
    run, rise, all_hits = others / fold_others, sought / sought.sum(), sought.sum()
    others_below, hits_above = 1 - passed + run / 2, found - sought / fold_hits / 2
    area = float((rise * others_below).sum())
    fold_area = np.bincount(fold, sought * others_below)[fold] / fold_hits
    of_hit, of_other = others_below - area, (hits_above - fold_area) * fold_hits / fold_others
    influence = np.where(hits, of_hit[step], of_other[step]) * is_paired / all_hits
    return Roc(Steps(np.abs(passed - run), passed, rise), area, influence)


def _has_both(fold_of: Indices, kinds: tuple[Floats, Floats]) -> Flags:
    return (np.bincount(fold_of, kinds[0]) > 0) & (np.bincount(fold_of, kinds[1]) > 0)


def _running_share(amounts: Floats, fold: Indices) -> tuple[Floats, Floats]:
    """For each step: the share of its fold's total so far, and that total, or 1 for none."""
    totals = np.bincount(fold, amounts)
    whole = np.where(totals > 0, totals, 1.0)[fold]
    running = amounts.cumsum()
    return (running - np.r_[0, running][np.searchsorted(fold, fold)]) / whole, whole
