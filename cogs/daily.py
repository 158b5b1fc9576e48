"""`/daily`, and the Play today's code button."""

from discord import Interaction, app_commands

from bot.delivery.permissions import require_servers_app
from bot.delivery.reply import Reply
from bot.play.games import daily, daily_posts
from bot.ui import ids
from bot.ui.pages import daily as ui
from cogs.feature import Feature, handles, server_only
from engine.phrases import N_


class Daily(Feature):
    @app_commands.command(
        name="daily", description=N_("Play today's code, the same for everybody.")
    )
    @server_only
    @app_commands.describe(guess=N_("Your next guess, if you would rather type it here."))
    async def daily_command(self, interaction: Interaction, guess: str | None = None) -> None:
        async def play(reply: Reply) -> None:
            await self.boards.post(reply, daily.play, guess)

        await self.answer(interaction, play, private=True)

    @handles
    async def open_daily(self, reply: Reply, asked: ids.OpenDaily) -> None:
        require_servers_app(reply)
        await self.boards.post(reply, daily.play)

    @handles
    async def results(self, reply: Reply, asked: ids.AllResults) -> None:
        query = reply.actor.server_id, asked.day, asked.channel_id, asked.page or 0
        post = ui.results_page(reply.t, await self.runner.read(daily_posts.results, *query))
        await reply.page(asked.page, post)
