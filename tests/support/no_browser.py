"""The page for Streamlit's AppTest, which has no browser to answer a component."""

from explorer.ui import page

IN_THE_BROWSER = ("restore_from_tab", "keep_before_showing", "keep_after_showing", "prepare_window")


def leave_out_the_browser(monkeypatch):
    for step in (*IN_THE_BROWSER, "_warm_up_soon"):
        monkeypatch.setattr(page, step, lambda *_: None)
