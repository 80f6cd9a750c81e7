"""One printable page for someone who was not there. It holds no rows.

The reader's notes may quote cells, so what was left out is said by names and counts alone.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from pathlib import Path

import numpy as np

from explorer.data.table import Role
from explorer.draw.style import Style
from explorer.draw.svg import to_svg
from explorer.evaluate import summary
from explorer.evaluate.giveaway import giveaway
from explorer.evaluate.groups import Groups, groups_of
from explorer.evaluate.plain_words import Rules
from explorer.evaluate.plans import Plan
from explorer.evaluate.report import Report, assess
from explorer.evaluate.scores import Metric
from explorer.export.ranked_list import can_rank
from explorer.export.rules import show_accuracy
from explorer.learn.fit import Fit
from explorer.learn.notes import extreme_targets
from explorer.messages import Message, Translator, message
from explorer.messages.numbers import show_count, show_rows
from explorer.model.tree import Tree
from explorer.read.values.spelling import shortened

Row = Mapping[str, Message | str]

STYLE = Path(__file__).with_name("report.css")
WIDE_PICTURE, TALL_PICTURE = (880, 440), (560, 680)
"""The page shows either at about four fifths of this size."""
SHALLOW = 3
"""A deeper tree stands beside the scores, where it has more height."""
MOST_GROUPS, MOST_NAMES, MOST_COSTS = 8, 12, 4
RULE_LETTERS = 560
"""The groups' rules may have this many in all, or the page would run over."""
COLUMNS = ("node", "rule", "rows", "share", "mean", "rate", "unseen", "lift")


def to_report(
    grown: Fit,
    plan: Plan,
    say: Translator,
    *,
    name: str,
    style: Style,
    budget: float | None = None,
    sample: Message | None = None,
) -> bytes:
    """`name` is the table's, and `sample` says of what it is a sample."""
    report, tree = assess(grown, plan, style.focus), grown.tree
    groups = groups_of(grown, style.focus, report.tested)
    is_ranked = can_rank(tree, style.focus)
    asked = "class" if not is_ranked else "mean" if groups.focus is None else "rate"
    question = say(f"report.question_{asked}", target=tree.target_column.name, name=groups.name)
    basis = message(
        "report.basis", name=name, rows=show_rows(groups.rows), leaves=tree.leaves_message
    )
    is_deep = tree.height > SHALLOW
    width, height = TALL_PICTURE if is_deep else WIDE_PICTURE
    standout = groups.standout.node if is_ranked else None
    picture = to_svg(tree, say, style, width=width, height=height, standout=standout)
    page = [
        f'<!doctype html>\n<html lang="{say.language}">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        _tag("title", question),
        f"<style>\n{STYLE.read_text(encoding='utf-8')}</style>\n<body>",
        _tag("h1", question),
        _paragraph([basis, sample], say, "quiet"),
        _paragraph([groups.sentence] * is_ranked, say, "lead"),
        f'<main class="{"beside" if is_deep else "above"}"><figure>{picture}</figure><section>',
        _tag("h2", say("report.score")),
        *_score(report, budget, say),
        "</section></main>",
        _tag("h2", say("report.groups")),
        *(_ranked_groups(groups, say) if is_ranked else _largest_groups(tree, say)),
        _tag("h2", say("report.left_out")),
        _paragraph([*_left_out(grown)] or [message("report.nothing_left_out")], say),
        _paragraph([message("report.footer")], say, "quiet"),
        "</body>\n</html>\n",
    ]
    return "\n".join(page).encode()


def _ranked_groups(groups: Groups, say: Translator) -> Iterator[str]:
    headings = {name: words for name, words in groups.headings().items() if name in COLUMNS}
    rows = [groups.shown(group) for group in groups.top(MOST_GROUPS)]
    return _table(headings, rows, len(groups), groups.unseen_note, say)


def _largest_groups(tree: Tree, say: Translator) -> Iterator[str]:
    """With no class of interest there is no rate to rank by."""
    sizes, rules = tree.rows * tree.is_leaf, Rules(tree)
    rows: list[Row] = [
        {
            "rule": rules.to(node),
            "rows": show_rows(sizes[node]),
            "answer": tree.show_answer(tree.answer[node]),
            "right": show_accuracy(tree.shares[node, int(tree.answer[node])]),
        }
        for node in np.argsort(-sizes, kind="stable")[: min(MOST_GROUPS, tree.leaves)].tolist()
    ]
    headings = {name: message(f"report.heading_{name}") for name in rows[0]}
    return _table(headings, rows, tree.leaves, message("report.largest_first"), say)


def _table(
    headings: Row, rows: Sequence[Row], total: int, note: Message | None, say: Translator
) -> Iterator[str]:
    heading, *texts = (
        {name: cell if isinstance(cell := row[name], str) else say(cell) for name in headings}
        for row in (headings, *rows)
    )
    letters = np.cumsum([len(row["rule"].encode()) for row in texts])
    texts = texts[: max(int(np.count_nonzero(letters <= RULE_LETTERS)), 1)]
    yield '<div class="scroll"><table>'
    for tag, row in [("th", heading), *(("td", row) for row in texts)]:
        yield f"<tr>{''.join(_tag(tag, text, name) for name, text in row.items())}</tr>"
    yield "</table></div>"
    rest = message("report.other_groups", count=total - len(texts)) if total > len(texts) else None
    yield _paragraph([rest, note], say, "quiet")


def _score(report: Report, budget: float | None, say: Translator) -> Iterator[str]:
    yield '<div class="figures">'
    for name, value, remark, _ in summary.figures(report, budget):
        parts = _tag("span", say(name)), _tag("b", value), _tag("span", say(remark), "quiet")
        yield f"<div>{''.join(parts)}</div>"
    yield "</div>"
    # Where the ranking is what is judged, the first figure has said it.
    is_new = budget and report.judged_by is not Metric.AUC
    caught = summary.budget_catch(report, budget) if is_new else None
    leak = giveaway(report.fit)
    warning = message("report.giveaway", column=leak) if leak else None
    found = [summary.verdict(report), *summary.findings(report), caught, *_costs(report)]
    yield _paragraph([*found, warning, *extreme_targets(report.fit.table)], say)
    yield _paragraph(summary.method(report), say, "quiet")


def _costs(report: Report) -> Iterator[Message | None]:
    """They explain answers that go against a group's commonest class."""
    given = [
        message("report.cost", actual=actual, answer=answer, cost=show_count(cost))
        for actual, answer, cost in report.fit.settings.costs
    ]
    if given:
        yield message(
            "report.costs" if len(given) <= MOST_COSTS else "report.many_costs", costs=given
        )
    yield summary.total_cost(report)


def _left_out(grown: Fit) -> Iterator[Message]:
    table = grown.table
    columns = {
        "report.set_aside": [at for at, role in enumerate(table.roles) if role is Role.IGNORED],
        "report.not_asked": [at for at in table.features if at not in grown.tree.asked],
    }
    for key, indices in columns.items():
        names = [shortened(table.columns[at].name, 30) for at in indices[:MOST_NAMES]]
        if more := len(indices) - len(names):
            yield message(key, names=message("report.and_more", names=names, count=more))
        elif names:
            yield message(key, names=names)
    if count := int(np.isnan(table.values[table.target]).sum()):
        yield message("report.no_target", count=count)
    if count := len(table.validation):
        yield message("report.validation_rows", count=count)


def _paragraph(sentences: Iterable[Message | None], say: Translator, look: str = "") -> str:
    gap = " " if say.language == "en" else ""
    return _tag("p", gap.join(say(each) for each in sentences if each), look)


def _tag(name: str, text: str, look: str = "") -> str:
    attribute = f' class="{look}"' if look else ""
    return f"<{name}{attribute}>{escape(text)}</{name}>"
