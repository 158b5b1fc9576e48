"""Where the bot is: the one welcome that a new server gets, and the loss of a channel."""

from typing import Any

import discord
from discord.app_commands import AppCommandChannel
from discord.ext import commands

from bot.delivery.permissions import may_post
from bot.delivery.reply import Reply
from bot.play import places
from bot.play.chores import membership
from bot.play.people import manage
from bot.ui import ids
from bot.ui.pages.help import welcome
from bot.ui.pages.manage import settings
from bot.ui.text.catalogues import language, supported
from cogs.feature import Feature, handles, reset_lists
from cogs.manage import as_games_channel
from engine.errors import Refusal
from engine.kinds import DAY


class Membership(Feature):
    @commands.Cog.listener()
    async def on_guild_join(self, server: discord.Guild) -> None:
        """Welcome a new server. discord.py also reports old ones as joined on a new session."""
        if self.bot.gateway.is_up(server.shard_id) or self._joined_lately(server):
            await self._welcome(server)
        await self._look_for_games_channel(server)

    @commands.Cog.listener()
    async def on_guild_available(self, server: discord.Guild) -> None:
        """Welcome a server that invited the bot while it was offline, and so sent no join."""
        if self._joined_lately(server):
            await self._welcome(server)
        await self._look_for_games_channel(server)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.runner.write(membership.close_channel, channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.runner.write(membership.close_channel, event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self.runner.write(membership.close_channel, event.guild_id, event.thread_id)

    @handles
    async def pick_language(self, reply: Reply, asked: ids.PickLanguage) -> None:
        await self._change(reply, manage.Changes(language=supported(asked.language)))

    @handles
    async def pick_games_channel(self, reply: Reply, asked: ids.PickGamesChannel) -> None:
        try:
            manage.require_manager(reply.actor)
            changes = manage.Changes(clear=manage.Setting.GAMES_CHANNEL)
            if picked := _picked_channel(reply.interaction):
                changes = manage.Changes(games_channel=as_games_channel(reply, picked))
        except Refusal:
            await reset_lists(reply)
            raise
        saved = await self._change(reply, changes)
        await reply.privately(settings(reply.t, saved, self.runner.clock(), changed=True))

    async def _change(self, reply: Reply, changes: manage.Changes) -> manage.Saved:
        """Change a setting from the welcome, and have the welcome show it."""
        saved = await self.runner.write(manage.settings, reply.actor, changes)
        chosen = await self.runner.read(places.games_channel, saved.server.id)
        await reply.update(welcome(language(saved.server.speaks), chosen))
        return saved

    async def _look_for_games_channel(self, server: discord.Guild) -> None:
        """Notice a games channel deleted in the bot's absence. Hidden ones are listed."""
        chosen = await self.runner.read(places.games_channel, server.id)
        if chosen and not server.unavailable and not server.get_channel(chosen):
            await self.runner.write(membership.close_channel, server.id, chosen)

    async def _welcome(self, server: discord.Guild) -> None:
        channel_id = None
        if channel := server.system_channel:
            may = channel.permissions_for(server.me) if server.me else discord.Permissions.all()
            channel_id = channel.id if may_post(may, channel) else None
        await self.runner.write(
            membership.welcome, server.id, channel_id, supported(server.preferred_locale)
        )

    def _joined_lately(self, server: discord.Guild) -> bool:
        joined = server.me.joined_at if server.me else None
        return joined is not None and self.runner.clock() - joined.timestamp() < DAY


def _picked_channel(interaction: discord.Interaction) -> AppCommandChannel | None:
    data: Any = interaction.data
    if not data.get("values"):
        return None
    picked = data["resolved"]["channels"][data["values"][0]]
    server_id = interaction.guild_id or 0
    return AppCommandChannel(state=interaction._state, data=picked, guild_id=server_id)
