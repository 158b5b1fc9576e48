"""The answer that a guess at a code gets: a score such as 2.1, or a clue for each position."""

import operator
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from engine.errors import Refusal


class Clue(StrEnum):
    """The answer for one position of a guess, in the mode `clues`."""

    CORRECT = "correct"
    MISPLACED = "misplaced"
    WRONG = "wrong"


class Score(NamedTuple):
    """How many digits are in the right place, and how many more are in the wrong one."""

    exact: int
    misplaced: int

    def __str__(self) -> str:
        return f"{self.exact}.{self.misplaced}"


Answer = Score | tuple[Clue, ...]
History = Sequence[tuple[str, Answer]]


def score(secret: str, guess: str) -> Score:
    """Count the exact and the misplaced digits of `guess`: `score("1234", "1243")` is 2.2."""
    shared = _shared_digits(secret, guess)
    exact = sum(map(operator.eq, secret, guess))
    return Score(exact, len(shared) - exact)


def pegs(secret: str, guess: str) -> Score:
    """Score a guess in which pegs may repeat: `pegs("1122", "1213")` is 1.2.

    Each peg of the secret is matched at most once.
    """
    if len(secret) != len(guess):
        raise Refusal("The secret and the guess must be equally long.")
    exact = sum(map(operator.eq, secret, guess))
    matched = sum(min(secret.count(kind), guess.count(kind)) for kind in set(guess))
    return Score(exact, matched - exact)


def clues(secret: str, guess: str) -> tuple[Clue, ...]:
    """Give one clue for each position of `guess`."""
    shared = _shared_digits(secret, guess)
    return tuple(
        Clue.CORRECT if digit == hidden else Clue.MISPLACED if digit in shared else Clue.WRONG
        for hidden, digit in zip(secret, guess, strict=True)
    )


def _shared_digits(secret: str, guess: str) -> set[str]:
    hidden, tried = set(secret), set(guess)
    if not len(secret) == len(guess) == len(hidden) == len(tried):
        raise Refusal("The secret and the guess must be equally long, with no digit twice.")
    return hidden & tried
