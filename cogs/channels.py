"""The events that take a channel or a thread away."""

import discord
from discord.ext import commands

from bot.play.chores import membership
from cogs.feature import Feature


class Channels(Feature):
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
