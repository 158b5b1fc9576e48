"""What a player can do in any game: guess, look, keep notes, give up.

Without a `game_id`, each acts on the game that a slash command in the actor's channel means.
"""

from dataclasses import replace

from bot.play import lifecycle, lookup, places, stakes, which
from bot.play.runner import Actor, Tx
from bot.play.views import GameView, view_of
from bot.store import notes, seats
from bot.store.games import Game
from engine.clock import Hold
from engine.errors import Offer, Refusal
from engine.kinds import Cost, Kind, Phase, Stop

MAX_NOTES = 200


class Unconfirmed(Exception):
    """Giving up costs something that the player has not yet agreed to."""

    def __init__(self, game: GameView, cost: Cost, playing: bool) -> None:
        super().__init__()
        self.game, self.cost, self.playing = game, cost, playing


def guess(tx: Tx, actor: Actor, game_id: int | None, text: str, target_key: str = "") -> GameView:
    """Make a guess. `target_key` names the target that the player saw, if known."""
    game, seat = lookup.game_and_seat(tx, actor, game_id or which.for_guess(tx, actor, text))
    if is_late(tx, game):
        return view_of(tx, lifecycle.stop(tx, game, Stop.TIMED_OUT))
    try:
        state = game.state.guess(seat, text, tx.context(game, target_key))
    except Refusal as refusal:
        refusal.game_id = game.id
        if not game_id and which.has_several(tx, actor):
            refusal.about = game.kind
        raise
    game = lifecycle.release_clock(tx, game, Hold.ANY, seat)
    if game.kind.traits.private:  # a private game belongs to the channel of its latest guess
        game = replace(game.moved_to(actor.channel_id), private=not places.is_open(tx, actor))
    return view_of(tx, lifecycle.save(tx, lifecycle.seated(tx, game, seat, actor), state), seat)


def before_guess(tx: Tx, actor: Actor, game_id: int, target_key: str = "") -> GameView:
    """Return the game for a guess form, or refuse if the actor may not guess in it now."""
    game, seat = lookup.game_and_seat(tx, actor, game_id)
    game.state.require_guesser(seat, tx.context(game, target_key))
    shown = view_of(tx, game, seat)
    if shown.state.target is None:
        raise Refusal(
            "You are no longer in that race. If you left it, **Join** lets you back in.",
            offers=Offer.JOIN,
        )
    return shown


def view(tx: Tx, actor: Actor, game_id: int) -> GameView:
    """The game as its player sees it. This only reads, and turns away a bystander."""
    return view_of(tx, *lookup.game_and_seat(tx, actor, game_id))


def show(tx: Tx, actor: Actor, game_id: int | None) -> GameView:
    """The game for a board that its player is about to see, which may start their clock."""
    try:
        game_id = game_id or which.for_command(tx, actor)
    except which.EndedHere as ended:
        game_id = ended.game_id
    game, seat = lookup.game_and_seat(tx, actor, game_id)
    if game.kind is Kind.SOLO and not (places.may_send(actor) or game.over or game.private):
        # Its board may not be posted again for them, so they play on in private.
        game = lifecycle.save(tx, replace(lifecycle.without_public_board(tx, game), private=True))
    if (seen := game.state.seen_by(seat)) is not game.state:
        game = lifecycle.save(tx, game, seen, unseen=True)
    # Seeing the board tells a player of their turn, as a ping does.
    return view_of(tx, lifecycle.release_clock(tx, game, Hold.ANY, seat), seat)


def bring_back(tx: Tx, actor: Actor, kind: Kind) -> GameView | None:
    """The open game of this kind that the actor, or their whole channel, has here, if any."""
    game_id = seats.playing(tx.db, actor.channel_id, actor.user_id).get(kind)
    return None if game_id is None else show(tx, actor, game_id)


def watch(tx: Tx, actor: Actor, game_id: int) -> tuple[GameView, lookup.Bystander | None]:
    """The game's public view and, if the actor has no part in it, a `Bystander` to say so."""
    game = lookup.by_id(tx, game_id)
    if game.channel_id != actor.channel_id or game.kind.traits.private:
        lookup.game_and_seat(tx, actor, game_id)
    is_player = game.seat_of(actor.user_id) is not None
    return view_of(tx, game), None if is_player else lookup.Bystander(game)


def give_up(tx: Tx, actor: Actor, game_id: int | None, agreed: Cost | None = None) -> GameView:
    """Give up a game, or raise `Unconfirmed` if that has a cost other than the one `agreed`."""
    game_id = game_id or which.for_command(tx, actor, to_give_up=True)
    game, seat = lookup.game_and_seat(tx, actor, game_id)
    state = game.state.give_up(seat, manager=actor.manager)
    if (cost := game.state.cost_of_giving_up(seat, manager=actor.manager)) and cost != agreed:
        raise Unconfirmed(view_of(tx, game), cost, game.state.is_own(game.seat_of(actor.user_id)))
    stakes.prolong_pause(tx, game)
    return view_of(tx, lifecycle.save(tx, lifecycle.seated(tx, game, seat, actor), state))


def forfeit(tx: Tx, actor: Actor, game_id: int, agreed: Cost | None = None) -> GameView:
    """Give up at the cost that the player was shown, or raise `Unconfirmed` if it has changed."""
    game, seat = lookup.game_and_seat(tx, actor, game_id)
    agreed = agreed or game.state.cost_of_giving_up(seat, manager=actor.manager)
    return give_up(tx, actor, game_id, agreed)


def notes_of(tx: Tx, user_id: int, game_id: int) -> str:
    return notes.text(tx.db, game_id, user_id)


def save_notes(tx: Tx, actor: Actor, game_id: int, target_key: str, text: str) -> bool:
    """Save notes if their secret is still in play, and say if it was. This renews no clock."""
    game, seat = lookup.game_and_seat(tx, actor, game_id)
    shown = game.state.view(seat, tx.context(game))
    may_guess = shown.phase is Phase.GUESSING and shown.guesser in (None, seat)
    if in_play := may_guess and target_key in ("", shown.target_key):
        notes.save(tx.db, game.id, actor.user_id, text.strip()[:MAX_NOTES])
    return in_play


def is_late(tx: Tx, game: Game) -> bool:
    """Whether a daily's deadline has passed. Other games take a move until the timer ends them."""
    return game.day is not None and not game.over and game.clock.deadline <= tx.now
