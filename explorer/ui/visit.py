"""How a visit begins: its language, and the project that it opens with."""

import streamlit as st

from explorer.messages import LANGUAGES, Language
from explorer.runtime.limits import hosted
from explorer.ui import link, session
from explorer.ui.faults import explained
from explorer.ui.gallery import FIRST_EXAMPLE, example_project
from explorer.ui.history import History, Moment
from explorer.ui.launch import START


def begin_visit() -> None:
    query = st.query_params.to_dict()
    language = _language(query.get("lang"), START.language, st.context.locale)
    if hosted():
        from explorer.ui import hosting  # late: it uses Streamlit's private parts

        hosting.admit_visitor()
    session.begin(START.moment or Moment(example_project(FIRST_EXAMPLE, language)), language)
    if "example" in query:
        with explained(session.complain):
            session.move_to(History(Moment(link.project_of(query, language))))
        # The address would go on naming the example after the table has changed.
        st.query_params.clear()
    session.state().in_file = session.project()
    session.state().asked_for = "example" in query or START.moment is not None


def _language(*wishes: str | None) -> Language:
    spoken = (language for wish in wishes for language in LANGUAGES if (wish or "")[:2] == language)
    return next(spoken, "en")
