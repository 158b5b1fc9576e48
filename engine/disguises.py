"""The thin disguises in which a word that is not allowed may be typed."""

import re
from collections.abc import Iterator

_STRETCHED = re.compile(r"(.)\1{2,}")


def unstretched(word: str) -> tuple[str, ...]:
    """A word, and what it may stand for if a letter is drawn out: `goood` is `good` or `god`."""
    if not _STRETCHED.search(word):
        return (word,)
    return word, _STRETCHED.sub(r"\1\1", word), _STRETCHED.sub(r"\1", word)


def undisguised(word: str) -> Iterator[str]:
    """What a word may stand for if it is backwards, or has letters doubled or put between."""
    yield from (word[::-1], word[::2], word[1::2], re.sub(r"(.)\1", r"\1", word))
    yield from (
        word[:at] + word[at + 1 :] for at in range(1, len(word)) if word[at] == word[at - 1]
    )
    yield from (word.replace(char, "") for char in set(word) if word.count(char) > 1)
