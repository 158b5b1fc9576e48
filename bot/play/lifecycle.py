"""The one way in which a game is created or changed, with all that follows from the change."""

from dataclasses import replace
from datetime import date
from typing import Any

from bot.play import results
from bot.play.runner import Actor, Person, Tx
from bot.store import games, players, seats, servers
from bot.store.games import Game, State
from bot.store.owed import Errand, Queue
from bot.store.seats import WHOLE_CHANNEL, Seat
from engine.digits import new_secret
from engine.duel import CHALLENGED, Duel
from engine.games import Kind, Phase, Stop
from engine.solo import Solo


def create(tx: Tx, actor: Actor, state: State, day: date | None = None) -> Game:
    """Store a new game with the actor in seat 0."""
    state = _with_computers_secret(tx, state)
    game = Game(0, actor.server_id, actor.channel_id, (), state, tx.now, tx.now, None, day)
    servers.ensure(tx.db, actor.server_id)
    game = games.insert(tx.db, replace(game, deadline=_deadline(tx, game)))
    if game.kind is not Kind.DAILY:
        occupant = WHOLE_CHANNEL if game.kind is Kind.TEAM else actor.user_id
        seats.occupy(tx.db, game.channel_id, occupant, game.kind, game.id)
    if state.phase is Phase.SETTING:
        owe(tx, game, Errand.PROMPT)
    return seated(tx, game, 0, actor)


def seated(tx: Tx, game: Game, number: int, person: Person | None) -> Game:
    """Give a seat to a person or, with None, the computer. If it is theirs, refresh their name."""
    seat = Seat(person.user_id, person.name) if person else Seat(None, None)
    if game.seats[number : number + 1] == (seat,):
        return game
    if person:
        players.remember(tx.db, game.server_id, person.user_id, person.name)
    if number == len(game.seats):
        seats.add(tx.db, game.id, number, seat.user_id)
    return replace(game, seats=(*game.seats[:number], seat, *game.seats[number + 1 :]))


def advance(tx: Tx, game: Game, state: State) -> Game:
    """Save the game's next state, with its deadline, its result and the messages it calls for."""
    state = _with_computers_secret(tx, state)
    changes: dict[str, Any] = {"state": state, "version": game.version + 1}
    if state.progress != game.state.progress:
        changes.update(
            moved_at=tx.now, deadline=_deadline(tx, game), dm_failed=False, unheard=False
        )
    new = replace(game, **changes)
    games.update(tx.db, game, new)
    if state.phase is Phase.OVER:
        seats.release(tx.db, game.id)
        new = results.record(tx, new)
    for errand in _errands(game.state, state):
        owe(tx, new, errand)
    return new


def stop_unattended(tx: Tx, game: Game, why: Stop, seat: int | None = None) -> Game:
    """End a game when no interaction is there to update its board."""
    state = game.state
    if game.kind is not Kind.DAILY:
        owe(tx, game, Errand.REFRESH_BOARD)
    return advance(
        tx, game, state.stopped(why, seat) if isinstance(state, Duel) else state.stopped(why)
    )


def owe(tx: Tx, game: Game, errand: Errand) -> None:
    turn = game.state.turn if isinstance(game.state, Duel) else 0
    tx.owe(Queue(game.server_id, game.id), errand, turn)


def _deadline(tx: Tx, game: Game) -> float:
    if game.day:
        return servers.load(tx.db, game.server_id).calendar.daily_deadline(game.day)
    return tx.now + game.state.time_limit


def _with_computers_secret(tx: Tx, state: State) -> State:
    if isinstance(state, Duel) and state.waiting_for_computer and state.phase is Phase.SETTING:
        assert state.terms.rules
        return state.set_secret(CHALLENGED, new_secret(state.terms.rules, tx.random))
    return state


def _errands(old: State, new: State) -> list[Errand]:
    if isinstance(new, Solo):
        return [Errand.RESULT] if new.kind is Kind.DAILY and new.puzzle.over else []
    assert isinstance(old, Duel)
    if (old.phase, old.turn) == (new.phase, new.turn):
        return []
    if new.phase is Phase.SETTING:
        return [Errand.CALL_SETTER, Errand.PROMPT]
    if new.phase is Phase.GUESSING:
        if new.waiting_for_computer:
            return [Errand.COMPUTER_TURN]
        return [Errand.CALL_BREAKER, Errand.REPOST_BOARD]
    if not new.accepted and new.stop is Stop.GAVE_UP:
        return []  # declined, which the card itself says
    if old.waiting_for_computer and not new.stop:
        return [Errand.RESULT, Errand.REPOST_BOARD]
    return [Errand.RESULT]
