"""Ranking: how much of what is sought lies in the rows that a tree rates highest."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from explorer.runtime.arrays import Floats, Indices

USUAL_BUDGET = 0.1
CHART_POINTS = 400
FEWEST_FOLD_ROWS = 30
"""Folds smaller than this are too lumpy to be ranked apart."""


class Gains(NamedTuple):
    """A line from the top of the ranking down. Rows with equal rates are taken evenly."""

    shares: Floats
    """Of the rows, from 0 to 1."""
    totals: Floats
    """The hits in that share, or the sum of a numeric target."""
    rows: float

    def total(self, share: float) -> float:
        return float(np.interp(share, self.shares, self.totals))

    def caught(self, budget: float) -> float:
        """The share of all hits that lie in this top share of the rows."""
        return self.total(budget) / float(self.totals[-1])

    def rates(self, bounds: Floats) -> Floats:
        """The rate, or mean, between each of these shares and the next."""
        totals = np.interp(bounds, self.shares, self.totals)
        return np.asarray(np.diff(totals) / (np.diff(bounds) * self.rows))

    def thinned(self) -> "Gains":
        if len(self.shares) <= CHART_POINTS:
            return self
        shares = np.linspace(0, 1, CHART_POINTS + 1)
        return Gains(shares, np.interp(shares, self.shares, self.totals), self.rows)


def gains(rates: Floats, amounts: Floats, weights: Floats, fold_of: Indices | None = None) -> Gains:
    """Each fold is ranked by itself, and gives the same share of its rows.

    Ranked together, a group's rows would be sorted by fold, the unluckiest fold first: the fewer
    hits a fold holds, the more were left for its tree to learn from.
    """
    if fold_of is None or len(rates) < FEWEST_FOLD_ROWS * (fold_of[-1] + 1):
        fold_of = np.zeros(len(rates), np.int64)
    cuts = np.flatnonzero(np.diff(fold_of)) + 1
    folds = zip(*(np.split(each, cuts) for each in (rates, amounts, weights)), strict=True)
    lines = [_line(*fold) for fold in folds]
    shares = np.unique(np.concatenate([line.shares for line in lines]))
    totals = np.sum([np.interp(shares, line.shares, line.totals) for line in lines], axis=0)
    return Gains(shares, totals, sum(line.rows for line in lines))


def _line(rates: Floats, amounts: Floats, weights: Floats) -> Gains:
    place = places(rates)
    rows, totals = (
        np.r_[0, np.bincount(place, each).cumsum()] for each in (weights, weights * amounts)
    )
    return Gains(rows / rows[-1], totals, float(rows[-1]))


def places(rates: Floats) -> Indices:
    """0 for the highest rate. A tree has few, so they are hashed before they are sorted."""
    codes, distinct = pd.factorize(rates)
    # Sums of shares that should be equal differ in their last digits.
    _, place = np.unique(
        -np.round(distinct / (np.abs(distinct).max() or 1), 12), return_inverse=True
    )
    return np.asarray(place[codes], np.int64)
