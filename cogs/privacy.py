"""`/privacy`: export, deletion, and not being challenged."""

import asyncio

from discord import Interaction, app_commands

from bot.client import Codebreaker
from bot.delivery.reply import Reply
from bot.play import privacy
from bot.ui import ids, questions
from bot.ui.boards import closed_board
from bot.ui.export import export, export_file
from bot.ui.parts import note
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
        async def send(reply: Reply) -> None:
            user_id = reply.actor.user_id
            if user_id in self._exporting:  # exports take turns, so more would hold others up
                raise Refusal("I'm still working on your last export. Wait for it first.")
            self._exporting.add(user_id)
            try:
                data = await self.runner.read_at_length(privacy.export, user_id)
                file = await asyncio.to_thread(export_file, data, interaction.filesize_limit)
                await reply.privately(export(reply.t, *file))
            finally:
                self._exporting.remove(user_id)

        await self.answer(interaction, send, private=True)

    @group.command(description=N_("Delete everything that I store about you."))
    async def delete(self, interaction: Interaction) -> None:
        async def ask(reply: Reply) -> None:
            await reply.privately(questions.confirm_delete(reply.t))

        await self.answer(interaction, ask, private=True)

    @group.command(description=N_("Choose whether others can challenge you."))
    @app_commands.describe(allow=N_("Whether others can challenge you, on every server."))
    async def challenges(self, interaction: Interaction, allow: bool) -> None:
        async def choose(reply: Reply) -> None:
            await self.runner.write(privacy.allow_challenges, reply.actor.user_id, allow)
            if allow:
                text = reply.t("Challenges are on: others can challenge you.")
            else:
                text = reply.t("Challenges are off: nobody can challenge you.")
            await reply.privately(note(text))

        await self.answer(interaction, choose, private=True)

    @handles
    async def confirmed_delete(self, reply: Reply, asked: ids.DeleteData) -> None:
        await self.runner.write(privacy.delete, reply.actor.user_id)
        self.bot.timer.journal_holds_deleted_data = True
        await self.bot.timer.erase_deleted_data()
        await reply.update(
            note(reply.t("Your data is deleted. If you play again, you start afresh."))
        )
        await self.boards.close_private(reply.actor.user_id, closed_board)
