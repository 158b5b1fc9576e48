"""Opening, joining, starting and leaving a race. Guesses go through `moves.guess`."""

from dataclasses import replace

from bot.play import lifecycle, lookup, moves
from bot.play.runner import Actor, Tx
from bot.play.views import GameView, view_of
from bot.store import used_attempts
from bot.store.games import Game
from engine.codes.digits import Mode
from engine.errors import Offer, Refusal
from engine.games.race import DEFAULT_MINUTES, DEFAULT_ROUNDS, Race
from engine.games.race_view import RacerView
from engine.kinds import Kind, Phase
from engine.targets import Rules
from engine.targets.modes import AnyMode, rules_for


def propose(
    tx: Tx,
    actor: Actor,
    mode: AnyMode = Mode.SCORE,
    digits: int | None = None,
    rounds: int = DEFAULT_ROUNDS,
    minutes: int = DEFAULT_MINUTES,
) -> GameView:
    return _open(tx, actor, rules_for(mode, digits, tx.game_defaults(actor)), rounds, minutes)


def resume_or_propose(tx: Tx, actor: Actor) -> GameView:
    """Bring back the channel's race, or else open one on the server's defaults."""
    return moves.bring_back(tx, actor, Kind.RACE) or propose(tx, actor)


def again(tx: Tx, actor: Actor, game_id: int) -> GameView:
    _, race, _ = lookup.state_and_seat(tx, actor, game_id, Race)
    rules = race.rules.in_language(tx.shared_language(actor))
    return _open(tx, actor, rules, len(race.rounds), race.minutes)


def join(tx: Tx, actor: Actor, game_id: int, from_own_board: bool = False) -> GameView:
    """Join a race. Returns its public card before the start, and the actor's own board after."""
    game, race, seat = lookup.state_and_seat(tx, actor, game_id, Race)
    if not (game.over and race.is_own(seat)) and (joined := race.join(seat)) is not race:
        game = lifecycle.save(tx, lifecycle.seated(tx, game, seat, actor), joined)
    view = view_of(tx, game, seat)
    if from_own_board and isinstance(view.state, RacerView):
        return replace(view, state=replace(view.state, asked_for_more=True))
    return view


def start(tx: Tx, actor: Actor, game_id: int) -> GameView:
    game, race, seat = lookup.state_and_seat(tx, actor, game_id, Race)
    return view_of(tx, lifecycle.save(tx, game, race.start(seat, manager=actor.manager)))


def leave(tx: Tx, actor: Actor, game_id: int) -> None:
    game, race, seat = lookup.state_and_seat(tx, actor, game_id, Race)
    lifecycle.save(tx, game, race.leave(seat))


def leave_lobby(tx: Tx, actor: Actor, game_id: int) -> GameView:
    """Leave a race's lobby. Whoever opened the race can leave and still start it."""
    game, race, seat = lookup.state_and_seat(tx, actor, game_id, Race)
    if not (game.over or race.is_own(seat)):
        raise Refusal("You are not in this race. Press **Join** to take part.", offers=Offer.JOIN)
    if not game.over and race.phase is not Phase.PENDING:
        raise Refusal("The race has just begun. To leave it, use `/resign`.", offers=Offer.GIVE_UP)
    return view_of(tx, lifecycle.save(tx, game, race.leave(seat)))


def card(tx: Tx, actor: Actor, game_id: int) -> GameView:
    return view_of(tx, lookup.state_and_seat(tx, actor, game_id, Race)[0])


def keep_attempt_used(tx: Tx, game: Game, user_id: int) -> None:
    """Before a racer's data is deleted, bar them from rejoining a race whose secret they tried."""
    race = game.state
    if isinstance(race, Race) and game.seat_of(user_id) in race.have_guessed | race.removed:
        used_attempts.add(tx.db, game.server_id, game.id, user_id)


def _open(tx: Tx, actor: Actor, rules: Rules, rounds: int, minutes: int) -> GameView:
    lookup.require_free(tx, actor, Kind.RACE)
    context = tx.context_on(actor.server_id)
    return view_of(tx, lifecycle.create(tx, actor, Race.propose(rules, rounds, minutes, context)))
