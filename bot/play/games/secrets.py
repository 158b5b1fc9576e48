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
    """The secret that the player in `seat` has set, to be shown to them alone."""

    game: GameView
    seat: int
    secret: OwnSecret
    secrets_given: int = 0
    follows_by_dm: bool = False
    """Whether a job sends this receipt too, because an earlier one in the DM is no longer true."""


def before_setting(tx: Tx, actor: Actor, game_id: int) -> GameView:
    """Return the duel for a secret form, or refuse if the actor may not set a secret now."""
    game, duel, seat = lookup.state_and_seat(tx, actor, game_id, Duel)
    duel.require_setter(seat)
    return view_of(tx, game)


def by_form(tx: Tx, actor: Actor, game_id: int, secret: str, allowance: str = "") -> Receipt:
    """Set or replace a secret. An empty `allowance` keeps its guesses, or takes those suggested."""
    game, duel, seat = lookup.state_and_seat(tx, actor, game_id, Duel)
    context, earlier = tx.context(game), duel.own_secret(seat)
    state = duel.set_secret(seat, secret, allowance.strip(), context)
    if (word := state.own_secret(seat)) and not word.allowance:
        state = state.with_allowance(seat, suggested_allowance(word.text), context)
    players.save_secret_dm(tx.db, game.id, duel.turn, actor.user_id, None)
    by_dm = bool(earlier) and game.destination.can_post
    return _receipt(tx, save(tx, game, state, seat, by_dm=by_dm), seat, by_dm)


def allow_guesses(
    tx: Tx, actor: Actor, game_id: int, turn: int, allowance: int, secrets_given: int | None
) -> Receipt:
    """Give the newest codeword its number of guesses, by a button on one of its turn's prompts."""
    game, duel, seat = lookup.state_and_seat(tx, actor, game_id, Duel)
    require_turn(duel.turn, turn)
    state = duel.with_allowance(seat, allowance, tx.context(game))
    by_dm = secrets_given != duel.secrets_given  # a later receipt lies below the pressed one
    return _receipt(tx, save(tx, game, state, seat, by_dm=by_dm), seat, by_dm)


def require_turn(turn: int, meant_for: int | None) -> None:
    if meant_for not in (None, turn):
        raise Refusal("That was for an earlier turn. Send your next secret as a new message.")


def save(tx: Tx, game: Game, duel: Duel, seat: int, *, by_dm: bool) -> Game:
    """Save a duel in which `seat` has a new secret and, with `by_dm`, queue their receipt."""
    earlier, secret = lookup.duel_of(game).own_secret(seat), duel.own_secret(seat)
    assert secret
    if by_dm:
        tx.queue(Confirm(game.id, duel.turn, game.user_in(seat), earlier.text if earlier else ""))
    return lifecycle.save(tx, game, duel, unseen=not secret.allowance)


def receipt(tx: Tx, game_id: int, turn: int, user_id: int) -> Receipt | None:
    """What a player has set for this turn, if it is still in play."""
    game = lookup.find(tx, game_id)
    if game is None or game.state.turn != turn or (seat := game.seat_of(user_id)) is None:
        return None
    return _receipt(tx, game, seat) if lookup.duel_of(game).own_secret(seat) else None


def _receipt(tx: Tx, game: Game, seat: int, follows_by_dm: bool = False) -> Receipt:
    duel = lookup.duel_of(game)
    secret = duel.own_secret(seat)
    assert secret
    return Receipt(view_of(tx, game), seat, secret, duel.secrets_given, follows_by_dm)
