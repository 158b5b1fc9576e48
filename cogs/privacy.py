"""`/privacy`: export, deletion, and not being challenged."""

import asyncio

from discord import Interaction, app_commands

from bot.client import Codebreaker
from bot.delivery.reply import Reply
from bot.play.people import privacy
from bot.ui import ids
from bot.ui.boards.any_game import closed_board
from bot.ui.pages import privacy as ui
from bot.ui.pages import questions
from cogs.feature import Feature, handles
from engine.errors import Refusal
from engine.phrases import N_


class Privacy(Feature):
    group = app_commands.Group(name="privacy", description=N_("What Codebreaker stores about you."))

    def __init__(self, bot: Codebreaker) -> None:
        super().__init__(bot)
        self._exporting: set[int] = set()

    @group.command(description=N_("Get everything that I store about you, as a file."))
    async def export(self, interaction: Interaction) -> None:
        await self.answer(interaction, self.send_export, ids.ExportData(), private=True)

    @group.command(description=N_("Delete everything that I store about you."))
    async def delete(self, interaction: Interaction) -> None:
        await self.answer(interaction, self.ask_to_delete, ids.AskToDeleteData(), private=True)

    @group.command(description=N_("Choose whether others can challenge you."))
    @app_commands.describe(allow=N_("Whether others can challenge you, on every server."))
    async def challenges(self, interaction: Interaction, allow: bool) -> None:
        await self.answer(
            interaction, self.set_challenges, ids.AllowChallenges(allow), private=True
        )

    @handles
    async def show_choices(self, reply: Reply, asked: ids.OpenPrivacy) -> None:
        await offer_privacy(self, reply)

    @handles
    async def send_export(self, reply: Reply, asked: ids.ExportData) -> None:
        user_id = reply.actor.user_id
        if user_id in self._exporting:  # exports share one queue, which a player could fill
            raise Refusal("I'm still working on your last export. Wait for it first.")
        self._exporting.add(user_id)
        try:
            data = await self.runner.read_at_length(privacy.export, user_id)
            file = await asyncio.to_thread(ui.export_file, data, reply.interaction.filesize_limit)
            await reply.privately(ui.export(reply.t, *file))
        finally:
            self._exporting.remove(user_id)

    @handles
    async def set_challenges(self, reply: Reply, asked: ids.AllowChallenges) -> None:
        await self.runner.write(privacy.allow_challenges, reply.actor.user_id, asked.allow)
        await reply.privately(ui.challenges_set(reply.t, asked.allow))

    @handles
    async def ask_to_delete(self, reply: Reply, asked: ids.AskToDeleteData) -> None:
        await reply.privately(questions.confirm_delete(reply.t))

    @handles
    async def confirmed_delete(self, reply: Reply, asked: ids.DeleteData) -> None:
        await self.runner.write(privacy.delete, reply.actor.user_id)
        self.bot.timer.journal_holds_deleted_data = True
        await self.bot.timer.erase_deleted_data()
        await reply.update(ui.deleted(reply.t))
        await self.boards.private.close(reply.actor.user_id, closed_board)


async def offer_privacy(feature: Feature, reply: Reply) -> None:
    """Show a player, in private, the buttons that stand in for `/privacy`."""
    allowed = await feature.runner.read(privacy.allows_challenges, reply.actor.user_id)
    await reply.privately(ui.choices(reply.t, allowed))
