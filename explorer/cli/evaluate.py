"""`tree-explorer evaluate`: scores the tree on rows that it has not seen."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from explorer.cli.budget import budget_of
from explorer.cli.evaluate_json import as_json
from explorer.cli.evaluate_text import blocks
from explorer.cli.inputs import add_display_options, content_of, notes_of, open_fitted
from explorer.cli.output import add_json_option, print_json, print_notes
from explorer.cli.table_options import add_table_options
from explorer.cli.tree_options import add_tree_options
from explorer.evaluate import summary
from explorer.evaluate.curve import curve
from explorer.evaluate.giveaway import giveaway
from explorer.evaluate.plans import (
    CrossValidation,
    HoldOut,
    LaterRows,
    LeaveOneOut,
    OtherTable,
    Plan,
    date_columns,
)
from explorer.evaluate.report import Report, assess
from explorer.evaluate.stability import stability
from explorer.explain.document.plain_text import as_text
from explorer.learn.fit import Fit
from explorer.messages import Message, Translator, message
from explorer.project.project import Project
from explorer.project.testing import plan_of
from explorer.runtime import progress


def add_arguments(parser: ArgumentParser, say: Translator) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--folds", type=int, metavar="N", help=say("evaluate.option_folds"))
    add("--leave-one-out", action="store_true", help=say("evaluate.option_each"))
    add("--holdout", type=float, metavar="SHARE", help=say("evaluate.option_holdout"))
    add("--test", metavar="TABLE", help=say("evaluate.option_test"))
    add = parser.add_argument
    add("--seed", type=int, metavar="N", help=say("evaluate.option_seed"))
    add("--budget", metavar="PERCENT", help=say("evaluate.option_budget"))
    add("--curve", action="store_true", help=say("evaluate.option_curve"))
    add("--stability", action="store_true", help=say("evaluate.option_stability"))
    add_display_options(parser, say)
    add_json_option(parser, say)
    add_table_options(parser, say)
    add_tree_options(parser, say)


def run(arguments: Namespace, say: Translator) -> None:
    budget = budget_of(arguments.budget)
    steps = 2 + arguments.curve + arguments.stability
    with progress.part(0, steps):
        project, grown = open_fitted(arguments)
    budget = budget or project.budget
    with progress.part(1, steps):
        report = assess(grown, _plan(arguments, project, grown), project.focus)
    with progress.part(2, steps):
        sizes = curve(report) if report.tested and arguments.curve else None
    with progress.part(steps - 1, steps):
        resampled = stability(report) if arguments.stability else None
    leak = giveaway(grown)
    notes = [*notes_of(project, grown), *summary.method(report), *_offers(report)]
    notes += [message("evaluate.giveaway", column=leak)] if leak else []
    print_notes(notes, say)
    if arguments.json:
        said = [say(note) for note in (*notes, *summary.findings(report), summary.verdict(report))]
        print_json(as_json(report, budget, sizes, resampled) | {"giveaway": leak, "notes": said})
    else:
        print(as_text(blocks(report, budget, sizes, resampled), say), end="")


def _plan(arguments: Namespace, project: Project, grown: Fit) -> Plan:
    """The options overrule how a saved project is tested."""
    seed = project.testing.seed if arguments.seed is None else arguments.seed
    if arguments.test is not None:
        return OtherTable.read(grown, content_of(arguments.test), Path(arguments.test).name)
    if arguments.holdout is not None:
        return (HoldOut if grown.table.times is None else LaterRows)(arguments.holdout, seed)
    if arguments.leave_one_out:
        return LeaveOneOut()
    if arguments.folds is not None:
        return CrossValidation(arguments.folds, seed)
    way = project.testing.way if arguments.time is None else "time"
    return plan_of(replace(project.testing, way=way, seed=seed), grown.table)


def _offers(report: Report) -> list[Message]:
    table = report.fit.table
    if not report.tested:
        return [message("evaluate.offer_each")]
    if table.times is None and not report.tested.folding.tests_main_tree:
        dates = date_columns(table)[:1]
        return [message("evaluate.offer_time", column=table.columns[at].name) for at in dates]
    return []
