"""`/help` and its topic buttons."""

from discord import Interaction, app_commands

from bot.delivery.reply import Reply
from bot.ui import ids
from bot.ui.help import help_page
from cogs.feature import Feature, handles
from engine.phrases import N_


class Help(Feature):
    @app_commands.command(description=N_("Learn how to play."))
    async def help(self, interaction: Interaction) -> None:
        async def show(reply: Reply) -> None:
            await reply.privately(help_page(reply.t))

        await self.answer(interaction, show, private=True)

    @handles
    async def turn_to(self, reply: Reply, asked: ids.Help) -> None:
        await (reply.update if reply.on_private_card else reply.privately)(
            help_page(reply.t, asked.topic)
        )
