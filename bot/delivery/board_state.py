"""What is known of one game's board while edits to it race each other."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from bot.play.views import GameView

UNKNOWN = -1


class BoardState:
    """The newest view of a game, which message is its board, and what that is sure to show.

    Nothing waits for anything here. Of two edits that overlap, either may land last, so the board
    is then only sure to show the older one, and is drawn once more.
    """

    def __init__(self, game: GameView) -> None:
        self.newest = game
        self.message_id = game.board_id or 0
        self.shown = UNKNOWN if game.behind or game.notice.unshown else game.version
        self.answered = UNKNOWN
        """The newest version with which a player's action has been answered."""
        self.redrawn_at = 0.0
        self.idle = asyncio.Event()
        self.idle.set()
        self._writers = 0
        self._edits_ended = 0

    @property
    def current(self) -> bool:
        return self.shown >= self.newest.version

    def note(self, game: GameView) -> None:
        """Take in a view of the game, unless a newer one is known."""
        if game.version >= self.newest.version:
            self.newest = game

    def appeared(self, message_id: int, version: int = UNKNOWN) -> None:
        """Note a message that shows the game. The lowest in the channel counts as its board."""
        if message_id > self.message_id:
            self.message_id, self.shown = message_id, version

    @contextmanager
    def writing(self) -> Iterator[None]:
        self._writers += 1
        self.idle.clear()
        try:
            yield
        finally:
            self._writers -= 1
            if not self._writers:
                self.idle.set()

    @contextmanager
    def editing(self, message_id: int, version: int) -> Iterator[None]:
        self.appeared(message_id)
        ended_before, landed = self._edits_ended, False
        try:
            with self.writing():
                yield
            landed = True
        finally:
            if message_id == self.message_id:
                alone = landed and self._edits_ended == ended_before
                self.shown = version if alone else min(self.shown, version)
                self._edits_ended += 1
