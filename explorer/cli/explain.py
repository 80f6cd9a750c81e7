"""`tree-explorer explain`: prints the worked solution of a node, of pruning, or of a whole tree."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from explorer.cli.inputs import notes_of, open_fitted
from explorer.cli.output import add_json_option, print_json, print_notes
from explorer.cli.table_options import add_table_options
from explorer.cli.tree_options import add_tree_options
from explorer.explain.document.blocks import Block
from explorer.explain.document.figures import DECIMALS, DEFAULT_DECIMALS, Figures
from explorer.explain.solution import Sheet, as_data, solve
from explorer.explain.solution.pruning.sequence import sequence_of
from explorer.export.worksheet import worksheet
from explorer.export.worksheet.layouts import LAYOUTS
from explorer.messages import ExplorerError, Translator
from explorer.read.examples import title_of
from explorer.read.meaning.validation import with_validation_cells


def add_arguments(parser: ArgumentParser, say: Translator) -> None:
    parser.add_argument("--node", type=int, metavar="ID", help=say("worksheet.option_node"))
    parser.add_argument("--sequence", action="store_true", help=say("worksheet.option_sequence"))
    parser.add_argument(
        "--worksheet", choices=("answers", "questions"), help=say("worksheet.option_worksheet")
    )
    add_document_options(parser, say, say("worksheet.option_to"))
    add_json_option(parser, say)
    add_table_options(parser, say)
    add_tree_options(parser, say)


def add_document_options(parser: ArgumentParser, say: Translator, about_format: str) -> None:
    parser.add_argument("--to", choices=LAYOUTS, help=about_format)
    parser.add_argument(
        "--decimals",
        type=int,
        choices=DECIMALS,
        default=DEFAULT_DECIMALS,
        metavar="N",
        help=say("worksheet.option_decimals"),
    )


def run(arguments: Namespace, say: Translator) -> None:
    _check(arguments)
    project, grown = open_fitted(arguments)
    decimals = arguments.decimals
    solution = solve(grown, arguments.node or 0)
    print_notes(notes_of(project, grown), say)
    if arguments.json:
        print_json(sequence_of(grown).as_data() if arguments.sequence else as_data(solution))
        return
    blocks: Iterable[Block]
    if arguments.sequence:
        blocks = sequence_of(grown).blocks(Figures(decimals))
    elif arguments.worksheet:
        name = title_of(project.example, say) or project.name
        cells = with_validation_cells(project.cells, project.choices)
        blocks = worksheet(name, cells, grown, decimals, arguments.worksheet == "answers")
    else:
        blocks = Sheet(solution, decimals).blocks()
    by_suffix = {f".{layout.suffix}": name for name, layout in LAYOUTS.items()}
    layout = arguments.to or by_suffix.get(Path(arguments.output or "").suffix.lower(), "text")
    print(LAYOUTS[layout].write(blocks, say), end="")


def _check(arguments: Namespace) -> None:
    if arguments.sequence and (arguments.worksheet or arguments.node is not None):
        raise ExplorerError("worksheet.sequence_alone")
    if arguments.worksheet and arguments.node is not None:
        raise ExplorerError("worksheet.whole_tree")
    if arguments.json and (arguments.worksheet or arguments.to):
        raise ExplorerError("worksheet.not_json")
