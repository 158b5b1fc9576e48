"""The one way in which a game is created or changed, with all that follows from the change."""

import math
from dataclasses import replace
from datetime import date
from typing import Any, assert_never

from bot.play import daily_posts, lookup, results
from bot.play.runner import Actor, Person, Tx
from bot.store import deadlines, games, players, seats, servers
from bot.store.games import Game
from bot.store.outbox import Job, JobKind
from bot.store.seats import WHOLE_CHANNEL, Seat
from engine.clock import Clock, Hold
from engine.contract import State
from engine.errors import Refusal
from engine.games import Event, Holder, Reach

REPOST_PATIENCE = 2.0
"""Seconds after which the old board is edited if its replacement has not arrived."""
NOTICEABLE = 20.0
"""Seconds for which a clock may be held without its board saying so."""


def create(
    tx: Tx, actor: Actor, state: State, *others: Person | None, day: date | None = None
) -> Game:
    """Store a new game with the actor in seat 0. None among `others` is a seat of no person's."""
    lookup.require_not_banned(tx, actor.server_id, actor.user_id)
    tx.ensure_server(actor)
    server = servers.load(tx.db, actor.server_id)
    lag = 0.0 if day else games.lag(tx.db, actor.server_id, tx.now)
    game = Game(0, actor.server_id, actor.channel_id, (), state, tx.now, tx.now, Clock(0), lag, day)
    events = state.events(None)
    game = replace(
        game,
        clock=_fresh_clock(tx, game, state, events),
        behind=_is_public(game),
        blocked_words=server.blocked_words,
        server_language=tx.shared_language(actor),
    )
    if _is_public(game) and (wait := tx.starts.take((server.id, actor.user_id), tx.now)):
        raise Refusal(
            "You can start {most} games a minute. Try again in {wait} s.",
            most=tx.starts.most,
            wait=math.ceil(wait),
        )
    game = replace(game, id=games.insert(tx.db, game))
    if game.kind.reach is not Reach.ROAMING:
        occupant = WHOLE_CHANNEL if game.kind.reach is Reach.CHANNEL else actor.user_id
        seats.occupy(tx.db, game.channel_id, occupant, game.kind, game.id)
    for number, person in enumerate((actor, *others)):
        game = seated(tx, game, number, person)
    _act_on(tx, game, events)
    return game


def seated(tx: Tx, game: Game, number: int, person: Person | None) -> Game:
    """Give a seat to a person, or with None to no person. The game must then be saved."""
    held = game.seats[number] if number < len(game.seats) else None
    seat = Seat(game.state.vacancy(number))
    if person:
        known = held and held.name == person.name
        name = person.name if known else tx.shown_name(game.server_id, person)
        seat = Seat(Holder.PERSON, person.user_id, name)
    if isinstance(person, Actor):  # of anybody else, Discord does not say which language they have
        seat = replace(seat, language=person.language)
        if held and person.server_id != game.server_id:  # in a DM they go by another name
            return game
    if held and held == seat and held.language == seat.language:
        return game
    if person:
        players.remember(tx.db, game.server_id, person.user_id, seat.name)
    if isinstance(person, Actor):
        players.save_language(tx.db, person.user_id, person.language)
    seats.save_holder(tx.db, game.id, number, seat.user_id)
    return replace(game, seats=(*game.seats[:number], seat, *game.seats[number + 1 :]))


def advance(tx: Tx, game: Game, state: State) -> Game:
    """Save the game's next state, with its clock, its results and the jobs that it calls for."""
    old, events = game.state, state.events(game.state)
    changes: dict[str, Any] = {"version": game.version + 1, "behind": _is_public(game)}
    if Event.CLOCK_RENEWED in events:
        changes.update(moved_at=tx.now, clock=_fresh_clock(tx, game, state, events))
    if (state.phase, state.turn) != (old.phase, old.turn):
        remove_message(tx, game, game.call_id)
        changes.update(moved_at=tx.now, call_id=None, dm_failed=False)
    game = replace(game, state=state, **changes)
    games.update(tx.db, old, game, tx.cache)
    if game.over:
        seats.release(tx.db, game.id)
        game = results.record(tx, game)
        daily_posts.after_attempt(tx, game)
    _act_on(tx, game, events)
    return game


def advance_unattended(tx: Tx, game: Game, state: State) -> Game:
    """`advance`, when no interaction is there to update the board."""
    game = advance(tx, game, state)
    queue_redraw(tx, game)
    return game


def call_off(tx: Tx, game: Game) -> Game:
    return advance_unattended(tx, game, game.state.called_off())


def save(tx: Tx, game: Game, state: State | None = None) -> Game:
    """Save a change that nobody can see, and that nothing follows from."""
    new = replace(game, state=state) if state else game
    games.update(tx.db, game.state, new, tx.cache)
    return new


def save_and_redraw(tx: Tx, game: Game) -> Game:
    game = save(tx, replace(game, version=game.version + 1, behind=_is_public(game)))
    queue_redraw(tx, game)
    return game


def redraw_shared_boards(tx: Tx, server_id: int) -> None:
    for game_id in deadlines.open_on(tx.db, server_id):
        if not (game := lookup.by_id(tx, game_id)).is_personal:
            save_and_redraw(tx, game)


def release_clock(tx: Tx, game: Game, why: Hold) -> Game:
    """Let the clock run, unless it is also held for another reason."""
    if game.over or not game.clock.holds & why:
        return game
    released = replace(game, clock=game.clock.released(why, tx.now))
    return (save_and_redraw if clock_looks_stopped(tx, game) else save)(tx, released)


def note_present(tx: Tx, game: Game, seat: int) -> Game:
    """A player who acts in a game knows how it stands, and whether it is their turn."""
    if (seen := game.state.seen_by(seat)) is not game.state:
        game = save(tx, game, seen)
    return release_clock(tx, game, Hold.ANY) if seat == game.state.waiting_for else game


def clock_looks_stopped(tx: Tx, game: Game) -> bool:
    held_for = game.clock.held_for(tx.now, game.state.time_limit)
    return bool(game.clock.holds) and not game.over and (game.call_failed or held_for >= NOTICEABLE)


def queue_redraw(tx: Tx, game: Game, *, delay: float = 0.0) -> None:
    if _is_public(game):
        tx.queue(Job(JobKind.REDRAW, game.server_id, game.id), delay=delay)


def queue_repost(tx: Tx, game: Game) -> None:
    tx.queue(Job(JobKind.REPOST, game.server_id, game.id, number=game.version))


def queue_call(tx: Tx, game: Game) -> None:
    tx.queue(Job(JobKind.CALL, game.server_id, game.id, 0, game.state.turn, game.state.phase))


def queue_dm(tx: Tx, game: Game, kind: JobKind, seat: int) -> None:
    if user_id := game.seats[seat].user_id:
        tx.queue(Job(kind, game.server_id, game.id, number=game.state.turn), user_id=user_id)


def remove_message(tx: Tx, game: Game, message_id: int | None) -> None:
    if message_id:
        tx.queue(Job(JobKind.REMOVE, game.server_id, None, game.channel_id, message_id))


def _is_public(game: Game) -> bool:
    return game.kind.reach is not Reach.ROAMING


def _fresh_clock(tx: Tx, game: Game, state: State, events: list[Event]) -> Clock:
    if game.day:
        return Clock(servers.load(tx.db, game.server_id).calendar.daily_deadline(game.day))
    clock = Clock(tx.now + state.time_limit)
    if Event.SECRET_WANTED in events or Event.GUESS_WANTED in events:
        return clock.held(Hold.UNTOLD, tx.now, state.time_limit)
    return clock


def _act_on(tx: Tx, game: Game, events: list[Event]) -> None:
    for event in events:
        match event:
            case Event.CLOCK_RENEWED:
                pass  # saved with the state
            case Event.SECRET_WANTED:
                queue_dm(tx, game, JobKind.PROMPT, game.state.waiting_for or 0)
            case Event.ANSWER_WANTED | Event.GUESS_WANTED | Event.RESULT_TO_TELL:
                queue_call(tx, game)
            case Event.BOARD_TO_REDRAW:
                queue_redraw(tx, game)
            case Event.BOARD_TO_BRING_BACK:
                queue_repost(tx, game)
                queue_redraw(tx, game, delay=REPOST_PATIENCE)
            case Event.COMPUTER_WANTED:
                tx.queue(Job(JobKind.COMPUTER_TURN, game.server_id, game.id))
            case _:
                assert_never(event)
