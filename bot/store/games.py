"""Saving and loading games. A stored game holds its secrets, so it never leaves `bot.play`."""

import json
import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from random import getrandbits
from sqlite3 import Connection, Row
from typing import Any

from cachetools import FIFOCache

from bot.store.codecs import codec_for
from bot.store.codecs.rows import Move, Secret
from bot.store.destination import Destination
from bot.store.seats import SEATS_AS_JSON, Seat, seats_from_json
from bot.store.servers import blocklist
from engine.clock import Clock, Hold
from engine.games.contract import State
from engine.kinds import Kind, Phase, Stop
from engine.phrases import ENGLISH
from engine.words.blocklist import NOTHING_BLOCKED, Blocklist

CACHED_GAMES = 1024

_Played = tuple[State, tuple[Seat, ...]]


@dataclass(frozen=True, slots=True)
class Game:
    """The engine's state of a game, with where, when and by whom it is played."""

    id: int
    destination: Destination
    seats: tuple[Seat, ...]
    state: State
    started_at: float
    moved_at: float
    clock: Clock
    lag: float
    """The total seconds of all outages so far, which loading adds to the stored deadline."""
    day: date | None = None
    """The day of a daily, and None for any other game. A daily's deadline is the end of its day."""
    board_id: int | None = None
    ping_id: int | None = None
    dm_failed: frozenset[int] = frozenset()
    """The seats whose players could not be sent a DM about the open step."""
    ping_failed: bool = False
    version: int = 0
    behind: bool = False
    """Whether its public board may show an earlier version."""
    blocked_words: Blocklist = NOTHING_BLOCKED
    server_language: str = ENGLISH
    remind_before: float | None = None
    """The seconds before the deadline at which to remind the player. None once that is done."""
    private: bool = False
    """Whether its channel is shown nothing of it: no solo game's board, and no daily's result."""
    shared: bool = False
    """Whether a private solo game has been posted with Share."""

    @property
    def kind(self) -> Kind:
        return self.state.kind

    @property
    def server_id(self) -> int:
        return self.destination.server_id

    @property
    def channel_id(self) -> int:
        return self.destination.channel_id

    @property
    def over(self) -> bool:
        return self.state.phase is Phase.OVER

    @property
    def was_abandoned(self) -> bool:
        """Whether it is a solo game that ended with no guess, and so leaves a server's channel."""
        return (
            self.state.stop in (Stop.GAVE_UP, Stop.TIMED_OUT)
            and self.kind is Kind.SOLO
            and not self.state.guesses_made
            and self.destination.is_ranked
        )

    @property
    def has_private_board(self) -> bool:
        """Whether it has no board but its one player's own."""
        return self.private or self.kind.traits.private or self.was_abandoned

    @property
    def is_personal(self) -> bool:
        """Whether its board is for one player, and so in their language and not the server's."""
        return len(self.seats) == 1 and not self.kind.traits.shared

    @property
    def language(self) -> str:
        """The language of its board. In a DM, that is the language of whoever started it."""
        is_starters = self.is_personal or not self.destination.in_server
        return self.seats[0].language if is_starters else self.server_language

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def seat_held_by(self, user_id: int) -> int:
        """The seat of a user who is known to be in this game."""
        return [seat.user_id for seat in self.seats].index(user_id)

    def user_in(self, seat: int | None) -> int:
        """The id of the user in a seat that is known to be a person's."""
        assert seat is not None
        user_id = self.seats[seat].user_id
        assert user_id
        return user_id

    def moved_to(self, channel_id: int) -> "Game":
        """A private game once it has followed its player to another channel."""
        return replace(self, destination=self.destination._replace(channel_id=channel_id))


class GameCache:
    """The states and seats of open games, so that a move does not read all earlier ones again.

    The key holds the row's random `revision`, so an entry left by a transaction that was rolled
    back is never found, and a reader finds the entry that fits its snapshot.
    """

    def __init__(self) -> None:
        self._entries: FIFOCache[tuple[int, int], _Played] = FIFOCache(CACHED_GAMES)
        self._lock = threading.Lock()

    def get(self, game_id: int, revision: int) -> _Played | None:
        with self._lock:
            return self._entries.get((game_id, revision))

    def put(self, game_id: int, revision: int, played: _Played) -> None:
        if played[0].phase is not Phase.OVER:
            with self._lock:
                self._entries[game_id, revision] = played

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()


_LAG = "coalesce(:now - away_since, (SELECT downtime FROM bot))"
_LOAD = f"""
    SELECT games.server_id, channel_id, started_at, moved_at, deadline, holds, time_left, day,
           board_id, ping_id, dm_failed, ping_failed, version, behind, revision, blocked_words,
           by_interaction, remind_before, time_cut, private, shared,
           coalesce(language, discord_language) AS language,
           CASE WHEN day IS NULL THEN {_LAG} ELSE 0 END AS lag
    FROM games JOIN servers ON servers.id = server_id WHERE games.id = :id
"""
# This fetches the whole game as one row, because each row fetched costs time in Python.
_LOAD_PLAYED = f"""
    SELECT *, {SEATS_AS_JSON} AS seats,
        (SELECT max(counted) FROM seats WHERE game_id = games.id) AS counted,
        (SELECT json_group_array(json_array(turn, secret, allowance, clues))
         FROM puzzles WHERE game_id = games.id) AS puzzles,
        (SELECT json_group_array(json_array(number, turn, seat, guess, seconds))
         FROM moves WHERE game_id = games.id) AS moves
    FROM games WHERE id = ?
"""


def load(db: Connection, game_id: int, now: float, cached: GameCache) -> Game | None:
    row = db.execute(_LOAD, {"id": game_id, "now": now}).fetchone()
    if row is None:
        return None
    played = cached.get(game_id, row["revision"])
    if played is None:
        played = _played(db.execute(_LOAD_PLAYED, (game_id,)).fetchone())
        cached.put(game_id, row["revision"], played)
    return Game(
        id=game_id,
        destination=Destination(row["server_id"], row["channel_id"], bool(row["by_interaction"])),
        seats=played[1],
        state=played[0],
        started_at=row["started_at"],
        moved_at=row["moved_at"],
        clock=Clock(
            (row["deadline"] or 0) + row["lag"],
            Hold(row["holds"]),
            row["time_left"],
            row["time_cut"],
        ),
        lag=row["lag"],
        day=date.fromisoformat(row["day"]) if row["day"] else None,
        board_id=row["board_id"],
        ping_id=row["ping_id"],
        dm_failed=frozenset(seat for seat in (0, 1) if row["dm_failed"] >> seat & 1),
        ping_failed=bool(row["ping_failed"]),
        version=row["version"],
        behind=bool(row["behind"]),
        blocked_words=blocklist(row["blocked_words"]),
        server_language=row["language"],
        remind_before=row["remind_before"] or None,
        private=bool(row["private"]),
        shared=bool(row["shared"]),
    )


def lag(db: Connection, server_id: int, now: float) -> float:
    row = db.execute(f"SELECT {_LAG} FROM servers WHERE id = :id", {"id": server_id, "now": now})
    return float(row.fetchone()[0])


def insert(db: Connection, game: Game) -> int:
    """Store a game in which nobody has guessed yet, and return its id."""
    columns = _columns(game) | {
        "kind": game.kind,
        "server_id": game.server_id,
        "started_at": game.started_at,
        "day": game.day and game.day.isoformat(),
        "by_interaction": game.destination.by_interaction,
    }
    names, values = ", ".join(columns), ", ".join("?" * len(columns))
    cursor = db.execute(f"INSERT INTO games ({names}) VALUES ({values})", [*columns.values()])
    game_id = cursor.lastrowid or 0
    _save_secrets(db, game_id, codec_for(game.kind).new_secrets(None, game.state))
    return game_id


def update(db: Connection, old: State, new: Game, cached: GameCache) -> None:
    """Store a game whose saved state is `old`."""
    codec, columns = codec_for(new.kind), _columns(new)
    changes = " = ?, ".join(columns) + " = ?"
    db.execute(f"UPDATE games SET {changes} WHERE id = ?", (*columns.values(), new.id))
    _save_secrets(db, new.id, codec.new_secrets(old, new.state))
    for number, move in enumerate(codec.new_moves(old, new.state), old.guesses_made + 1):
        db.execute("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)", (new.id, number, *move))
    cached.put(new.id, columns["revision"], (new.state, new.seats))


def _played(row: Row) -> _Played:
    secrets = [Secret(*each) for each in sorted(json.loads(row["puzzles"]))]
    moves = [Move(*each[1:]) for each in sorted(json.loads(row["moves"]))]
    state: State = codec_for(Kind(row["kind"])).decode(row, secrets, moves)
    return state, seats_from_json(row["seats"], state.vacancy)


def _columns(game: Game) -> dict[str, Any]:
    """The columns of `games` that every save writes."""
    phase = game.state.phase
    return {
        "revision": getrandbits(62),
        "channel_id": game.channel_id,
        "phase": phase,
        "stop": game.state.stop,
        "ping_id": game.ping_id,
        "dm_failed": sum(1 << seat for seat in game.dm_failed),
        "ping_failed": game.ping_failed,
        "version": game.version,
        "behind": game.behind,
        "moved_at": game.moved_at,
        "deadline": None if phase is Phase.OVER else game.clock.deadline - game.lag,
        "holds": game.clock.holds,
        "time_left": game.clock.time_left,
        "time_cut": game.clock.cut,
        "remind_before": 0 if phase is Phase.OVER else game.remind_before or 0,
        "private": game.private,
        "shared": game.shared,
        **codec_for(game.kind).columns(game.state),
    }


def _save_secrets(db: Connection, game_id: int, secrets: Iterable[Secret]) -> None:
    for secret in secrets:
        db.execute("INSERT OR REPLACE INTO puzzles VALUES (?, ?, ?, ?, ?)", (game_id, *secret))
