"""The sample being tried, and its way through the tree."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from explorer.messages import Message, Translator
from explorer.model.router import Walk, walk
from explorer.model.tree import Tree
from explorer.project.project import Sample
from explorer.read.samples import read_sample
from explorer.runtime.lazy import lazy
from explorer.ui import jobs, session
from explorer.ui.scene import Scene
from explorer.whatif.values import Extents, extents_of, known_answer


@dataclass(frozen=True)
class TriedSample:
    scene: Scene
    sample: Sample

    @property
    def tree(self) -> Tree:
        return self.scene.fit.tree

    @property
    def say(self) -> Translator:
        return self.scene.say

    @lazy
    def reading(self) -> tuple[list[float], tuple[Message, ...]]:
        """Only the columns in use are read, so that the others can raise no notes."""
        used = (self.tree.columns[index].name for index in self.extents)
        return read_sample(self.tree.columns, {n: self.sample.values.get(n, "") for n in used})

    @property
    def values(self) -> list[float]:
        return self.reading[0]

    @lazy
    def walk(self) -> Walk:
        return walk(self.tree, self.values)

    @lazy
    def extents(self) -> Extents:
        table, label = self.scene.table, self.say("tree.working")
        return jobs.run_light("extents", table, partial(extents_of, table, table.features), label)

    @lazy
    def truth(self) -> str:
        """The target of the table's rows that have just these values, if they agree."""
        return known_answer(self.scene.table, self.values)

    def change(self, values: Mapping[int, float]) -> None:
        """One step of its own, so that undo gives back the sample as it was typed."""
        columns = self.tree.columns
        texts = {columns[index].name: columns[index].show(v) for index, v in values.items()}
        self.retype(texts, session.change_apart)
        session.clear_selection()

    def retype(
        self, texts: Mapping[str, str], commit: Callable[..., None] = session.change
    ) -> None:
        """Try the sample with these columns set. It is then no longer a kept sample."""
        if any(self.sample.values.get(name, "") != text for name, text in texts.items()):
            commit(sample=Sample({**self.sample.values, **texts}))


def tried_sample_of(scene: Scene) -> TriedSample:
    """A table that comes without a sample opens on its first row, so that a path is lit.

    The sample holds only what the form shows, for it may be kept, saved or sent in a link.
    """
    table = scene.fit.table
    first = table.cell_row(table.labelled[0])
    sample = scene.project.sample or session.sample_of_row(scene.project, first)
    shown = {table.columns[index].name for index in table.features}
    texts = {name: text for name, text in sample.values.items() if name in shown}
    return TriedSample(scene, Sample(texts, sample.name))
