"""Running the bot on Discord until it is told to stop."""

import asyncio
import gc
import logging
import os
import signal
from contextlib import suppress

import discord

from bot.cli.login import connect_with_retries, explained_login, require_token
from bot.client import Codebreaker
from bot.delivery.proxy import configured_proxy
from bot.hosting import reporting
from bot.hosting.backups import DailyBackups
from bot.settings import Settings
from bot.store import servers
from bot.store.connection import open_store
from bot.version import version
from cogs import FEATURES

log = logging.getLogger(__name__)

BUILD_AFTER = 2.0
"""Seconds to wait before building any dictionary, so that starting is not slowed."""
DRAIN_SECONDS = 3.0
"""How long a shutdown waits for the work in flight."""
CLOSE_SECONDS = 0.75
"""How long a shutdown then waits to disconnect. The strictest platforms allow 5 seconds in all."""


async def serve(settings: Settings) -> int:
    require_token(settings)
    proxy = configured_proxy()
    start_logging(settings.level)
    at_any_level = logging.getLogger("bot.version")
    at_any_level.setLevel(logging.INFO)
    at_any_level.info("Codebreaker %s", version())
    if proxy:
        log.info("Using the proxy %s, but for any hosts in NO_PROXY", proxy.address)
    for warning in settings.warnings:
        log.warning("%s", warning)
    if not os.path.exists(settings.database):  # noqa: PTH110, ASYNC240 (Path.exists can raise)
        log.warning("There is no database at %s yet.", settings.database.absolute())
    gc.freeze()  # the garbage collector need never look through the modules loaded so far
    gc.set_threshold(50_000)  # each answer leaves cycles, which are cheaper to collect in bulk
    gc.enable()
    stop = stop_event()
    async with open_store(settings.database) as store:
        bot = Codebreaker(settings, store, FEATURES, proxy=proxy)
        backups = DailyBackups(bot.runner, settings.backups)
        chores = [
            asyncio.create_task(chore)
            for chore in (
                backups.run(),
                _build_dictionaries(bot),
                reporting.keep_pulse(
                    bot.runner, bot.gateway, backups, bot.problem, bot.rejections, bot.clock_check
                ),
                reporting.log_hourly(bot.runner),
            )
        ]
        running = asyncio.create_task(connect_with_retries(bot, settings.token))
        stopping = asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                with explained_login():
                    running.result()
        finally:
            for task in chores:
                task.cancel()
            await bot.drain(DRAIN_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(bot.close(), CLOSE_SECONDS)
            running.cancel()
            stopping.cancel()
            await asyncio.wait(chores)
    log.info("Stopped")
    return 0


async def _build_dictionaries(bot: Codebreaker) -> None:
    """Build the missing dictionaries before a player needs one, the most used language first."""
    await asyncio.sleep(BUILD_AFTER)
    spoken = await bot.runner.read(lambda tx: servers.languages(tx.db))
    await bot.runner.lexicons.build_ahead(spoken)


def start_logging(level: str) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # At DEBUG, these libraries log whole messages, tokens and SQL parameters.
    for library in ("discord", "aiosqlite", "asyncio", "filelock"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.getLogger().level))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # voice is not used


def stop_event() -> asyncio.Event:
    """An event that Ctrl-C and SIGTERM set, however often they come."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop
