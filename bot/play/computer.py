"""The computer's turn in a duel."""

from contextlib import suppress
from dataclasses import dataclass

from bot.play import lifecycle, lookup
from bot.play.runner import Runner, Tx
from bot.play.solver_thread import SolverThread
from bot.play.views import GameView, view_of
from engine.advice import Level
from engine.duel_view import CHALLENGED
from engine.errors import GameOver, PuzzleChanged
from engine.puzzles import PuzzleView
from engine.screen import Screen


@dataclass(frozen=True, slots=True)
class _Position:
    """All that the computer is shown: the guesses so far, and the words that it may not say."""

    level: Level
    puzzle: PuzzleView
    mark: str
    screen: Screen


async def play_turn(runner: Runner, solver: SolverThread, game_id: int) -> None:
    """Play the computer's turn one guess at a time, exactly as a person would.

    The solver thinks between transactions, so nobody waits for it.
    """
    while at := await runner.read(_position, game_id):
        text = await solver.computer_guess(at.level, at.puzzle, runner.random, at.screen)
        with suppress(PuzzleChanged, GameOver):  # the game moved on while the solver thought
            await runner.write(guess, game_id, text, at.mark)


def guess(tx: Tx, game_id: int, text: str, mark: str = "") -> GameView:
    game = lookup.by_id(tx, game_id)
    state = game.state.guess(CHALLENGED, text, tx.context(game, mark))
    return view_of(tx, lifecycle.advance(tx, game, state))


def _position(tx: Tx, game_id: int) -> _Position | None:
    game = lookup.find(tx, game_id)
    if game and (duel := lookup.duel_of(game)).waiting_for_computer:
        level, puzzle = duel.terms.level, duel.puzzle_for_solver()
        if level and puzzle:
            return _Position(
                level, puzzle, duel.mark, tx.context(game).screen(puzzle.rules.language)
            )
    return None
