"""Writes the file, and reads one of any version or says what is wrong with it."""

import json
from typing import Literal

from pydantic import BaseModel, ValidationError

from explorer.messages import ExplorerError
from explorer.project.format import version1
from explorer.project.format.nodes import read_tree, stored_tree
from explorer.project.format.schema import Document
from explorer.project.format.stored import DamageError
from explorer.project.project import Project, SavedTree
from explorer.runtime.limits import check_shape

FORMAT = "tree-explorer"
VERSION = 2


class Header(BaseModel):
    format: Literal["tree-explorer"]
    version: int


def dump(project: Project, saved: SavedTree | None) -> bytes:
    tree = saved and stored_tree(saved, project.edits)
    parts = {"format": FORMAT, "version": VERSION, "project": project, "tree": tree}
    return Document.model_validate(parts).model_dump_json().encode() + b"\n"


def load(content: bytes) -> tuple[Project, SavedTree | None]:
    try:
        return _read(Document.model_validate_json(content))
    except ValidationError as error:
        if _version_of(content, error) != 1:
            raise _damaged(*error.errors(include_input=False)[0]["loc"]) from None
    try:
        document = Document.model_validate(version1.reshaped(json.loads(content)))
    except ValidationError as error:
        raise _damaged(*error.errors(include_input=False)[0]["loc"]) from None
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise _damaged("tree") from None
    project, saved = _read(document)
    return version1.completed(project, saved) if saved else (project, None)


def _read(document: Document) -> tuple[Project, SavedTree | None]:
    try:
        project: Project = document.project.value()
    except DamageError as damage:
        raise _damaged("project", *damage.args) from None
    check_shape(len(project.cells), len(project.cells.names))
    try:
        saved = read_tree(document.tree, project.edits) if document.tree else None
    except (DamageError, LookupError, ValueError):
        raise _damaged("tree") from None
    names = project.cells.names
    # A table of class counts has one more column than its cells, the target.
    if saved and tuple(column.name for column in saved.tree.columns[: len(names)]) != names:
        raise _damaged("tree", "columns")
    return project, saved


def _version_of(content: bytes, error: ValidationError) -> int:
    if error.errors(include_input=False)[0]["type"] == "json_invalid":
        is_ours = FORMAT.encode() in content[:100]
        raise ExplorerError("project.cut_short" if is_ours else "project.not_a_project")
    try:
        version = Header.model_validate_json(content).version
    except ValidationError:
        raise ExplorerError("project.not_a_project") from None
    if version > VERSION:
        raise ExplorerError("project.newer", version=version, known=VERSION)
    return version


def _damaged(*place: object) -> ExplorerError:
    return ExplorerError("project.damaged", place=".".join(map(str, place))[:100])
