"""Finding the game that a command or a button means, and checking who may act in it."""

from typing import TypeVar

from bot.play import places
from bot.play.runner import Actor, Tx
from bot.store import bans, games, open_games, seats, used_attempts
from bot.store.games import Game
from engine.errors import Offer, Refusal
from engine.games.duel import Duel
from engine.kinds import Kind, Phase
from engine.phrases import N_

S = TypeVar("S")


class Busy(Refusal):
    """The player or the channel already has a game of this kind."""

    def __init__(self, kind: Kind, game_id: int, *, may_end: bool) -> None:
        super().__init__(_busy(kind), offers=Offer.JOIN if kind is Kind.RACE else Offer.NOTHING)
        self.may_end = may_end
        self.kind, self.game_id = kind, game_id


class Bystander(Refusal):
    """Somebody pressed a button of a game that they have no part in."""

    def __init__(
        self, game: Game, why: str = N_("That is somebody else's game. Start your own!")
    ) -> None:
        super().__init__(why)
        self.kind, self.rules = game.kind, game.state.rules


def find(tx: Tx, game_id: int | None) -> Game | None:
    return None if game_id is None else games.load(tx.db, game_id, tx.now, tx.cache)


def open_games_of(tx: Tx, user_id: int, server_id: int | None = None) -> list[Game]:
    """The player's games that are not over: on one server or, with None, anywhere."""
    return [by_id(tx, game_id) for game_id in open_games.of_player(tx.db, user_id, server_id)]


def open_games_on(tx: Tx, server_id: int) -> list[Game]:
    return [by_id(tx, game_id) for game_id in open_games.on_server(tx.db, server_id)]


def by_id(tx: Tx, game_id: int) -> Game:
    game = find(tx, game_id)
    if game is None:
        raise _gone()
    return game


def game_and_seat(tx: Tx, actor: Actor, game_id: int) -> tuple[Game, int]:
    """A game and the actor's seat in it. In a team game or a race, a newcomer gets a new seat."""
    game = by_id(tx, game_id)
    require_not_banned(tx, game.server_id, actor.user_id)
    seat = game.seat_of(actor.user_id)
    if seat is None and game.kind.traits.shared and game.channel_id == actor.channel_id:
        if not game.over and used_attempts.has(tx.db, game.server_id, game.id, actor.user_id):
            raise Refusal("You left this race when you deleted your data. Join the next one.")
        seat = game.state.free_seat(len(game.seats))
    if seat is None:
        raise Bystander(game)
    return game, seat


def state_and_seat(tx: Tx, actor: Actor, game_id: int, state_type: type[S]) -> tuple[Game, S, int]:
    game, seat = game_and_seat(tx, actor, game_id)
    return game, state_of(game, state_type), seat


def duel_of(game: Game) -> Duel:
    return state_of(game, Duel)


def state_of(game: Game, state_type: type[S]) -> S:
    """The game's state, for a use case that plays one kind of game."""
    if not isinstance(game.state, state_type):
        raise _gone()
    return game.state


def open_duels(tx: Tx, user_id: int) -> list[Game]:
    return [by_id(tx, game_id) for game_id in open_games.duels_of(tx.db, user_id)]


def awaiting_secret_from(tx: Tx, user_id: int) -> list[Game]:
    return [game for game in open_duels(tx, user_id) if awaits_secret(game, user_id)]


def awaits_secret(duel: Game, user_id: int) -> bool:
    """Whether a duel would take this player's DM as their secret."""
    is_setting = duel.state.phase is Phase.SETTING and duel.destination.can_post
    return is_setting and duel.seat_of(user_id) in duel.state.waiting_for


def private_games(tx: Tx, server_id: int, user_id: int) -> list[Game]:
    """The player's open games on this server that have no channel, such as their daily."""
    return [game for game in open_games_of(tx, user_id, server_id) if game.kind.traits.private]


def require_not_banned(tx: Tx, server_id: int, user_id: int) -> None:
    if bans.has(tx.db, server_id, user_id):
        raise Refusal(
            "A moderator has banned you from my games on this server. Ask them to let you back."
        )


def require_free(tx: Tx, actor: Actor, kind: Kind, *, is_new: bool = True) -> None:
    """Refuse a second game of a kind here, as closed if ending the first would not help."""
    require_not_banned(tx, actor.server_id, actor.user_id)
    if game_id := seats.playing(tx.db, actor.channel_id, actor.user_id).get(kind):
        if is_new and kind is not Kind.SOLO:
            places.require_open(tx, actor)
        is_starter = by_id(tx, game_id).seat_of(actor.user_id) == 0
        raise Busy(kind, game_id, may_end=is_starter or actor.manager or not kind.traits.shared)


def _busy(kind: Kind) -> str:
    match kind:
        case Kind.DUEL:
            return N_("You already have a duel or a challenge here. Finish it or give it up first.")
        case Kind.TEAM:
            return N_("This channel already has a team game. Finish it or give it up first.")
        case Kind.RACE:
            return N_("This channel already has a race. Join that one, or wait for its end.")
        case Kind.SOLO | Kind.DAILY | Kind.PUZZLE:
            return N_("You already have a game here. Finish it or give it up first.")


def _gone() -> Refusal:
    return Refusal("That game no longer exists. Start a new one with `/play`.", offers=Offer.PLAY)
