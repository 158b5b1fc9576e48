"""Saving and loading games. A stored game holds its secrets, so it never leaves `bot.play`."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import repeat
from sqlite3 import Connection, Row
from typing import Any

from bot.store.seats import SEATS_AS_JSON, Seat, seats_from_json
from engine.advice import Level
from engine.digits import DigitRules
from engine.duel import Duel, other
from engine.games import Kind, Phase, Stop
from engine.puzzles import CodePuzzle, Puzzle, WordPuzzle
from engine.solo import Solo
from engine.terms import DuelGame, Pace, Terms

State = Solo | Duel


@dataclass(frozen=True, slots=True)
class Game:
    """The engine's state of a game, with where, when and by whom it is played."""

    id: int
    server_id: int
    channel_id: int
    seats: tuple[Seat, ...]
    state: State
    started_at: float
    moved_at: float
    deadline: float | None
    day: date | None = None
    board_id: int | None = None
    dm_failed: bool = False
    unheard: bool = False
    version: int = 0

    @property
    def kind(self) -> Kind:
        return self.state.kind if isinstance(self.state, Solo) else Kind.DUEL

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.user_id == user_id), None)


_DOWNTIME = "(CASE WHEN {kind} = 'daily' THEN 0 ELSE (SELECT downtime FROM bot) END)"
_STORED_DEADLINE = f":deadline - {_DOWNTIME.format(kind=':kind')}"

# One row for the whole game: Python pays for every row it fetches.
_LOAD = f"""
    SELECT *, deadline + {_DOWNTIME.format(kind="kind")} AS due, {SEATS_AS_JSON} AS seats,
        (SELECT json_group_array(json_array(turn, secret, allowance))
         FROM puzzles WHERE game_id = games.id) AS puzzles,
        (SELECT json_group_array(json_array(number, turn, seat, guess))
         FROM moves WHERE game_id = games.id) AS moves
    FROM games WHERE id = ?
"""


def load(db: Connection, game_id: int) -> Game | None:
    row = db.execute(_LOAD, (game_id,)).fetchone()
    if row is None:
        return None
    return Game(
        id=game_id,
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        seats=seats_from_json(row["seats"]),
        state=_state_from(row),
        started_at=row["started_at"],
        moved_at=row["moved_at"],
        deadline=row["due"],
        day=date.fromisoformat(row["day"]) if row["day"] else None,
        board_id=row["board_id"],
        dm_failed=bool(row["dm_failed"]),
        unheard=bool(row["unheard"]),
        version=row["version"],
    )


def insert(db: Connection, game: Game) -> Game:
    """Store a game in which nobody has guessed yet, and return it with its id."""
    cursor = db.execute(
        f"""INSERT INTO games (kind, server_id, channel_id, mode, digits, guesses, rounds, pace,
                               level, opener, day, phase, accepted, started_at, moved_at, deadline)
            VALUES (:kind, :server_id, :channel_id, :mode, :digits, :guesses, :rounds, :pace,
                    :level, :opener, :day, :phase, :accepted, :moved_at, :moved_at,
                    {_STORED_DEADLINE})""",
        _rule_columns(game) | _state_columns(game),
    )
    game = replace(game, id=cursor.lastrowid or 0)
    _save_puzzles(db, game.id, set(_puzzle_rows(game.state)))
    return game


def update(db: Connection, old: Game, new: Game) -> None:
    """Store what changed from `old` to `new`."""
    db.execute(
        f"""UPDATE games SET channel_id = :channel_id, phase = :phase, accepted = :accepted,
                hinted = :hinted, stop = :stop, stopped_by = :stopped_by, dm_failed = :dm_failed,
                unheard = :unheard, version = :version, moved_at = :moved_at,
                deadline = {_STORED_DEADLINE}
            WHERE id = :id""",
        _state_columns(new),
    )
    if isinstance(new.state, Duel):
        _save_puzzles(db, new.id, set(_puzzle_rows(new.state)) - set(_puzzle_rows(old.state)))
    saved = old.state.guesses_made
    for number, move in enumerate(_move_rows(new.state)[saved:], start=saved + 1):
        db.execute("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", (new.id, number, *move))


def swap_board(db: Connection, game_id: int, board_id: int) -> int | None:
    """Record the game's board, and return the message that it replaces."""
    row = db.execute("SELECT board_id FROM games WHERE id = ?", (game_id,)).fetchone()
    db.execute("UPDATE games SET board_id = ? WHERE id = ?", (board_id, game_id))
    return row["board_id"] if row and row["board_id"] != board_id else None


def delete(db: Connection, game_id: int) -> None:
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))


def overdue(db: Connection, now: float, limit: int) -> list[int]:
    rows = db.execute(
        """SELECT id FROM games
           WHERE kind != 'daily' AND deadline <= ?1 - (SELECT downtime FROM bot)
           UNION ALL
           SELECT id FROM games WHERE kind = 'daily' AND deadline <= ?1
           LIMIT ?2""",
        (now, limit),
    )
    return [row["id"] for row in rows]


def dailies_due(db: Connection, after: float, until: float) -> list[int]:
    rows = db.execute(
        "SELECT id FROM games WHERE kind = 'daily' AND deadline > ? AND deadline <= ?",
        (after, until),
    )
    return [row["id"] for row in rows]


def awaiting_secret(db: Connection) -> list[int]:
    return [row["id"] for row in db.execute("SELECT id FROM games WHERE phase = 'setting'")]


def _rule_columns(game: Game) -> dict[str, Any]:
    columns: dict[str, Any] = dict.fromkeys(("rounds", "pace", "level", "opener"))
    if isinstance(game.state, Solo):
        rules = game.state.puzzle.rules
        columns.update(mode=rules.mode, digits=rules.digits, guesses=rules.guesses)
    else:
        terms = game.state.terms
        columns.update(mode=terms.game, digits=terms.digits, guesses=terms.guesses)
        columns.update(rounds=terms.rounds, pace=terms.pace, level=terms.level)
        columns.update(opener=game.state.opener)
    return columns | {"server_id": game.server_id, "day": game.day and game.day.isoformat()}


def _state_columns(game: Game) -> dict[str, Any]:
    state = game.state
    return {
        "id": game.id,
        "kind": game.kind,
        "channel_id": game.channel_id,
        "phase": state.phase,
        "accepted": isinstance(state, Duel) and state.accepted,
        "hinted": isinstance(state, Solo) and state.hinted,
        "stop": state.stop,
        "stopped_by": state.stopped_by if isinstance(state, Duel) else None,
        "dm_failed": game.dm_failed,
        "unheard": game.unheard,
        "version": game.version,
        "moved_at": game.moved_at,
        "deadline": None if state.phase is Phase.OVER else game.deadline,
    }


def _puzzle_rows(state: State) -> Iterator[tuple[int, str, int | None]]:
    puzzles = (state.puzzle,) if isinstance(state, Solo) else state.puzzles
    for turn, puzzle in enumerate(puzzles):
        yield turn, puzzle.secret, puzzle.allowance
    if isinstance(state, Duel) and state.draft:
        yield len(puzzles), state.draft, None


def _move_rows(state: State) -> list[tuple[int, int, str]]:
    if isinstance(state, Solo):
        return list(zip(repeat(0), state.guessers, state.puzzle.guesses))
    return [
        (turn, other(state.setter_of(turn)), guess)
        for turn, puzzle in enumerate(state.puzzles)
        for guess in puzzle.guesses
    ]


def _save_puzzles(db: Connection, game_id: int, rows: set[tuple[int, str, int | None]]) -> None:
    for row in rows:
        db.execute("INSERT OR REPLACE INTO puzzles VALUES (?, ?, ?, ?)", (game_id, *row))


def _state_from(row: Row) -> State:
    puzzle_rows, moves = sorted(json.loads(row["puzzles"])), sorted(json.loads(row["moves"]))
    guesses: list[list[str]] = [[] for _ in puzzle_rows]
    for _, turn, _, guess in moves:
        guesses[turn].append(guess)
    stop = Stop(row["stop"]) if row["stop"] else None

    if row["kind"] != Kind.DUEL:
        [(_, secret, allowance)] = puzzle_rows
        return Solo(
            kind=Kind(row["kind"]),
            puzzle=CodePuzzle(
                DigitRules(row["mode"], row["digits"], allowance), secret, tuple(guesses[0])
            ),
            guessers=tuple(seat for _, _, seat, _ in moves),
            guessed_at=row["moved_at"] if moves else 0.0,
            hinted=bool(row["hinted"]),
            stop=stop,
        )

    terms = Terms(
        game=DuelGame(row["mode"]),
        rounds=row["rounds"],
        guesses=row["guesses"],
        digits=row["digits"],
        pace=Pace(row["pace"]),
        level=Level(row["level"]) if row["level"] else None,
    )
    puzzles: list[Puzzle] = []
    draft = None
    for turn, secret, allowance in puzzle_rows:
        if rules := terms.rules:
            puzzles.append(CodePuzzle(rules, secret, tuple(guesses[turn])))
        elif allowance is None:
            draft = secret
        else:
            puzzles.append(WordPuzzle(allowance, secret, tuple(guesses[turn])))
    return Duel(
        terms, row["opener"], bool(row["accepted"]), tuple(puzzles), draft, stop, row["stopped_by"]
    )
