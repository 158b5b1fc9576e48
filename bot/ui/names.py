"""Text from players, made safe to show."""

import string
import unicodedata
from functools import lru_cache

from engine.text import visible_name

MAX_NAME = 32

_ESCAPES = str.maketrans({mark: f"\\{mark}" for mark in string.punctuation})
_RIGHT_TO_LEFT = {"R", "AL", "AN"}


def plain(name: str, longest: int = MAX_NAME) -> str:
    """A name on one line, that cannot reorder the text around it."""
    text = visible_name(name)[:longest] or "?"
    if _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    return f"\u2068{text}\u2069"  # Unicode's isolate, or numbers after it would change sides


@lru_cache(maxsize=1024)
def escape(name: str, longest: int = MAX_NAME) -> str:
    """A name that stays text. discord.py's own escaping lets mentions and links through."""
    return plain(name, longest).translate(_ESCAPES)
