"""`/hint`, and the buttons of hints and reviews."""

from collections.abc import Awaitable, Callable

from discord import Interaction, app_commands

from bot.delivery.reply import Reply
from bot.play.games import coaching
from bot.ui import ids
from bot.ui.boards.puzzle import explanation
from bot.ui.pages import coaching as ui
from bot.ui.pages import hints
from bot.ui.parts.components import Post
from cogs.feature import Feature, handles
from engine.phrases import N_


class Coaching(Feature):
    @app_commands.command(
        description=N_("Get a hint. After your first guess, it costs the game's points.")
    )
    async def hint(self, interaction: Interaction) -> None:
        await self.answer(interaction, self.give_hint, ids.Hint(), private=True)

    @handles
    async def give_hint(self, reply: Reply, asked: ids.Hint) -> None:
        """Give a hint. A button asks first if that costs points; the command does not."""
        game = await self.runner.read(coaching.before_hint, reply.actor, asked.game_id)
        if asked.game_id and game.costs_points:
            await reply.privately(hints.confirm_hint(reply.t, game.game_id))
        else:
            await self._hint(reply, game, 0, reply.privately)

    @handles
    async def show_hint(self, reply: Reply, asked: ids.ShowHint) -> None:
        game = await self.runner.read(coaching.before_hint, reply.actor, asked.game_id)
        if asked.made in (None, game.target.used):
            await self._hint(reply, game, asked.step, reply.update)
        else:
            await reply.update(hints.outdated_hint(reply.t, game.game_id))

    @handles
    async def review(self, reply: Reply, asked: ids.Review) -> None:
        await reply.privately(await self._review(reply, ids.ReviewRound(asked.game_id)))

    @handles
    async def review_round(self, reply: Reply, asked: ids.ReviewRound) -> None:
        await reply.update(await self._review(reply, asked))

    @handles
    async def explain(self, reply: Reply, asked: ids.ExplainRound) -> None:
        puzzle = await self.runner.read(
            coaching.to_explain, reply.actor, asked.game_id, asked.round
        )
        steps = await self.bot.solver.explain(reply.actor.user_id, puzzle)
        await reply.page(asked.page, explanation(reply.t, asked, puzzle, steps))

    async def _hint(
        self,
        reply: Reply,
        game: coaching.Hintable,
        step: int,
        show: Callable[[Post], Awaitable[object]],
    ) -> None:
        advice = await self.bot.solver.hint(reply.actor.user_id, game.target, game.blocked_words)
        await show(hints.hint(reply.t, game.game_id, game.target, advice, step))
        await self.runner.write(coaching.charge_hint, game.game_id, game.target.used, advice.guess)

    async def _review(self, reply: Reply, asked: ids.ReviewRound) -> Post:
        subject = await self.runner.read(
            coaching.before_review, reply.actor, asked.game_id, asked.round, asked.computers
        )
        played = subject.played or subject.target
        found = await self.bot.solver.review(reply.actor.user_id, played, subject.blocked_words)
        return ui.review(reply.t, subject, subject.masked(found))
