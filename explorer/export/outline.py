"""A tree as indented lines of text."""

from collections.abc import Iterator

from explorer.messages import Message, Translator, message
from explorer.messages.numbers import show_count
from explorer.model.condition import sentence
from explorer.model.tree import Mark, Node, Tree

DEEPEST_INDENT = 40
"""Below this, a line gives its depth as a number: a long chain stays readable, and small."""


def outline(tree: Tree, say: Translator) -> Iterator[str]:
    target = tree.target_column.name
    yield say("outline.heading", target=target, leaves=tree.leaves_message, depth=tree.height)
    questions: dict[int, Message] = {0: message("outline.all_rows")}
    for node in tree:
        if node.split:
            column = tree.columns[node.split.column]
            for child, condition in zip(node.children, node.split.conditions, strict=True):
                questions[child] = sentence(condition, column)
        indent = "  " * min(node.depth, DEEPEST_INDENT)
        indent += f"({node.depth}) " if node.depth > DEEPEST_INDENT else ""
        leaf = "outline.set_leaf" if Mark.SET_ANSWER in node.marks else "outline.leaf"
        yield indent + say(
            "outline.question" if node.split else leaf,
            id=node.id,
            condition=questions.pop(node.id),
            answer=tree.show_answer(node.answer),
            rows=_rows(tree, node),
        )


def _rows(tree: Tree, node: Node) -> Message:
    classes = [
        message("outline.class_count", name=name, count=show_count(count))
        for name, count in zip(tree.target_column.categories, node.counts, strict=True)
        if count
    ]
    key = "outline.rows_by_class" if len(classes) > 1 else "outline.rows"
    return message(key, count=show_count(node.rows), classes=classes)
