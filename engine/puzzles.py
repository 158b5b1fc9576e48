"""A puzzle is one secret and the guesses at it. Its view is what anybody may know of it."""

import string
from collections.abc import Set
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Self

from engine.digits import MAX_GUESSES, Answer, Clue, DigitRules, Mode, answer, parse_guess, score
from engine.errors import GameOver, Repeated
from engine.words import parse_word_guess


@dataclass(frozen=True, slots=True)
class CodeView:
    """The guesses at a code and their answers."""

    rules: DigitRules
    history: tuple[tuple[str, Answer], ...]
    solved: bool
    revealed: str | None

    @property
    def used(self) -> int:
        return len(self.history)

    @property
    def left(self) -> int | None:
        return None if self.rules.guesses is None else self.rules.guesses - self.used

    @property
    def ruled_out(self) -> list[str]:
        """The digits that a clue has called wrong."""
        if self.rules.mode is not Mode.CLUES:
            return []
        return sorted(
            {
                digit
                for guess, found in self.history
                for digit, clue in zip(guess, found, strict=True)
                if clue is Clue.WRONG
            }
        )

    @property
    def untried(self) -> list[str]:
        return sorted(set(string.digits).difference(*(guess for guess, _ in self.history)))


@dataclass(frozen=True, slots=True)
class WordView:
    """A codeword as far as it is known: `pattern` has `_` for each hidden letter."""

    pattern: str
    guesses: tuple[str, ...]
    misses: tuple[str, ...]
    left: int
    solved: bool
    revealed: str | None

    @property
    def used(self) -> int:
        return len(self.guesses)


@dataclass(frozen=True, slots=True)
class CodePuzzle:
    """A secret code under attack."""

    rules: DigitRules
    secret: str = field(repr=False)
    guesses: tuple[str, ...] = field(default=(), repr=False)

    @property
    def allowance(self) -> int | None:
        return self.rules.guesses

    @property
    def solved(self) -> bool:
        return self.guesses[-1:] == (self.secret,)

    @property
    def over(self) -> bool:
        return self.solved or len(self.guesses) >= (self.allowance or MAX_GUESSES)

    @property
    def duel_points(self) -> int:
        """100 and 10 for each guess left if broken; else up to 100 for the closest guess."""
        if self.solved:
            return 100 + 10 * ((self.allowance or len(self.guesses)) - len(self.guesses))
        scores = (score(self.secret, guess) for guess in self.guesses)
        closest = max((2 * exact + misplaced for exact, misplaced in scores), default=0)
        return 50 * closest // self.rules.digits

    def guess(self, text: str) -> Self:
        if self.over:
            raise GameOver
        code = parse_guess(text, self.rules)
        if code in self.guesses:
            raise Repeated
        return replace(self, guesses=(*self.guesses, code))

    def view(self, *, reveal: bool = False) -> CodeView:
        """The secret shows once the puzzle is over, or with `reveal` when its game ended early."""
        history = tuple(map(partial(_answered, self.rules.mode, self.secret), self.guesses))
        revealed = self.secret if reveal or self.over else None
        return CodeView(self.rules, history, self.solved, revealed)


@dataclass(frozen=True, slots=True)
class WordPuzzle:
    """A codeword under attack, a letter or a whole word at a time."""

    allowance: int
    secret: str = field(repr=False)
    guesses: tuple[str, ...] = field(default=(), repr=False)

    @property
    def pattern(self) -> str:
        tried = set(self.guesses)
        if self.secret in tried:
            return self.secret
        return "".join(letter if letter in tried else "_" for letter in self.secret)

    @property
    def solved(self) -> bool:
        return self.pattern == self.secret

    @property
    def over(self) -> bool:
        return self.solved or len(self.guesses) >= self.allowance

    @property
    def duel_points(self) -> int:
        """The percentage of positions revealed, rounded down."""
        return 100 * len(self.pattern.replace("_", "")) // len(self.secret)

    def guess(self, text: str, blocked: Set[str] = frozenset()) -> Self:
        if self.over:
            raise GameOver
        guess = parse_word_guess(text, len(self.secret), blocked)
        if guess in self.guesses:
            raise Repeated
        return replace(self, guesses=(*self.guesses, guess))

    def view(self, *, reveal: bool = False) -> WordView:
        """The secret shows once the puzzle is over, or with `reveal` when its game ended early."""
        return WordView(
            pattern=self.pattern,
            guesses=self.guesses,
            misses=tuple(guess for guess in self.guesses if guess not in self.secret),
            left=self.allowance - len(self.guesses),
            solved=self.solved,
            revealed=self.secret if reveal or self.over else None,
        )


@lru_cache(maxsize=4096)  # every move shows all the earlier ones again
def _answered(mode: Mode, secret: str, guess: str) -> tuple[str, Answer]:
    return guess, answer(mode, secret, guess)


Puzzle = CodePuzzle | WordPuzzle
PuzzleView = CodeView | WordView
