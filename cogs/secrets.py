"""Setting a duel's secret by its private form, and its number of guesses by button."""

import asyncio

from bot.delivery.reply import Reply
from bot.play.chores import boards
from bot.play.games import secrets
from bot.play.views import GameView
from bot.store.jobs import ComputerTurn, lane_of
from bot.ui import ids
from bot.ui.pages import forms
from bot.ui.pages import secrets as ui
from cogs.feature import Feature, handles


class Secrets(Feature):
    @handles
    async def open_form(self, reply: Reply, asked: ids.OpenSecret) -> None:
        game = await self.runner.read(secrets.before_setting, reply.actor, asked.game_id)
        await reply.form(forms.secret_form(reply.t, game))
        await self.start_clock(reply, game)

    @handles
    async def submit_form(self, reply: Reply, asked: ids.SubmitSecret) -> None:
        fields = forms.submitted(reply.interaction.data)
        stored = await self.runner.write(
            secrets.by_form, reply.actor, asked.game_id, fields["secret"], fields.get("guesses", "")
        )
        if not stored.game.destination.can_post:  # there the board is the only answer
            await self.boards.show(reply, await self._after_computer(stored.game))
            return
        if reply.card_id:  # answering on the board updates it without any permission
            await self.boards.show(reply, stored.game)
        if not (stored.follows_by_dm and reply.actor.destination.is_bots_dm):
            await reply.privately(ui.receipt(reply.t, stored, self.bot.dms.server_name))
        elif not reply.card_id:
            await reply.update(ui.see_below(reply.t, stored.game))

    @handles
    async def allow_guesses(self, reply: Reply, asked: ids.AllowGuesses) -> None:
        chosen = asked.game_id, asked.turn, asked.guesses, asked.secrets_given
        stored = await self.runner.write(secrets.allow_guesses, reply.actor, *chosen)
        if stored.follows_by_dm:
            await reply.update(ui.see_below(reply.t, stored.game))
        else:
            await reply.update(ui.receipt(reply.t, stored, self.bot.dms.server_name))

    async def _after_computer(self, game: GameView) -> GameView:
        """If it is the computer's turn, wait until it has played. Returns the duel as it is."""
        if game.duel.terms.level and (
            turn := self.bot.outbox.wake(lane_of(ComputerTurn(game.id)), urgent=True)
        ):
            await asyncio.wait([turn])
            return await self.runner.read(boards.current, game.id) or game
        return game
