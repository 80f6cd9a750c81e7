"""What a view is given: the project, and what follows from it."""

from dataclasses import dataclass
from functools import partial

from explorer.data.table import Table
from explorer.learn.fit import Fit
from explorer.learn.manual.edits import node_at
from explorer.messages import Translator
from explorer.project.project import Project
from explorer.project.saved import fit_or_saved, standing_tree
from explorer.read.meaning.infer import type_table
from explorer.runtime.lazy import lazy
from explorer.ui import jobs, session


@dataclass(frozen=True)
class Scene:
    """`table` and `fit` are worked out when first asked for, and kept until their inputs change.

    Either may raise ExplorerError, as for a table with no target. The frame then shows the
    message, so only a view that can go on without them needs to catch it.
    """

    project: Project
    say: Translator

    @lazy
    def table(self) -> Table:
        inputs = self.project.cells, self.project.choices
        return jobs.run("table", inputs, partial(type_table, *inputs), self.say("app.typing"))

    @lazy
    def fit(self) -> Fit:
        project, state = self.project, session.state()
        inputs = self.table, project.options, project.edits, standing_tree(project)
        work = partial(fit_or_saved, *inputs, previous=state.last_fit)
        grown = jobs.run("fit", inputs, work, self.say("app.growing"))
        state.last_fit = grown
        return grown

    @property
    def node(self) -> int | None:
        """The selected node, if the tree still has it."""
        path = session.state().selection
        return None if path is None else node_at(self.fit.tree, path)


def current_scene() -> Scene:
    """The scene as it is now. A fragment needs this, for its arguments are those of an old run."""
    return Scene(session.project(), session.translator())
