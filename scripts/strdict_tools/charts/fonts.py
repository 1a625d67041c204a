"""Makes a user's text drawable: with an installed font if one has its letters, or spelled out."""

import itertools
import logging
from functools import cache

from matplotlib import font_manager

from strdict_tools.findings.wording import printable

MAIN_FONT = "DejaVu Sans"  # Comes with matplotlib.

# It warns whenever a font has no bold face, and then rightly uses the nearest.
logging.getLogger(font_manager.__name__).setLevel(logging.ERROR)


def drawable(text: str) -> tuple[str, list[str]]:
    """The text, with U+XXXX for each character that no font has, and the fonts that it needs."""
    pieces, extra = [], set()
    for family, run in itertools.groupby(printable(text), key=_family_with):
        if family is None:
            pieces.append("[" + " ".join(f"U+{ord(character):04X}" for character in run) + "]")
        else:
            pieces.append("".join(run))
            extra.add(family)
    return "".join(pieces), ["sans-serif", *sorted(extra - {MAIN_FONT})]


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
    """Those that both the plain and the bold face have."""
    faces = (
        font_manager.FontProperties(family=[family], weight=weight) for weight in ("normal", "bold")
    )
    plain, bold = (font_manager.get_font(font_manager.findfont(face)) for face in faces)
    return frozenset(plain.get_charmap().keys() & bold.get_charmap() if plain.scalable else ())
