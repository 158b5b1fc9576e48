"""Starting, continuing and sharing a puzzle streak. Answers go through `moves.guess`."""

from dataclasses import replace

from bot.play import lifecycle, lookup
from bot.play.runner import Actor, Tx
from bot.play.views import GameView, view_of
from bot.store.games import Game
from engine.clock import Clock
from engine.deduction import Puzzle
from engine.games.puzzle_streak import PuzzleStreak
from engine.kinds import Kind, Phase

Made = dict[int, Puzzle]
"""Puzzles that have been made ahead of the transaction, by their number in a puzzle streak."""


class NeedsPuzzle(Exception):
    """Making a puzzle is too slow for a transaction. The caller makes it, and tries again."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number


def play(tx: Tx, actor: Actor, made: Made) -> GameView:
    """Resume the actor's puzzle streak on this server, or start one."""
    lookup.require_not_banned(tx, actor.server_id, actor.user_id)
    for game in lookup.private_games(tx, actor.server_id, actor.user_id):
        if game.kind is Kind.PUZZLE:
            return _resumed(tx, actor, game, made)
    return view_of(tx, lifecycle.create(tx, actor, PuzzleStreak((_take(made, 1),))))


def go_on(tx: Tx, actor: Actor, made: Made, game_id: int) -> GameView:
    """Show a puzzle streak's next puzzle. A second tap on Next shows the same one."""
    game, _ = lookup.game_and_seat(tx, actor, game_id)
    return view_of(tx, game) if game.over else _resumed(tx, actor, game, made)


def to_explain(tx: Tx, actor: Actor, game_id: int, turn: int) -> Puzzle:
    game, _ = lookup.game_and_seat(tx, actor, game_id)
    return lookup.state_of(game, PuzzleStreak).ended_puzzle(turn)


def share(tx: Tx, actor: Actor, game_id: int) -> GameView:
    """Mark an ended puzzle streak as shared. Returns it in the language of the actor's channel."""
    game, _ = lookup.game_and_seat(tx, actor, game_id)
    shared = lookup.state_of(game, PuzzleStreak).share()
    lifecycle.count_public_post(tx, actor)
    view = view_of(tx, lifecycle.save(tx, game, shared))
    return replace(view, language=tx.shared_language(actor))


def unshare(tx: Tx, game_id: int) -> GameView:
    """Let a puzzle streak be shared again, as Discord did not take its post."""
    game = lookup.by_id(tx, game_id)
    unshared = replace(lookup.state_of(game, PuzzleStreak), shared=False)
    return view_of(tx, lifecycle.save(tx, game, unshared))


def _resumed(tx: Tx, actor: Actor, game: Game, made: Made) -> GameView:
    streak = lookup.state_of(game, PuzzleStreak)
    if streak.phase is Phase.RESTING:
        streak = streak.with_next(_take(made, streak.solved + 1))
    clock = Clock(tx.now + streak.time_limit)  # the puzzle streak lapses after a week without play
    back = replace(game.moved_to(actor.channel_id), clock=clock, moved_at=tx.now)
    return view_of(tx, lifecycle.save(tx, back, streak))


def _take(made: Made, number: int) -> Puzzle:
    if number not in made:
        raise NeedsPuzzle(number)
    return made[number]
