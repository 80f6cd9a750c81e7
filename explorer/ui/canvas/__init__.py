"""Our components: the tree, the form that lights its paths, and the slide."""

from explorer.ui.canvas.form import show_form
from explorer.ui.canvas.slide import show_slide
from explorer.ui.canvas.tree import show_tree

__all__ = ["show_form", "show_slide", "show_tree"]
