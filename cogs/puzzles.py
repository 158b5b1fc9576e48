"""`/puzzle`, and the buttons of a puzzle's board."""

from collections.abc import Awaitable, Callable

from discord import Interaction, app_commands

from bot.delivery.reply import Reply
from bot.play.games import puzzles
from bot.ui import ids
from bot.ui.boards.puzzle import explanation, shared_streak
from bot.ui.text.catalogues import language
from cogs.feature import Feature, handles
from engine.phrases import N_


class Puzzles(Feature):
    @app_commands.command(description=N_("Work out the code from a few clues. How many in a row?"))
    async def puzzle(self, interaction: Interaction) -> None:
        await self.answer(interaction, self.open_puzzle, ids.OpenPuzzle(), private=True)

    @handles
    async def open_puzzle(self, reply: Reply, asked: ids.OpenPuzzle) -> None:
        await self._with_puzzles(reply, lambda made: self.boards.post(reply, puzzles.play, made))

    @handles
    async def next_puzzle(self, reply: Reply, asked: ids.NextPuzzle) -> None:
        await self._with_puzzles(
            reply,
            lambda made: self.boards.play(reply, puzzles.go_on, made, asked.game_id),
        )

    @handles
    async def explain(self, reply: Reply, asked: ids.Explain) -> None:
        puzzle = await self.runner.read(puzzles.to_explain, reply.actor, asked.game_id, asked.turn)
        steps = await self.bot.solver.explain(reply.actor.user_id, puzzle)
        await reply.page(asked.page, explanation(reply.t, asked, puzzle, steps))

    @handles
    async def share_streak(self, reply: Reply, asked: ids.ShareStreak) -> None:
        game = await self.runner.write(puzzles.share, reply.actor, asked.game_id)
        await self.share(reply, game, shared_streak(language(game.language), game), puzzles.unshare)

    async def _with_puzzles(
        self, reply: Reply, play: Callable[[puzzles.Made], Awaitable[object]]
    ) -> None:
        """Call `play`. If it needs a puzzle, make that on the solver's thread and call it again."""
        made: puzzles.Made = {}
        while True:
            try:
                await play(made)
                return
            except puzzles.NeedsPuzzle as needed:
                number = needed.number
            made[number] = await self.bot.solver.make_puzzle(
                reply.actor.user_id, number, self.runner.random
            )
