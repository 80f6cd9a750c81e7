"""Version 2, field by field. The defaults belong to the format: none may change.

A field that is added later needs a default that means what files without it meant.
"""

from typing import Annotated, Literal

from pydantic import Field

from explorer.data import cells, choices, column
from explorer.data.column import DateOrder, DecimalMark, Kind
from explorer.data.table import Role
from explorer.learn import settings
from explorer.learn.manual import edits
from explorer.learn.settings import (
    Branching,
    Costs,
    Criterion,
    LogBase,
    Loss,
    Method,
    Missing,
    Pruning,
    Value,
)
from explorer.project import project
from explorer.project.format.soundness import sound_cells
from explorer.project.format.stored import Note, Notes, Record, Stored, Texts

Whole = Annotated[int, Field(ge=-(2**31), lt=2**31)]
Index = Annotated[int, Field(ge=0, lt=2**31)]


class Unit(Stored, means=column.Unit):
    prefix: str = ""
    suffix: str = ""
    exponent: int = Field(default=0, ge=-30, le=30)


class Column(Stored, means=column.Column):
    name: str
    kind: Kind
    categories: tuple[str, ...] = ()
    unit: Unit = Unit()
    whole: bool = False
    decimal: DecimalMark = "."
    date_order: DateOrder | None = None
    is_flag: bool = False
    thousands: str = ""
    clock: str = ""
    bounds: tuple[tuple[str, float], ...] = ()
    missing_codes: tuple[float | str, ...] = ()
    points_from: float | None = None
    single_precision: bool = False
    gapless: bool = False
    other: str | None = None


class ColumnChoice(Stored, means=choices.ColumnChoice):
    use: bool | None = None
    kind: Kind | None = None
    order: tuple[str, ...] | None = None
    date_order: DateOrder | None = None
    decimal: DecimalMark | None = None
    exact: bool | None = None
    missing_codes: tuple[str, ...] | None = None
    saved: Column | None = None


class ValidationTable(Stored, means=choices.ValidationTable):
    name: str
    texts: dict[str, tuple[str, ...]]
    decimals: dict[str, DecimalMark] = Field(default_factory=dict)


class Choices(Stored, means=choices.Choices):
    target: str | None = None
    columns: dict[str, ColumnChoice] = Field(default_factory=dict)
    weight: str | None = None
    counts: tuple[str, ...] = ()
    group: str | None = None
    time: str | None = None
    validation_rows: tuple[Index, ...] = ()
    validation_table: ValidationTable | None = None


class Source(Stored, means=cells.Source):
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None


class Cells(Stored, means=cells.Cells, check=sound_cells):
    names: tuple[str, ...]
    texts: tuple[Texts, ...]
    notes: Notes = ()
    source: Source = Source()
    declared: Choices = Choices()
    typed_in: bool = False
    unread: dict[Index, Note] = Field(default_factory=dict)


class Options(Stored, means=settings.Options):
    method: Method = Method.AUTO
    changes: dict[str, Value] = Field(default_factory=dict)


class Settings(Stored, means=settings.Settings):
    criterion: Criterion
    splits: Branching
    missing: Missing
    log_base: LogBase
    reuse: bool
    balanced: bool
    average_gain: bool
    threshold_penalty: bool
    two_row_minimum: bool
    max_depth: int | None
    min_split: int
    min_leaf: int
    purity: float | None
    min_gain: float | None
    max_leaves: int | None
    prune: Pruning
    strength: float | None
    confidence: float
    significance: float = 0.05
    merge_significance: float = 0.05
    keep_on_tie: bool = False
    prune_edits: bool = False
    loss: Loss = Loss.ERRORS
    leaf_price: float = 0.0
    one_standard_error: bool = False
    min_category: int = 1
    round_thresholds: bool = False
    prefer_column: str | None = None
    prefer_class: str | None = None
    costs: Costs = ()


class NamedSplit(Stored, means=edits.NamedSplit):
    column: str
    thresholds: tuple[float, ...] = ()
    groups: tuple[tuple[str, ...], ...] = ()
    missing: int = -1


class Turn(Stored, means=edits.Turn):
    column: str
    category: str | None = None
    branch: int = 0
    split: NamedSplit | None = None


class SplitOn(Stored, means=edits.SplitOn):
    action: Literal["split"]
    path: tuple[Turn, ...]
    column: str
    threshold: float | None = None
    group: tuple[str, ...] | None = None
    grow_rest: bool = True
    made: NamedSplit | None = None


class StopWith(Stored, means=edits.StopWith):
    action: Literal["stop"]
    path: tuple[Turn, ...]
    answer: str | float | None = None


class GrowOn(Stored, means=edits.GrowOn):
    action: Literal["grow"]
    path: tuple[Turn, ...]


Edits = tuple[Annotated[SplitOn | StopWith | GrowOn, Field(discriminator="action")], ...]


class Sample(Stored, means=project.Sample):
    values: dict[str, str] = Field(default_factory=dict)
    name: str = ""


class Attachment(Stored, means=project.Attachment):
    name: str
    cells: Cells


class Testing(Stored, means=project.Testing):
    way: Literal["folds", "holdout", "table", "time", "each"] = "folds"
    folds: int | None = None
    held_percent: int = 30
    seed: int = 0
    table: Attachment | None = None


class Pin(Stored, means=project.Pin):
    choices: Choices
    options: Options
    edits: Edits = ()


class Project(Stored, means=project.Project):
    name: str
    cells: Cells
    choices: Choices = Choices()
    options: Options = Options()
    edits: Edits = ()
    sample: Sample | None = None
    samples: tuple[Sample, ...] = ()
    example: str | None = None
    testing: Testing = Testing()
    pin: Pin | None = None
    to_score: Attachment | None = None
    focus: str | None = None
    labels: Literal["plain", "counts", "textbook"] = "plain"
    budget: float | None = Field(default=None, ge=0, le=1)


class Nodes(Record):
    """One entry per node, in pre-order."""

    parent: list[Whole]
    rows: list[float]
    counts: list[list[float]]
    answer: list[float]
    impurity: list[float]
    stop: list[str | None]
    marks: dict[str, list[Index]] = Field(default_factory=dict)
    """By the mark's name, the nodes that have it."""


class Splits(Record):
    """One entry per node that has a split, in pre-order."""

    column: list[Index]
    thresholds: list[list[float]]
    groups: list[list[list[Index]]]
    missing: list[Whole]
    gain: list[float]
    tied: list[list[Index]]


class Tree(Record):
    columns: tuple[Column, ...]
    roles: tuple[Role, ...]
    settings: Settings
    class_weights: list[float]
    nodes: Nodes
    splits: Splits
    edits: Edits | None = None
    """None if they are the project's."""
    held_out: list[Index] = Field(default_factory=list)
    imported: bool = False


class Document(Record):
    format: Literal["tree-explorer"]
    version: Literal[2]
    project: Project
    tree: Tree | None = None
