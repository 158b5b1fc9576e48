"""`/help`, its topic buttons, and More games."""

from discord import Interaction, app_commands

from bot.delivery.permissions import on_offer, user_install_link
from bot.delivery.reply import Reply
from bot.ui import ids
from bot.ui.pages.help import FIRST_TOPIC, help_page
from bot.ui.parts.menu import menu_card
from cogs.feature import Feature, handles
from engine.phrases import N_


class Help(Feature):
    @app_commands.command(description=N_("Learn how to play."))
    async def help(self, interaction: Interaction) -> None:
        await self.answer(interaction, self.turn_to, ids.Help(FIRST_TOPIC), private=True)

    @handles
    async def turn_to(self, reply: Reply, asked: ids.Help) -> None:
        link = user_install_link(self.bot.application_id or 0) if self.bot.user_install else None
        page = help_page(reply.t, on_offer(reply), asked.topic, link)
        await (reply.update if reply.on_private_card else reply.privately)(page)

    @handles
    async def open_menu(self, reply: Reply, asked: ids.OpenMenu) -> None:
        await reply.privately(menu_card(reply.t, on_offer(reply)))
