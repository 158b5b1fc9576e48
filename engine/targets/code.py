"""The code target: a secret of digits or pegs, and the guesses at it."""

from collections.abc import Container
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Self

from engine.codes.digits import (
    MAX_GUESSES,
    DigitRules,
    Mode,
    answer,
    guesses_left,
    new_secret,
    parse_guess,
    pegs_as_digits,
)
from engine.codes.scoring import Answer, Clue, Score, pegs
from engine.errors import GameOver, Repeated
from engine.kinds import Fit
from engine.targets.context import NO_CONTEXT, Context
from engine.text import as_digits


class RepeatedCode(Repeated):
    """A code was guessed again. The error holds its answer, which may have scrolled away."""

    def __init__(self, guess: str, answer: Answer) -> None:
        super().__init__()
        self.guess, self.answer = guess, answer


class CodeRules(DigitRules):
    """`DigitRules` with what games need of them, which is kept out of the public API."""

    __slots__ = ()

    has_solver = True
    language = None  # a code is in no dictionary

    @property
    def point_factor(self) -> int:
        return self.mode.traits.point_factor

    @property
    def fewest_rated(self) -> int:
        return self.par

    def in_language(self, language: str) -> Self:
        return self

    def export(self) -> dict[str, Any]:
        return {"mode": self.mode, "digits": self.digits, "guesses": self.guesses}

    def fit(self, text: str) -> Fit:
        if not (code := as_digits(pegs_as_digits(text) if self.mode.traits.pictures else text)):
            return Fit.NONE
        fits = len(code) == self.digits and set(code) <= set(self.mode.traits.alphabet)
        return Fit.LENGTH if fits else Fit.ALPHABET

    def read_secret(self, text: str, context: Context) -> str:
        return parse_guess(text, self)

    def pick_secret(self, context: Context, used: Container[str] = ()) -> str:
        """Pick any code, even a `used` one, as leaving those out would give players a clue."""
        return new_secret(self, context.random)

    def target(self, secret: str, guesses: tuple[str, ...] = ()) -> "CodeTarget":
        return CodeTarget(self, secret, guesses)


@dataclass(frozen=True, slots=True)
class CodeView:
    """The guesses at a code and their answers."""

    rules: CodeRules
    history: tuple[tuple[str, Answer], ...]
    solved: bool
    revealed: str | None

    @property
    def used(self) -> int:
        return len(self.history)

    @property
    def left(self) -> int | None:
        return guesses_left(self.rules.guesses, self.used)

    @property
    def ruled_out(self) -> list[str]:
        """The digits that a clue has called wrong, or that were in a guess which scored 0.0."""
        match self.rules.mode:
            case Mode.SCORE | Mode.PEGS:
                out = {d for guess, found in self.history if found == (0, 0) for d in guess}
            case Mode.CLUES:
                clued = (zip(guess, found, strict=True) for guess, found in self.history)
                out = {d for row in clued for d, clue in row if clue is Clue.WRONG}
        return sorted(out)

    @property
    def untried(self) -> list[str]:
        tried = "".join([guess for guess, _ in self.history])
        return [digit for digit in self.rules.mode.traits.alphabet if digit not in tried]

    def export(self) -> dict[str, Any]:
        answers = (found for _, found in self.history)
        return {
            "guesses": [guess for guess, _ in self.history],
            "answers": [str(a) if isinstance(a, Score) else " ".join(a) for a in answers],
            "secret": self.revealed,
        }


@dataclass(frozen=True, slots=True)
class CodeTarget:
    """A secret code and the guesses made at it so far."""

    rules: CodeRules
    secret: str = field(repr=False)
    guesses: tuple[str, ...] = field(default=(), repr=False)

    @property
    def solved(self) -> bool:
        return self.guesses[-1:] == (self.secret,)

    @property
    def over(self) -> bool:
        return self.solved or len(self.guesses) >= (self.rules.guesses or MAX_GUESSES)

    @property
    def duel_points(self) -> int:
        """A broken code earns 100 points, plus 10 for each guess left.

        An unbroken one earns up to 100, by how close the best guess came.
        """
        if self.solved:
            return 100 + 10 * ((self.rules.guesses or len(self.guesses)) - len(self.guesses))
        scores = (pegs(self.secret, guess) for guess in self.guesses)
        closest = max((2 * exact + misplaced for exact, misplaced in scores), default=0)
        return 50 * closest // self.rules.digits

    def fit(self, text: str) -> Fit:
        return self.rules.fit(text)

    def guess(self, text: str, context: Context = NO_CONTEXT) -> "CodeTarget":
        if self.over:
            raise GameOver
        code = parse_guess(text, self.rules)
        if code in self.guesses:
            raise RepeatedCode(code, answer(self.rules.mode, self.secret, code))
        return CodeTarget(self.rules, self.secret, (*self.guesses, code))

    def view(self, *, reveal: bool = False) -> CodeView:
        history = tuple(_answered(self.rules.mode, self.secret, code) for code in self.guesses)
        return CodeView(self.rules, history, self.solved, self.secret if reveal else None)

    def shown(self, context: Context, *, reveal: bool = False, **masking: object) -> CodeView:
        """The view for a board. Digits need no masking, however the game ended."""
        return self.view(reveal=reveal)


@lru_cache(maxsize=4096)  # each move shows all the earlier ones again
def _answered(mode: Mode, secret: str, guess: str) -> tuple[str, Answer]:
    return guess, answer(mode, secret, guess)
