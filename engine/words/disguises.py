"""Sees through the thin disguises in which a player may type a word that is not allowed."""

import re
from collections.abc import Iterator

Span = tuple[int, int]
"""Where a part of a text starts and ends, as in a slice."""

SHORTEST_PART = 4
"""Fewer letters than this are not looked for inside a text, where they would turn up by chance."""
_SHORTEST_SCRAMBLED = 6
"""The fewest letters of a word that is looked for backwards, or among others, inside a text."""

_STRETCHED = re.compile(r"(.)\1{2,}")
_REPEATED = re.compile(r"(.)\1+")


def unstretched(word: str) -> tuple[str, ...]:
    """A word, and what it may stand for if a letter is drawn out: `goood` is `good` or `god`."""
    if not _STRETCHED.search(word):
        return (word,)
    return word, _STRETCHED.sub(r"\1\1", word), _STRETCHED.sub(r"\1", word)


def hidden_words(text: str) -> Iterator[tuple[str, Span]]:
    """Yield every word that a part of the text may stand for, and where that part is.

    Scrambling turns many harmless letters into a short word by chance, so a short word is read
    from scrambled letters only if they are the whole text.
    """
    for start in range(len(text)):
        for end in range(start + SHORTEST_PART, len(text) + 1):
            part = text[start:end]
            shortest = SHORTEST_PART if part == text else _SHORTEST_SCRAMBLED
            for word in _unpadded(part):
                yield word, (start, end)
            for word in _unscrambled(part):
                if len(word) >= shortest:
                    yield word, (start, end)


def _unpadded(part: str) -> Iterator[str]:
    """Yield the letters as they are, and without padding: `fiig` and `fxixg` give `fig`."""
    yield from unstretched(part)
    if _REPEATED.search(part):
        yield _REPEATED.sub(r"\1", part)
        for run in _REPEATED.finditer(part):
            yield part[: run.start()] + part[run.start() + 1 :]
    if len(part) % 2 and len(set(part[1::2])) == 1:
        yield part[::2]


def _unscrambled(part: str) -> Iterator[str]:
    """Yield the letters backwards, every other one of them, and those left if one letter goes."""
    yield from (part[::-1], part[::2], part[1::2])
    for char in set(part):
        if part.count(char) > 1:
            yield part.replace(char, "")
