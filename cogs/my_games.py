"""`/games`."""

from discord import Interaction, app_commands

from bot.delivery.reply import Reply
from bot.play.people import my_games
from bot.ui import ids
from bot.ui import my_games as ui
from cogs.feature import Feature, handles
from engine.phrases import N_


class MyGames(Feature):
    @app_commands.command(description=N_("Find your games in play, and review your latest ones."))
    async def games(self, interaction: Interaction) -> None:
        async def show(reply: Reply) -> None:
            found = await self.runner.read(my_games.overview, reply.actor)
            await reply.privately(ui.my_games(reply.t, *found))

        await self.answer(interaction, show, private=True)

    @handles
    async def all_in_play(self, reply: Reply, asked: ids.AllGames) -> None:
        post = ui.in_play_page(
            reply.t, await self.runner.read(my_games.in_play, reply.actor), asked.page
        )
        await reply.page(asked.page, post)
