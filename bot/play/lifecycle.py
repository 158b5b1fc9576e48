"""Creating and saving games. Saving also updates the clock, the results and the outbox."""

import math
from dataclasses import replace
from datetime import date
from typing import Any

from bot.play import lookup, places, results
from bot.play.runner import Actor, Person, Tx
from bot.store import boards, games, jobs, notes, players, seats, servers
from bot.store.games import Game
from bot.store.seats import WHOLE_CHANNEL, Seat
from engine.clock import Clock, Hold
from engine.errors import Refusal
from engine.games import timing
from engine.games.contract import State
from engine.kinds import DuelEvent, Event, Events, Holder, Stop
from engine.phrases import N_
from engine.records.progress import NOVICE_GAMES

REPOST_TIMEOUT = 2.0
"""Seconds after which the old board is edited if its replacement has not arrived."""
NOTICEABLE = 20.0
"""Seconds for which a clock may be held without its board saying so."""


_TOO_MANY_GAMES = N_("You can start {most} games a minute. Try again in {wait} s.")


def create(
    tx: Tx,
    actor: Actor,
    state: State,
    *others: Person | None,
    day: date | None = None,
    private: bool = False,
) -> Game:
    """Store a new game with the actor in seat 0. A None in `others` is a seat with no person."""
    lookup.require_not_banned(tx, actor.server_id, actor.user_id)
    tx.ensure_server(actor)
    server = servers.load(tx.db, actor.server_id)
    lag = 0.0 if day else games.lag(tx.db, actor.server_id, tx.now)
    game = Game(
        0, actor.destination, (), state, tx.now, tx.now, Clock(0), lag, day, private=private
    )
    events = state.events(None)
    game = replace(
        game, blocked_words=server.blocked_words, server_language=tx.shared_language(actor)
    )
    game = replace(game, behind=_bot_redraws(game), **_fresh_clock(tx, game, state, events))
    if not game.has_private_board:
        count_public_post(tx, actor)
    game = replace(game, id=games.insert(tx.db, game))
    if not game.kind.traits.private:
        occupant = WHOLE_CHANNEL if game.kind.traits.shared else actor.user_id
        seats.occupy(tx.db, game.channel_id, occupant, game.kind, game.id)
    for number, person in enumerate((actor, *others)):
        game = seated(tx, game, number, person)
    _act_on_events(tx, game, events)
    return game


def count_public_post(tx: Tx, actor: Actor) -> None:
    """Allow something new that a whole channel will see, if the place is open to the actor."""
    places.require_open(tx, actor)
    count_toward_limit(tx, actor, _TOO_MANY_GAMES)


def count_toward_limit(tx: Tx, actor: Actor, refusal: str) -> None:
    """Count a message that a whole channel will see toward the actor's limit, or refuse it."""
    if not tx.has_counted_post:
        tx.has_counted_post = True
        if wait := tx.post_limit.take((actor.server_id, actor.user_id), tx.now):
            raise Refusal(refusal, most=tx.post_limit.most, wait=math.ceil(wait))


def seated(tx: Tx, game: Game, number: int, person: Person | None) -> Game:
    """Put a person in a seat, or with None leave it without one. The caller saves the game."""
    held = game.seats[number] if number < len(game.seats) else None
    seat = Seat(game.state.vacancy(number))
    if person:
        if held and held.user_id == person.user_id:
            novice = held.novice
        else:
            if isinstance(person, Actor) and game.kind.traits.shared:  # the board will name them
                places.require_may_send(person)
            novice = seats.games_like(tx.db, person.user_id, game.id, NOVICE_GAMES) < NOVICE_GAMES
        seat = Seat(Holder.PERSON, person.user_id, person.name, novice=novice)
    if isinstance(person, Actor):  # Discord gives the language only of the user who acts
        seat = replace(seat, language=person.language)
        if held and person.server_id != game.server_id:  # keep their server nickname in a DM
            return game
    if held and held == seat and held.language == seat.language:
        return game
    if person:
        players.remember(tx.db, game.server_id, person.user_id, seat.name)
    if isinstance(person, Actor):
        players.save_language(tx.db, person.user_id, person.language)
    seats.save_holder(tx.db, game.id, number, seat)
    return replace(game, seats=(*game.seats[:number], seat, *game.seats[number + 1 :]))


def save(tx: Tx, game: Game, state: State | None = None, *, unseen: bool = False) -> Game:
    """Save a game, in its next `state` if given, with the clock, results and jobs that follow.

    Its board is redrawn, unless the change is `unseen` there or an answer is about to show it.
    """
    old, new = game.state, state or game.state
    events = new.events(old) if state else []
    changes: dict[str, Any] = {"state": new}
    if not unseen:
        changes.update(version=game.version + 1, behind=_bot_redraws(game))
        if game.destination.can_post and not game.kind.traits.private:
            tx.to_redraw.add(game.id)
    if Event.CLOCK_RENEWED in events:
        changes.update(moved_at=tx.now, **_fresh_clock(tx, game, new, events))
    elif new.last_call != old.last_call:
        changes.update(clock=game.clock.with_last_call(new.last_call, tx.now))
    if (new.phase, new.turn) == (old.phase, old.turn):
        if changes.get("remind_before") and not game.remind_before:  # its deadline no longer holds
            remove_message(tx, game, game.ping_id)
            changes["ping_id"] = None
        if game.clock.holds:  # a move by one player does not tell the other of their turn
            time_left = new.time_limit if Event.CLOCK_RENEWED in events else game.clock.time_left
            clock = replace(game.clock, time_left=time_left)
            changes["clock"] = timing.without_idle_holds(clock, new, tx.now)
    else:
        remove_message(tx, game, game.ping_id)
        notes.drop(tx.db, game.id)
        changes.update(moved_at=tx.now, ping_id=None, dm_failed=frozenset())
    if (new.phase, new.turn, new.guesses_made) != (old.phase, old.turn, old.guesses_made):
        tx.has_moved = True
    was_over, game = game.over, replace(game, **changes)
    if ended := game.over and not was_over:
        seats.release(tx.db, game.id)
        game = results.record(tx, game)
        if game.was_abandoned:
            game = without_public_board(tx, game)
    games.update(tx.db, old, game, tx.cache)
    if ended:
        results.queue_daily_posts(tx, game)
    _act_on_events(tx, game, events)
    return game


def stop(tx: Tx, game: Game, why: Stop = Stop.CALLED_OFF) -> Game:
    return save(tx, game, game.state.stopped(why))


def without_public_board(tx: Tx, game: Game) -> Game:
    """Have a solo game's board removed from its channel. The caller saves the game."""
    remove_message(tx, game, game.board_id)
    boards.forget(tx.db, game.id)
    return replace(game, board_id=None, behind=False)


def redraw_shared_boards(tx: Tx, server_id: int) -> None:
    for game in lookup.open_games_on(tx, server_id):
        if not game.is_personal:
            save(tx, game)


def release_clock(tx: Tx, game: Game, why: Hold, seat: int | None = None) -> Game:
    """Lift a hold for a seat that the game waits for or, with no seat, the game's own."""
    if game.over or not game.clock.holds:
        return game
    if seat is not None and seat not in game.state.waiting_for:
        return game
    lifted = why if seat is None else why.on(seat)
    if not game.clock.holds & lifted:
        return game
    released = replace(game, clock=game.clock.held_only_by(~int(lifted), tx.now))
    return save(tx, released, unseen=not clock_looks_stopped(tx, game))


def hold_clock(tx: Tx, game: Game, why: Hold) -> Game:
    clock = game.clock.held(why, tx.now, game.state.time_limit)
    return save(tx, replace(game, clock=clock), unseen=True)


def clock_looks_stopped(tx: Tx, game: Game) -> bool:
    held_for = game.clock.held_for(tx.now, game.state.time_limit)
    return bool(game.clock.holds) and not game.over and (game.ping_failed or held_for >= NOTICEABLE)


def bring_back_board(tx: Tx, game: Game) -> None:
    """Have the board posted anew at the bottom of its channel or, if that is slow, edited."""
    if not _bot_redraws(game):
        return
    tx.to_redraw.discard(game.id)
    tx.queue(jobs.Repost(game.id, game.version))
    tx.queue(jobs.Redraw(game.id), delay=REPOST_TIMEOUT)


def queue_ping(tx: Tx, game: Game) -> None:
    """Queue a duel's ping. Where the bot cannot post, its answer to the move carries the ping."""
    if game.destination.can_post:
        tx.queue(jobs.Ping(game.id, game.state.turn, game.state.phase))


def remove_message(tx: Tx, game: Game, message_id: int | None) -> None:
    if message_id and game.destination.can_post:
        tx.queue(jobs.Remove(game.server_id, game.channel_id, message_id))


def _bot_redraws(game: Game) -> bool:
    """Whether the bot keeps a public board of the game up to date even when nobody presses it."""
    return not game.has_private_board and game.destination.can_post


def _asks_by_dm(game: Game) -> bool:
    """Whether a duel's setters get a prompt. In the bot's DM, the board itself is the prompt."""
    return game.destination.can_post and game.destination.in_server


def _fresh_clock(tx: Tx, game: Game, state: State, events: Events) -> dict[str, Any]:
    """The fields of `Game` that change when its clock starts again."""
    if game.day:
        return {
            "clock": Clock(servers.load(tx.db, game.server_id).calendar.daily_deadline(game.day))
        }
    attended = game.destination.can_post
    untold = state.to_ping if attended and DuelEvent.GUESS_WANTED in events else ()
    if DuelEvent.SECRET_WANTED in events and _asks_by_dm(game):
        untold = state.waiting_for
    clock = timing.new_clock(state, untold, tx.now, attended=attended)
    return {"clock": clock, "remind_before": state.remind_before if attended else None}


def _act_on_events(tx: Tx, game: Game, events: Events) -> None:
    for event in events:
        match event:
            case Event.CLOCK_RENEWED:
                pass  # `save` has already stored the new clock
            case Event.BOARD_TO_BRING_BACK:
                bring_back_board(tx, game)
            case Event.OWN_BOARDS_BEHIND:
                tx.queue(jobs.RedrawPrivate(game.id))
            case Event.PUZZLE_SOLVED:
                results.record_puzzle_streak(tx, game)
            case DuelEvent.SECRET_WANTED:
                for seat in game.state.waiting_for if _asks_by_dm(game) else ():
                    tx.queue(jobs.Prompt(game.id, game.state.turn, game.user_in(seat)))
            case DuelEvent.ANSWER_WANTED | DuelEvent.GUESS_WANTED | DuelEvent.RESULT_TO_TELL:
                queue_ping(tx, game)
            case DuelEvent.COMPUTER_WANTED:
                tx.queue(jobs.ComputerTurn(game.id))
