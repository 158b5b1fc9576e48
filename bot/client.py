"""The Discord client, and the parts that its cogs share."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import chain, repeat
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.clock import ClockCheck, SteadyClock
from bot.delivery import pacing
from bot.delivery.boards import Boards
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.dms import DirectMessages
from bot.delivery.failures import CALL_ERRORS, describe, describe_lockout, may_pass
from bot.delivery.gateway import Gateway
from bot.delivery.jobs import Jobs
from bot.delivery.messages import Messages
from bot.delivery.outbox import Outbox
from bot.delivery.permissions import invite_link
from bot.delivery.proxy import Proxy
from bot.delivery.registration import CommandTranslator, offer_anywhere, register_if_changed
from bot.delivery.rejections import Rejections
from bot.delivery.reply import Reply
from bot.delivery.timer import Timer
from bot.hosting import restarts
from bot.play.chores import upkeep
from bot.play.runner import Runner
from bot.settings import Settings
from bot.solving.solver_thread import SolverThread
from bot.store.connection import Store
from engine.errors import Refusal
from engine.kinds import MINUTE

log = logging.getLogger(__name__)

REGISTRATION_RETRIES = (0, 5, 60, 600, 3600)
"""Seconds before each attempt to register the commands. The last is repeated."""


def _system_time() -> float:
    return discord.utils.utcnow().timestamp()


class Codebreaker(commands.AutoShardedBot):
    """The bot. Whoever opened the store closes it, after the bot."""

    def __init__(
        self,
        settings: Settings,
        store: Store,
        features: Iterable[Callable[["Codebreaker"], commands.Cog]],
        clock: Callable[[], float] | None = None,
        proxy: Proxy | None = None,
        **options: Any,
    ) -> None:
        self._pacer = pacer = pacing.Pacer()
        self._new_connector = partial(pacing.PacedConnector, pacer, proxy, self._watch)
        self.rejections, self.clock_check = Rejections(), ClockCheck()
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, dm_messages=True),
            activity=discord.CustomActivity("/play to break a code"),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            max_ratelimit_timeout=30.0,
            connector=self._new_connector(),
            **options,
        )
        self.runner = Runner(store, clock or SteadyClock(_system_time), settings.defaults)
        self.solver = SolverThread(self.runner.lexicons)
        self.gateway = Gateway(self, pacer)
        messages = Messages(self, self.runner.clock, pacer)
        self.boards = Boards(self.runner, messages)
        self.dms = DirectMessages(self, self.runner, messages)
        jobs = Jobs(self.runner, messages, self.boards, self.dms, self.solver)
        self.outbox = Outbox(self.runner, jobs.perform)
        self.timer = Timer(self.runner, self.gateway, self.boards, self.outbox)
        self.dispatcher = Dispatcher(self.runner, self.gateway, self.timer.check_clock)
        self.runner.on_queued = self.outbox.wake
        self.gateway.listen_to(self)
        self.tree.error(self._on_slash_error)
        self._background: list[asyncio.Task[None]] = []
        self.user_install = False
        """Whether the host lets players add the app to their own accounts."""
        self._features = features
        self._timer_started = False
        self._registration_problem = ""

    def problem(self) -> str:
        """What keeps the bot from serving players on Discord, if anything does."""
        coverage = self.gateway.coverage()
        if self._pacer.lockout_left:
            return describe_lockout(self._pacer.lockout_left)
        if not coverage.shards_up:
            return "not connected to Discord"
        if (down := coverage.shard_count - len(coverage.shards_up)) > 0:
            return f"not connected to Discord on {down} of {coverage.shard_count} shards"
        return self._registration_problem

    async def forget_failed_login(self) -> None:
        """Prepare for another login. Closing the failed one's session also closes its connector."""
        await self.http.close()
        self.http.connector = self._new_connector()

    def ignore_rate_limits(self) -> None:
        """Stop pacing calls. A simulated Discord has no limits, and would wait for every pause."""
        self._pacer.gap = self.boards.redraw_gap = 0
        self.gateway.liveness.assumed = True

    async def add_features(self) -> None:
        for feature in self._features:
            await self.add_cog(feature(self))

    async def setup_hook(self) -> None:
        await self.add_features()
        self.user_install = bool(self.application and self.application.user_integration_config)
        offer_anywhere(self.tree, user_install=self.user_install)
        await self.runner.write(upkeep.resume)
        self._background.append(asyncio.create_task(self._register_commands()))
        log.info("Invite link: %s", invite_link(self.application_id or 0))

    async def connect(self, *, reconnect: bool = True) -> None:
        if not self._timer_started:  # `connect` runs again after a failure
            self._timer_started = True
            self._background.append(asyncio.create_task(self.timer.run()))
        await super().connect(reconnect=reconnect)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await restarts.count_connection(self.runner)
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_shard_connect(self, shard_id: int) -> None:
        await self.outbox.wake_due(on_connecting=True)

    async def on_ready(self) -> None:
        log.info("Ready as %s on %d server(s)", self.user, len(self.guilds))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            await self.dispatcher.route(interaction)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands. The cog that reads DMs has its own listener."""

    async def drain(self, seconds: float) -> None:
        """Turn new work away, and give what is under way this long to finish."""
        self.dispatcher.closed = True
        self.solver.close()
        self.gateway.liveness.close()
        for task in self._background:
            task.cancel()
        loop = asyncio.get_running_loop()
        until = loop.time() + seconds
        while busy := {*self.dispatcher.in_flight, *self.outbox.tasks.values()}:
            if loop.time() >= until:
                for task in busy:  # whatever they leave undone is in the outbox
                    task.cancel()
                return
            await asyncio.wait(busy, timeout=until - loop.time())
        with suppress(TimeoutError, sqlite3.Error):
            await asyncio.wait_for(self.boards.save_shown(), until - loop.time())

    async def _watch(self, request: aiohttp.ClientRequest, answer: aiohttp.ClientResponse) -> None:
        self.clock_check.note(answer.headers.get("Date", ""))
        await self.rejections.watch(request, answer)

    async def _register_commands(self) -> None:
        await self.wait_until_ready()  # loading translations would delay the first answers
        await self.tree.set_translator(CommandTranslator())
        for wait in chain(REGISTRATION_RETRIES, repeat(REGISTRATION_RETRIES[-1])):
            await asyncio.sleep(wait)
            try:
                await register_if_changed(self, self.tree)
                self._registration_problem = ""
                return
            except CALL_ERRORS as error:
                log.error("Could not register the commands (%s).", why := describe(error))
                if self.user_install and not may_pass(error):
                    log.error("Trying again for servers alone, without User Install.")
                    self.user_install = False
                    offer_anywhere(self.tree, user_install=False)
                elif not may_pass(error):
                    self._registration_problem = f"Discord has rejected its commands ({why})"
                elif wait >= MINUTE:
                    self._registration_problem = f"unable to register its commands ({why})"

    async def _on_slash_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Answer a command that failed before it reached its cog."""

        async def explain(reply: Reply) -> None:
            if isinstance(error, app_commands.TransformerError):
                raise Refusal("I can't use one of those options. Pick its value from the list.")
            raise error

        await self.dispatcher.answer(interaction, explain, private=True)
