"""The word target: a codeword, guessed a letter or a whole word at a time.

A codeword keeps its accents. Each letter is revealed by guessing its plain form, from a to z.
"""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any, Self

from engine.advice import HIDDEN, WordPosition
from engine.codes.digits import MAX_GUESSES, guesses_left
from engine.errors import GameOver, Refusal, Repeated
from engine.kinds import Fit
from engine.spelling import keys
from engine.targets.context import NO_CONTEXT, Context
from engine.text import as_word
from engine.words.lists import DICTIONARIES, codewords
from engine.words.reading import parse_codeword, parse_dictionary_word, parse_word_guess
from engine.words.screen import MASK, Screen


class WordMode(StrEnum):
    """A way to play with a codeword."""

    DICTIONARY = "dictionary"
    FREE = "words"
    """The codeword may be any letters, whether they make a real word or not."""


@dataclass(frozen=True, slots=True)
class WordRules:
    """The terms of a word game. `guesses=None` means no limit or, in a duel, the setter's choice.

    The codeword is in the dictionary of `language` or, with None, is any letters.
    """

    guesses: int | None = None
    language: str | None = None

    par = 12
    point_factor = 4
    fewest_rated = 8

    @property
    def mode(self) -> WordMode:
        return WordMode.DICTIONARY if self.language else WordMode.FREE

    @property
    def has_solver(self) -> bool:
        """Whether the secrets can be reasoned out, so that speed is skill and not luck."""
        return self.language is not None

    def in_language(self, language: str) -> Self:
        """Give these rules with another dictionary, for a new game. Free letters stay free."""
        return replace(self, language=language) if self.language else self

    def export(self) -> dict[str, Any]:
        return {
            "mode": self.mode,
            "digits": None,
            "guesses": self.guesses,
            "language": self.language,
        }

    def fit(self, text: str) -> Fit:
        return Fit.LENGTH if as_word(text) else Fit.NONE

    def read_secret(self, text: str, context: Context) -> str:
        screen = context.screen(self.language)
        if self.language:
            return parse_dictionary_word(text, screen)
        word = parse_codeword(text)
        screen.require_codeword(word)
        return word

    def pick_secret(self, context: Context, used: Container[str] = ()) -> str:
        """Pick a word from the bot's list that is not blocked and, if possible, not `used`."""
        assert self.language, "free letters are for people to choose"
        screen, words = context.screen(self.language), codewords(self.language)
        for choices in ([word for word in words if word not in used], list(words)):
            while choices:
                if (word := context.random.choice(choices)) not in screen:
                    return word
                choices.remove(word)
        raise Refusal("All my words are blocked on this server. Ask a manager, or play digits.")

    def target(self, secret: str, guesses: tuple[str, ...] = ()) -> "WordTarget":
        return WordTarget(self, secret, guesses)


@dataclass(frozen=True, slots=True)
class WordView:
    """A codeword as far as it is known: `pattern` has `_` for each hidden letter.

    In a view for showing, a word that may not be shown has `MASK` for each of its letters.
    """

    rules: WordRules
    pattern: str
    guesses: tuple[str, ...]
    misses: tuple[str, ...]
    solved: bool
    revealed: str | None

    @property
    def used(self) -> int:
        return len(self.guesses)

    @property
    def left(self) -> int | None:
        return guesses_left(self.rules.guesses, self.used)

    @property
    def position(self) -> WordPosition:
        """The game as the solver reads it: each guess with the pattern that it left, in keys."""
        known = keys(self.pattern)
        history = tuple(
            (keys(guess), _pattern(known, self.guesses[:number]))
            for number, guess in enumerate(self.guesses, start=1)
        )
        return WordPosition(len(known), history, self.rules.guesses)

    def export(self) -> dict[str, Any]:
        return {"guesses": self.guesses, "pattern": self.pattern, "secret": self.revealed}


@dataclass(frozen=True, slots=True)
class WordTarget:
    """A codeword and the guesses so far, each a letter or a word. Accents make no difference."""

    rules: WordRules
    secret: str = field(repr=False)
    guesses: tuple[str, ...] = field(default=(), repr=False)

    @property
    def pattern(self) -> str:
        return _pattern(self.secret, self.guesses)

    @property
    def solved(self) -> bool:
        return self.pattern == self.secret

    @property
    def over(self) -> bool:
        return self.solved or len(self.guesses) >= (self.rules.guesses or MAX_GUESSES)

    @property
    def duel_points(self) -> int:
        """The percentage of letters revealed, plus 10 per spare guess at a dictionary word."""
        spare = (self.rules.guesses or 0) - len(self.guesses)
        bonus = 10 * spare if self.rules.has_solver and self.solved else 0
        return 100 * len(self.pattern.replace(HIDDEN, "")) // len(self.secret) + bonus

    def fit(self, text: str) -> Fit:
        if not as_word(text):
            return Fit.NONE
        try:
            parse_word_guess(text, self.secret)
        except Refusal:
            return Fit.ALPHABET
        return Fit.LENGTH

    def guess(self, text: str, context: Context = NO_CONTEXT) -> "WordTarget":
        if self.over:
            raise GameOver
        screen = context.screen(self.rules.language)
        guess = parse_word_guess(text, self.secret, screen)
        if len(guess) > 1 and guess != self.secret:  # the secret wins even if blocked since
            screen.require_guess(guess)
        if keys(guess) in map(keys, self.guesses):
            raise Repeated
        return WordTarget(self.rules, self.secret, (*self.guesses, guess))

    def view(self, *, reveal: bool = False) -> WordView:
        hits = {keys(self.secret), *keys(self.secret)}
        return WordView(
            rules=self.rules,
            pattern=self.pattern,
            guesses=self.guesses,
            misses=tuple(guess for guess in self.guesses if keys(guess) not in hits),
            solved=self.solved,
            revealed=self.secret if reveal else None,
        )

    def shown(
        self,
        context: Context,
        *,
        reveal: bool = False,
        called_off: bool = False,
        set_by_player: bool = False,
        hidden: Container[str] = (),
    ) -> WordView:
        """The view for a board, with every word masked that may not be shown.

        A game that was called off, as by a moderator, shows no word that a player chose. Wrong
        words that are in `hidden` are masked too.
        """
        view, screen = self.view(reveal=reveal), context.screen(self.rules.language)
        masked = {
            word: MASK * len(word)
            for word in view.misses
            if len(word) > 1 and (called_off or word in hidden or not screen.shows_guess(word))
        }
        if (reveal or self.over or called_off) and (
            (called_off and set_by_player) or not screen.shows_codeword(self.secret)
        ):
            masked[self.secret] = dots = MASK * len(self.secret)
            view = replace(view, pattern=dots, revealed=dots if reveal else None)
        elif reveal and self.rules.language and DICTIONARIES[screen.language].capital_nouns:
            view = replace(view, revealed=_with_capital(self.secret, screen))
        if not masked:
            return view
        return replace(
            view,
            guesses=tuple(masked.get(guess, guess) for guess in view.guesses),
            misses=tuple(masked.get(guess, guess) for guess in view.misses),
        )


@lru_cache(maxsize=4096)
def _with_capital(word: str, screen: Screen) -> str:
    """Give the word a capital if its dictionary does, as for a German noun."""
    return word.capitalize() if (screen.words.written(word) or word)[0].isupper() else word


@lru_cache(maxsize=4096)  # every move of a duel looks at all its earlier turns
def _pattern(word: str, guesses: tuple[str, ...]) -> str:
    tried, on_keys = set(map(keys, guesses)), keys(word)
    if on_keys in tried:
        return word
    return "".join(
        char if key in tried else HIDDEN for char, key in zip(word, on_keys, strict=True)
    )
