"""Reads what a player typed as the digits, letters or name that they plainly meant."""

import string
import unicodedata

from engine.errors import Refusal
from engine.spelling import keys

MAX_INPUT = 100
"""The most characters that are read as one guess or secret."""
WORD_LENGTHS = range(2, 31)
"""How many letters a codeword may have if it need not be in a dictionary."""

# Characters that draw nothing, or only a keycap's frame, yet are not in Unicode's Cf category.
_BLANKS = frozenset("\u034f\u115f\u1160\u2065\u20e3\u2800\u3164\uffa0\U0001d159").union(
    map(chr, [*range(0x180B, 0x1810), *range(0xFE00, 0xFE10), *range(0xFFF0, 0xFFF9)]),
    "\u17b4\u17b5",
)
_INVISIBLE_BLOCK = range(0xE0000, 0xE1000)
"""Tags and variation selectors, and the code points that Unicode keeps for more of their kind."""
_EMOJI_PARTS = "\u200d\ufe0f\u20e3"
"""The joiner, the selector of a coloured picture and the keycap's frame, which emoji need."""
_WRAPPERS = "\"'`´|‘’‚‛“”„‟«»‹›「」『』＂＇*"
_SENTENCE_ENDS = ".,;:!?…。！？"


def unwrapped(text: str) -> str:
    """Drop invisible characters, and the spaces, marks and sentence punctuation around the text."""
    if len(text) > MAX_INPUT:
        raise Refusal("That is too long. Type at most {most} characters.", most=MAX_INPUT)
    visible = "".join(" " if char.isspace() else char for char in text if not _is_invisible(char))
    return visible.lstrip(_WRAPPERS + "¿¡ ").rstrip(_WRAPPERS + _SENTENCE_ENDS + " ")


def visible_name(name: str) -> str:
    """A name on one line and without invisible characters, but with its emoji whole.

    An invisible part of an emoji is dropped after a letter, where it could hide a rude word.
    """
    kept = ""
    for char in name:
        if char in _EMOJI_PARTS:
            if not as_word(kept[-1:]):
                kept += char
        elif not _is_invisible(char) and unicodedata.category(char) != "Cc":
            kept += char
    return " ".join(kept.split())


def as_digits(text: str) -> str | None:
    """The digits typed, in any script and with any punctuation; None if there is anything else."""
    kept = [char for char in unwrapped(text) if not _is_separator(char)]
    if not all(char.isdecimal() for char in kept):
        return None
    return "".join(str(int(char)) for char in kept)


def as_word(text: str) -> str | None:
    """The letters typed, in lower case and with their accents; None unless all are from A to Z."""
    composed = unicodedata.normalize("NFC", unwrapped(text))
    kept = [char for char in composed if not _is_accent(char)]
    # Check for letters before normalising to NFKC, which turns symbols such as ™ into letters.
    if not all(char.isalpha() for char in kept):
        return None
    lower = unicodedata.normalize("NFKC", "".join(kept)).lower()
    word = "".join(char for char in lower if not _is_accent(char))
    return word if set(keys(word)) <= set(string.ascii_lowercase) else None


def as_number(text: str) -> int | None:
    """The whole number typed, or None. Punctuation is not skipped, so `1.5` gives None."""
    bare = unwrapped(text)
    return int(bare) if bare.isdecimal() else None


def _is_invisible(char: str) -> bool:
    return char in _BLANKS or ord(char) in _INVISIBLE_BLOCK or unicodedata.category(char) == "Cf"


def _is_separator(char: str) -> bool:
    return char in string.punctuation or char in " ´−" or unicodedata.category(char)[0] == "P"


def _is_accent(char: str) -> bool:
    return unicodedata.category(char) == "Mn"
