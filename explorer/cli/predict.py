"""`tree-explorer predict`: answers each row of a table with the tree saved in a project."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from explorer.cli import database
from explorer.cli.budget import budget_of
from explorer.cli.inputs import content_of, displayed, open_saved
from explorer.cli.output import add_json_option, print_csv, print_json, print_notes
from explorer.cli.table_options import add_file_options, file_choices
from explorer.data.cells import Cells
from explorer.database.sampling import sample_note
from explorer.export.ranked_list import id_columns, ranked_cells, ranking, ranking_notes
from explorer.export.table import write_csv, write_xlsx
from explorer.messages import ExplorerError, Translator, message
from explorer.model.tree import Tree
from explorer.project.project import Project
from explorer.read.meaning.infer import type_table
from explorer.read.samples import Samples, read_samples, read_samples_file
from explorer.runtime import progress
from explorer.whatif import paths
from explorer.whatif.batch import Batch, score, scored_cells, summary, with_column
from explorer.whatif.counterfactuals import Advice, Adviser, Suggestion, wording
from explorer.whatif.values import Extents, extents_of


def add_arguments(parser: ArgumentParser, say: Translator) -> None:
    add = parser.add_argument
    add("project", metavar="PROJECT", help=say("scoring.cli_project"))
    add("table", metavar="TABLE", help=say("scoring.cli_table"))
    add("--what-if", action="store_true", help=say("scoring.cli_what_if"))
    add("--lock", action="append", default=[], metavar="COLUMN", help=say("scoring.cli_lock"))
    add("--budget", metavar="PERCENT", help=say("scoring.cli_budget"))
    add("--focus", metavar="CLASS", help=say("cli.focus"))
    add_json_option(parser, say)
    add_file_options(parser, say)
    database.add_source_options(parser, say, into=True)


def run(arguments: Namespace, say: Translator) -> None:
    if arguments.budget and (arguments.json or arguments.what_if):
        raise ExplorerError("scoring.cli_budget_alone")
    project, tree = open_saved(arguments.project)
    project = displayed(project, arguments, tree.target_column.categories)
    if database.is_scored_in_place(arguments):
        database.score_in_place(arguments, tree, project.focus, say)
    else:
        _write_answers(arguments, project, tree, say)
    if sample := sample_note(project.cells):
        print_notes([message("database.grown_on_sample", **sample.slots)], say)


def _write_answers(arguments: Namespace, project: Project, tree: Tree, say: Translator) -> None:
    suffix = Path(arguments.output or "").suffix.lower()
    if (
        arguments.output not in (None, "-")
        and not arguments.json
        and suffix not in (".csv", ".xlsx")
    ):
        raise ExplorerError("scoring.cli_output_kind")
    cells = _answer(arguments, project, tree, say)
    if cells is not None and suffix == ".xlsx":
        sys.stdout.buffer.write(write_xlsx(cells))
    elif cells is not None:
        print_csv(write_csv(cells))


def _answer(arguments: Namespace, project: Project, tree: Tree, say: Translator) -> Cells | None:
    """The table to write, unless the answers were printed as JSON."""
    locked, budget = _positions(tree, arguments.lock), budget_of(arguments.budget)
    table = type_table(project.cells, project.choices)
    extents = extents_of(table, {*table.features, *tree.asked})
    batch = score(tree, _samples(arguments, tree), extents)
    print_notes(summary(batch), say)
    if budget:
        ranked = ranking(batch, table, project.focus)
        print_notes(ranking_notes(ranked, budget), say)
        return ranked_cells(ranked, budget, id_columns(table, batch.samples.cells.names), say)
    advice = _advise(batch, extents, locked, say) if arguments.what_if else None
    if arguments.json:
        rows = [_row_json(batch, row, say) for row in range(len(batch.samples))]
        for row, given in zip(rows, advice or [], strict=False):
            row["changes"] = given and [_change_json(tree, each, say) for each in given.suggestions]
        print_json(rows)
        return None
    cells = scored_cells(batch, say)
    if advice is None:
        return cells
    texts = [_advice_text(tree, given, say) if given else "" for given in advice]
    return with_column(cells, say("scoring.column_what_if"), pa.chunked_array([texts], pa.string()))


def _samples(arguments: Namespace, tree: Tree) -> Samples:
    if (cells := database.cells_to_score(arguments)) is not None:
        return read_samples(tree.columns, cells, tree.asked, tree.target)
    content, name = content_of(arguments.table), Path(arguments.table).name
    choices = file_choices(arguments)
    return read_samples_file(tree.columns, content, name, tree.asked, choices, tree.target)


def _positions(tree: Tree, wanted: Sequence[str]) -> set[int]:
    names = [column.name for column in tree.columns]
    if unknown := [name for name in wanted if name not in names]:
        raise ExplorerError("cli.no_such_column", column=unknown[0], names=names[:30])
    return {names.index(name) for name in wanted}


def _advise(
    batch: Batch, extents: Extents, locked: set[int], say: Translator
) -> list[Advice | None]:
    adviser = Adviser(batch.tree, extents)
    advice: list[Advice | None] = [None] * len(batch.samples)
    known: dict[str, Advice] = {}
    for row in batch.answered.nonzero()[0].tolist():
        progress.report(row / len(batch.samples))
        sample = batch.samples.row(row)
        asked = repr([sample[column] for column in batch.tree.asked])  # as text, NaN equals NaN
        if asked not in known:
            known[asked] = adviser.advise(sample, locked)
        advice[row] = known[asked]
    print_notes([message("whatif.not_cause")], say)
    if count := sum(not given.complete for given in advice if given):
        print_notes([message("scoring.incomplete", count=count)], say)
    return advice


def _row_json(batch: Batch, row: int, say: Translator) -> dict[str, object]:
    if not batch.answered[row]:
        reasons = [say(reason) for reason in batch.notes[row]]
        return {"prediction": None, "probabilities": None, "path": [], "notes": reasons}
    tree, sample, walk = batch.tree, batch.samples.row(row), batch.walks[batch.way[row]]
    shares = dict(zip(tree.target_column.categories, walk.shares, strict=True))
    notes = [*batch.notes.get(row, ()), *paths.notes(tree, sample, walk)]
    return {
        "prediction": tree.target_column.plain(walk.answer),
        "probabilities": None if tree.is_regression else shares,
        "path": list(walk.path),
        "notes": list(dict.fromkeys(map(say, notes))),
    }


def _change_json(tree: Tree, suggestion: Suggestion, say: Translator) -> dict[str, object]:
    changed = [(tree.columns[index], value) for index, value in suggestion.values.items()]
    return {
        "prediction": tree.target_column.plain(suggestion.answer),
        "set": {column.name: column.plain(value) for column, value in changed},
        "rule": wording(suggestion, tree, say),
    }


def _advice_text(tree: Tree, advice: Advice, say: Translator) -> str:
    ways = [
        say("whatif.would_give", change=wording(s, tree, say), answer=tree.show_answer(s.answer))
        for s in advice.suggestions
    ]
    return say("whatif.also").join(ways) or say("whatif.no_change")
