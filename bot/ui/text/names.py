"""Makes text from players safe to show in a Discord message."""

import string
import unicodedata
from functools import lru_cache

from engine.text import visible_name

MAX_NAME = 32

_ESCAPES = str.maketrans({mark: f"\\{mark}" for mark in string.punctuation})
_RIGHT_TO_LEFT = {"R", "AL", "AN"}


def plain(name: str, longest: int = MAX_NAME) -> str:
    """A name on one line and cut to length, which cannot reorder the text around it."""
    text = visible_name(name)[:longest] or "?"
    if _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    # Without Unicode's isolating marks, a number after a right-to-left name would move before it.
    return f"\u2068{text}\u2069"


@lru_cache(maxsize=1024)  # each move shows the same names again
def escape(name: str, longest: int = MAX_NAME) -> str:
    """A name with all its punctuation escaped, so that Discord shows it as plain text.

    discord.py's own escaping would let mentions and links through.
    """
    return plain(name, longest).translate(_ESCAPES)
