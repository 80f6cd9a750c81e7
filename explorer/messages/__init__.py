"""Everything users read, in English and Chinese.

The key `reading.empty_file` is the entry `[empty_file]` of `catalogue/reading.toml`. An entry has
`en` and `zh` sentences with named slots, and may have `en_one` for when the slot `count` is 1.
Where it names a control of the app, the entry `[empty_file_in_commands]` would name the option.
"""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = ("en", "zh")
CATALOGUE = Path(__file__).with_name("catalogue")
LIST_SEPARATORS = {"en": ", ", "zh": "、"}


@dataclass(frozen=True)
class Message:
    """A sentence not yet put into a language. A slot may hold a message, or a list to join."""

    key: str
    slots: Mapping[str, object]


def message(key: str, /, **slots: object) -> Message:
    return Message(key, slots)


@dataclass(frozen=True)
class Translator:
    """Turns a message, or a key and its slots, into plain text."""

    language: Language = "en"
    for_commands: bool = False

    def __call__(self, what: str | Message, /, **slots: object) -> str:
        if isinstance(what, Message):
            slots, what = dict(what.slots), what.key
        for_one = slots.get("count") in (1, "1")
        sentence = _sentence(what, self.language, for_one, self.for_commands)
        for slot, value in slots.items():
            if not isinstance(value, str):
                slots[slot] = self._fill(value)
        return sentence.format_map(slots)

    def _fill(self, value: object) -> object:
        if isinstance(value, Message):
            return self(value)
        if isinstance(value, list | tuple):
            return LIST_SEPARATORS[self.language].join(str(self._fill(item)) for item in value)
        return value


class ExplorerError(ValueError):
    """Bad input. Its message names the cause and the way out; users see no other error."""

    def __init__(self, key: str, /, **slots: object) -> None:
        super().__init__(key)
        self.message = Message(key, slots)

    def __str__(self) -> str:
        return Translator(for_commands=True)(self.message)


@cache
def _sentence(key: str, language: Language, for_one: bool, for_commands: bool) -> str:
    area, _, name = key.partition(".")
    entry = entries(area)[name]
    if for_commands:
        entry = entries(area).get(f"{name}_in_commands", entry)
    return entry.get(f"{language}_one", entry[language]) if for_one else entry[language]


@cache
def entries(area: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((CATALOGUE / f"{area}.toml").read_text(encoding="utf-8"))
