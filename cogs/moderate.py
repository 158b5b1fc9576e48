"""`/moderate`: banning members from the server's games."""

import discord
from discord import Interaction, app_commands

from bot.delivery.reply import Reply
from bot.play.people import moderation
from bot.ui import ids
from bot.ui.boards.any_game import ended_board
from bot.ui.pages import manage as ui
from cogs.feature import Feature, handles
from engine.errors import Refusal
from engine.phrases import N_


class Moderate(Feature):
    # A server can override the default permission, so each use case checks it again.
    group = app_commands.Group(
        name="moderate",
        description=N_("Keep a member out of this server's games."),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
        default_permissions=discord.Permissions(moderate_members=True),
    )

    @group.command(description=N_("End a member's games, and keep them out of every game here."))
    @app_commands.describe(member=N_("Whom to ban."))
    async def ban(self, interaction: Interaction, member: discord.User) -> None:
        async def ban(reply: Reply) -> None:
            if member.bot:
                raise Refusal("That is a bot, not a player. Pick a person.")
            ended = await self.runner.write(
                moderation.ban, reply.actor, member.id, is_moderator=_is_moderator(member)
            )
            await reply.privately(ui.banned(reply.t, member.display_name, ended))
            await self.boards.private.close(member.id, ended_board, [game.id for game in ended])

        await self.answer(interaction, ban, private=True)

    @group.command(description=N_("Let a banned member play again."))
    @app_commands.describe(member=N_("Whom to let back."))
    async def unban(self, interaction: Interaction, member: discord.User) -> None:
        async def unban(reply: Reply) -> None:
            await self.runner.write(moderation.unban, reply.actor, member.id)
            await reply.privately(ui.unbanned(reply.t, member.display_name))

        await self.answer(interaction, unban, private=True)

    @group.command(name="list", description=N_("See who is banned from the games here."))
    async def list_command(self, interaction: Interaction) -> None:
        await self.answer(interaction, self.list_bans, ids.AllBans(), private=True)

    @handles
    async def list_bans(self, reply: Reply, asked: ids.AllBans) -> None:
        found = await self.runner.read(moderation.banned, reply.actor)
        await reply.page(asked.page, ui.bans(reply.t, found, asked.page))


def _is_moderator(user: discord.User | discord.Member) -> bool:
    """Whether a user is a member with Timeout Members, which administrators also have."""
    if not isinstance(user, discord.Member):
        return False
    held = user.resolved_permissions or user.guild_permissions
    return held.moderate_members or held.administrator
