"""The one value that the app edits, undoes and saves."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from explorer.data.cells import Cells
from explorer.data.choices import Choices
from explorer.data.table import Role
from explorer.draw.style import Labels
from explorer.learn.manual.edits import Edit
from explorer.learn.settings import Options, Settings
from explorer.model.tree import Tree


@dataclass(frozen=True)
class Sample:
    values: Mapping[str, str] = field(default_factory=dict)
    """Text by column name, read as that column was in training. Absent or empty is unknown."""
    name: str = ""


@dataclass(frozen=True)
class Attachment:
    """A second table, under the name of its file."""

    name: str
    cells: Cells


@dataclass(frozen=True)
class Testing:
    """How the tree is scored."""

    way: Literal["folds", "holdout", "table", "time", "each"] = "folds"
    folds: int | None = None
    """None goes by the size of the table."""
    held_percent: int = 30
    seed: int = 0
    table: Attachment | None = None


@dataclass(frozen=True)
class Pin:
    """What grew the tree that the current one is compared with."""

    choices: Choices
    options: Options
    edits: tuple[Edit, ...] = ()


@dataclass(frozen=True)
class SavedTree:
    """The tree in a file, with what was worked out to grow it."""

    tree: Tree
    roles: tuple[Role, ...]
    settings: Settings
    edits: tuple[Edit, ...] = ()
    """The hand edits that it already has."""
    held_out: tuple[int, ...] = field(default=(), repr=False)
    """The rows that have a target, but that it was not grown on."""
    imported: bool = False
    """Whether scikit-learn grew it."""


@dataclass(frozen=True)
class Project:
    name: str
    cells: Cells
    choices: Choices = field(default_factory=Choices)
    options: Options = field(default_factory=Options)
    edits: tuple[Edit, ...] = ()
    sample: Sample | None = None
    """The sample being tried."""
    samples: tuple[Sample, ...] = ()
    """The samples kept under a name."""
    example: str | None = None
    """The gallery's key, while the cells are still the example's own."""
    testing: Testing = field(default_factory=Testing)
    pin: Pin | None = None
    to_score: Attachment | None = None
    """A file of samples. Without one, the open table is the one scored."""
    focus: str | None = None
    """The class of interest. None is the rarer of two."""
    labels: Labels = "plain"
    """What the picture's nodes say."""
    budget: float | None = None
    """The share of the rows that the user can act on."""
    saved: SavedTree | None = None
    """The tree that the project was opened with. `saved.standing_tree` says if it still holds."""
    saved_for: tuple[object, ...] = field(default=(), compare=False, repr=False)
