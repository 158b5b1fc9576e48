"""How a word with accents is played on a keyboard of A to Z."""

import string
import unicodedata
from functools import lru_cache

LIGATURES = {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"}
"""Letters that fill one position, on the key of their first half, but may be spelt out."""

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
# Letters that Unicode does not split into a plain letter and an accent.
_UNSPLIT = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ŧ": "t"}


def keys(word: str) -> str:
    """The key of each letter of a lower-case NFC word: `straße` is `strase`.

    A character that has no key stays as it is, so the length never changes.
    """
    return word if word.isascii() else "".join(_plain(char)[0] for char in word)


def spelled_out(word: str) -> str:
    """Like `keys`, but with ligatures written in full: `straße` is `strasse`."""
    return word if word.isascii() else "".join(map(_plain, word))


def plain_forms(word: str) -> set[str]:
    """Each way to write a word in A to Z: `größe` is `grose`, `grosse` and `groesse`."""
    if word.isascii():
        return {word}
    return {keys(word), spelled_out(word), spelled_out(word.translate(_UMLAUTS))}


@lru_cache(maxsize=1024)
def _plain(char: str) -> str:
    base = unicodedata.normalize("NFD", char)[0]
    if base in string.ascii_lowercase:
        return base
    return LIGATURES.get(base) or _UNSPLIT.get(base, char)
