"""Sending, editing and removing messages when no interaction is waiting for an answer."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache
from discord.http import Route

from bot.delivery.failures import CALL_ERRORS, may_pass, message_is_gone
from bot.delivery.pacing import Pacer
from bot.ui.parts.components import Post
from engine.kinds import MINUTE

TOKEN_LIFE = 14 * MINUTE
"""Seconds for which an interaction's token is used. Discord honours one for 15 minutes."""
EDITABLE_FOR = 55 * MINUTE
"""Seconds for which a message is edited, not reposted. Discord rations edits after an hour."""
REMEMBERED = 2000


class _Answer(NamedTuple):
    """The interaction that last wrote a message, as its first answer or else as a follow-up."""

    interaction: discord.Interaction
    original: bool


class Messages:
    """Sends, edits and removes messages, through a live interaction where there is one.

    An interaction needs no permission in the channel, and is outside the bot's rate limits.
    """

    def __init__(self, client: discord.Client, clock: Callable[[], float], pacer: Pacer) -> None:
        self._client = client
        self._clock = clock
        self._pacer = pacer
        self._senders: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._answers: TTLCache[int, _Answer] = TTLCache(REMEMBERED, TOKEN_LIFE, clock)

    def remember(
        self, message_id: int, interaction: discord.Interaction, *, original: bool = True
    ) -> None:
        self._answers[message_id] = _Answer(interaction, original)

    def is_old(self, message_id: int) -> bool:
        return self._clock() - discord.utils.snowflake_time(message_id).timestamp() > EDITABLE_FOR

    async def wait_for_turn(self, editing: int = 0) -> None:
        """Wait for a turn to call Discord. This may take seconds, so word a message afterwards."""
        if editing not in self._answers:
            await self._pacer.reserve()

    @asynccontextmanager
    async def turn_in(self, channel_id: int) -> AsyncIterator[None]:
        """Wait until a message could go to this channel at once, and keep others waiting meanwhile.

        A message that is no longer wanted by then can be dropped. In discord.py's own queue for
        the channel's rate limit it would be sent all the same, and hold up those behind it.
        """
        async with self._senders.setdefault(channel_id, asyncio.Lock()):
            await self.wait_for_turn()
            yield

    async def send(self, channel_id: int, post: Post, nonce: str) -> int | None:
        """Send a message and return its id, or None if this nonce's has since been deleted."""
        try:
            return (await self._channel(channel_id).send(**post.for_send(), nonce=nonce)).id
        except discord.NotFound as error:
            if message_is_gone(error):
                return None
            raise

    async def edit(self, channel_id: int, message_id: int, post: Post) -> None:
        with suppress(*CALL_ERRORS):
            if await self.edit_by_token(message_id, post):
                return
        await self._channel(channel_id).get_partial_message(message_id).edit(**post.for_edit())

    async def edit_by_token(self, message_id: int, post: Post) -> bool:
        """Edit through a live interaction. False if there is none; a passing fault is raised."""
        if answer := self._answers.get(message_id):
            try:
                if answer.original:
                    await answer.interaction.edit_original_response(**post.for_edit())
                else:
                    await answer.interaction.followup.edit_message(message_id, **post.for_edit())
                return True
            except CALL_ERRORS as error:
                if may_pass(error):
                    raise
                self._answers.pop(message_id, None)
        return False

    async def remove(self, channel_id: int, message_id: int) -> None:
        if answer := self._answers.pop(message_id, None):
            with suppress(*CALL_ERRORS):
                if answer.original:
                    await answer.interaction.delete_original_response()
                else:
                    await answer.interaction.followup.delete_message(message_id)
                return
        try:
            await self._channel(channel_id).get_partial_message(message_id).delete()
        except discord.NotFound as error:
            if not message_is_gone(error):
                raise

    async def board_posted_with(self, token: str, interaction_id: int) -> int | None:
        """The public card with which an interaction was answered, if Discord still knows of one.

        Any other public answer is a placeholder that nothing will fill now, and is removed.
        """
        path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
        webhook: dict[str, Any] = {
            "webhook_id": self._client.application_id,
            "webhook_token": token,
        }
        try:
            message = await self._client.http.request(Route("GET", path, **webhook))
            flags = discord.MessageFlags()
            flags.value = message.get("flags", 0)
            # After a silent deferral, Discord names the older message that the button was on.
            if flags.ephemeral or int(message["id"]) < interaction_id:
                return None
            if flags.components_v2:
                return int(message["id"])
            await self._client.http.request(Route("DELETE", path, **webhook))
        except discord.HTTPException as error:
            if may_pass(error):
                raise
        return None

    def _channel(self, channel_id: int) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel_id)
