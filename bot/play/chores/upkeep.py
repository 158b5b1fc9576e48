"""What happens with no player acting: deadlines, midnights, and deleting what has expired."""

import logging
import math
from collections.abc import Callable
from dataclasses import replace

from bot.play import lifecycle, lookup
from bot.play.chores import outages, restoring
from bot.play.games import daily, daily_posts
from bot.play.people import privacy
from bot.play.runner import Tx
from bot.store import (
    boards,
    daily_messages,
    deadlines,
    outbox,
    pauses,
    purge,
    servers,
    used_attempts,
)
from bot.store.connection import in_savepoint
from bot.store.disk import restore
from bot.store.jobs import Reminder
from engine.games import timing
from engine.kinds import DAY, MINUTE

log = logging.getLogger(__name__)

KEEP_AFTER_REMOVAL = 30 * DAY
BATCH = 200
"""The most games or servers that each step of a sweep handles, to keep the transaction short."""
_ANSWERED_WITHIN = 3.0
"""Seconds after a move by which its answer has normally drawn the board."""


def resume(tx: Tx) -> None:
    """At start-up, extend deadlines by the downtime, and resume what the last process left."""
    if from_backup := restore.is_pending(tx.db):
        restoring.renew_dailies(tx)
    outages.keep_time(tx, was_down=True)
    outbox.mark_interrupted(tx.db)
    if from_backup:
        restoring.make_safe(tx)


def is_due(tx: Tx) -> bool:
    """Whether a sweep has anything to do."""
    return bool(
        deadlines.overdue(tx.db, tx.now, 1, setters_too=True)
        or deadlines.to_remind(tx.db, tx.now, 1)
        or servers.due_a_post(tx.db, tx.now, 1)
    )


def sweep(tx: Tx, *, hears_dms: bool = True, silence: float = 0.0) -> None:
    """Queue reminders and midnight posts, and end the games whose time has run out.

    A game ends only if it was overdue `silence` seconds ago, when Discord was last heard.
    """
    for game_id in deadlines.overdue(tx.db, tx.now - silence, BATCH, setters_too=hears_dms):
        if not _run_isolated(tx, _time_out, game_id):
            deadlines.extend(tx.db, game_id, tx.now + MINUTE)
    for game_id in deadlines.to_remind(tx.db, tx.now, BATCH):
        _run_isolated(tx, _remind, game_id)
    for server_id in servers.due_a_post(tx.db, tx.now, BATCH):
        if not _run_isolated(tx, daily_posts.turn_day, server_id):
            servers.postpone_post(tx.db, server_id, tx.now + MINUTE)


def tidy(tx: Tx, *, answering: bool = False) -> None:
    """Redraw boards that were left behind, and delete what has expired.

    While the bot is `answering` players as usual, a fresh move is left for its own answer to draw.
    """
    moved_by = tx.now - _ANSWERED_WITHIN if answering else math.inf
    tx.to_redraw.update(boards.left_behind(tx.db, moved_by))
    pauses.drop_old(tx.db, tx.now)
    privacy.forget_the_merely_challenged(tx)
    daily.forget_used_attempts(tx)
    used_attempts.drop_finished_games(tx.db)
    daily_messages.drop_old(tx.db, tx.now)
    purge.purge_some(tx.db, tx.now - KEEP_AFTER_REMOVAL, most_games=5 * BATCH)


def _time_out(tx: Tx, game_id: int) -> None:
    game = lookup.by_id(tx, game_id)
    why = timing.stop_at_deadline(game.state, game.clock, attended=game.destination.can_post)
    lifecycle.stop(tx, game, why)


def _remind(tx: Tx, game_id: int) -> None:
    game = lifecycle.save(tx, replace(lookup.by_id(tx, game_id), remind_before=None), unseen=True)
    # An open challenge waits for nobody in particular.
    if any(game.seats[seat].user_id for seat in game.state.waiting_for):
        tx.queue(Reminder(game.id, game.state.turn, game.state.phase))


def _run_isolated(tx: Tx, job: Callable[[Tx, int], None], subject: int) -> bool:
    """Run a step of a sweep in a savepoint, so its failure stops no other. False if it fails."""
    _, error = in_savepoint(lambda db: job(tx, subject), tx.db)
    if error:
        log.error("%s failed for %d", job.__name__, subject, exc_info=error)
    return error is None
