"""`tree-explorer fit`: grows a tree, prints it and may save it."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from explorer.cli.inputs import add_display_options, notes_of, open_fitted
from explorer.cli.output import add_json_option, one_line, print_json, print_notes
from explorer.cli.table_options import add_table_options
from explorer.cli.tree_options import add_tree_options
from explorer.evaluate.giveaway import giveaway
from explorer.export.outline import outline
from explorer.messages import ExplorerError, Translator, message
from explorer.model.tree import Node, Stop, Tree
from explorer.project.disk import write_file
from explorer.project.file import dump_project, is_project


def add_arguments(parser: ArgumentParser, say: Translator) -> None:
    parser.add_argument("--save", metavar="PROJECT", help=say("cli.save"))
    parser.add_argument("--regrow", action="store_true", help=say("replay.regrow_option"))
    add_json_option(parser, say)
    add_display_options(parser, say)
    add_table_options(parser, say)
    add_tree_options(parser, say)


def run(arguments: Namespace, say: Translator) -> None:
    if arguments.save is not None:
        _refuse_to_overwrite_other_files(Path(arguments.save))
    project, grown = open_fitted(arguments)
    tree, notes = grown.tree, notes_of(project, grown)
    if (leak := giveaway(grown)) is not None:
        notes.append(message("evaluate.giveaway", column=leak))
    print_notes(notes, say)
    if arguments.save is not None:
        write_file(arguments.save, dump_project(project, grown))
        print_notes([message("cli.saved", path=arguments.save)], say)
    if arguments.json:
        nodes = [_node_json(tree, node) for node in tree]
        said = [say(note) for note in notes]
        print_json({"leaves": tree.leaves, "depth": tree.height, "nodes": nodes, "notes": said})
    else:
        for line in outline(tree, say):
            print(one_line(line))


def _refuse_to_overwrite_other_files(path: Path) -> None:
    if path.is_file() and path.stat().st_size:
        with suppress(OSError), path.open("rb") as file:
            if is_project(file.read(1000)):
                return
        raise ExplorerError("cli.would_overwrite", path=str(path))


def _node_json(tree: Tree, node: Node) -> dict[str, object]:
    classes = zip(tree.target_column.categories, map(_count, node.counts), strict=True)
    described: dict[str, object] = {
        "id": node.id,
        "parent": node.parent,
        "depth": node.depth,
        "rows": _count(node.rows),
        "counts": None if tree.is_regression else dict(classes),
        "prediction": tree.target_column.plain(node.answer),
        "impurity": node.impurity,
        "column": None,
        "threshold": None,
        "thresholds": None,
        "groups": None,
        "gain": node.gain,
        "tied": [tree.columns[column].name for column in node.tied],
        "stop": None if node.stop is Stop.NONE else node.stop.name.lower(),
    }
    if split := node.split:
        column = tree.columns[split.column]
        described["column"] = column.name
        if split.threshold is None:
            described["groups"] = [[column.show(code) for code in codes] for codes in split.groups]
        elif split.threshold != float("inf"):
            described["threshold"] = column.plain(split.threshold)
            described["thresholds"] = [column.plain(each) for each in split.thresholds]
    return described


def _count(rows: float) -> float:
    """Whole, unless rows were shared among branches."""
    return int(rows) if rows.is_integer() else rows
