"""`/race`, and the buttons of a race's card."""

from discord import Interaction, app_commands

from bot.delivery.permissions import CANNOT_RUN_RACE, require_can_post_here, require_member
from bot.delivery.reply import Reply
from bot.play import moves
from bot.play.games import races
from bot.ui import ids
from bot.ui.boards.any_game import left_board
from bot.ui.boards.race import racers_page
from bot.ui.pages import questions
from bot.ui.text import labels
from cogs.feature import Digits, Feature, choices, handles, server_only
from engine.codes.digits import Mode
from engine.games.race import DEFAULT_MINUTES, DEFAULT_ROUNDS, MINUTES, ROUNDS
from engine.kinds import Cost
from engine.phrases import N_

Rounds = app_commands.Range[int, ROUNDS[0], ROUNDS[-1]]
Minutes = app_commands.Range[int, MINUTES[0], MINUTES[-1]]


class Races(Feature):
    @app_commands.command(description=N_("Race the whole channel to break the same secrets."))
    @server_only
    @app_commands.describe(
        mode=N_("Digits with a score (default), digits with a clue per position, pegs, or a word."),
        digits=N_("How long the code is. Usually 4."),
        rounds=N_("How many secrets to break. Default 3."),
        minutes=N_("How long a round may take. Default 5."),
    )
    @app_commands.choices(mode=choices(labels.MODES))
    async def race(
        self,
        interaction: Interaction,
        mode: str = Mode.SCORE,
        digits: Digits | None = None,
        rounds: Rounds = DEFAULT_ROUNDS,
        minutes: Minutes = DEFAULT_MINUTES,
    ) -> None:
        await self.answer(interaction, self.new_race, ids.NewRace(mode, digits, rounds, minutes))

    @handles
    async def new_race(self, reply: Reply, asked: ids.NewRace) -> None:
        _require_can_run_race(reply)
        if asked.mode is None:
            await self.boards.post(reply, races.resume_or_propose)
        else:
            options = asked.digits, asked.rounds, asked.minutes
            await self.boards.post(reply, races.propose, labels.MODE_NAMED[asked.mode], *options)

    @handles
    async def again(self, reply: Reply, asked: ids.RaceAgain) -> None:
        _require_can_run_race(reply)
        await self.boards.post(reply, races.again, asked.game_id)

    @handles
    async def join(self, reply: Reply, asked: ids.JoinRace) -> None:
        await self.boards.play(reply, races.join, asked.game_id, reply.on_private_card)

    @handles
    async def start(self, reply: Reply, asked: ids.StartRace) -> None:
        await self.boards.play(reply, races.start, asked.game_id)
        own = await self.runner.read(moves.view, reply.actor, asked.game_id)
        if own.private:
            await self.boards.show(reply, own)

    @handles
    async def leave(self, reply: Reply, asked: ids.LeaveRace) -> None:
        await self.runner.write(races.leave, reply.actor, asked.game_id)
        await reply.update(questions.forfeited(reply.t, Cost.RACE_LEFT))
        await self.boards.private.close(reply.actor.user_id, left_board, [asked.game_id])

    @handles
    async def leave_lobby(self, reply: Reply, asked: ids.LeaveLobby) -> None:
        await self.boards.play(reply, races.leave_lobby, asked.game_id)

    @handles
    async def racers(self, reply: Reply, asked: ids.AllRacers) -> None:
        game = await self.runner.read(races.card, reply.actor, asked.game_id)
        await reply.page(asked.page, racers_page(reply.t, game, asked.page))


def _require_can_run_race(reply: Reply) -> None:
    require_member(reply)
    require_can_post_here(reply, CANNOT_RUN_RACE)
