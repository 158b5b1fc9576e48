"""Decides which words may be played and shown, as Discord's AutoMod does not read a bot's posts."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from engine.errors import Refusal
from engine.text import MAX_INPUT, as_word, visible_name
from engine.words import rude
from engine.words.blocklist import Blocklist

MASK = "•"
"""Stands for each letter of a word that is not shown."""

# Regular endings of the five languages. They give the base of a word that is in no dictionary.
_ENDINGS = ("s", "es", "x", "e", "en", "n", "er", "ers", "ern", "em", "d", "ed", "ing")
_LETTER = r"[^\W\d_]"
_NAME_WORD = re.compile(
    rf"{_LETTER}(?:{_LETTER}|[\u0300-\u036f]|(?<=\w\w)['’](?![sS]\b)(?={_LETTER}))*"
)
"""A word of a name, with its accents. An apostrophe is part of it, except in `l'eau` or `Bob's`."""
_BEFORE_CAPITAL = re.compile(r"(?<=[a-zß-ÿ])(?=[A-Z])|(?=[A-Z][a-z])")
"""Where words meet that are run together, as in `BigWord`, `bigWORD` and `BIGWord`."""


class Words(Protocol):
    """What the rules of a game ask of a dictionary. The solver's `Lexicon` provides it."""

    def written(self, word: str, /) -> str | None:
        """The word as it is properly written, or None if it is not a legal one."""

    def base(self, word: str, /) -> str | None:
        """The base form of a word, such as `mouse` for `mice`. None if the dictionary lacks it."""

    def is_everyday(self, word: str, /) -> bool:
        """Whether the word is common enough for the bot to put forward."""

    def is_too_rare(self, word: str, /) -> bool:
        """Whether the word is in the dictionary, but too seldom used to be legal."""


WordsOf = Callable[[str], Words]


@dataclass(frozen=True, slots=True)
class Screen:
    """Checks words against the built-in rude lists and a server's blocked words."""

    language: str
    blocked: Blocklist
    lexicon: WordsOf
    """Gives a language's dictionary. It is called only when needed, as loading one is slow."""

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
        holds_one = self._holds_refused(word) or (self.blocked and self.blocked.is_held_by(word))
        if holds_one and not self.words.written(word):
            raise Refusal("That has a word in it that is not allowed here. Try another.")

    @lru_cache(maxsize=4096)  # noqa: B019 (each move checks all earlier words again)
    def shows_codeword(self, word: str) -> bool:
        """Whether a codeword may be revealed. It may have been blocked since it was set."""
        try:
            self.require_codeword(word)
        except Refusal:
            return False
        return True

    @lru_cache(maxsize=4096)  # noqa: B019
    def shows_guess(self, word: str) -> bool:
        """Whether a wrong guess may be shown, which takes an everyday word that is not rude."""
        return self._is_harmless(word) and word not in self

    @lru_cache(maxsize=4096)  # noqa: B019 (masking names afresh costs 4% of a guess's time)
    def name(self, name: str) -> str:
        """A member's name as it will be shown: without invisible characters, and masked.

        Only a whole word is masked, and only if it is itself refused or blocked. A capital starts
        a new word, as in `BigWord`. No dictionary is asked, as most games need none loaded.
        """
        return _NAME_WORD.sub(lambda found: self._masked(found[0]), visible_name(name))

    def _masked(self, letters: str) -> str:
        """Mask a run of a name's letters: all of it, or each unfit word that a capital starts."""
        parts = [letters] if self._is_unfit_name(letters) else _BEFORE_CAPITAL.split(letters)
        return "".join(MASK * len(part) if self._is_unfit_name(part) else part for part in parts)

    def _is_unfit_name(self, letters: str) -> bool:
        word = as_word(letters) if len(letters) <= MAX_INPUT else None
        if not word or len(word) == 1:
            return False
        return rude.is_refused_in_name(word, self.language) or self.blocked.matches(word)

    def _holds_refused(self, text: str) -> bool:
        """Whether the text holds a refused word that harmless everyday words do not account for.

        They do if the refused word lies within one of them, or only where two of them meet.
        """
        parts = rude.refused_parts(text, self.language)
        if (0, len(text)) in parts:
            return True
        return not (
            all(any(map(self._is_harmless, rude.words_around(text, part))) for part in parts)
            or any(
                self._is_harmless(text[:at]) and self._is_harmless(text[at:])
                for at in range(1, len(text))
            )
        )

    def _is_harmless(self, word: str) -> bool:
        return self.words.is_everyday(word) and not rude.is_avoided(word, self.language)

    def _bases(self, word: str) -> list[str]:
        """The words of which this word may be an inflection."""
        if base := self.words.base(word):
            return [base, word.removesuffix("s")]  # The dictionary gives some plurals no base.
        return [word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)]
