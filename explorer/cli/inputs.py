"""Opens the files that a command is given."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from explorer.cli.database import sampled_cells
from explorer.cli.table_options import column_choices, file_choices
from explorer.cli.tree_options import tree_options
from explorer.data.choices import FileChoices
from explorer.draw.style import LABELS
from explorer.learn.fit import Fit
from explorer.messages import ExplorerError, Message, Translator, message
from explorer.model.decision import class_code
from explorer.model.tree import Tree
from explorer.project.disk import read_file, read_stream
from explorer.project.file import is_project, load_project, load_tree
from explorer.project.project import Project
from explorer.project.saved import fit_or_saved, fit_project, origin_note, standing_tree
from explorer.read.file import read_cells
from explorer.read.meaning.infer import type_table


def add_display_options(parser: ArgumentParser, say: Translator) -> None:
    """What pictures, groups and verdicts speak of. Both are saved with a project."""
    parser.add_argument("--focus", metavar="CLASS", help=say("cli.focus"))
    parser.add_argument("--labels", choices=LABELS, help=say("cli.labels"))


def open_project(arguments: Namespace) -> Project:
    """The TABLE argument, which may be a saved project, with the table and tree options."""
    project = _read(arguments)
    return replace(
        project,
        choices=column_choices(arguments, project.cells.names, project.choices),
        options=tree_options(arguments, project.options),
        saved=None if getattr(arguments, "regrow", False) else project.saved,
    )


def open_fitted(arguments: Namespace) -> tuple[Project, Fit]:
    """The same with the display options too, and its tree."""
    project = open_project(arguments)
    table = type_table(project.cells, project.choices)
    project = displayed(project, arguments, table.columns[table.target].categories)
    return project, fit_or_saved(table, project.options, project.edits, standing_tree(project))


def open_saved(path: str) -> tuple[Project, Tree]:
    """A PROJECT argument, and the tree saved in it."""
    project, tree = load_tree(content_of(path))
    return project, tree or fit_project(project).tree


def displayed(project: Project, arguments: Namespace, classes: Sequence[str]) -> Project:
    """The project with the display options applied."""
    if (focus := getattr(arguments, "focus", None)) is not None:
        if not classes:
            raise ExplorerError("cli.focus_needs_classes")
        project = replace(project, focus=classes[class_code(classes, focus)])
    return replace(project, labels=getattr(arguments, "labels", None) or project.labels)


def notes_of(project: Project, grown: Fit) -> list[Message]:
    """All that was decided on the way from the file to the tree."""
    notes = [*project.cells.notes, *grown.table.notes, *grown.notes]
    origin = origin_note(grown)
    notes = [message("replay.regrow_command", origin=n) if n == origin else n for n in notes]
    return [note for index, note in enumerate(notes) if note not in notes[:index]]


def _read(arguments: Namespace) -> Project:
    path, choices = Path(arguments.table), file_choices(arguments)
    if "sample" in arguments and (cells := sampled_cells(arguments.table, arguments)) is not None:
        return Project(arguments.source_table or path.stem, cells)
    content = content_of(arguments.table)
    if not is_project(content):
        return Project(path.stem, read_cells(content, path.name, choices))
    if choices != FileChoices():
        raise ExplorerError("cli.already_read", name=path.name)
    return load_project(content).project


def content_of(path: str) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    return read_stream(sys.stdin.buffer) if path == "-" else read_file(path)
