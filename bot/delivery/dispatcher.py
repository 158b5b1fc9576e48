"""Every command, button, form and DM passes through here on its way to a cog."""

import asyncio
import logging
import sqlite3
from collections import deque
from collections.abc import Awaitable, Callable, Container, Iterator
from contextlib import contextmanager
from typing import Any, TypeVarTuple

import discord

from bot.delivery import without_bot
from bot.delivery.gateway import Gateway
from bot.delivery.permissions import may_post, may_send, on_offer
from bot.delivery.reply import Reply, Undelivered
from bot.delivery.visits import Visits
from bot.play import places
from bot.play.limits import RateLimit
from bot.play.runner import Actor, Runner
from bot.play.which import WhichGame
from bot.solving import long_waits
from bot.solving.restarting import Restarting
from bot.store.servers import NO_SERVER
from bot.ui import ids
from bot.ui.pages import questions
from bot.ui.parts import ways_in
from bot.ui.parts.components import Post, note
from bot.ui.parts.menu import Entry
from bot.ui.text.catalogues import supported
from bot.ui.text.language import Language
from engine.errors import Offer, Refusal

log = logging.getLogger(__name__)

MAX_ACTIONS, WINDOW = 60, 10
"""How many actions one player may take in how many seconds."""

_USER_INSTALL = 1
Ts = TypeVarTuple("Ts")


class Dispatcher:
    """Rate-limits players, routes buttons and forms, and answers whenever a handler fails."""

    def __init__(
        self, runner: Runner, gateway: Gateway, check_clock: Callable[[float], Awaitable[None]]
    ) -> None:
        self.routes: dict[type[ids.Id], Callable[[Reply, Any], Awaitable[None]]] = {}
        self.player_language: Callable[[discord.Interaction], str] = lambda it: supported(it.locale)
        self.closed = False
        self.in_flight: set[asyncio.Task[Any]] = set()
        self._runner = runner
        self._gateway = gateway
        self._check_clock = check_clock
        self.visits = Visits(runner)
        self._actions = RateLimit(MAX_ACTIONS, WINDOW)
        self._answered: deque[int] = deque(maxlen=1000)
        """The ids of the bot's questions that have lately been answered."""

    async def answer(
        self,
        interaction: discord.Interaction,
        handler: Callable[[Reply, *Ts], Awaitable[None]],
        *arguments: *Ts,
        private: bool = False,
    ) -> None:
        """Have `handler(reply, *arguments)` answer, and answer in its place if it raises."""
        actor = self.actor(interaction)
        reply = Reply(interaction, actor, private=private)
        reply.is_place_open = lambda: self._runner.read(places.is_open, actor)
        long_waits.on_long_wait.set(reply.say_dictionary_is_coming)
        try:
            with self.working():
                try:
                    self.admit(interaction.user.id)
                    await self._check_clock(interaction.created_at.timestamp())
                    self.visits.note(reply.actor)
                    await handler(reply, *arguments)
                    if reply.actor.destination.all_have_commands:  # the tip names `/manage`
                        await self.visits.mention_language(reply)
                except Undelivered:
                    raise
                except Exception as error:
                    asked = next(iter(arguments), None)
                    if isinstance(error, Refusal) and isinstance(asked, ids.OnBoard | ids.OnDuel):
                        await without_bot.freshen(self._runner, reply, asked.game_id)
                    if isinstance(error, places.Closed):
                        error.games_channel = await self._runner.read(places.where_else, actor)
                    await reply.privately(explain(reply.t, error, on_offer(reply), asked))
        except Undelivered as error:
            log.warning("Discord did not take an answer: %s", error)
        finally:
            reply.close()

    async def route(self, interaction: discord.Interaction) -> None:
        """Answer a button or a form by its id alone, so that both outlive a restart."""
        data: Any = interaction.data
        asked = ids.parse(data["custom_id"])
        await self.answer(interaction, self.routes[type(asked)] if asked else _unknown, asked)

    def actor(self, interaction: discord.Interaction) -> Actor:
        server_id = interaction.guild_id
        lacks_bot = bool(server_id and self._gateway.lacks(server_id))
        # `is_user_integration()` is false for the friend of whoever installed the app.
        by_user_install = lacks_bot and _USER_INSTALL in interaction._integration_owners
        channel, granted = interaction.channel, interaction.permissions
        # Discord itself checks who may use a command, but lets anybody press a button.
        is_command = interaction.type is discord.InteractionType.application_command
        return Actor(
            user_id=interaction.user.id,
            name=interaction.user.display_name,
            server_id=server_id or NO_SERVER,
            channel_id=interaction.channel_id or 0,
            manager=granted.manage_guild,
            moderator=granted.moderate_members,
            language=self.player_language(interaction),
            server_language=supported(interaction.guild_locale),
            bot_is_member=not lacks_bot,
            may_send=not server_id or may_send(granted, channel),
            may_use_commands=not server_id or is_command or granted.use_application_commands,
            bot_may_send=not server_id
            or lacks_bot
            or may_post(interaction.app_permissions, channel),
            parent_ids=_parent_ids(channel),
            by_interaction=by_user_install or interaction.context.private_channel,
        )

    def admit(self, user_id: int) -> None:
        """Count one action by a player, or refuse it."""
        if self.closed:
            raise Restarting
        if self._actions.take(user_id, self._runner.clock()):
            raise Refusal(
                "That is too fast: at most {actions} actions in {seconds} seconds. "
                "Wait a moment, then try again.",
                actions=MAX_ACTIONS,
                seconds=WINDOW,
            )

    @contextmanager
    def answering_once(self, reply: Reply) -> Iterator[None]:
        """Refuse a second tap on a question of the bot's, unless the first tap failed."""
        question = reply.interaction.message
        assert question
        if question.id in self._answered:
            raise Refusal("You have answered that already.")
        self._answered.append(question.id)
        try:
            yield
        except Exception:
            self._answered.remove(question.id)
            raise

    @contextmanager
    def working(self) -> Iterator[None]:
        """Mark the present task as one that a shutdown waits for."""
        task = asyncio.current_task()
        assert task
        self.in_flight.add(task)
        try:
            yield
        finally:
            self.in_flight.discard(task)


def explain(t: Language, error: Exception, offered: Container[Entry], asked: object = None) -> Post:
    """Word an exception for the player who `asked` for something. A fault is also logged."""
    if isinstance(error, WhichGame) and isinstance(asked, ids.OnGame):
        return questions.which_game(t, error, asked)
    if isinstance(error, Refusal):
        return questions.refusal(t, error, offered, asked)
    log.error("Could not serve a player", exc_info=error)
    if isinstance(error, sqlite3.Error):
        return note(
            t("Sorry, I couldn't save that, so nothing has changed. Try again in a moment.")
        )
    sorry = t("Sorry, something went wrong on my side. `/board` shows where your game stands.")
    return note(sorry, *ways_in.for_offers(t, Offer.BOARD, offered))


def _parent_ids(channel: object) -> tuple[int, ...]:
    """The ids of a thread's channel or forum, and of the category that it or a channel is in."""
    if isinstance(channel, discord.Thread):
        return (channel.parent_id, *_parent_ids(channel.parent))
    category_id = channel.category_id if isinstance(channel, discord.abc.GuildChannel) else None
    return (category_id,) if category_id else ()


async def _unknown(reply: Reply, asked: Any) -> None:
    raise Refusal(
        "I don't know that button. Use `/board` to get a fresh board.", offers=Offer.BOARD
    )
