"""What players type in the bot's DM, and the buttons with which they say what it meant."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from bot.client import Codebreaker
from bot.delivery.dms import as_direct, edit_of, is_typed
from bot.delivery.reply import Reply
from bot.play.chores import missed_dms
from bot.play.games import dms
from bot.play.games.dms import DirectMessage, OlderDmsFirst
from bot.solving import long_waits
from bot.ui import ids
from bot.ui.parts.components import note
from cogs.feature import Feature, handles
from engine.errors import Refusal

HISTORY_WAIT = 2.0
"""Seconds for which a new DM waits for the same player's missed ones to be read."""


class Dms(Feature):
    def __init__(self, bot: Codebreaker) -> None:
        super().__init__(bot)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """A lock for each player, which keeps their DMs in order while one waits for something."""

    @handles
    async def pick_meaning(self, reply: Reply, asked: ids.PickMeaning) -> None:
        inbox = self.bot.get_partial_messageable(reply.actor.channel_id)
        try:
            message = await inbox.fetch_message(asked.message_id)
        except discord.NotFound:
            raise Refusal("You have deleted that message. Type it again.") from None
        if asked.edit not in (None, edit_of(message)):
            raise Refusal("That message has changed since I asked. Type it again.")
        meant = asked.game_id, asked.turn, asked.wants, asked.word, asked.secrets_given
        with self.bot.dispatcher.answering_once(reply):
            board = await self.runner.write(dms.as_chosen, await as_direct(message), *meant)
        try:
            await reply.update(note(reply.t("Got it.")))
        finally:
            await self.bot.dms.answer(message, board)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        await self._read(message, self._take)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.message.edited_at:  # a pin or a link's preview arrives as an update too
            await self._read(event.message, lambda edit: self.runner.write(dms.by_edit, edit))

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """Read the DMs sent while the bot was away, which no new connection replays."""
        if shard_id == 0:  # DMs arrive on shard 0
            await self.runner.write(missed_dms.expect)

    async def _read(
        self, message: discord.Message, take: Callable[[DirectMessage], Awaitable[dms.Answer]]
    ) -> None:
        # After a shutdown has begun, a secret is picked up from the history at the next start.
        if message.guild is None and is_typed(message) and not self.bot.dispatcher.closed:
            long_waits.on_long_wait.set(partial(self.bot.dms.say_dictionary_is_coming, message))
            answer: Exception | dms.Answer
            with self.bot.dispatcher.working():
                try:
                    self.bot.dispatcher.admit(message.author.id)
                    async with self._turns.setdefault(message.author.id, asyncio.Lock()):
                        answer = await take(await as_direct(message))
                except Exception as error:
                    answer = error
                if answer:
                    await self.bot.dms.answer(message, answer)

    async def _take(self, message: DirectMessage) -> dms.Answer:
        try:
            return await self.runner.write(dms.by_live_message, message)
        except OlderDmsFirst as unread:
            reading = self.bot.outbox.wake(unread.lane, urgent=True)
        assert reading
        await asyncio.wait([reading], timeout=HISTORY_WAIT)
        return await self.runner.write(dms.by_message, message, out_of_order=True)
