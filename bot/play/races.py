"""Opening, joining, starting and leaving a race. Guessing in one is a move like any other."""

from bot.play import lifecycle, lookup
from bot.play.runner import Actor, Tx
from bot.play.solo import defaults_of
from bot.play.views import GameView, view_of
from bot.store import spent
from bot.store.games import Game
from engine.games import Kind
from engine.puzzles import Rules
from engine.race import DEFAULT_MINUTES, DEFAULT_ROUNDS, Race
from engine.solo import PlayMode


def propose(
    tx: Tx,
    actor: Actor,
    mode: PlayMode = PlayMode.SCORE,
    digits: int | None = None,
    rounds: int = DEFAULT_ROUNDS,
    minutes: int = DEFAULT_MINUTES,
) -> GameView:
    usual = defaults_of(tx, actor.server_id).digits
    return _open(
        tx,
        actor,
        mode.rules(tx.shared_language(actor), digits, usual_digits=usual),
        rounds,
        minutes,
    )


def again(tx: Tx, actor: Actor, game_id: int) -> GameView:
    _, race, _ = _pressed(tx, actor, game_id)
    rules = race.rules.in_language(tx.shared_language(actor))
    return _open(tx, actor, rules, len(race.rounds), race.minutes)


def join(tx: Tx, actor: Actor, game_id: int) -> GameView:
    """Returns the card before the start, and the actor's own board after it."""
    game, race, seat = _pressed(tx, actor, game_id)
    if not (game.over and race.is_own(seat)) and (joined := race.join(seat)) is not race:
        game = lifecycle.advance(tx, lifecycle.seated(tx, game, seat, actor), joined)
    return view_of(tx, game, seat)


def start(tx: Tx, actor: Actor, game_id: int) -> tuple[GameView, GameView]:
    """Returns the card, and what the actor sees: their own board, if they are racing."""
    game, race, seat = _pressed(tx, actor, game_id)
    game = lifecycle.advance(tx, game, race.start(seat, manager=actor.manager))
    return view_of(tx, game), view_of(tx, game, seat)


def leave(tx: Tx, actor: Actor, game_id: int) -> None:
    game, race, seat = _pressed(tx, actor, game_id)
    lifecycle.advance_unattended(tx, game, race.leave(seat))


def card(tx: Tx, actor: Actor, game_id: int) -> GameView:
    return view_of(tx, _pressed(tx, actor, game_id)[0])


def replace_blocked_words(tx: Tx, game: Game) -> Game:
    """If the game is a race, pick again the words still to come that have since been blocked."""
    if isinstance(race := game.state, Race):
        return lifecycle.save(tx, game, race.without_blocked_words(tx.context(game)))
    return game


def keep_attempt_spent(tx: Tx, game: Game, user_id: int) -> None:
    """Before a racer is forgotten, see to it that they cannot replay a secret that they know."""
    race = game.state
    if isinstance(race, Race) and game.seat_of(user_id) in race.have_guessed | race.removed:
        spent.add(tx.db, game.server_id, game.id, user_id)


def _open(tx: Tx, actor: Actor, rules: Rules, rounds: int, minutes: int) -> GameView:
    lookup.require_free(tx, actor, Kind.RACE)
    context = tx.context_on(actor.server_id)
    return view_of(tx, lifecycle.create(tx, actor, Race.propose(rules, rounds, minutes, context)))


def _pressed(tx: Tx, actor: Actor, game_id: int) -> tuple[Game, Race, int]:
    game, seat = lookup.pressed(tx, actor, game_id)
    return game, lookup.state_of(game, Race), seat
