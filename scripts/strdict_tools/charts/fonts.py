"""Makes a user's text drawable: with an installed font if one has its letters, or spelled out."""

import re
from functools import cache

from matplotlib import font_manager

from strdict_tools.findings.wording import printable

MAIN_FONT = "DejaVu Sans"  # Comes with matplotlib.


def drawable(text: str) -> tuple[str, list[str]]:
    """The text, with U+XXXX for each character that no font has, and the fonts that it needs."""
    families = {c: None if c.isascii() else _family_with(c) for c in printable(text)}
    spelled = "".join(
        c if c.isascii() or families[c] else f"\0U+{ord(c):04X}\0" for c in printable(text)
    )
    extra = sorted({name for name in families.values() if name and name != MAIN_FONT})
    return re.sub("\0(.*?)\0(?!\0)", _bracketed, spelled), ["sans-serif", *extra]


def _bracketed(run: re.Match[str]) -> str:
    return "[" + run[1].replace("\0\0", " ") + "]"


@cache
def _family_with(character: str) -> str | None:
    return next((name for name in _families() if ord(character) in _characters(name)), None)


@cache
def _families() -> list[str]:
    # The last-resort font claims every character and draws a box for it.
    names = {font.name for font in font_manager.fontManager.ttflist if "Resort" not in font.name}
    return [MAIN_FONT, *sorted(names - {MAIN_FONT}, key=lambda name: ("Sans" not in name, name))]


@cache
def _characters(family: str) -> frozenset[int]:
    path = font_manager.findfont(font_manager.FontProperties(family=[family]))
    font = font_manager.get_font(path)
    return frozenset(font.get_charmap() if font.scalable else ())
