"""Running the errands that moves leave owing: DMs, notices, redrawn boards, the computer's turn."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.delivery.boards import Boards
from bot.delivery.failures import CALL_ERRORS, channel_is_gone, describe, may_pass
from bot.play import daily, duels, errands, setting, upkeep
from bot.play.runner import Play
from bot.play.thinker import Restarting, Thinker
from bot.play.views import GameView
from bot.store.owed import Errand, Owed, Queue
from bot.ui import notices, setter
from bot.ui.parts import Post
from engine.errors import GameOver
from engine.games import Phase
from engine.puzzles import CodeView

log = logging.getLogger(__name__)


class Courier:
    """Each queue has a task while it has errands, so one slow channel holds up no other."""

    def __init__(
        self, client: discord.Client, play: Play, boards: Boards, thinker: Thinker
    ) -> None:
        self.tasks: dict[Queue, asyncio.Task[None]] = {}
        self._client = client
        self._play = play
        self._boards = boards
        self._thinker = thinker
        self._woken: set[Queue] = set()
        # Done but not yet struck off: a full disk must not have a message sent again and again.
        self._done: set[int] = set()

    def wake(self, queue: Queue) -> None:
        """Start on a queue's errands, or have its task look again before it ends."""
        self._woken.add(queue)
        if queue not in self.tasks:
            self.tasks[queue] = asyncio.create_task(self._work_off(queue))

    def server_name(self, server_id: int) -> str:
        server = self._client.get_guild(server_id)
        return server.name if server and server.name else "a server"

    async def inbox_of(self, user_id: int) -> discord.PartialMessageable:
        """A user's DM channel. Its id is stored, as Discord limits how fast they are opened."""
        channel_id = await self._play.look(errands.dm_channel, user_id)
        if channel_id is None:
            channel_id = (await self._client.create_dm(discord.Object(user_id))).id
            await self._play.run(errands.save_dm_channel, user_id, channel_id)
        return self._client.get_partial_messageable(channel_id, type=discord.ChannelType.private)

    async def _work_off(self, queue: Queue) -> None:
        try:
            while queue in self._woken:
                self._woken.discard(queue)
                while item := await self._play.look(errands.next_owed, queue):
                    if item.id not in self._done and not await self._attempt(queue, item):
                        await self._play.run(errands.retry_later, item)
                        return
                    self._done.add(item.id)
                    await self._play.run(errands.settle, item)
                    self._done.discard(item.id)
        except Exception:
            log.exception("Errands of %s are left for the next sweep", queue)
        finally:
            self._woken.discard(queue)
            del self.tasks[queue]

    async def _attempt(self, queue: Queue, item: Owed) -> bool:
        """Run an errand. False means that it should be tried again later."""
        try:
            await self._run(queue, item)
        except CALL_ERRORS as error:
            log.warning("Errand %s of %s failed: %s", item.errand, queue, describe(error))
            if may_pass(error):
                return False
            if queue.game_id:
                await self._play.run(errands.note_refused, queue.game_id, item)
        except Restarting:
            return False
        except Exception:
            log.exception("Errand %s of %s failed", item.errand, queue)
            return False
        return True

    async def _run(self, queue: Queue, item: Owed) -> None:
        if queue.game_id is None:
            if midnight := await self._play.look(daily.midnight, queue.server_id):
                post = notices.midnight_post(midnight)
                async with self._watching(queue.server_id, midnight.channel_id):
                    await self._post(midnight.channel_id, post, item)
            return
        await self._boards.drawn(queue.game_id)
        game = await self._play.look(errands.current, queue.game_id)
        if game is None:
            return
        match item.errand:
            case Errand.PROMPT:
                if game.duel.is_at(Phase.SETTING, item.turn):
                    await self._dm_setter(game, setter.prompt(game, self.server_name), item)
            case Errand.RECEIPT:
                stored = await self._play.look(setting.receipt, game.id, item.turn)
                post = setter.receipt(stored, self.server_name) if stored else setter.late_receipt()
                await self._dm_setter(game, post, item)
            case Errand.COMPUTER_TURN:
                await self._play_computers_turn(game)
            case _:
                async with self._watching(game.server_id, game.channel_id):
                    await self._tell_channel(game, item)

    async def _tell_channel(self, game: GameView, item: Owed) -> None:
        match item.errand:
            case Errand.CALL_SETTER:
                await self._post(game.channel_id, notices.call_setter(game, item.turn), item)
            case Errand.CALL_BREAKER:
                await self._post(game.channel_id, notices.call_breaker(game, item.turn), item)
            case Errand.RESULT:
                await self._post(game.channel_id, notices.result(game), item)
            case _:
                repost = item.errand is Errand.REPOST_BOARD
                await self._boards.redraw(game.id, item.nonce, repost=repost)

    async def _post(self, channel_id: int, post: Post | None, item: Owed) -> None:
        if post:
            channel = self._client.get_partial_messageable(channel_id)
            await channel.send(**post.for_send(), nonce=item.nonce)

    @asynccontextmanager
    async def _watching(self, server_id: int, channel_id: int) -> AsyncIterator[None]:
        """Close the channel's games if a call shows that it is gone."""
        try:
            yield
        except CALL_ERRORS as error:
            if channel_is_gone(error):
                await self._play.run(upkeep.close_channel, server_id, channel_id)
            raise

    async def _dm_setter(self, game: GameView, post: Post, item: Owed) -> None:
        if user_id := game.seats[game.duel.setter_of(item.turn)].user_id:
            await self._post((await self.inbox_of(user_id)).id, post, item)

    async def _play_computers_turn(self, game: GameView) -> None:
        """One guess at a time from the public view, exactly as a person would play."""
        while game.duel.computer_to_guess:
            puzzle, level = game.duel.turns[-1].puzzle, game.duel.terms.level
            assert isinstance(puzzle, CodeView)
            assert level
            code = await self._thinker.computer_guess(level, puzzle, self._play.random)
            try:
                game = await self._play.run(duels.computer_guess, game.id, code)
            except GameOver:
                return
