"""Taking the project away: as a file, or as a link to an example."""

from functools import partial
from urllib.parse import urlsplit

import streamlit as st

from explorer.learn.fit import Fit
from explorer.messages import ExplorerError
from explorer.project.file import SUFFIX, dump_project
from explorer.ui import link, session
from explorer.ui.download import download_button
from explorer.ui.gallery import example_language
from explorer.ui.scene import Scene
from explorer.ui.views.data.question import is_in_doubt


def show_save(scene: Scene) -> None:
    project, say = scene.project, scene.say
    asked = download_button(
        say("app.save"),
        key="save",
        help=say("app.save_help"),
        icon=":material/save:",
        type="tertiary",
    )
    if asked:
        asked.send(partial(dump_project, project, _grown(scene)), f"{project.name}{SUFFIX}")
        asked.on_built = partial(setattr, session.state(), "in_file", project)


def _grown(scene: Scene) -> Fit | None:
    """A table that has no tree yet is still worth saving."""
    try:
        return None if is_in_doubt(scene) else scene.fit
    except ExplorerError:
        return None


def show_link(scene: Scene) -> None:
    say, project = scene.say, scene.project
    is_example = example_language(project) is not None
    box = st.popover(
        say("app.link"),
        help=None if is_example else say("app.no_link"),  # a tip would cover the open box
        key="link",
        disabled=not is_example,
        icon=":material/link:",
        type="tertiary",
        on_change="rerun",
    )
    if box.open and (query := link.query_of(project)):
        box.caption(say("app.link_help" if link.is_whole(project) else "app.partial_link"))
        box.code(f"{st.context.url or ''}?{query}", language=None, wrap_lines=True, width=400)
        if urlsplit(st.context.url or "").hostname in ("127.0.0.1", "localhost", "::1"):
            box.caption(say("app.local_link"))
