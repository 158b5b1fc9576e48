"""The answer to one interaction: direct when it is ready in time, deferred when it is not."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple

import discord

from bot.delivery.failures import CALL_ERRORS, describe, is_malformed, message_is_gone
from bot.delivery.rejections import name_occasion, occasion
from bot.play.runner import Actor
from bot.ui import ids
from bot.ui.pages.questions import dictionary_is_coming
from bot.ui.parts.components import Post, note
from bot.ui.text.catalogues import language

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
"""Seconds after which an answer is deferred. Discord allows three for a first response."""
_ASK_WITHIN = 0.3


class Undelivered(Exception):
    """Discord did not take the answer."""


class MessageGone(Undelivered):
    """The message to change has been deleted, as happens while a form is open."""


class Rejected(Undelivered):
    """Discord objects to what the answer holds."""


class Sent(NamedTuple):
    """A new message. `original` is false for a follow-up."""

    id: int
    original: bool
    hidden: bool = False
    """Whether Discord says that only the caller sees it."""
    by_edit: bool = False
    """Whether the message replaced a "thinking" placeholder, in which case it pinged nobody."""


class Reply:
    """Answers one interaction, in its player's language `t`.

    If no answer is ready after `DEFER_AFTER`, it defers. A deferred slash command shows a
    "thinking" placeholder, which everybody in the channel sees unless `private` is set.
    """

    def __init__(self, interaction: discord.Interaction, actor: Actor, *, private: bool) -> None:
        self.interaction = interaction
        occasion.set(interaction)
        self.actor = actor
        self.t = language(self.actor.language)
        self.has_shown = False
        """Whether the answer was a board, or anything else that a whole channel sees."""
        self.is_place_open: Callable[[], Awaitable[bool]] | None = None
        """Asked before a placeholder is shown to a whole channel."""
        self._private = private
        self._thinking = self._apologised = False
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._begin_deferral)

    @property
    def card_id(self) -> int | None:
        """The id of the card (a framed message) that the button or form came from, if any."""
        message = self.interaction.message
        return message.id if message and message.flags.components_v2 else None

    @property
    def on_private_card(self) -> bool:
        message = self.interaction.message
        return bool(self.card_id and message and message.flags.ephemeral)

    @property
    def picked(self) -> str:
        """The value that the player picked, if they used a list."""
        data: Any = self.interaction.data
        return str(data["values"][0])

    async def privately(self, post: Post) -> Sent:
        return await self._send(post, private=True)

    async def publicly(self, post: Post) -> Sent:
        self.has_shown = True
        return await self._send(post, private=False)

    async def update(self, post: Post) -> None:
        """Answer by changing the message that the button is on."""
        async with self._answering():
            if self.interaction.response.is_done():
                await self.interaction.edit_original_response(**post.for_edit())
            else:
                await self.interaction.response.edit_message(**post.for_edit())

    async def page(self, number: int | None, post: Post) -> None:
        """Show a page of a private list: in place of the last or, with None, as a new message."""
        await (self.privately(post) if number is None else self.update(post))

    async def say_dictionary_is_coming(self) -> None:
        with suppress(Undelivered):
            await self.privately(dictionary_is_coming(self.t))

    async def form(self, form: discord.ui.Modal) -> None:
        async with self._answering(form):
            if not self.interaction.response.is_done():
                await self.interaction.response.send_modal(form)
                return
        # Only a first response can be a form.
        await self.privately(note(self.t("I was too slow to open that. Please press it again.")))

    def close(self) -> None:
        self._timer.cancel()

    async def _send(self, post: Post, *, private: bool) -> Sent:
        interaction = self.interaction
        async with self._answering():
            if not interaction.response.is_done():
                sent = await interaction.response.send_message(**post.for_send(), ephemeral=private)
                return Sent(sent.message_id or 0, original=True, hidden=_is_hidden(sent))
            if self._thinking:
                if private == self._private:
                    files = [post.file] if post.file else []
                    edit = interaction.edit_original_response(**post.for_edit(), attachments=files)
                    message, self._thinking = await edit, False
                    return Sent(
                        message.id, original=True, hidden=message.flags.ephemeral, by_edit=True
                    )
                # An edit cannot change who sees the placeholder, and Discord makes
                # a follow-up into that edit unless the placeholder was answered first.
                await interaction.edit_original_response(content="…")
            followup = await interaction.followup.send(
                **post.for_send(), ephemeral=private, wait=True
            )
            if self._thinking:
                self._thinking = False
                with suppress(*CALL_ERRORS):
                    await interaction.delete_original_response()
            return Sent(followup.id, original=False, hidden=followup.flags.ephemeral)

    @asynccontextmanager
    async def _answering(self, form: discord.ui.Modal | None = None) -> AsyncIterator[None]:
        self._timer.cancel()
        if self._deferral:
            await self._deferral
        try:
            yield
        except CALL_ERRORS as error:
            if is_malformed(error) and not self._apologised:
                await self._apologise(form)
            failure = Rejected if is_malformed(error) else Undelivered
            failure = MessageGone if message_is_gone(error) else failure
            raise failure(f"{describe(error)}, for {name_occasion()}") from None

    async def _apologise(self, form: discord.ui.Modal | None) -> None:
        """Say that an answer was refused and, if it was a form, how to do without it."""
        self._apologised = True
        t, where = self.t, self.actor.destination
        match form and ids.parse(form.custom_id):
            case ids.SubmitGuess() | ids.SubmitDuelForm() as asks if where.all_have_commands:
                sorry = t(
                    "Sorry, Discord refused to show that form. Use `{command}` instead.",
                    command="/guess" if isinstance(asks, ids.SubmitGuess) else "/challenge",
                )
            case ids.SubmitSecret() if where.can_post:
                sorry = t("Sorry, Discord refused to show that form. DM me your secret instead.")
            case _:
                sorry = t(
                    "Sorry, Discord refused to show my answer. Any move you made still counts."
                )
        with suppress(Undelivered):
            await self.privately(note(sorry))

    def _begin_deferral(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        thinking = self.interaction.message is None  # buttons and forms can wait silently
        if thinking and not self._private and self.is_place_open:
            with suppress(TimeoutError, sqlite3.Error):
                self._private = not await asyncio.wait_for(self.is_place_open(), _ASK_WITHIN)
        try:
            await self.interaction.response.defer(
                thinking=thinking, ephemeral=thinking and self._private
            )
            self._thinking = thinking
        except CALL_ERRORS as error:
            log.warning("Could not defer an interaction: %s", describe(error))


def _is_hidden(sent: discord.InteractionCallbackResponse[discord.Client]) -> bool:
    """Whether a first response is ephemeral. Discord may report that in either of two places."""
    message = sent.resource
    return sent.is_ephemeral() or (isinstance(message, discord.Message) and message.flags.ephemeral)
