"""Small pieces of wording that many messages share."""

import string
import unicodedata
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from bot.play.views import GameView
from engine.digits import Answer, Clue, Mode, Score
from engine.duel import CHALLENGED, DuelView
from engine.puzzles import CodeView

MAX_NAME = 32
SHOWN_GUESSES = 25

CLUE_MARKS = {Clue.CORRECT: "🟩", Clue.MISPLACED: "🟡", Clue.WRONG: "❌"}
LEGENDS = {
    Mode.SCORE: "-# A score of 2.1 means 2 digits in the right place, 1 more in the wrong place.",
    Mode.CLUES: "-# 🟩 correct · 🟡 misplaced · ❌ wrong",
}

_ESCAPES = str.maketrans({mark: f"\\{mark}" for mark in string.punctuation})
_JOINER = "\u200d"  # invisible, but part of many emoji


def plain(name: str) -> str:
    """A name on one line, without characters that could reorder the text around it."""
    kept = (c for c in name if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf"))
    return " ".join("".join(kept).split())[:MAX_NAME] or "?"


@lru_cache(maxsize=1024)
def escape(name: str) -> str:
    """A name that stays text. discord.py's own escaping lets mentions and links through."""
    return plain(name).translate(_ESCAPES)


def raw_name(game: GameView, seat: int) -> str:
    if isinstance(game.state, DuelView) and game.state.terms.level and seat == CHALLENGED:
        return "Codebreaker"
    return game.seats[seat].name or "A former player"


def name_of(game: GameView, seat: int) -> str:
    return escape(raw_name(game, seat))


def count(number: int, noun: str) -> str:
    """`1 guess`, `2 guesses`, `5,040 codes`."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}{'es' if noun.endswith('s') else 's'}"


def when(moment: float | None) -> str:
    """A countdown that each reader's Discord keeps up to date."""
    return f"<t:{int(moment or 0)}:R>"


def day_name(day: date) -> str:
    return f"{day.day} {day:%B}"


def lines(*parts: str | None) -> str:
    """The parts that are there, one to a line."""
    return "\n".join(part for part in parts if part)


@lru_cache(maxsize=1024)
def marks(answer: Answer) -> str:
    """`2.2`, or an emoji for each clue."""
    return str(answer) if isinstance(answer, Score) else "".join(CLUE_MARKS[c] for c in answer)


def guess_lines(puzzle: CodeView, guessers: Sequence[str] = ()) -> str:
    """The latest guesses, each with its answer and, if given, the name of its guesser."""
    hidden = max(0, puzzle.used - SHOWN_GUESSES)
    bold = "**" if puzzle.rules.mode is Mode.SCORE else ""
    shown = [f"`{guess}` {bold}{marks(answer)}{bold}" for guess, answer in puzzle.history[hidden:]]
    if guessers:
        shown = [
            f"{line} · {escape(name)}" for line, name in zip(shown, guessers[hidden:], strict=True)
        ]
    return lines(f"-# {count(hidden, 'earlier guess')} not shown" if hidden else None, *shown)


def code_status(puzzle: CodeView) -> str:
    """What stands under the guesses of a code that is still in play."""
    if puzzle.left is None:
        status = f"**{count(puzzle.used, 'guess')}** so far, no limit"
    else:
        status = f"**{count(puzzle.left, 'guess')} left**"
    notes = None
    if puzzle.rules.mode is Mode.CLUES and puzzle.used:
        ruled_out, untried = (
            " ".join(each) or "none" for each in (puzzle.ruled_out, puzzle.untried)
        )
        notes = f"Ruled out: {ruled_out}\nNot tried: {untried}"
    return lines(status, notes, LEGENDS[puzzle.rules.mode])
