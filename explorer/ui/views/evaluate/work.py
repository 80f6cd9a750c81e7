"""The long work of testing a tree. Each part is done when first shown, and then kept.

Other views share it: the groups' honest rates and the size control's score come from one test.
"""

from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.evaluate import summary
from explorer.evaluate.comparison import assess_pinned
from explorer.evaluate.curve import Curve, curve, unlimited
from explorer.evaluate.giveaway import giveaway
from explorer.evaluate.groups import Groups, groups_of, with_unseen_rates
from explorer.evaluate.report import Report
from explorer.evaluate.stability import Stability, stability
from explorer.evaluate.unseen import Unseen, answer_unseen, tree_of_fold
from explorer.messages import ExplorerError, Message
from explorer.model.tree import Tree
from explorer.project.project import Pin
from explorer.project.testing import plan_of
from explorer.read.meaning.infer import type_table
from explorer.ui import jobs
from explorer.ui.scene import Scene
from explorer.ui.views.evaluate import state

LAST_TEST = "evaluate_last_test"
"""Its trees are cut to size, where that spares growing them again."""


def unseen(scene: Scene) -> Unseen | None:
    grown = scene.fit
    plan, previous = plan_of(scene.project.testing, grown.table), st.session_state.get(LAST_TEST)
    work = partial(answer_unseen, grown, plan, previous=previous)
    made = jobs.run("evaluate-unseen", (grown, plan), work, _testing(scene))
    st.session_state[LAST_TEST] = made
    return made


def report(scene: Scene) -> Report:
    inputs = scene.fit, unseen(scene), scene.project.focus
    work = partial(summary.worked_out, *inputs)
    return jobs.run("evaluate-report", inputs, work, _testing(scene))


def short_score(scene: Scene) -> str | None:
    """None where there is no honest score. The Evaluate view says why."""
    try:
        score = summary.short_score(report(scene))
    except ExplorerError:
        return None
    return scene.say(score) if score else None


def budget_catch(scene: Scene) -> Message | None:
    """What the project's budget would catch, going by unseen rows."""
    try:
        return summary.budget_catch(report(scene), scene.project.budget)
    except ExplorerError:
        return None


def groups(scene: Scene) -> Groups:
    """Quick, since it grows nothing."""
    inputs = scene.fit, scene.project.focus
    return jobs.run_light(
        "groups", inputs, partial(groups_of, *inputs), scene.say("groups.counting")
    )


def honest_groups(scene: Scene) -> Groups:
    """With their rates on unseen rows, where the tree can be tested."""
    counted = groups(scene)
    try:
        tested = unseen(scene)
    except ExplorerError:
        return counted
    if tested is None:
        return counted
    inputs = counted, tested
    return jobs.run_light(
        "honest-groups", inputs, partial(with_unseen_rates, *inputs), _testing(scene)
    )


def leak(scene: Scene) -> str | None:
    """The column that all but gives the answer away, unless the user has vouched for it."""
    inputs = scene.fit, tuple(state.current().known_before)
    return jobs.run_light("giveaway", inputs, partial(giveaway, *inputs), _testing(scene))


def vouch_for(column: str) -> None:
    state.current().known_before.append(column)


def sizes(scene: Scene, current: Report) -> Curve:
    grown, tested = current.fit, current.tested
    # The curve is the same whichever of its points is the tree.
    options = unlimited(grown)
    inputs = grown.table, options, grown.edits, tested and tested.folding.plan, current.focus
    label = scene.say("evaluate_view.cutting")
    return jobs.run("evaluate-curve", inputs, partial(curve, current), label)


def resampled(scene: Scene, current: Report) -> Stability:
    label = scene.say("evaluate_view.resampling")
    return jobs.run("evaluate-stability", current, partial(stability, current), label)


def fold_tree(scene: Scene, tested: Unseen, fold: int) -> Tree:
    if tree := tested.kept_tree(fold):
        return tree
    work = partial(tree_of_fold, tested, fold)
    return jobs.run("evaluate-fold", (tested, fold), work, scene.say("app.growing"))


def pinned(scene: Scene, pin: Pin, current: Report) -> Report:
    """The pinned choices and settings, on today's rows and the current tree's folds."""
    project, table = scene.project, scene.table
    choices = replace(project.choices, target=pin.choices.target, columns=pin.choices.columns)
    has_same_target = pin.choices.target in (None, table.columns[table.target].name)
    if choices.columns != project.choices.columns or not has_same_target:
        work = partial(type_table, project.cells, choices)
        table = jobs.run("pinned-table", (project.cells, choices), work, scene.say("app.typing"))
    inputs = current, table, pin.options, pin.edits
    return jobs.run("evaluate-pinned", inputs, partial(assess_pinned, *inputs), _testing(scene))


def _testing(scene: Scene) -> str:
    return scene.say("evaluate_view.testing")
