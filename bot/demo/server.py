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
from bot.demo.page import add_to_page
from bot.play.people import manage
from bot.play.runner import Actor
from bot.settings import Settings
from bot.solving.dictionary_files import folder_beside
from bot.store.connection import open_store
from bot.store.destination import Destination
from bot.store.servers import NO_SERVER
from bot.ui.parts.menu import menu_card, offered_in
from bot.ui.text.catalogues import language as language_for
from cogs import FEATURES

log = logging.getLogger(__name__)

PLAYERS = ("Alice", "Bob", "Carol", "Dave")
TITLE = "### 🔐 Codebreaker demo\n-# The real bot on a simulated Discord. Nothing is kept."


@dataclass(frozen=True, slots=True)
class Pages:
    """The demo's web pages: one for the channel, and one for each player's DMs, by name."""

    channel: simcord.Preview
    dms: dict[str, simcord.Preview]

    def addresses(self) -> dict[str, object]:
        """Return the address of every page, for the links in the bar at the top of each."""
        dms = {name: page.url for name, page in self.dms.items()}
        return {"channel": self.channel.url, "dms": dms}


@asynccontextmanager
async def demo_server(
    settings: Settings, random: Random | None = None, language: str | None = None
) -> AsyncIterator[Pages]:
    """Serve the demo to this computer only. A seeded `random` makes its secrets repeatable."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        store = await stack.enter_async_context(open_store(Path(folder, "demo.db")))
        bot = Codebreaker(settings, store, FEATURES, lambda: env.now().timestamp(), shard_count=1)
        bot.runner.random = random or bot.runner.random
        # The dictionaries are slow to build, so they are kept outside the temporary folder.
        bot.runner.lexicons.folder = folder_beside(settings.database)
        bot.ignore_rate_limits()
        env: simcord.Env = simcord.Env(bot, settle_timeout=30)
        internals.name_the_bot(env, "Codebreaker")
        internals.reset_selects_on_edit(env)
        internals.catch_up_with_real_time(env)
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.callback(bot.solver.close)

        channel, players = await _make_server(env)
        if language:
            await _speak(bot, language, channel, players[0])
        run_typed_commands(env, bot, channel, players)
        stack.enter_context(internals.naming_in_dms(channel))
        dms = [Destination(NO_SERVER, player.user.dm_channel.id) for player in players]
        for place in (Destination(players[0].guild.id, channel.id), *dms):
            menu = menu_card(language_for(language or ""), offered_in(place), TITLE)
            await bot.get_partial_messageable(place.channel_id).send(**menu.for_send())
        pages = await _serve_pages(stack, env, channel, players)
        stack.callback(asyncio.create_task(_run(env, bot, pages)).cancel)
        yield pages


async def _make_server(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Make a server with one channel and the players. The first player is its manager."""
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
    """Make the bot speak this language. SimCord reports every user and server as English."""
    bot.dispatcher.player_language = lambda interaction: language
    actor = Actor(manager.id, manager.name, manager.guild.id, channel.id, manager=True)
    await bot.runner.write(manage.settings, actor, manage.Changes(language=language))


async def _serve_pages(
    stack: AsyncExitStack,
    env: simcord.Env,
    channel: simcord.ChannelHandle,
    players: list[simcord.MemberActor],
) -> Pages:
    """Start a web server for the channel and one for each player's DMs. `stack` stops them."""
    dms = {
        p.name: env.preview(p.user.dm_channel, viewers=[p.user], layout="channel") for p in players
    }
    pages = Pages(env.preview(channel, viewers=players, layout="channel"), dms)
    for page in (pages.channel, *dms.values()):
        add_to_page(page, pages.addresses)
        internals.accept_late_clicks(page)
        internals.jump_to_answers(page)
        internals.allow_another_page(env)
        await stack.enter_async_context(page)
    return pages


async def _run(env: simcord.Env, bot: Codebreaker, pages: Pages) -> None:
    """Run the clock and the bot's timer, and show in each tab what has happened outside it."""
    redraws = {
        page: internals.keep_up_to_date(env, page) for page in (pages.channel, *pages.dms.values())
    }
    while True:
        await asyncio.sleep(TICK / 2)
        try:
            internals.catch_up_with_real_time(env)
            await bot.timer.tick()
            for page, redraw in redraws.items():
                page.capture_time = env.now()  # the page counts down from this time
                if not bot.outbox.tasks and not internals.is_busy(env):
                    redraw()
        except Exception:
            log.exception("A tick of the demo's clock failed; the next one will try again")
