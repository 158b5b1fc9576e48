"""How each kind of game is turned into rows and back."""

from collections.abc import Iterable
from sqlite3 import Row
from typing import Any, Protocol, TypeVar

from bot.store.codecs import duel, puzzle, race, solo
from bot.store.codecs.rows import Move, Secret
from engine.kinds import Kind

S = TypeVar("S")


class Codec(Protocol[S]):
    """The functions of each kind's module. `old` is the saved state, or None for a new game."""

    def decode(self, row: Row, secrets: list[Secret], moves: list[Move]) -> S: ...

    def columns(self, state: S) -> dict[str, Any]:
        """The columns of `games` that hold this kind's own terms and state."""

    def new_secrets(self, old: S | None, new: S) -> Iterable[Secret]: ...

    def new_moves(self, old: S, new: S) -> Iterable[Move]: ...


def codec_for(kind: Kind) -> Codec[Any]:
    match kind:
        case Kind.SOLO | Kind.TEAM | Kind.DAILY:
            return solo
        case Kind.DUEL:
            return duel
        case Kind.RACE:
            return race
        case Kind.PUZZLE:
            return puzzle
