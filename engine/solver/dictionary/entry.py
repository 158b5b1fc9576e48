"""One word of a dictionary, and the ways in which it may be typed."""

import string
from typing import NamedTuple

from engine.spelling import LIGATURES, spelled_out

ATTESTED = 150
"""The least `zipf` of a legal word: about three uses in a hundred million words."""
EVERYDAY = 250
"""The least `zipf` of a word that the bot puts forward: about one use in three million."""


class Entry(NamedTuple):
    written: str
    """The word with its accents and, if it is a German noun, its capital."""
    base: str
    """The word's base form in lower case, such as `puppy` for `puppies`."""
    zipf: int
    """How common the word is, in hundredths on the Zipf scale: 100 more is ten times as common."""
    is_base: bool
    """Whether the word is a base form, or is too common to be merely an inflection."""
    rank: int = 0
    """Of words that differ only in a capital, a player is taken to mean the one of highest rank."""

    def filling(self, length: int) -> str:
        """Write the word in this many positions, spelling its ligatures out if it needs to."""
        if len(self.written) == length:
            return self.written
        return "".join(LIGATURES.get(letter, letter) for letter in self.written)


def typings(word: str) -> list[str]:
    """List every way to type a lower-case word: `größe`, `grösse`, `große` and `grosse`."""
    found = [word]
    if not word.isascii():
        for char in set(word).difference(string.ascii_lowercase):
            plain = spelled_out(char)
            found += [typing.replace(char, plain) for typing in found]
    return found
