"""`tree-explorer segments`: ranks the tree's groups by the class of interest."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from explorer.cli.database import add_over_option, groups_over
from explorer.cli.evaluate_json import Json, whole
from explorer.cli.inputs import add_display_options, notes_of, open_fitted
from explorer.cli.output import add_json_option, print_csv, print_json, print_notes
from explorer.cli.table_options import add_table_options
from explorer.cli.tree_options import add_tree_options
from explorer.evaluate.groups import Group, Groups, groups_of
from explorer.evaluate.unseen import answer_unseen
from explorer.explain.document.blocks import Block, Grid, Text
from explorer.explain.document.plain_text import as_text
from explorer.export.groups import groups_csv, groups_xlsx
from explorer.messages import Translator
from explorer.project.testing import plan_of
from explorer.runtime import progress


def add_arguments(parser: ArgumentParser, say: Translator) -> None:
    add_display_options(parser, say)
    add_over_option(parser, say)
    add_json_option(parser, say)
    add_table_options(parser, say)
    add_tree_options(parser, say)


def run(arguments: Namespace, say: Translator) -> None:
    with progress.part(0, 2):
        project, grown = open_fitted(arguments)
    print_notes(notes_of(project, grown), say)
    with progress.part(1, 2):
        if arguments.over:
            groups = groups_over(arguments, grown, project.focus, say)
        else:
            unseen = answer_unseen(grown, plan_of(project.testing, grown.table))
            print_notes(unseen.folding.notes if unseen else (), say)
            groups = groups_of(grown, project.focus, unseen)
    suffix = Path(arguments.output or "").suffix.lower()
    if arguments.json:
        print_json([_json(groups, group, say) for group in groups])
    elif suffix == ".xlsx":
        sys.stdout.buffer.write(groups_xlsx(groups, say))
    elif suffix == ".csv":
        print_csv(groups_csv(groups, say))
    else:
        print(as_text(_blocks(groups), say), end="")


def _blocks(groups: Groups) -> list[Block]:
    """The rule is the widest column, so it goes last."""
    headings = groups.headings()
    names = sorted(headings, key=lambda name: name == "rule")
    rows = (tuple(shown[name] for name in names) for shown in map(groups.shown, groups))
    grid = Grid(tuple(headings[name] for name in names), tuple(rows))
    note = [Text(groups.unseen_note, "note")] if groups.unseen_note else []
    return [Text(groups.sentence), grid, *note]


def _json(groups: Groups, group: Group, say: Translator) -> Json:
    found: Json = {"node": group.node, "rule": say(group.rule), "rows": whole(group.rows)}
    if groups.focus is None:
        found["mean"] = group.rate
    else:
        found |= {"hits": whole(group.hits), "rate": group.rate}
    return found | {
        name: getattr(group, name) for name in ("lift", "share", "interval", "running", "unseen")
    }
