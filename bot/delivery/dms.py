"""Direct messages with players, in both directions."""

import logging
from datetime import UTC, datetime

import discord

from bot.delivery.dispatcher import explain
from bot.delivery.failures import CALL_ERRORS, describe
from bot.delivery.messages import Messages
from bot.play.chores import boards, missed_dms, outbox
from bot.play.chores.outbox import AfterJob
from bot.play.games import dms, secrets
from bot.play.games.dms import DirectMessage
from bot.play.people import visits
from bot.play.runner import Runner
from bot.play.views import GameView
from bot.store.destination import Destination
from bot.store.jobs import Confirm, Prompt
from bot.store.servers import NO_SERVER
from bot.ui.boards.any_game import board
from bot.ui.pages import dms as dms_ui
from bot.ui.pages import secrets as ui
from bot.ui.pages.questions import dictionary_is_coming
from bot.ui.parts.components import Post
from bot.ui.parts.menu import offered_in
from bot.ui.text.catalogues import language
from bot.ui.text.language import Language
from engine.kinds import Phase

log = logging.getLogger(__name__)

LATE_ANSWERS = 3
"""The most missed DMs of one player that get a refusal of their own."""


class DirectMessages:
    def __init__(self, client: discord.Client, runner: Runner, messages: Messages) -> None:
        self._client = client
        self._runner = runner
        self._messages = messages

    def server_name(self, server_id: int) -> str | None:
        server = self._client.get_guild(server_id)
        return server.name if server else None

    async def prompt(self, job: Prompt, nonce: str, *, repeated: bool) -> AfterJob | None:
        await self._messages.wait_for_turn()
        game = await self._runner.read(boards.current, job.game_id)
        if not game or not game.duel.is_at(Phase.SETTING, job.turn):
            return None
        post = ui.prompt(await self._language(job.user_id), game, self.server_name)
        sent = await self._messages.send(await self._channel_id(job.user_id), post, nonce)
        if not sent:
            return lambda tx: outbox.told(tx, job)
        sent_at = discord.utils.snowflake_time(sent).timestamp()
        return lambda tx: outbox.prompt_delivered(tx, job, sent_at, repeated=repeated)

    async def confirm(self, job: Confirm, nonce: str) -> None:
        t = await self._language(job.user_id)
        stored = await self._runner.read(secrets.receipt, job.game_id, job.turn)
        post = ui.receipt(t, stored, self.server_name) if stored else ui.late_receipt(t)
        await self._messages.send(await self._channel_id(job.user_id), post, nonce)

    async def catch_up(self, user_id: int) -> AfterJob:
        """Read every DM that a player sent since their secret was asked for, oldest first."""
        if unread := await self._runner.read(missed_dms.unread, user_id):
            since, read_up_to = unread
            asked = discord.utils.time_snowflake(datetime.fromtimestamp(since, UTC))
            after = discord.Object(max(asked, read_up_to))
            channel = self._client.get_partial_messageable(await self._channel_id(user_id))
            answered = 0
            async for message in channel.history(limit=None, after=after):
                if is_typed(message):
                    answer = await self._runner.write(dms.by_message, await as_direct(message))
                    if answer and (answered := answered + 1) <= LATE_ANSWERS:
                        await self.answer(message, answer)
        return lambda tx: missed_dms.caught_up(tx, user_id)

    async def answer(self, message: discord.Message, answer: Exception | dms.Answer) -> None:
        t = await self._language(message.author.id)
        offered = offered_in(Destination(NO_SERVER, message.channel.id))
        match answer:
            case None:
                return
            case dms.WhichMeaning():
                post = dms_ui.which_meaning(
                    t, answer, message.id, edit_of(message), self.server_name
                )
            case dms.NotTaken():
                post = dms_ui.not_taken(t, answer, offered)
            case dms.NothingWaits():
                post = dms_ui.nothing_waits(t, offered)
            case GameView():
                post = board(t, answer)
            case Exception():
                post = explain(t, answer, offered)
        await _send_back(message, post)

    async def say_dictionary_is_coming(self, message: discord.Message) -> None:
        await _send_back(message, dictionary_is_coming(await self._language(message.author.id)))

    async def _language(self, user_id: int) -> Language:
        return language(await self._runner.read(visits.language_of, user_id))

    async def _channel_id(self, user_id: int) -> int:
        """A user's DM channel. Its id is stored, as Discord limits how fast they are opened."""
        channel_id = await self._runner.read(dms.dm_channel, user_id)
        if channel_id is None:
            channel_id = (await self._client.create_dm(discord.Object(user_id))).id
            await self._runner.write(dms.save_dm_channel, user_id, channel_id)
        return channel_id


def is_typed(message: discord.Message) -> bool:
    return not message.author.bot and not message.is_system()


async def as_direct(message: discord.Message) -> DirectMessage:
    game_id = await _replied_game(message)
    return DirectMessage(
        message.id,
        message.channel.id,
        message.author.id,
        message.content,
        game_id,
        message.created_at.timestamp(),
    )


async def _send_back(message: discord.Message, post: Post) -> None:
    try:
        await message.channel.send(**post.for_send())
    except CALL_ERRORS as error:
        log.warning("Could not answer a DM: %s", describe(error))


async def _replied_game(message: discord.Message) -> int | None:
    reference = message.reference
    if message.type is not discord.MessageType.reply or not reference or not reference.message_id:
        return None
    try:
        replied = reference.resolved or await message.channel.fetch_message(reference.message_id)
    except discord.NotFound:
        return None
    return dms_ui.game_of(replied) if isinstance(replied, discord.Message) else None


def edit_of(message: discord.Message) -> int:
    """A number that changes whenever a message is edited."""
    return round(1000 * message.edited_at.timestamp()) if message.edited_at else 0
