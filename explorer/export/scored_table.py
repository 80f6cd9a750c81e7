"""A table with the tree's answers, in its own order or ranked."""

from dataclasses import dataclass

from explorer.data.cells import Cells
from explorer.data.choices import Choices
from explorer.export.ranked_list import Ranking, id_columns, ranked_cells, ranking, ranking_notes
from explorer.export.table import write_csv, write_xlsx
from explorer.learn.fit import Fit
from explorer.messages import Message, Translator
from explorer.model.tree import Tree
from explorer.read.samples import read_samples, read_samples_file
from explorer.whatif.batch import Batch, free_name, own_samples, score, scored_cells, summary
from explorer.whatif.values import extents_of


@dataclass(frozen=True, eq=False)
class Scored:
    batch: Batch
    ranked: Ranking
    ids: list[int]
    summary: list[Message]

    def count(self, is_ranked: bool, budget: float | None) -> int:
        return len(self.ranked.within(budget) if is_ranked else self.batch.samples)

    def notes(self, budget: float | None) -> list[Message]:
        return [*ranking_notes(self.ranked, budget), *self.summary]

    def share_names(self, say: Translator) -> set[str]:
        """Of the added columns that hold a share."""
        classes, own = self.batch.tree.target_column.categories, self.batch.samples.cells.names
        names = [say("scoring.column_share", name=name) for name in classes]
        return {free_name(name, own) for name in (*names, say(self.ranked.heading)) if classes}

    def cells(self, is_ranked: bool, budget: float | None, say: Translator) -> Cells:
        if is_ranked:
            return ranked_cells(self.ranked, budget, self.ids, say)
        return scored_cells(self.batch, say)


def read_to_score(tree: Tree, content: bytes, name: str) -> Cells:
    """Refused unless it has the columns that the tree asks about."""
    return read_samples_file(tree.columns, content, name, tree.asked, target=tree.target).cells


def score_table(
    grown: Fit, own: Cells, choices: Choices, other: Cells | None, focus: str | None
) -> Scored:
    """The `other` table or, without one, the cells that the tree was grown from."""
    tree, table = grown.tree, grown.table
    if other is None:
        batch = score(tree, own_samples(table, own, choices), {})
    else:
        samples = read_samples(tree.columns, other, tree.asked, tree.target)
        batch = score(tree, samples, extents_of(table, {*table.features, *tree.asked}))
    ids = id_columns(table, batch.samples.cells.names)
    return Scored(batch, ranking(batch, table, focus), ids, [*summary(batch)])


def first_rows(
    scored: Scored, is_ranked: bool, budget: float | None, say: Translator, count: int
) -> Cells:
    cells = scored.cells(is_ranked, budget, say)
    # Taken, since a slice would keep the whole column alive.
    rows = list(range(min(count, len(cells))))
    return Cells(cells.names, tuple(texts.take(rows) if rows else texts for texts in cells.texts))


def write_rows(
    scored: Scored, is_ranked: bool, budget: float | None, say: Translator, suffix: str
) -> bytes:
    return (write_xlsx if suffix == "xlsx" else write_csv)(scored.cells(is_ranked, budget, say))
