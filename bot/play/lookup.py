"""Finding the game that a command or a button means, and checking who may act in it."""

from bot.play.runner import Actor, Tx
from bot.store import games, seats, servers
from bot.store.games import Game
from engine.duel import Duel
from engine.errors import Refusal
from engine.games import Kind
from engine.text import as_digits, as_letters


class Busy(Refusal):
    """The player already has a game of this kind here."""

    def __init__(self, kind: Kind, game_id: int) -> None:
        whose = "This channel already has" if kind is Kind.TEAM else "You already have"
        game = {Kind.DUEL: "a duel here", Kind.SOLO: "a game here"}.get(kind, "a team game")
        super().__init__(f"{whose} {game}. Finish it or give it up first.")
        self.game_id = game_id


class WhichGame(Exception):
    """A command could mean either of the player's two games. `guess` is the code it carried."""

    def __init__(self, solo_id: int, duel_id: int, guess: str = "") -> None:
        super().__init__()
        self.solo_id, self.duel_id, self.guess = solo_id, duel_id, guess


def by_id(tx: Tx, game_id: int) -> Game:
    game = games.load(tx.db, game_id)
    if game is None:
        raise Refusal("That game no longer exists. Start a new one with /play.")
    return game


def pressed(tx: Tx, actor: Actor, game_id: int) -> tuple[Game, int]:
    """The game behind a button and the actor's seat, which in a team may be one not yet taken."""
    game = by_id(tx, game_id)
    seat = game.seat_of(actor.user_id)
    if seat is None and game.kind is Kind.TEAM and game.channel_id == actor.channel_id:
        seat = len(game.seats)
    if seat is None:
        command = {Kind.DUEL: "/challenge", Kind.DAILY: "/daily"}.get(game.kind, "/play")
        raise Refusal(f"That is somebody else's game. Start your own with {command}.")
    return game, seat


def pressed_in_duel(tx: Tx, actor: Actor, game_id: int) -> tuple[Game, Duel, int]:
    game, seat = pressed(tx, actor, game_id)
    if not isinstance(game.state, Duel):
        raise Refusal("That duel no longer exists. Start a new one with /challenge.")
    return game, game.state, seat


def blocked_words(tx: Tx, game: Game) -> frozenset[str]:
    return servers.load(tx.db, game.server_id).blocked_words


def require_free(tx: Tx, actor: Actor, kind: Kind) -> None:
    if game_id := seats.playing(tx.db, actor.channel_id, actor.user_id).get(kind):
        raise Busy(kind, game_id)


def meant(tx: Tx, actor: Actor, guess: str | None = None) -> int:
    """The id of the game that a slash command means: the actor's own here, or else the team's."""
    here = seats.playing(tx.db, actor.channel_id, actor.user_id)
    solo_id, duel_id = here.get(Kind.SOLO), here.get(Kind.DUEL)
    if solo_id and duel_id:
        if guess is None:
            raise WhichGame(solo_id, duel_id)
        return _waiting_for_guess(tx, actor, guess, solo_id, duel_id)
    if game_id := solo_id or duel_id or here.get(Kind.TEAM):
        return game_id
    raise Refusal(
        "You have no game in this channel. Start one with /play or /challenge. "
        "The daily code has its own command, /daily."
    )


def _waiting_for_guess(tx: Tx, actor: Actor, guess: str, solo_id: int, duel_id: int) -> int:
    _, duel, seat = pressed_in_duel(tx, actor, duel_id)
    if duel.current is None or duel.waiting_for != seat:
        return solo_id
    code = as_digits(guess)
    if duel.terms.rules:
        if code:
            raise WhichGame(solo_id, duel_id, code)
        return solo_id  # no code at all, which either game would say
    if as_letters(guess):
        return duel_id
    if code:
        return solo_id
    raise Refusal("Type only letters for your duel, or only digits for your solo game.")
