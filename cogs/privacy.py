"""`/privacy`: export, deletion, and not being challenged."""

import asyncio

from discord import Interaction, app_commands

from bot.client import Codebreaker
from bot.delivery.desk import Handler
from bot.delivery.reply import Reply
from bot.play import privacy
from bot.ui import account, questions
from bot.ui.ids import Action
from bot.ui.parts import note
from cogs.feature import Feature


class Privacy(Feature):
    group = app_commands.Group(name="privacy", description="What Codebreaker stores about you.")

    def routes(self) -> dict[Action, Handler]:
        return {Action.DELETE_DATA: self.confirmed_delete}

    @group.command(description="Get everything that I store about you, as a file.")
    async def export(self, interaction: Interaction) -> None:
        async def send(reply: Reply) -> None:
            data = await self.play.look(privacy.export, reply.actor.user_id)
            file = await asyncio.to_thread(account.export_file, data, interaction.filesize_limit)
            await reply.privately(account.export(*file))

        await self.answer(interaction, send, private=True)

    @group.command(description="Delete everything that I store about you.")
    async def delete(self, interaction: Interaction) -> None:
        async def ask(reply: Reply) -> None:
            await reply.privately(questions.confirm_delete())

        await self.answer(interaction, ask, private=True)

    @group.command(description="Choose whether others can challenge you.")
    @app_commands.describe(allow="False turns challenges off, on every server.")
    async def challenges(self, interaction: Interaction, allow: bool) -> None:
        async def choose(reply: Reply) -> None:
            await self.play.run(privacy.allow_challenges, reply.actor.user_id, allow)
            state = "on: others can challenge you" if allow else "off: nobody can challenge you"
            await reply.privately(note(f"Challenges are {state}."))

        await self.answer(interaction, choose, private=True)

    async def confirmed_delete(self, reply: Reply) -> None:
        await self.play.run(privacy.delete, reply.actor.user_id)
        await reply.update(note("Your data is deleted. If you play again, you start afresh."))


async def setup(bot: Codebreaker) -> None:
    await bot.add_cog(Privacy(bot))
