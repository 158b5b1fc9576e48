"""The demo's simulated server: its players, its pages and its clock."""

import asyncio
import logging
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

import discord
import simcord

from bot.client import Codebreaker
from bot.delivery.timer import TICK
from bot.demo import internals
from bot.demo.keyboard import run_typed_commands
from bot.play import manage
from bot.play.dictionary_files import folder_beside
from bot.play.runner import Actor
from bot.settings import Settings
from bot.store.connection import open_store
from bot.ui.catalogues import language as language_for
from bot.ui.help import first_steps
from bot.ui.parts import note

log = logging.getLogger(__name__)

PLAYERS = ("Alice", "Bob", "Carol", "Dave")
WELCOME = """\
## Codebreaker demo
Press a button, or type a command such as `/play mode:clues`.
-# The real bot on a simulated Discord. Nothing is kept.\
"""
WHO_YOU_ARE = "You are **{name}**. [Open your DMs]({url}), or change **Viewing as** at the top."


@dataclass(frozen=True, slots=True)
class Pages:
    """The channel, and by name each player's direct messages with the bot."""

    channel: simcord.Preview
    dms: dict[str, simcord.Preview]


@asynccontextmanager
async def demo_server(
    settings: Settings, random: Random | None = None, language: str | None = None
) -> AsyncIterator[Pages]:
    """Serve the demo on loopback. With a seeded `random`, its secrets are repeatable."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        store = await stack.enter_async_context(open_store(Path(folder, "demo.db")))
        bot = Codebreaker(settings, store, lambda: env.now().timestamp(), shard_count=1)
        bot.runner.random = random or bot.runner.random
        bot.runner.lexicons.folder = folder_beside(settings.database)  # to build them just once
        bot.ignore_rate_limits()
        env: simcord.Env = simcord.Env(bot, settle_timeout=30)
        internals.name_the_bot(env, "Codebreaker")
        internals.catch_up_with_real_time(env)
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.callback(bot.solver.close)

        channel, players = await _furnish(env)
        if language:
            await _speak(bot, language, channel, players[0])
        run_typed_commands(env, bot, channel, players)
        stack.enter_context(internals.naming_in_dms(channel))
        dms = {p.name: await _page(stack, env, p.user.dm_channel, [p.user]) for p in players}
        welcome = note(WELCOME, *first_steps(language_for(language or "")))
        await bot.get_partial_messageable(channel.id).send(**welcome.for_send())
        for player in players:
            text = WHO_YOU_ARE.format(name=player.name, url=dms[player.name].url)
            internals.whisper(env, channel, player, text)
        pages = Pages(await _page(stack, env, channel, players), dms)
        stack.callback(asyncio.create_task(_run(env, bot, pages)).cancel)
        yield pages


async def _furnish(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    server = env.create_guild("Demo server")
    channel = server.create_text_channel("codebreaker")
    managers = server.create_role(
        "Manager", permissions=discord.Permissions(manage_guild=True, moderate_members=True)
    )
    players = [
        server.add_member(env.create_user(name), roles=[managers] if name == PLAYERS[0] else [])
        for name in PLAYERS
    ]
    await env.settle()
    return channel, players


async def _speak(
    bot: Codebreaker, language: str, channel: simcord.ChannelHandle, manager: simcord.MemberActor
) -> None:
    """Have the bot speak this language, as SimCord's users and servers are always English."""
    bot.dispatcher.player_language = lambda interaction: language
    actor = Actor(manager.id, manager.name, manager.guild.id, channel.id, manager=True)
    await bot.runner.write(manage.settings, actor, manage.Changes(language=language))


async def _page(
    stack: AsyncExitStack,
    env: simcord.Env,
    channel: simcord.ChannelHandle,
    viewers: list[simcord.MemberActor] | list[simcord.UserHandle],
) -> simcord.Preview:
    internals.allow_another_page(env)
    return await stack.enter_async_context(env.preview(channel, viewers=viewers, layout="channel"))


async def _run(env: simcord.Env, bot: Codebreaker, pages: Pages) -> None:
    """Keep time, and show on every page what was done on another or by the timer."""
    news = {
        page: internals.watch_for_news(env, page) for page in (pages.channel, *pages.dms.values())
    }
    while True:
        await asyncio.sleep(TICK / 2)
        try:
            internals.catch_up_with_real_time(env)
            await bot.timer.tick()
            for page, has_news in news.items():
                page.capture_time = env.now()  # what countdowns are shown against
                if has_news() and not bot.outbox.tasks and not internals.is_busy(env):
                    internals.redraw(page)
        except Exception:
            log.exception("A tick of the demo's clock failed; the next one will try again")
