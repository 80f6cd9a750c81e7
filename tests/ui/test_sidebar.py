"""The size control, and which settings are on offer."""

from dataclasses import replace

import pytest

from explorer.learn.presets import settings_for
from explorer.learn.settings import Options
from explorer.project.project import Project
from explorer.ui.sidebar.relevance import matters, suits
from tests.support.trees import cells_of, classroom
from tests.ui.test_page import changes, choose, page, state  # noqa: F401

NEWER = {"significance", "merge_significance", "keep_on_tie", "prune_edits", "average_gain"}


def test_the_size_control_cuts_the_tree_and_compares_the_scores(page):  # noqa: F811
    next(each for each in page.select_slider if "tree-size" in each.key).set_value(1).run()
    assert state(page).last_fit.tree.leaves == 1 and list(changes(page)) == ["strength"]
    shown = " ".join(caption.value for caption in page.sidebar.caption).replace("\\", "")
    # Seven of the ten borrowers did not default.
    assert "own rows: 70%" in shown and "With 4 leaves it was 100%" in shown
    choose(page, "setting-method", "id3")
    assert changes(page) == {}


def test_the_size_control_is_there_beside_a_view_that_needs_no_tree(page):  # noqa: F811
    page.view.show = lambda scene: None
    choose(page, "setting-method", "id3")
    assert any("tree-size" in each.key for each in page.select_slider)


@pytest.mark.parametrize(
    ("method", "prune", "offered"),
    [
        ("auto", "none", set()),
        ("id3", "early", {"keep_on_tie"}),
        ("cart", "chi-square", {"significance"}),
        ("c45", "pessimistic", {"average_gain"}),
        ("chaid", "none", {"significance", "merge_significance"}),
    ],
)
def test_a_setting_shows_only_under_what_uses_it(method, prune, offered):
    table, options = classroom("weather"), Options(method, {"prune": prune})
    project = replace(Project("weather", cells_of("weather")), options=options)
    settings = settings_for(table, options)
    assert {name for name in NEWER if matters(project, table, settings, name)} == offered


def test_a_setting_does_not_outlive_the_name_that_it_holds():
    table = classroom("weather")
    first, second = table.columns[table.target].categories
    assert suits("costs", ((first, second, 5.0),), table)
    assert not suits("costs", ((first, "gone", 5.0),), table)
    assert not suits("prefer_column", "gone", table)
