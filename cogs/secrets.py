"""Setting a duel's secret: the private form, and direct messages."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from bot.client import Codebreaker
from bot.delivery.dms import as_direct, is_typed
from bot.delivery.reply import Reply
from bot.play.chores import boards
from bot.play.games import secrets
from bot.play.games.secrets import DirectMessage, OlderDmsFirst
from bot.play.views import GameView
from bot.solving import long_waits
from bot.store.jobs import ComputerTurn, lane_of
from bot.ui import forms, ids
from bot.ui import secrets as ui
from bot.ui.parts import note
from cogs.feature import Feature, handles
from engine.errors import Refusal

Answer = Exception | secrets.Answer

HISTORY_WAIT = 2.0
"""Seconds for which a new DM waits for the same player's missed ones to be read."""


class Secrets(Feature):
    def __init__(self, bot: Codebreaker) -> None:
        super().__init__(bot)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """Keeps each player's DMs in order, also when one has to wait for a dictionary."""

    @handles
    async def open_form(self, reply: Reply, asked: ids.OpenSecret) -> None:
        game = await self.runner.read(secrets.before_setting, reply.actor, asked.game_id)
        await reply.form(forms.secret_form(reply.t, game))
        await self.start_clock(reply, game)

    @handles
    async def submit_form(self, reply: Reply, asked: ids.SubmitSecret) -> None:
        fields = forms.submitted(reply.interaction.data)
        stored = await self.runner.write(
            secrets.by_form, reply.actor, asked.game_id, fields["secret"], fields.get("guesses", "")
        )
        if not stored.game.destination.can_post:  # where each message is one more call
            await self.boards.show(reply, await self._after_computer(stored.game))
            return
        if reply.card_id:  # the one way to change the board that needs no permission
            await self.boards.show(reply, stored.game)
        await reply.privately(ui.receipt(reply.t, stored, self.bot.dms.server_name))

    @handles
    async def pick_duel(self, reply: Reply, asked: ids.PickDuel) -> None:
        inbox = self.bot.get_partial_messageable(reply.actor.channel_id)
        try:
            message = await inbox.fetch_message(asked.message_id)
        except discord.NotFound:
            raise Refusal("You have deleted that message. Type your secret again.") from None
        await self.runner.write(
            secrets.for_duel, await as_direct(message), asked.game_id, asked.turn
        )
        await reply.update(note(reply.t("Got it.")))

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        await self._read(message, self._take)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.message.edited_at:  # a link's preview arrives as an update too
            await self._read(event.message, lambda edit: self.runner.write(secrets.by_edit, edit))

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """A new session replays nothing, so read what was sent meanwhile. DMs use shard 0."""
        if shard_id == 0:
            await self.runner.write(secrets.expect_missed_dms)

    async def _after_computer(self, game: GameView) -> GameView:
        """The duel once the computer has had its turn, if it is its turn."""
        if game.duel.terms.level and (
            turn := self.bot.outbox.wake(lane_of(ComputerTurn(game.id)), urgent=True)
        ):
            await asyncio.wait([turn])
            return await self.runner.read(boards.current, game.id) or game
        return game

    async def _read(
        self, message: discord.Message, take: Callable[[DirectMessage], Awaitable[Answer]]
    ) -> None:
        # After a shutdown has begun, a secret is picked up from the history at the next start.
        if message.guild is None and is_typed(message) and not self.bot.dispatcher.closed:
            long_waits.on_long_wait.set(partial(self.bot.dms.say_dictionary_is_coming, message))
            with self.bot.dispatcher.working():
                try:
                    self.bot.dispatcher.admit(message.author.id)
                    async with self._turns.setdefault(message.author.id, asyncio.Lock()):
                        answer = await take(await as_direct(message))
                except Exception as error:
                    answer = error
                if answer:
                    await self.bot.dms.answer(message, answer)

    async def _take(self, message: DirectMessage) -> Answer:
        try:
            return await self.runner.write(secrets.by_live_message, message)
        except OlderDmsFirst as unread:
            reading = self.bot.outbox.wake(unread.lane, urgent=True)
        assert reading
        await asyncio.wait([reading], timeout=HISTORY_WAIT)
        return await self.runner.write(secrets.by_message, message, out_of_order=True)
