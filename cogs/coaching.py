"""`/hint`, and the Hint and Review buttons."""

from discord import Interaction, app_commands

from bot.client import Codebreaker
from bot.delivery.dispatcher import Handler
from bot.delivery.reply import Reply
from bot.play import coaching
from bot.play.which import WhichGame
from bot.ui import coaching as ui
from bot.ui import questions
from bot.ui.ids import Action
from bot.ui.parts import Post
from cogs.feature import Feature
from engine.phrases import N_


class Coaching(Feature):
    def routes(self) -> dict[Action, Handler]:
        return {
            Action.HINT: self.give_hint,
            Action.REVIEW: self.review,
            Action.REVIEW_ROUND: self.review_round,
        }

    @app_commands.command(description=N_("Get a good next guess. The game then earns no points."))
    async def hint(self, interaction: Interaction) -> None:
        await self.answer(interaction, self.give_hint, private=True)

    async def give_hint(self, reply: Reply, game_id: str | None = None) -> None:
        wanted = int(game_id) if game_id else None
        try:
            game = await self.runner.read(coaching.before_hint, reply.actor, wanted)
        except WhichGame as choice:
            await reply.privately(questions.which_game(reply.t, choice, Action.HINT))
            return
        advice = await self.bot.solver.hint(reply.actor.user_id, game.puzzle, game.blocked_words)
        await reply.privately(ui.hint(reply.t, game.game_id, game.puzzle, advice))
        await self.runner.write(coaching.charge_hint, game.game_id)

    async def review(self, reply: Reply, game_id: str) -> None:
        await reply.privately(await self._review(reply, int(game_id)))

    async def review_round(
        self, reply: Reply, game_id: str, number: str, computers: str = "0"
    ) -> None:
        await reply.update(await self._review(reply, int(game_id), int(number), computers == "1"))

    async def _review(
        self, reply: Reply, game_id: int, number: int = 0, computers: bool = False
    ) -> Post:
        subject = await self.runner.read(
            coaching.before_review, reply.actor, game_id, number, computers
        )
        played = subject.played or subject.puzzle
        found = await self.bot.solver.review(reply.actor.user_id, played, subject.blocked_words)
        return ui.review(reply.t, subject, subject.masked(found))


async def setup(bot: Codebreaker) -> None:
    await bot.add_cog(Coaching(bot))
