"""On a shared server, no visitor should wait for a module to load."""

from importlib import import_module

from explorer.ui.session import VIEWS


def load_every_view() -> None:
    for module in ("project.format.document", *(f"ui.views.{view}" for view in VIEWS)):
        import_module(f"explorer.{module}")
    import_module("pandas")  # Arrow looks for it at its first conversion
