"""`/leaderboard` and `/stats`."""

from collections.abc import Callable
from dataclasses import replace

import discord
from discord import Interaction, app_commands

from bot.client import Codebreaker
from bot.delivery.permissions import require_servers_app
from bot.delivery.reply import Reply
from bot.play import places
from bot.play.limits import public_posts
from bot.play.people import standings
from bot.play.people.standings import Page, Scope
from bot.play.runner import Person
from bot.ui import ids
from bot.ui.pages import standings as ui
from bot.ui.pages import stats as stats_ui
from bot.ui.parts.components import Post
from bot.ui.text import labels
from bot.ui.text.catalogues import language
from bot.ui.text.language import Language
from cogs.feature import Feature, choices, handles, reset_lists, server_only
from engine.days.calendar import Period
from engine.errors import Refusal
from engine.phrases import N_
from engine.records.standings import Leaderboard


class Standings(Feature):
    def __init__(self, bot: Codebreaker) -> None:
        super().__init__(bot)
        self._posts = public_posts()

    @app_commands.command(description=N_("See who is ahead."))
    @server_only
    @app_commands.describe(
        board=N_("Solo points, duel wins, rating, dailies, race wins or puzzle streaks."),
        period=N_("All time (default), or this or last month or week."),
        scope=N_("The whole server (default), or this channel."),
    )
    @app_commands.choices(
        board=choices(labels.LEADERBOARDS),
        period=choices(labels.PERIODS),
        scope=choices(labels.SCOPES),
    )
    async def leaderboard(
        self,
        interaction: Interaction,
        board: str | None = None,
        period: str = Period.ALL,
        scope: str = Scope.SERVER,
    ) -> None:
        async def show(reply: Reply) -> None:
            query = Leaderboard(board) if board else None, Period(period), Scope(scope)
            standings.require_possible(*query)
            page = await self._page(reply, *query)
            await self._post(reply, page.language, lambda t: ui.leaderboard(t, page))

        await self.answer(interaction, show)

    @app_commands.command(description=N_("See your record, or another member's."))
    @app_commands.describe(
        member=N_("Whose record, with your duels against them. Default: yours."),
        mode=N_("One mode in detail: the spread of guesses, the mean and the trend."),
    )
    @app_commands.choices(mode=choices(labels.STATS_MODES))
    async def stats(
        self, interaction: Interaction, member: discord.User | None = None, mode: str | None = None
    ) -> None:
        async def show(reply: Reply) -> None:
            if member and self.bot.user and member.id == self.bot.user.id:
                raise Refusal("Duels against me are for practice, so I keep no record of them.")
            person = Person(member.id, member.display_name) if member else reply.actor
            if mode:
                detail = await self.runner.read(standings.mode_stats, reply.actor, person, mode)
                await self._post(reply, detail.language, lambda t: stats_ui.mode_stats(t, detail))
                return
            found = await self.runner.read(standings.stats, reply.actor, person)
            await self._post(reply, found.language, lambda t: stats_ui.stats(t, found))

        await self.answer(interaction, show)

    @handles
    async def open_standings(self, reply: Reply, asked: ids.OpenStandings) -> None:
        require_servers_app(reply)
        page = await self._page(reply, asked.leaderboard, Period.MONTH, Scope.SERVER)
        await reply.privately(ui.leaderboard(reply.t, page))

    @handles
    async def pick_leaderboard(self, reply: Reply, asked: ids.PickLeaderboard) -> None:
        await self.turn_page(reply, replace(asked, leaderboard=Leaderboard(reply.picked)))

    @handles
    async def pick_period(self, reply: Reply, asked: ids.PickPeriod) -> None:
        await self.turn_page(reply, replace(asked, period=Period(reply.picked)))

    @handles
    async def turn_page(self, reply: Reply, asked: ids.TurnLeaderboard) -> None:
        """Turn the page for whoever opened it. Anybody else gets a private page with their rank."""
        page = await self._page(reply, asked.leaderboard, asked.period, asked.scope, asked.page)
        if asked.caller_id != reply.actor.user_id:
            if isinstance(asked, ids.PickLeaderboard | ids.PickPeriod):
                await reset_lists(reply)
            await reply.privately(ui.leaderboard(reply.t, page))
        else:
            t = reply.t if reply.on_private_card else language(page.language)
            await reply.update(ui.leaderboard(t, page))

    async def _post(self, reply: Reply, shared: str, draw: Callable[[Language], Post]) -> None:
        """Answer in public and the `shared` language, unless the place is closed or flooded."""
        actor = reply.actor
        is_open = await self.runner.read(places.is_open, actor)
        if is_open and not self._posts.take((actor.server_id, actor.user_id), self.runner.clock()):
            await reply.publicly(draw(language(shared)))
        else:
            await reply.privately(draw(reply.t))

    async def _page(
        self, reply: Reply, board: Leaderboard | None, period: Period, scope: Scope, number: int = 0
    ) -> Page:
        await self.bot.dispatcher.visits.saved()  # so the page has the caller's current name
        query = board, period, scope, number
        return await self.runner.read(standings.leaderboard, reply.actor, *query)
