"""Keeping one up-to-date board per game.

A player's action is answered with the board at once, through its own interaction. Whatever that
leaves undone, such as an old board to remove or a race to settle, becomes a job in the outbox.
"""

import asyncio
import logging
import sqlite3
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec

from cachetools import LRUCache

from bot.delivery import without_bot
from bot.delivery.board_state import UNKNOWN, BoardState
from bot.delivery.failures import (
    CALL_ERRORS,
    message_is_gone,
    needs_new_message,
    thread_is_archived,
)
from bot.delivery.messages import Messages
from bot.delivery.permissions import require_member
from bot.delivery.private_boards import PrivateBoards
from bot.delivery.reply import MessageGone, Rejected, Reply, Undelivered
from bot.play.chores import boards
from bot.play.runner import Actor, Runner, Tx
from bot.play.views import GameView
from bot.store.jobs import FindBoard, Redraw, Repost
from bot.ui.boards.any_game import board
from bot.ui.pages.questions import board_is_elsewhere
from bot.ui.parts.components import Post
from bot.ui.text.catalogues import language
from engine.kinds import Kind

log = logging.getLogger(__name__)

P = ParamSpec("P")
UseCase = Callable[Concatenate[Tx, Actor, P], GameView]
"""A use case that a player asks for. It is given the actor of the interaction."""

REMEMBERED = 2000
REDRAW_GAP = 1.25
"""Seconds between redraws of one board, which keeps them under five in five seconds."""
ANSWER_WAIT = 2.0
"""Seconds for which a ping or a repost waits for a pending answer, so as to land below it."""


class Boards:
    def __init__(self, runner: Runner, messages: Messages) -> None:
        self.redraw_gap = REDRAW_GAP
        self.private = PrivateBoards(runner, messages)
        self._runner = runner
        self._messages = messages
        self._states: LRUCache[int, BoardState] = LRUCache(REMEMBERED)
        self._unsaved: dict[int, tuple[int, int]] = {}
        self._unrecorded: deque[Callable[[Tx], None]] = deque(maxlen=REMEMBERED)

    def last_drawn(self, game_id: int) -> GameView | None:
        """The view that a board was last drawn from. The game may have moved on since."""
        state = self._states.get(game_id)
        # No job redraws a private board whose time runs out.
        is_late = state and (state.newest.deadline or 0) < self._runner.clock()
        return state.newest if state and not is_late else None

    async def play(
        self, reply: Reply, use_case: UseCase[P], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Run a use case and answer with its board: in place if the player used one, else anew."""
        if reply.card_id:
            await self.show(reply, await self.run(reply, use_case, *args, **kwargs))
        else:
            await self.post(reply, use_case, *args, **kwargs)

    async def run(
        self, reply: Reply, use_case: UseCase[P], *args: P.args, **kwargs: P.kwargs
    ) -> GameView:
        """Run a use case whose game the caller will then `show`."""
        # A public board is new if it cannot take a private card's place or, where the bot is not
        # present, if the answer has no card to change.
        actor = reply.actor
        is_new = reply.on_private_card if actor.destination.can_post else not reply.card_id
        asked = _asked(reply) if is_new else None
        return await self._runner.write(
            boards.answering, actor, asked, lambda tx: use_case(tx, actor, *args, **kwargs)
        )

    async def post(
        self, reply: Reply, use_case: UseCase[P], *args: P.args, **kwargs: P.kwargs
    ) -> GameView:
        """Run a use case and answer with its board as a new message."""

        def run(tx: Tx) -> GameView:
            return use_case(tx, reply.actor, *args, **kwargs)

        try:
            game = await self._runner.write(boards.answering, reply.actor, _asked(reply), run)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise
            # The disk may be full. Without storing the interaction, a board can still be shown.
            game = await self.run(reply, use_case, *args, **kwargs)
        await self.show(reply, game, anew=True)
        return game

    async def show(self, reply: Reply, game: GameView, *, anew: bool = False) -> None:
        reply.has_shown = True
        # A public board and a private one never take each other's place.
        used = reply.card_id if not anew and game.private == reply.on_private_card else None
        if game.private:
            try:
                await self.private.show(reply, game, used)
            except Rejected:
                await self._record(boards.hold_for_board, game.id)
                raise
            if game.kind is Kind.SOLO:
                self._state(game)  # for `last_drawn`, which saves the next form a read
            if game.notice.unshown:
                await self._record(boards.shown_again, game.id)
            if game.daily and game.over and not game.daily.results_channel:
                require_member(reply)  # to say, under the board, why no result is posted
            return
        if not game.destination.is_same_channel(reply.actor.destination):
            await reply.privately(board_is_elsewhere(reply.t, game))
            return
        if not game.destination.can_post:
            await without_bot.show(self._runner, reply, game, anew=anew)
            return
        state = self._state(game)
        state.answered = max(state.answered, game.version)
        try:
            await (self._update(reply, state, used) if used else self._answer_anew(reply, state))
        except MessageGone:
            await self._record(boards.expect_board, game.id, _asked(reply))
            await self._answer_anew(reply, state)
        finally:
            await self._settle(state)

    async def redraw(self, game_id: int) -> None:
        """Bring a board up to date by an edit, or have it replaced if that will not do."""
        if state := self._states.get(game_id):
            loop = asyncio.get_running_loop()
            await asyncio.sleep(min(state.redrawn_at - loop.time(), 0) + self.redraw_gap)
        if not (game := await self._runner.read(boards.current, game_id)):
            return
        if game.private:
            await self.private.redraw(game_id)
            return
        state = self._state(game)
        if state.idle.is_set() and not state.current:
            await self._messages.wait_for_turn(state.message_id)
        if state.idle.is_set() and not state.current and not await self._edit(state):
            await self._runner.write(boards.queue_replacement, state.newest)
        else:
            await self._settle(state, at_once=True)

    async def repost(self, job: Repost, nonce: str, *, repeated: bool) -> None:
        await self.answered(job.game_id)
        await self._messages.wait_for_turn()
        if not (game := await self._runner.read(boards.current, job.game_id)) or game.private:
            return
        state = self._state(game)
        if state.answered > job.version and not (repeated or job.last_resort):
            await self._settle(state)  # the player is using the old board, so post no new one
            return
        game = state.newest
        if message_id := await self._messages.send(
            game.destination.channel_id, _drawn(game), nonce
        ):
            # After a failed attempt, Discord may answer with what that one posted.
            await self._adopt(state, message_id, job.version if repeated else game.version)
        await self._settle(state)

    async def find(self, job: FindBoard) -> None:
        """Find and record the board that answered an interaction, if its id never arrived."""
        if state := self._states.get(job.game_id):
            await state.idle.wait()  # the answer may still be on its way
        message_id = await self._messages.board_posted_with(job.token, job.interaction_id)
        if game := await self._runner.read(boards.current, job.game_id):
            state = self._state(game)
            if message_id:
                await self._adopt(state, message_id, UNKNOWN)
            await self._settle(state)

    async def answered(self, game_id: int) -> None:
        """Wait briefly for any answers about this game that are on their way to Discord."""
        if (state := self._states.get(game_id)) and not state.idle.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(state.idle.wait(), ANSWER_WAIT)

    async def save_shown(self) -> None:
        """Record which boards are current. Done in batches, as a loss only costs a redraw."""
        while self._unrecorded:  # the disk was full
            await self._runner.write(self._unrecorded[0])
            self._unrecorded.popleft()
        if self._unsaved:
            shown, self._unsaved = self._unsaved, {}
            await self._runner.write(boards.save_shown, shown)

    async def refresh_private(self, reply: Reply, game: GameView) -> None:
        """Redraw an ended game's private boards or, if none can be reached, show a new one."""
        if not await self.private.close(reply.actor.user_id, lambda t: board(t, game), [game.id]):
            await self.show(reply, game)

    async def _update(self, reply: Reply, state: BoardState, message_id: int) -> None:
        game = state.newest
        known = message_id == state.message_id
        try:
            with state.editing(message_id, game.version):
                await reply.update(_drawn(game))
            self._messages.remember(message_id, reply.interaction)
        finally:
            if not known:
                await self._record(boards.adopt, game, message_id, UNKNOWN)

    async def _answer_anew(self, reply: Reply, state: BoardState) -> None:
        game, token = state.newest, reply.interaction.token
        with state.writing():
            try:
                sent = await reply.publicly(_drawn(game))
            except Undelivered:
                await self._record(boards.answer_failed, game.id, _asked(reply))
                raise
            self._messages.remember(sent.id, reply.interaction, original=sent.original)
            state.appeared(sent.id, game.version)
        await self._record(boards.adopt, game, sent.id, game.version, token)

    async def _edit(self, state: BoardState) -> bool:
        """Edit the board. Returns False if it needs a new message instead."""
        game, message_id = state.newest, state.message_id
        if not message_id or (not game.over and self._messages.is_old(message_id)):
            return False
        state.redrawn_at = asyncio.get_running_loop().time()
        try:
            with state.editing(message_id, game.version):
                await self._messages.edit(game.destination.channel_id, message_id, _drawn(game))
        except CALL_ERRORS as error:
            if message_id != state.message_id:
                return True  # it was replaced meanwhile, so the error says nothing of the board
            if game.over and (message_is_gone(error) or thread_is_archived(error)):
                state.shown = game.version  # an ended game is not worth a new message
            elif needs_new_message(error):
                return False
            else:
                raise
        return True

    async def _adopt(self, state: BoardState, message_id: int, version: int) -> None:
        state.appeared(message_id, version)
        await self._runner.write(boards.adopt, state.newest, message_id, version)

    async def _settle(self, state: BoardState, *, at_once: bool = False) -> None:
        """Record that a board is current, or queue a redraw. Does nothing during another edit.

        The record waits for a batch only while another move may follow, since a crash that loses
        it costs a redraw at the next start.
        """
        if not state.idle.is_set():
            return
        game, shown = state.newest, (state.message_id, state.shown)
        if not state.current:
            await self._record(Tx.queue, Redraw(game.id))
            return
        if game.notice.unshown:
            await self._record(boards.shown_again, game.id)
        if at_once or game.over:
            await self._record(boards.save_shown, {game.id: shown})
        else:
            self._unsaved[game.id] = shown

    async def _record(
        self, use_case: Callable[Concatenate[Tx, P], None], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        try:
            await self._runner.write(use_case, *args, **kwargs)
        except sqlite3.Error as error:  # the move itself is safe
            self._unrecorded.append(lambda tx: use_case(tx, *args, **kwargs))
            log.warning("Could not keep track of a board: %s", error)

    def _state(self, game: GameView) -> BoardState:
        state = self._states.get(game.id) or self._states.setdefault(game.id, BoardState(game))
        state.note(game)
        return state


def _drawn(game: GameView) -> Post:
    return board(language(game.language), game)


def _asked(reply: Reply) -> boards.Asked:
    return boards.Asked(reply.interaction.id, reply.interaction.token)
