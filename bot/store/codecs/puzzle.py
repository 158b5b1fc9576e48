"""Streaks of puzzles as rows. Scores are not stored, but worked out from the answer."""

from collections.abc import Iterator
from sqlite3 import Row
from typing import Any

from bot.store.codecs.rows import Move, Secret
from engine.codes.scoring import score
from engine.deduction import Puzzle
from engine.games.puzzle_streak import PuzzleStreak
from engine.kinds import Stop


def decode(row: Row, secrets: list[Secret], moves: list[Move]) -> PuzzleStreak:
    return PuzzleStreak(
        puzzles=tuple(
            Puzzle(answer, tuple((code, score(answer, code)) for code in (clues or "").split()))
            for _, answer, _, clues in secrets
        ),
        answers=tuple(move.guess for move in moves),
        stop=Stop(row["stop"]) if row["stop"] else None,
        shared=bool(row["shared"]),
        restored=bool(row["restored"]),
    )


def columns(state: PuzzleStreak) -> dict[str, Any]:
    return {"mode": "puzzle", "shared": state.shared, "restored": state.restored}


def new_secrets(old: PuzzleStreak | None, new: PuzzleStreak) -> Iterator[Secret]:
    for turn in range(len(old.puzzles) if old else 0, len(new.puzzles)):
        puzzle = new.puzzles[turn]
        yield Secret(turn, puzzle.answer, 1, " ".join(code for code, _ in puzzle.clues))


def new_moves(old: PuzzleStreak, new: PuzzleStreak) -> Iterator[Move]:
    for turn in range(old.guesses_made, new.guesses_made):
        yield Move(turn, 0, new.answers[turn])
