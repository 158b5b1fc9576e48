"""Setting a duel's secret by form or button, and telling its setter what is stored."""

from dataclasses import dataclass

from bot.play import lifecycle, lookup
from bot.play.runner import Actor, Tx
from bot.play.views import GameView, view_of
from bot.store import players
from bot.store.games import Game
from bot.store.jobs import Confirm
from engine.errors import Refusal
from engine.games.duel import Duel, OwnSecret
from engine.words.reading import suggested_allowance


@dataclass(frozen=True, slots=True)
class Receipt:
    """The secret that a setter has in play, to be shown to them alone."""

    game: GameView
    secret: OwnSecret


def before_setting(tx: Tx, actor: Actor, game_id: int) -> GameView:
    """Return the duel for a secret form, or refuse if the actor may not set a secret now."""
    game, duel, seat = lookup.state_and_seat(tx, actor, game_id, Duel)
    duel.require_setter(seat)
    return view_of(tx, game)


def by_form(tx: Tx, actor: Actor, game_id: int, secret: str, allowance: str = "") -> Receipt:
    """Set or replace a secret. An empty `allowance` means the suggested number of guesses."""
    game, duel, seat = lookup.state_and_seat(tx, actor, game_id, Duel)
    context = tx.context(game)
    duel.require_setter(seat)
    if duel.rules.guesses is None and not allowance.strip():
        allowance = str(suggested_allowance(duel.rules.read_secret(secret, context)))
    state = duel.set_secret(seat, secret, allowance, context)
    players.save_secret_dm(tx.db, game.id, duel.turn, None)
    if duel.own_secret(seat) and game.destination.can_post:
        # The form's receipt is ephemeral, and one in the setter's DM may name the old secret.
        tx.queue(Confirm(game.id, duel.turn, actor.user_id))
    return _receipt(tx, save(tx, game, state))


def allow_guesses(tx: Tx, actor: Actor, game_id: int, turn: int, allowance: int) -> Receipt:
    """Set the number of guesses, by a button, for the codeword that was typed in this turn."""
    game, duel, seat = lookup.state_and_seat(tx, actor, game_id, Duel)
    require_turn(duel.turn, turn)
    return _receipt(tx, save(tx, game, duel.with_allowance(seat, allowance, tx.context(game))))


def require_turn(turn: int, meant_for: int | None) -> None:
    if meant_for not in (None, turn):
        raise Refusal("That was for an earlier turn. Send your next secret as a new message.")


def save(tx: Tx, game: Game, duel: Duel) -> Game:
    """Save a duel with a new secret. Its board changes only once the number of guesses is set."""
    return lifecycle.save(tx, game, duel, unseen=bool(duel.draft))


def receipt(tx: Tx, game_id: int, turn: int) -> Receipt | None:
    """What the setter of this turn has stored, if it is still in play."""
    game = lookup.find(tx, game_id)
    if game and (duel := lookup.duel_of(game)).turn == turn and duel.own_secret(duel.setter):
        return _receipt(tx, game)
    return None


def _receipt(tx: Tx, game: Game) -> Receipt:
    duel = lookup.duel_of(game)
    secret = duel.own_secret(duel.setter)
    assert secret
    return Receipt(view_of(tx, game), secret)
