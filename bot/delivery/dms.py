"""Direct messages with players, in both directions."""

import logging
from collections import deque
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
from engine.errors import Refusal
from engine.kinds import Phase

log = logging.getLogger(__name__)

LATE_ANSWERS = 3
"""How many of a player's missed DMs, the latest, get a refusal, and how many a question."""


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
        awaited = {game.seats[seat].user_id: seat for seat in game.duel.waiting_for}
        if job.user_id not in awaited:
            return None
        t = await self._language(job.user_id)
        post = ui.prompt(t, game, awaited[job.user_id], self.server_name)
        sent = await self._messages.send(await self._channel_id(job.user_id), post, nonce)
        if not sent:
            return lambda tx: outbox.told(tx, job, [job.user_id])
        sent_at = discord.utils.snowflake_time(sent).timestamp()
        return lambda tx: outbox.prompt_delivered(tx, job, sent_at, repeated=repeated)

    async def confirm(self, job: Confirm, nonce: str) -> None:
        t = await self._language(job.user_id)
        stored = await self._runner.read(secrets.receipt, job.game_id, job.turn, job.user_id)
        post = (
            ui.receipt(t, stored, self.server_name, job.replaced) if stored else ui.late_receipt(t)
        )
        await self._messages.send(await self._channel_id(job.user_id), post, nonce)

    async def catch_up(self, user_id: int) -> AfterJob:
        """Act on what a setter edited, and then on what they sent, while the bot was away."""
        if unread := await self._runner.read(missed_dms.unread, user_id):
            refusals: deque[tuple[discord.Message, dms.Answer]] = deque(maxlen=LATE_ANSWERS)
            questions = refusals.copy()
            try:
                for message in await self._missed(user_id, unread):
                    take = dms.by_edit if message.id <= unread.read_up_to else dms.by_message
                    try:
                        answer = await self._runner.write(take, await as_direct(message))
                    except Refusal as refusal:
                        answer = refusal
                    if isinstance(answer, dms.WhichMeaning):
                        questions.append((message, answer))
                    elif answer:
                        refusals.append((message, answer))
                    elif questions and not await self._runner.read(missed_dms.owes, user_id):
                        questions.clear()  # a later DM has given the secret
            finally:
                for message, answer in sorted([*refusals, *questions], key=lambda each: each[0].id):
                    await self.answer(message, answer)
        return lambda tx: missed_dms.caught_up(tx, user_id)

    async def _missed(self, user_id: int, unread: missed_dms.Unread) -> list[discord.Message]:
        after = [unread.secret_dm - 1] if unread.secret_dm else []
        if unread.asked_at:
            after.append(discord.utils.time_snowflake(datetime.fromtimestamp(unread.asked_at, UTC)))
        channel = self._client.get_partial_messageable(await self._channel_id(user_id))
        history = channel.history(limit=None, after=discord.Object(min(after)))
        typed = [each async for each in history if is_typed(each)]
        edited = [each for each in typed if each.id <= unread.read_up_to and each.edited_at]
        return sorted(edited, key=edit_of) + [each for each in typed if each.id > unread.read_up_to]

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
    forwarded = "\n".join(each.content for each in message.message_snapshots)
    return DirectMessage(
        message.id,
        message.channel.id,
        message.author.id,
        message.content or forwarded,
        game_id,
        message.created_at.timestamp(),
        edit_of(message),
        message.reference.message_id if message.reference and not forwarded else None,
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
