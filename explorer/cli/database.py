"""The options that hand a table to DuckDB."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.cli.output import print_notes
from explorer.data.cells import Cells
from explorer.data.choices import FileChoices
from explorer.database.opening import is_source, opened
from explorer.database.sampling import USUAL_ROWS, sample_cells, sample_note
from explorer.learn.fit import Fit
from explorer.messages import ExplorerError, Translator, message
from explorer.messages.numbers import show_rows
from explorer.model.tree import Tree
from explorer.project.disk import drafted
from explorer.runtime.limits import MEGABYTE, limits

if TYPE_CHECKING:
    from explorer.evaluate.groups import Groups


def add_source_options(parser: ArgumentParser, say: Translator, *, into: bool = False) -> None:
    add = parser.add_argument_group(say("database.cli_options")).add_argument
    add("--table", dest="source_table", metavar="NAME", help=say("database.cli_table"))
    add("--sample", type=int, metavar="N", help=say("database.cli_sample", usual=USUAL_ROWS))
    if into:
        add("--into", metavar="NAME", help=say("database.cli_into"))


def add_over_option(parser: ArgumentParser, say: Translator) -> None:
    parser.add_argument("--over", metavar="SOURCE", help=say("database.cli_over"))


def sampled_cells(path: str, arguments: Namespace) -> Cells | None:
    """None for an ordinary file, which is read whole."""
    # With `segments --over`, the table named may be that source's alone.
    is_taken = getattr(arguments, "over", None) and not is_source(path)
    table = None if is_taken else arguments.source_table
    if arguments.sample is None and table is None and not is_source(path):
        return None
    return sample_cells(path, arguments.sample, table, _file_choices(arguments))


def groups_over(arguments: Namespace, grown: Fit, focus: str | None, say: Translator) -> "Groups":
    from explorer.database.queries import exact_groups  # late: most commands need none of it

    path = arguments.over
    is_taken = is_source(arguments.table) and not is_source(path)
    table = None if is_taken else arguments.source_table
    with opened(path, table, _file_choices(arguments)) as source:
        groups = exact_groups(grown.tree, source, focus, say, grown.table.roles)
    counted = message(
        "database.counted", rows=show_rows(groups.rows), name=table or Path(path).name
    )
    print_notes([counted], say)
    return groups


def is_scored_in_place(arguments: Namespace) -> bool:
    """Whether the engine writes the answers, so that the rows never come into Python."""
    suffix, path = Path(arguments.output or "").suffix.lower(), Path(arguments.table)
    if arguments.into or suffix == ".parquet":
        return True
    is_large = path.is_file() and path.stat().st_size > limits().megabytes * MEGABYTE
    return suffix == ".csv" and not _needs_python(arguments) and (is_source(path) or is_large)


def cells_to_score(arguments: Namespace) -> Cells | None:
    """Every row gets an answer, so a sample is scored only when it was asked for."""
    cells = sampled_cells(arguments.table, arguments)
    if cells is not None and arguments.sample is None and (note := sample_note(cells)):
        raise ExplorerError("database.too_large_to_print", total=note.slots["total"])
    return cells


def score_in_place(arguments: Namespace, tree: Tree, focus: str | None, say: Translator) -> None:
    from explorer.database.queries import scored

    path, into = arguments.table, arguments.into
    if _needs_python(arguments) or (into and arguments.output):
        raise ExplorerError("database.in_place_alone")
    if into and not is_source(path):
        raise ExplorerError("database.into_needs_database")
    choices = _file_choices(arguments)
    with opened(path, arguments.source_table, choices, writable=bool(into)) as source:
        from explorer.database import duck

        answers = scored(tree, source, focus, say)
        if into:
            duck.save_as_table(answers, into)
            print_notes([message("database.made", table=into)], say)
        else:
            with drafted(arguments.output) as draft:
                is_parquet = Path(arguments.output).suffix.lower() == ".parquet"
                duck.save_as_file(answers, draft, parquet=is_parquet)


def _needs_python(arguments: Namespace) -> bool:
    return any((arguments.json, arguments.what_if, arguments.budget, arguments.sample is not None))


def _file_choices(arguments: Namespace) -> FileChoices:
    from explorer.cli.table_options import file_choices  # late: that module adds these options

    return file_choices(arguments) if "separator" in arguments else FileChoices()
