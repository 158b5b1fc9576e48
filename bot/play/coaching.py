"""What hints and reviews start from. The solver itself runs outside any transaction."""

from dataclasses import dataclass

from bot.play import lifecycle, lookup
from bot.play.runner import Actor, Tx
from bot.store import seats
from bot.store.games import Game
from bot.store.owed import Errand
from engine.duel import Duel, round_of
from engine.errors import Refusal
from engine.games import Kind, Phase
from engine.puzzles import CodeView
from engine.solo import Solo


@dataclass(frozen=True, slots=True)
class Reviewable:
    """A finished puzzle. In a duel it is that of `round`, one of the player's `rounds`."""

    game_id: int
    puzzle: CodeView
    round: int = 0
    rounds: tuple[int, ...] = ()


def before_hint(tx: Tx, actor: Actor, game_id: int | None) -> tuple[int, CodeView]:
    """The game in which the actor may have a hint, and its position."""
    if game_id is None:
        here = seats.playing(tx.db, actor.channel_id, actor.user_id)
        game_id = here.get(Kind.SOLO) or here.get(Kind.TEAM)
    if game_id is None:
        raise Refusal(
            "Hints are for solo and team games, not duels or the daily. Start one with /play."
        )
    _, hinted = _with_hint(tx, actor, game_id)
    return game_id, hinted.view().puzzle


def charge_hint(tx: Tx, actor: Actor, game_id: int) -> None:
    """Mark the game as helped. Called once the hint is ready, so that a failed one is free."""
    game, hinted = _with_hint(tx, actor, game_id)
    if hinted != game.state:
        lifecycle.owe(tx, lifecycle.advance(tx, game, hinted), Errand.REFRESH_BOARD)


def before_review(tx: Tx, actor: Actor, game_id: int, wanted_round: int = 0) -> Reviewable:
    """The actor's own guesses in a finished game; in a duel, by default their last round."""
    game, seat = lookup.pressed(tx, actor, game_id)
    if game.state.phase is not Phase.OVER:
        raise Refusal("A review is for a finished game. Play this one to its end first.")
    if isinstance(game.state, Duel):
        own = {
            round_of(number): turn.puzzle
            for number, turn in enumerate(game.state.view().turns)
            if turn.breaker == seat and isinstance(turn.puzzle, CodeView) and turn.puzzle.used
        }
        if own:
            chosen = wanted_round if wanted_round in own else max(own)
            return Reviewable(game_id, own[chosen], chosen, tuple(own))
    elif game.state.puzzle.guesses:
        return Reviewable(game_id, game.state.view().puzzle)
    raise Refusal("You made no guess in that game, so there is nothing to review.")


def _with_hint(tx: Tx, actor: Actor, game_id: int) -> tuple[Game, Solo]:
    game, _ = lookup.pressed(tx, actor, game_id)
    if isinstance(game.state, Duel):
        raise Refusal("Duels have no hints. Review your guesses once it is over.")
    return game, game.state.take_hint()
