"""Where the bot is: the one welcome that a new server gets, and the loss of a channel."""

import discord
from discord.ext import commands

from bot.delivery.reply import Reply
from bot.play.chores import membership
from bot.play.people import manage
from bot.ui import ids
from bot.ui.pages.help import welcome
from bot.ui.text.catalogues import language, supported
from cogs.feature import Feature, handles
from engine.kinds import DAY


class Membership(Feature):
    @commands.Cog.listener()
    async def on_guild_join(self, server: discord.Guild) -> None:
        """Welcome a new server. discord.py also reports old ones as joined on a new session."""
        if self.bot.gateway.is_up(server.shard_id) or self._joined_lately(server):
            await self._welcome(server)

    @commands.Cog.listener()
    async def on_guild_available(self, server: discord.Guild) -> None:
        """Welcome a server that invited the bot while it was offline, and so sent no join."""
        if self._joined_lately(server):
            await self._welcome(server)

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
        changes = manage.Changes(language=supported(asked.language))
        saved = await self.runner.write(manage.settings, reply.actor, changes)
        await reply.update(welcome(language(saved.server.speaks)))

    async def _welcome(self, server: discord.Guild) -> None:
        channel_id = None
        if channel := server.system_channel:
            may = channel.permissions_for(server.me) if server.me else discord.Permissions.all()
            channel_id = channel.id if may.view_channel and may.send_messages else None
        await self.runner.write(
            membership.welcome, server.id, channel_id, supported(server.preferred_locale)
        )

    def _joined_lately(self, server: discord.Guild) -> bool:
        joined = server.me.joined_at if server.me else None
        return joined is not None and self.runner.clock() - joined.timestamp() < DAY
