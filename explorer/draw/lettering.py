"""Measures and wraps the text of a picture. Graphviz cannot measure Chinese, so we do."""

import re
from dataclasses import dataclass
from functools import lru_cache
from unicodedata import east_asian_width

from explorer.messages.width import cell_width

NARROW = frozenset(" !'(),-./:;I[\\]fijlrt|")
BROAD = frozenset("%@MWmw")
REGULAR = 0.94
"""The width of regular letters, against bold ones."""
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
WORD = re.compile(
    r"(?:[(（][^()（）]{1,12}[)）]\s*|[A-Za-z]+[-.](?=[A-Za-z]{2})|[A-Z]?[a-z]{2,}(?=[A-Z][a-z])"
    r"|[^\s_/\u2e80-\uffef]+[\s_/]*|.)"
    r"[、，。）]?"
)
"""What stays on one line if it can: a short aside, a Western word or a Chinese character.

The parts of `MonthlyCharges` and of `bill.depth` are words."""
ITEM_END = re.compile("(?<=, )|(?<=、)")


@dataclass(frozen=True)
class Lettering:
    lines: tuple[str, ...]
    width: float


def printable(text: str) -> str:
    return UNPRINTABLE.sub(" ", text)


def text_width(text: str, size: float, *, bold: bool = True) -> float:
    """In pixels, a little on the generous side for Arial and its likes."""
    return size * sum(map(_ems if bold else _regular_ems, text))


@lru_cache(maxsize=4096)
def _regular_ems(character: str) -> float:
    return _ems(character) * (REGULAR if character.isascii() else 1)


@lru_cache(maxsize=4096)
def _ems(character: str) -> float:
    if character.isascii():
        if character in NARROW:
            return 0.34
        return 0.95 if character in BROAD else 0.74 if character.isupper() else 0.59
    if not (cells := cell_width(character)):
        return 0.0
    if ord(character) > 0xFFFF:
        return 1.3
    # A Chinese font, which draws everything where Arial is missing, makes “ ≤ ℃ ① full-width.
    is_wide_sign = east_asian_width(character) == "A" and not character.isalpha()
    return 1.0 if cells == 2 or is_wide_sign else 0.74


def letter(
    text: str, size: float, room: float, most_lines: int = 3, *, is_list: bool = False
) -> Lettering:
    """Wrap text into lines no wider than `room`; an ellipsis stands for what does not fit.

    The items of a list stay whole where they can.
    """
    text = printable(text[: int(most_lines * room)])
    if (width := text_width(text, size)) <= room:
        return Lettering((text,), width)
    lines = [""]
    words: list[str] = []
    for item in ITEM_END.split(text) if is_list else [text]:
        words += [item] if text_width(item.rstrip(), size) <= room else WORD.findall(item)
    for word in words:
        for piece in [word] if text_width(word.rstrip(), size) <= room else word:
            if text_width((lines[-1] + piece).rstrip(), size) > room:
                lines.append("")
            lines[-1] += piece
        if len(lines) > most_lines:
            lines[most_lines - 1 :] = [lines[most_lines - 1][:-1] + "…"]
            break
    kept = tuple(line.strip() for line in lines)
    return Lettering(kept, max(text_width(line, size) for line in kept))
