"""The outbox's bookkeeping: which job is next, and what follows when one is done or fails."""

from collections.abc import Callable
from dataclasses import replace

from bot.play import lifecycle, lookup
from bot.play.boards import LAST_RESORT
from bot.play.runner import Tx
from bot.store import boards, outbox
from bot.store.games import Game
from bot.store.outbox import Job, JobKind, Lane
from engine.clock import Hold
from engine.games import MINUTE, Phase

Sequel = Callable[[Tx], object]
"""What to record, in the transaction that strikes a job off."""

# Waits double from two seconds to a minute. After an hour they are ten, for a day.
QUICK_ATTEMPTS, MAX_ATTEMPTS = 66, 210
RETRY_REFUSED = 5 * MINUTE
"""Seconds between attempts that Discord refuses, for as long as a player depends on them."""
_ATTEMPTS_UNTIL_SHOWN = 4


def next_job(tx: Tx, lane: Lane) -> Job | None:
    return outbox.first_due(tx.db, lane, tx.now)


def due_lanes(tx: Tx) -> list[Lane]:
    return outbox.due_lanes(tx.db, tx.now)


def finish(tx: Tx, job: Job, sequel: Sequel | None = None) -> None:
    outbox.remove(tx.db, job.id)
    if sequel:
        sequel(tx)


def retry_later(tx: Tx, lane: Lane, job: Job, at_least: float = 0.0) -> None:
    """Postpone a job whose failure may pass. Its whole lane waits, to stay in order."""
    attempts = job.attempts + 1
    if attempts >= MAX_ATTEMPTS:
        _give_up(tx, job)
        return
    wait = min(2**attempts, MINUTE) if attempts < QUICK_ATTEMPTS else 10 * MINUTE
    outbox.postpone_lane(tx.db, lane, job.id, tx.now + max(wait, at_least))
    if job.kind in (JobKind.PROMPT, JobKind.RECEIPT) and (attempts > 1 or at_least):
        _call_in_channel(tx, lane.id, job)
    if (
        job.kind is JobKind.CALL
        and attempts == _ATTEMPTS_UNTIL_SHOWN
        and (game := at_step(tx, job))
    ):
        lifecycle.save_and_redraw(tx, game)  # to say that its clock is stopped


def refused(tx: Tx, lane: Lane, job: Job) -> None:
    """Drop a job that Discord refused, or slow it down if a player depends on it.

    Repeating refused calls gets a bot banned.
    """
    game = at_step(tx, job) if job.kind is JobKind.CALL else None
    if game and not game.over:
        if not game.call_failed:
            lifecycle.save_and_redraw(tx, replace(game, call_failed=True))
        outbox.postpone(tx.db, job.id, tx.now + RETRY_REFUSED)
    elif job.kind is JobKind.READ_DMS and any(
        g.clock.holds & Hold.UNREAD for g in lookup.awaiting_secret_from(tx, lane.id)
    ):
        outbox.postpone(tx.db, job.id, tx.now + RETRY_REFUSED)
    else:
        _give_up(tx, job)
        if job.kind is JobKind.PROMPT:
            _call_in_channel(tx, lane.id, job)


def at_step(tx: Tx, job: Job) -> Game | None:
    """A call's or a prompt's game, unless it has moved on."""
    game = lookup.find(tx, job.game_id or 0)
    step = (job.detail or Phase.SETTING, job.number)
    return game if game and (game.state.phase, game.state.turn) == step else None


def prompt_delivered(tx: Tx, job: Job) -> None:
    if game := at_step(tx, job):
        lifecycle.release_clock(tx, game, Hold.UNTOLD)


def prompt_delivered_at(tx: Tx, job: Job, user_id: int, sent_at: float) -> None:
    """Start the setter's clock, and correct when they were asked by Discord's time, `sent_at`.

    Missed DMs are read from that moment on, and the host's clock may be fast or slow.
    """
    if game := at_step(tx, job):
        slow_by = max(0.0, sent_at - tx.now)
        if (
            job.attempts and sent_at < game.moved_at
        ):  # a read since the restart may have begun too late
            tx.queue(Job(JobKind.READ_DMS, number=user_id))
        lifecycle.save(tx, replace(game, moved_at=min(game.moved_at + slow_by, sent_at)))
    prompt_delivered(tx, job)


def call_delivered(tx: Tx, job: Job, channel_id: int, message_id: int) -> None:
    """Make the message its duel's one call or, if the duel has moved on, remove it."""
    game = at_step(tx, job)
    if game is None:
        tx.queue(Job(JobKind.REMOVE, job.server_id, None, channel_id, message_id))
        return
    if game.call_id != message_id:
        lifecycle.remove_message(tx, game, game.call_id)
    save = lifecycle.save_and_redraw if game.call_failed else lifecycle.save
    game = save(tx, replace(game, call_id=message_id, call_failed=False))
    lifecycle.release_clock(tx, game, Hold.UNTOLD)


def _give_up(tx: Tx, job: Job) -> None:
    outbox.remove(tx.db, job.id)
    game = lookup.find(tx, job.game_id or 0)
    if game and (
        job.kind is JobKind.REDRAW or (job.kind is JobKind.REPOST and job.detail == LAST_RESORT)
    ):
        boards.mark_shown(tx.db, [(game.id, game.board_id, game.version)])  # until the next move
    elif game and job.kind in (JobKind.REPOST, JobKind.FIND_BOARD):
        lifecycle.queue_redraw(tx, game)  # editing needs fewer permissions than sending


def _call_in_channel(tx: Tx, user_id: int, failed: Job) -> None:
    """Ping a setter whom DMs do not reach, even one whose own action has started their clock."""
    for game in lookup.awaiting_secret_from(tx, user_id):
        own = failed.kind is JobKind.PROMPT and failed.game_id == game.id
        if (own or game.clock.holds & Hold.UNTOLD) and not game.dm_failed:
            game = lifecycle.save_and_redraw(tx, replace(game, dm_failed=True))
            lifecycle.queue_call(tx, game)
