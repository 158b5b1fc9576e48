"""Boards that only their player sees. Each can be edited for 15 minutes after its last use."""

import asyncio
from collections.abc import Callable, Container
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache

from bot.delivery.board_state import UNKNOWN, BoardState
from bot.delivery.failures import CALL_ERRORS
from bot.delivery.messages import REMEMBERED, Messages
from bot.delivery.reply import Reply, Sent
from bot.play.chores import boards
from bot.play.runner import Runner
from bot.play.views import GameView
from bot.ui.boards.any_game import board
from bot.ui.parts.components import Post
from bot.ui.text.language import Language

FOLLOWED = 3
"""How many of a player's boards of one game `redraw` edits. Each `/guess` leaves another."""


class _Open(NamedTuple):
    user_id: int
    t: Language
    state: BoardState


class PrivateBoards:
    def __init__(self, runner: Runner, messages: Messages) -> None:
        self._runner = runner
        self._messages = messages
        self._open: LRUCache[int, _Open] = LRUCache(REMEMBERED)
        """The boards of games in play, by message id."""

    async def show(self, reply: Reply, game: GameView, used: int | None) -> None:
        """Answer with a private board: in place of the message that was `used`, or else anew."""
        if used:
            shown, sent = self._follow(used, reply, game), Sent(used, original=True)
            with shown.state.editing(used, game.version):
                await reply.update(board(reply.t, game))
        else:
            # The game may change while the board is on its way, and as yet has no id.
            shown = self._follow(reply.interaction.id, reply, game)
            try:
                with shown.state.writing():
                    sent = await reply.privately(board(reply.t, game))
            finally:
                self._open.pop(reply.interaction.id, None)
            shown.state.message_id, shown.state.shown = sent.id, game.version
            self._open[sent.id] = shown
        self._messages.remember(sent.id, reply.interaction, original=sent.original)
        with suppress(*CALL_ERRORS):
            await self._catch_up(shown)

    async def redraw(self, game_id: int) -> None:
        """Bring a game's private boards up to date, after a change that nobody made on them."""
        found = [each for each in self._open.values() if each.state.newest.id == game_id]
        found.sort(key=lambda each: (each.state.answered, each.state.message_id))
        views = await self._runner.read(boards.own_views, game_id, {each.user_id for each in found})
        edits = [
            self._bring_to(view, shown)
            for user_id, view in views.items()
            for shown in [each for each in found if each.user_id == user_id][-FOLLOWED:]
        ]
        for error in await asyncio.gather(*edits, return_exceptions=True):
            if error:
                raise error

    async def close(
        self, user_id: int, closed: Callable[[Language], Post], games: Container[int] | None = None
    ) -> int:
        """Close a player's boards, all or those of these games. Returns how many were reached."""
        reached = 0
        for message_id, shown in list(self._open.items()):
            if shown.user_id == user_id and (games is None or shown.state.newest.id in games):
                self._open.pop(message_id, None)
                with suppress(*CALL_ERRORS):
                    reached += await self._messages.edit_by_token(message_id, closed(shown.t))
        return reached

    async def edit_pressed(self, reply: Reply, post: Post) -> None:
        """Change the board that was pressed, other than by answering the press."""
        if reply.card_id:
            with suppress(*CALL_ERRORS):
                await self._messages.edit_by_token(reply.card_id, post)

    def _follow(self, message_id: int, reply: Reply, game: GameView) -> _Open:
        shown = self._open.get(message_id)
        if shown is None or shown.state.newest.id != game.id:
            shown = self._open[message_id] = _Open(reply.actor.user_id, reply.t, BoardState(game))
            shown.state.message_id, shown.state.shown = message_id, UNKNOWN
        shown.state.note(game)
        shown.state.answered = game.version
        return shown

    async def _bring_to(self, game: GameView, shown: _Open) -> None:
        """Show a newer view. An answer that is under way may fail, so it is not relied on."""
        shown.state.note(game)
        while not shown.state.idle.is_set():
            await shown.state.idle.wait()
        await self._catch_up(shown)

    async def _catch_up(self, shown: _Open) -> None:
        """Edit a board until it is sure to be current. During another edit, that one does this."""
        state = shown.state
        while state.idle.is_set() and not state.current and state.message_id in self._open:
            game = state.newest
            with state.editing(state.message_id, game.version):
                await self._messages.edit_by_token(state.message_id, board(shown.t, game))
        if state.newest.over and state.current:
            self._open.pop(state.message_id, None)
