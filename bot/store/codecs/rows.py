"""The rows and columns that every kind of game is made of."""

from sqlite3 import Row
from typing import Any, NamedTuple

from engine.targets import Rules
from engine.targets.code import CodeRules
from engine.targets.word import WordRules

_WORDS = "words"


class Secret(NamedTuple):
    """A row of the table `puzzles`, which holds the secrets of every kind of game."""

    turn: int
    text: str
    allowance: int | None
    clues: str | None = None


class Move(NamedTuple):
    """A row of `moves`."""

    turn: int
    seat: int
    guess: str
    seconds: float | None = None


def rule_columns(rules: Rules) -> dict[str, Any]:
    match rules:
        case CodeRules():
            return {"mode": rules.mode, "digits": rules.digits, "guesses": rules.guesses}
        case WordRules():
            return {"mode": _WORDS, "guesses": rules.guesses, "dictionary": rules.language}


def rules_from(row: Row, guesses: int | None) -> Rules:
    if row["mode"] == _WORDS:
        return WordRules(guesses, row["dictionary"])
    return CodeRules(row["mode"], row["digits"], guesses)
