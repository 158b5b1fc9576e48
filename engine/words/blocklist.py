"""A server's blocked words: reading a manager's list, and matching words against it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from engine.errors import Refusal
from engine.spelling import plain_forms, spelled_out
from engine.text import MAX_INPUT, WORD_LENGTHS, as_word
from engine.words.disguises import SHORTEST_PART, hidden_words

MAX_ENTRIES = 1000

_AROUND = " \t\r\u00a0\"'`|‘’“”„«».!?"
"""Spaces, quotes and punctuation that a pasted list may have around an entry."""
_SEPARATOR = r"[,;，\n]"
_INSIDE_PHRASE = re.compile(r"[\s'’-]")


@dataclass(frozen=True, eq=False)  # A list is hashed by identity, as it may be long.
class Blocklist:
    """A server's blocked entries, as typed. `*` at either end of one stands for any letters."""

    entries: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.entries)

    def matches(self, word: str) -> bool:
        """Whether an entry is this word, ignoring accents, or has a wildcard that fits it."""
        return any(not self._patterns.isdisjoint(_fitting(form)) for form in plain_forms(word))

    def is_held_by(self, text: str) -> bool:
        """Whether the text holds an entry of four letters or more, plainly or in a disguise."""
        return any(
            len(word) >= SHORTEST_PART and word in self._letters
            for form in plain_forms(text)
            for word, _ in hidden_words(form)
        )

    def lists(self, entry: str) -> bool:
        """Whether this entry is on the list, whatever its case, accents and spaces."""
        return _identity(entry) in map(_identity, self.entries)

    def adding(self, entries: Iterable[str]) -> "Blocklist":
        """The list with these entries too, each once. Raises a `Refusal` if it gets too long."""
        by_pattern: dict[str, str] = {}
        for entry in (*self.entries, *entries):
            by_pattern.setdefault(_identity(entry), entry)
        if len(by_pattern) > MAX_ENTRIES:
            raise Refusal(
                "That makes {count} blocked entries, and I keep at most {most}. Nothing has "
                "changed. Leave some out, or join similar ones with `*`.",
                count=len(by_pattern),
                most=MAX_ENTRIES,
            )
        return Blocklist(tuple(by_pattern[pattern] for pattern in sorted(by_pattern)))

    def removing(self, entries: Iterable[str]) -> tuple["Blocklist", list[str]]:
        """The list without these entries, and those of them that were not on it."""
        unwanted = {_identity(entry): entry for entry in entries}
        kept = [entry for entry in self.entries if unwanted.pop(_identity(entry), None) is None]
        return Blocklist(tuple(kept)), list(unwanted.values())

    @cached_property
    def _patterns(self) -> frozenset[str]:
        """Every entry in the letters A to Z, as a set, so that a long list is no slower to ask."""
        return frozenset(form for entry in self.entries for form in plain_forms(_pattern(entry)))

    @cached_property
    def _letters(self) -> frozenset[str]:
        """Every entry in the letters A to Z, without its wildcards."""
        return frozenset(pattern.strip("*") for pattern in self._patterns)


NOTHING_BLOCKED = Blocklist()


def parse_entries(text: str) -> tuple[list[str], list[str]]:
    """Split a typed list into its usable entries and those that could never be a codeword.

    Entries are separated by commas or line breaks. If the text has neither, spaces separate them.
    """
    separator = r"\s" if is_split_at_spaces(text) else _SEPARATOR
    entries = [" ".join(each.strip(_AROUND).split()) for each in re.split(separator, text)]
    usable = [entry for entry in entries if _pattern(entry)]
    return usable, [entry for entry in entries if entry and not _pattern(entry)]


def is_split_at_spaces(text: str) -> bool:
    """Whether a typed list has several words and no commas, so that it may be meant as a phrase."""
    return len(text.split()) > 1 and not re.search(_SEPARATOR, text.strip())


def _pattern(entry: str) -> str:
    """An entry's letters in lower case and run together, with its wildcards. Empty if unusable."""
    letters = _INSIDE_PHRASE.sub("", entry.strip("*"))
    word = as_word(letters) if len(letters) <= MAX_INPUT else None
    before, after = "*" * entry.startswith("*"), "*" * entry.endswith("*")
    if word and (len(word) in WORD_LENGTHS or (len(word) == 1 and (before or after))):
        return f"{before}{word}{after}"
    return ""


def _identity(entry: str) -> str:
    """The form in which two spellings of one entry, such as `Año` and `ano`, are equal."""
    return spelled_out(_pattern(entry))


def _fitting(word: str) -> list[str]:
    """Every pattern that would block this word: for `fig`, `fig`, `fi*`, `*ig`, `*i*` and so on."""
    return [
        word,
        *(f"{word[:end]}*" for end in range(1, len(word) + 1)),
        *(f"*{word[start:]}" for start in range(len(word))),
        *(f"*{word[start:end]}*" for end in range(1, len(word) + 1) for start in range(end)),
    ]
