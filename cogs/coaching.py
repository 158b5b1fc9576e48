"""`/hint`, and the Hint and Review buttons."""

from discord import Interaction, app_commands

from bot.delivery.reply import Reply
from bot.play.games import coaching
from bot.ui import ids
from bot.ui.pages import coaching as ui
from bot.ui.parts.components import Post
from cogs.feature import Feature, handles
from engine.phrases import N_


class Coaching(Feature):
    @app_commands.command(description=N_("Get a good next guess. The game then earns no points."))
    async def hint(self, interaction: Interaction) -> None:
        await self.answer(interaction, self.give_hint, ids.Hint(), private=True)

    @handles
    async def give_hint(self, reply: Reply, asked: ids.Hint) -> None:
        game = await self.runner.read(coaching.before_hint, reply.actor, asked.game_id)
        advice = await self.bot.solver.hint(reply.actor.user_id, game.target, game.blocked_words)
        await reply.privately(ui.hint(reply.t, game.game_id, game.target, advice))
        await self.runner.write(coaching.charge_hint, game.game_id)

    @handles
    async def review(self, reply: Reply, asked: ids.Review) -> None:
        await reply.privately(await self._review(reply, ids.ReviewRound(asked.game_id)))

    @handles
    async def review_round(self, reply: Reply, asked: ids.ReviewRound) -> None:
        await reply.update(await self._review(reply, asked))

    async def _review(self, reply: Reply, asked: ids.ReviewRound) -> Post:
        subject = await self.runner.read(
            coaching.before_review, reply.actor, asked.game_id, asked.round, asked.computers
        )
        played = subject.played or subject.target
        found = await self.bot.solver.review(reply.actor.user_id, played, subject.blocked_words)
        return ui.review(reply.t, subject, subject.masked(found))
