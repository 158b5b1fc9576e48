"""The computer's turn in a duel."""

from contextlib import suppress
from dataclasses import dataclass

from bot.play import lifecycle, lookup
from bot.play.runner import Runner, Tx
from bot.play.views import GameView, view_of
from bot.solving.solver_thread import SolverThread
from engine.advice import Level
from engine.errors import GameOver, TargetChanged
from engine.games.duel_view import CHALLENGED, CHALLENGER
from engine.targets import TargetView
from engine.words.screen import Screen


@dataclass(frozen=True, slots=True)
class _Position:
    """All that the computer knows: the guesses so far and the words to avoid, but no secret."""

    opponent_id: int
    level: Level
    target: TargetView
    target_key: str
    screen: Screen


async def play_turn(runner: Runner, solver: SolverThread, game_id: int) -> None:
    """Play the computer's turn one guess at a time, exactly as a person would.

    The solver thinks between transactions, so nobody waits for it.
    """
    while at := await runner.read(_position, game_id):
        text = await solver.computer_guess(
            at.opponent_id, at.level, at.target, runner.random, at.screen
        )
        with suppress(TargetChanged, GameOver):  # the game moved on while the solver thought
            await runner.write(guess, game_id, text, at.target_key)


def guess(tx: Tx, game_id: int, text: str, target_key: str = "") -> GameView:
    """Make one of the computer's guesses. The board shows it only once the duel would."""
    game = lookup.by_id(tx, game_id)
    before = lookup.duel_of(game)
    after = before.guess(CHALLENGED, text, tx.context(game, target_key))
    is_shown = after.terms.at_once and after.as_shown().targets != before.as_shown().targets
    unseen = after.turn == before.turn and not is_shown
    return view_of(tx, lifecycle.save(tx, game, after, unseen=unseen))


def _position(tx: Tx, game_id: int) -> _Position | None:
    game = lookup.find(tx, game_id)
    if game and (duel := lookup.duel_of(game)).waiting_for_computer:
        level, players = duel.terms.level, duel.set_by(CHALLENGER)
        target = players and players.view()
        if level and target and (opponent_id := game.seats[CHALLENGER].user_id):
            screen = tx.context(game).screen(target.rules.language)
            return _Position(opponent_id, level, target, duel.target_key, screen)
    return None
