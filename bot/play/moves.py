"""What a player can do in any game: guess, look, give up.

A `game_id` of None stands for the game that a slash command in the actor's channel means.
"""

from dataclasses import replace

from bot.play import duels, lifecycle, lookup
from bot.play.runner import Actor, Tx
from bot.play.views import GameView, view_of
from bot.store.games import Game, State
from engine.duel import Duel
from engine.games import Kind, Phase, Stop


class Unconfirmed(Exception):
    """Giving up a duel needs the player's confirmation."""

    def __init__(self, game: GameView) -> None:
        super().__init__()
        self.game = game


def guess(tx: Tx, actor: Actor, game_id: int | None, text: str) -> GameView:
    game, seat = lookup.pressed(tx, actor, game_id or lookup.meant(tx, actor, text))
    if daily_is_late(tx, game):
        return view_of(tx, lifecycle.stop_unattended(tx, game, Stop.TIMED_OUT))
    if isinstance(game.state, Duel):
        state: State = game.state.guess(seat, text, lookup.blocked_words(tx, game))
    else:
        state = game.state.guess(text, seat, tx.now)
    if game.kind is Kind.DAILY:  # it follows its player, and is announced where it ends
        game = replace(game, channel_id=actor.channel_id)
    return view_of(tx, lifecycle.advance(tx, lifecycle.seated(tx, game, seat, actor), state))


def before_guess(tx: Tx, actor: Actor, game_id: int) -> GameView:
    """The game, provided that the actor may guess in it now."""
    game, seat = lookup.pressed(tx, actor, game_id)
    if isinstance(game.state, Duel):
        game.state.require_guesser(seat)
    else:
        game.state.require_guesser(seat, tx.now)
    return view_of(tx, game)


def show(tx: Tx, actor: Actor, game_id: int | None) -> GameView:
    game, _ = lookup.pressed(tx, actor, game_id or lookup.meant(tx, actor))
    return view_of(tx, game)


def give_up(tx: Tx, actor: Actor, game_id: int | None) -> GameView:
    """Give up a game or withdraw a challenge. For a duel under way, raise `Unconfirmed`."""
    game, seat = lookup.pressed(tx, actor, game_id or lookup.meant(tx, actor))
    if isinstance(game.state, Duel):
        if game.state.phase is Phase.PENDING:
            return duels.decline(tx, actor, game.id)
        game.state.require_open()
        raise Unconfirmed(view_of(tx, game))
    return view_of(tx, lifecycle.advance(tx, game, game.state.give_up(seat, manager=actor.manager)))


def daily_is_late(tx: Tx, game: Game) -> bool:
    """Other games take a move until the timer has ended them; a daily closes on the minute."""
    return game.kind is Kind.DAILY and game.deadline is not None and game.deadline <= tx.now
