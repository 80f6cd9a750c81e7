import ast
import re
from string import Formatter

import pytest

from explorer.messages import CATALOGUE, Translator, entries, message
from tests.support.places import ROOT

AREAS = sorted(file.stem for file in CATALOGUE.glob("*.toml"))


def slots(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_every_sentence_with_the_same_slots(area):
    for key, entry in entries(area).items():
        assert entry.keys() - {"en_one"} == {"en", "zh"}, key
        assert slots(entry["en"]) == slots(entry["zh"]) >= slots(entry.get("en_one", "")), key


def test_every_key_in_the_source_is_in_a_catalogue():
    key = re.compile(
        rf"({'|'.join(AREAS)})\.(?!(?:css|js|html|py|toml|json|csv|md|xlsx)$)(\w*[^\W_])"
    )
    used = {
        found.groups()
        for file in (ROOT / "explorer").rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        for argument in node.args[:1]
        if isinstance(argument, ast.Constant) and (found := key.fullmatch(str(argument.value)))
    }
    assert {(area, name) for area, name in used if name not in entries(area)} == set()
    assert used


def test_slots_hold_messages_lists_and_braces_as_text():
    groups = message("model.sentence_one_of", column="{x}", values=["a", "b"])
    assert Translator("zh")("model.or_missing", condition=groups) == "{x} ∈ {a、b}（或缺失）"
    assert Translator()("learn.rows_without_target", count=1).startswith("1 row has")


def test_the_app_names_its_controls_and_a_command_its_options():
    """Only a whole command line may be quoted, for what the app cannot do."""
    for_commands = ("cli", "database", "estimator")
    sources = [
        file.read_text(encoding="utf-8")
        for file in (ROOT / "explorer").rglob("*.py")
        if file.parent.name not in for_commands
    ]
    keys = {key for text in sources for key in re.findall(r'"(\w+)\.(\w+)"', text)}
    with_options = {
        f"{area}.{name}"
        for area, name in keys
        if area in AREAS
        for sentence in entries(area).get(name, {}).values()
        if re.search("--[a-z]", sentence.partition("tree-explorer ")[0])
    }
    assert with_options <= {"app.sample_of_nothing"}
    assert "--missing branch" in Translator(for_commands=True)("learn.too_many_shared_rows")
