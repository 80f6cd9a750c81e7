"""The estimators' parameters: the tree options, in the form that scikit-learn asks for."""

from collections.abc import Iterable
from contextlib import suppress
from numbers import Integral
from typing import Any

from sklearn.base import BaseEstimator

from explorer.learn.settings import Method, Options
from explorer.messages import ExplorerError
from explorer.read.frames import spelled
from explorer.runtime.compiler import available_threads


class TreeParameters(BaseEstimator):  # type: ignore[misc]
    def __init__(
        self,
        method: str = "auto",
        *,
        criterion: str | None = None,
        splits: str | None = None,
        log_base: int | str | None = None,
        missing: str | None = None,
        max_depth: int | None = None,
        min_split: int | None = None,
        min_leaf: int | None = None,
        purity: float | None = None,
        min_gain: float | None = None,
        max_leaves: int | None = None,
        no_reuse: bool = False,
        prune: str | None = None,
        strength: float | None = None,
        confidence: float | None = None,
        balanced: bool | None = None,
        average_gain: bool | None = None,
        threshold_penalty: bool | None = None,
        two_row_minimum: bool | None = None,
        significance: float | None = None,
        merge_significance: float | None = None,
        keep_on_tie: bool | None = None,
        loss: str | None = None,
        leaf_price: float | None = None,
        one_standard_error: bool | None = None,
        min_category: int | None = None,
        round_thresholds: bool | None = None,
        prefer_column: str | None = None,
        prefer_class: object | None = None,
        costs: Iterable[tuple[object, object, float]] | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.method = method
        self.criterion = criterion
        self.splits = splits
        self.log_base = log_base
        self.missing = missing
        self.max_depth = max_depth
        self.min_split = min_split
        self.min_leaf = min_leaf
        self.purity = purity
        self.min_gain = min_gain
        self.max_leaves = max_leaves
        self.no_reuse = no_reuse
        self.prune = prune
        self.strength = strength
        self.confidence = confidence
        self.balanced = balanced
        self.average_gain = average_gain
        self.threshold_penalty = threshold_penalty
        self.two_row_minimum = two_row_minimum
        self.significance = significance
        self.merge_significance = merge_significance
        self.keep_on_tie = keep_on_tie
        self.loss = loss
        self.leaf_price = leaf_price
        self.one_standard_error = one_standard_error
        self.min_category = min_category
        self.round_thresholds = round_thresholds
        self.prefer_column = prefer_column
        self.prefer_class = prefer_class
        self.costs = costs
        self.n_jobs = n_jobs

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A parameter that is newer than a pickle has its default."""
        super().__setstate__(vars(TreeParameters()) | state)

    def _options(self) -> Options:
        # Not `get_params`, which inspects the signature anew each time.
        given = {name: getattr(self, name) for name in vars(TreeParameters())}
        given = {name: value for name, value in given.items() if value is not None}
        method = given.pop("method", Method.AUTO)
        given.pop("n_jobs", None)
        if given.pop("no_reuse", False):
            given["reuse"] = False
        if given.get("criterion") == "squared_error":
            given["criterion"] = "squared-error"
        if "prefer_class" in given:
            given["prefer_class"] = spelled(given["prefer_class"])
        with suppress(KeyError, TypeError, ValueError):  # the settings say what is wrong with them
            given["costs"] = [(spelled(a), spelled(b), cost) for a, b, cost in given["costs"]]
        return Options(method, given)

    def _threads(self) -> int | None:
        if self.n_jobs is None:
            return None
        if not isinstance(self.n_jobs, Integral) or not self.n_jobs:
            raise ExplorerError("estimator.bad_jobs", value=self.n_jobs)
        return self.n_jobs if self.n_jobs > 0 else max(available_threads() + 1 + self.n_jobs, 1)
