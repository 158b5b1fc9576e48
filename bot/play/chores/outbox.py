"""The outbox's bookkeeping: which job is next, and what follows when one is done or fails."""

from collections.abc import Callable, Container
from dataclasses import replace

from bot.play import lifecycle, lookup
from bot.play.chores.boards import hold_for_board
from bot.play.runner import Tx
from bot.store import boards, outbox
from bot.store.destination import Destination
from bot.store.games import Game
from bot.store.jobs import (
    Confirm,
    FindBoard,
    Lane,
    Ping,
    Prompt,
    ReadDms,
    Redraw,
    Remove,
    Repost,
    lane_of,
)
from bot.store.outbox import Queued
from engine.clock import Hold
from engine.kinds import MINUTE, Phase

AfterJob = Callable[[Tx], object]
"""A function that records a job's result, in the transaction that removes the job."""

# The wait between attempts doubles from 2 seconds to a minute. After an hour it is 10 minutes.
QUICK_ATTEMPTS, MAX_ATTEMPTS = 66, 210
RETRY_REFUSED = 5 * MINUTE
"""Seconds between attempts that Discord refuses, for as long as a player depends on them."""
_ATTEMPTS_UNTIL_SHOWN = 4


def next_job(tx: Tx, lane: Lane) -> Queued | None:
    return outbox.first_due(tx.db, lane, tx.now)


def due_lanes(tx: Tx) -> list[Lane]:
    return outbox.due_lanes(tx.db, tx.now)


def finish(tx: Tx, queued: Queued, after_job: AfterJob | None = None) -> None:
    outbox.remove(tx.db, queued.id)
    if after_job:
        after_job(tx)


def retry_later(tx: Tx, queued: Queued, at_least: float = 0.0) -> None:
    """Postpone a job after a temporary failure. Its whole lane waits, so as to stay in order."""
    job, attempts = queued.job, queued.attempts + 1
    if attempts >= MAX_ATTEMPTS:
        _give_up(tx, queued)
        return
    wait = min(2**attempts, MINUTE) if attempts < QUICK_ATTEMPTS else 10 * MINUTE
    outbox.postpone_lane(tx.db, lane_of(job), queued.id, tx.now + max(wait, at_least))
    if isinstance(job, Prompt | Confirm) and (attempts > 1 or at_least):
        _ping_in_channel(tx, job)
    if isinstance(job, Ping) and attempts == _ATTEMPTS_UNTIL_SHOWN and (game := at_step(tx, job)):
        lifecycle.save(tx, game)  # redraw the board, to say that the clock is stopped


def refused(tx: Tx, queued: Queued) -> None:
    """Drop a job that Discord refused, or slow it down if a player depends on it.

    Cloudflare locks out an address that keeps repeating refused requests.
    """
    job = queued.job
    if isinstance(job, Ping) and (game := at_step(tx, job)) and not game.over:
        if not game.ping_failed:
            lifecycle.save(tx, replace(game, ping_failed=True))
        outbox.postpone(tx.db, queued.id, tx.now + RETRY_REFUSED)
    elif isinstance(job, ReadDms) and any(
        game.clock.holds & Hold.UNREAD.on(game.seat_held_by(job.user_id))
        for game in lookup.awaiting_secret_from(tx, job.user_id)
    ):
        outbox.postpone(tx.db, queued.id, tx.now + RETRY_REFUSED)
    else:
        _give_up(tx, queued)
        if isinstance(job, Prompt):
            _ping_in_channel(tx, job)


def at_step(tx: Tx, job: Ping | Prompt) -> Game | None:
    """The job's game, or None if it has left the phase and turn that the job was queued for."""
    game = lookup.find(tx, job.game_id)
    step = job.phase if isinstance(job, Ping) else Phase.SETTING, job.turn
    return game if game and (game.state.phase, game.state.turn) == step else None


def told(tx: Tx, job: Ping | Prompt, user_ids: Container[int]) -> None:
    """Lift the hold on the clock for each player whom the job's message has reached."""
    if game := at_step(tx, job):
        for seat in game.state.waiting_for:
            if game.seats[seat].user_id in user_ids:
                game = lifecycle.release_clock(tx, game, Hold.UNTOLD, seat)


def prompt_delivered(tx: Tx, job: Prompt, sent_at: float, *, repeated: bool) -> None:
    """Start the setter's clock, and set the time at which they were asked to Discord's `sent_at`.

    Missed DMs are read from that moment on, and the host's clock may be fast or slow.
    """
    if game := at_step(tx, job):
        if repeated and sent_at < game.moved_at:
            tx.queue(ReadDms(job.user_id))  # an earlier read may have missed older DMs
        is_first = Hold.UNTOLD.on(*game.state.waiting_for) in game.clock.holds
        moved_at = min(game.moved_at + is_first * max(0.0, sent_at - tx.now), sent_at)
        lifecycle.save(tx, replace(game, moved_at=moved_at), unseen=True)
    told(tx, job, [job.user_id])


def ping_delivered(
    tx: Tx, job: Ping, where: Destination, message_id: int, pinged: Container[int]
) -> None:
    """Record a message as its duel's current ping or, if the duel has moved on, remove it."""
    game = at_step(tx, job)
    if game is None:
        tx.queue(Remove(where.server_id, where.channel_id, message_id))
        return
    if game.ping_id != message_id:
        lifecycle.remove_message(tx, game, game.ping_id)
    delivered = replace(game, ping_id=message_id, ping_failed=False)
    lifecycle.save(tx, delivered, unseen=not game.ping_failed)
    told(tx, job, pinged)


def _give_up(tx: Tx, queued: Queued) -> None:
    outbox.remove(tx.db, queued.id)
    match queued.job:
        case Redraw(game_id) | Repost(game_id, last_resort=True):
            if game := lookup.find(tx, game_id):  # leave the board stale until the next move
                boards.mark_shown(tx.db, [(game.id, game.board_id, game.version)])
                hold_for_board(tx, game_id)
        case Repost(game_id) | FindBoard(game_id):
            tx.to_redraw.add(game_id)  # editing needs fewer permissions than sending
        case _:
            pass


def _ping_in_channel(tx: Tx, failed: Prompt | Confirm) -> None:
    """Ping a setter in the duel's channel, because a DM to them has failed."""
    for game in lookup.awaiting_secret_from(tx, failed.user_id):
        own = isinstance(failed, Prompt) and failed.game_id == game.id
        seat = game.seat_held_by(failed.user_id)
        if (own or game.clock.holds & Hold.UNTOLD.on(seat)) and seat not in game.dm_failed:
            game = lifecycle.save(tx, replace(game, dm_failed=game.dm_failed | {seat}))
            lifecycle.queue_ping(tx, game)
