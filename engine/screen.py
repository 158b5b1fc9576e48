"""Which words may be played and shown. Discord's AutoMod does not read what a bot posts."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from engine import rude
from engine.blocklist import Blocklist
from engine.errors import Refusal
from engine.text import as_word

MASK = "•"
"""Stands for each letter of a word that is not shown."""

# The regular endings of the five languages, for words that no dictionary explains.
_ENDINGS = ("s", "es", "x", "e", "en", "n", "er", "ers", "ern", "em", "d", "ed", "ing")
_LETTERS = re.compile(r"[^\W\d_]{2,32}")
_CAPITALISED = re.compile(r"[^\W\d_][^\W\d_A-Z]{1,31}")


class Words(Protocol):
    """All that a rule asks of a dictionary. The solver's `Lexicon` is one."""

    def written(self, word: str, /) -> str | None:
        """The word as it is properly written, or None if it is not a legal one."""

    def base(self, word: str, /) -> str | None:
        """The word that it is an inflection of, or itself. None if it is not in the dictionary."""

    def is_everyday(self, word: str, /) -> bool: ...

    def is_too_rare(self, word: str, /) -> bool: ...


WordsOf = Callable[[str], Words]


@dataclass(frozen=True, slots=True)
class Screen:
    """The built-in lists of one language, and a server's blocked words."""

    language: str
    blocked: Blocklist
    lexicon: WordsOf
    """Gives a language's dictionary. It is called only when needed, as that may have to load."""

    def __contains__(self, word: object) -> bool:
        """Whether the server has blocked this word, or one that it is an inflection of."""
        if not (self.blocked and isinstance(word, str)):
            return False
        return self.blocked.matches(word) or any(map(self.blocked.matches, self._bases(word)))

    @property
    def words(self) -> Words:
        return self.lexicon(self.language)

    def require_guess(self, word: str) -> None:
        """Raise a `Refusal` for a word that may not be guessed."""
        if rude.is_refused(word, self.language):
            raise Refusal("That word is not allowed in my games. Try another.")
        if word in self:
            raise Refusal("That word is blocked on this server. Try another.")

    def require_codeword(self, word: str) -> None:
        """Raise a `Refusal` for a word that may not be set, or that hides such a word inside."""
        self.require_guess(word)
        holds_one = rude.holds_refused(word, self.language) or (
            self.blocked and self.blocked.is_held_by(word)
        )
        if holds_one and not self.words.written(word):
            raise Refusal("That has a word in it that is not allowed here. Try another.")

    @lru_cache(maxsize=4096)  # noqa: B019 (every move shows the earlier ones again)
    def shows_codeword(self, word: str) -> bool:
        """Whether a codeword may be revealed. It may have been blocked since it was set."""
        try:
            self.require_codeword(word)
        except Refusal:
            return False
        return True

    @lru_cache(maxsize=4096)  # noqa: B019
    def shows_guess(self, word: str) -> bool:
        """Whether a wrong word may be shown: only one that the bot could put forward itself."""
        return (
            self.words.is_everyday(word)
            and not rude.is_avoided(word, self.language)
            and word not in self
        )

    def name(self, name: str) -> str:
        """A member's name with any refused or blocked word in it masked, as in `BigWord` too."""

        def masked(found: re.Match[str]) -> str:
            return MASK * len(found[0]) if self._is_unfit_name(found[0]) else found[0]

        return _CAPITALISED.sub(masked, _LETTERS.sub(masked, name))

    def _is_unfit_name(self, letters: str) -> bool:
        """No dictionary is asked, as every game has names and most need none."""
        if not (word := as_word(letters)):
            return False
        stems = {word.removesuffix(ending) for ending in ("", "s", "es")}
        return rude.is_refused(word, self.language) or any(map(self.blocked.matches, stems))

    def _bases(self, word: str) -> list[str]:
        """The words that this may be an inflection of."""
        if base := self.words.base(word):
            return [base, word.removesuffix("s")]  # some plurals are listed as words of their own
        return [word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)]
