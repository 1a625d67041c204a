"""Argument types that several commands share."""

import argparse
import re
from pathlib import Path

_SIZE = re.compile(r"(\d[\d_]{0,30})([km]?)", re.IGNORECASE)
_MULTIPLIERS = {"": 1, "k": 1000, "m": 1_000_000}


def name_list(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",") if name.strip()]
    if not names:
        raise argparse.ArgumentTypeError("needs at least one value")
    return names


def data_list(text: str) -> list[str]:
    """Built-in names may be parted by commas. A file's name is kept whole."""
    is_names = re.fullmatch(r"[\w-]+(,[\w-]+)+", text) and not Path(text).exists()
    return name_list(text) if is_names else [text]


def size_list(text: str) -> list[int]:
    sizes = []
    for word in name_list(text):
        match = _SIZE.fullmatch(word)
        size = int(match[1].replace("_", "")) * _MULTIPLIERS[match[2].lower()] if match else 0
        if size == 0 or word.startswith("0"):
            raise argparse.ArgumentTypeError(
                f"{word!r} is not a size: write whole numbers from 1, such as 40,1000,100k,3M"
            )
        sizes.append(size)
    return sizes
