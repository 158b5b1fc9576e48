"""The first start from a backup, which knows nothing of what players did after it was taken."""

import logging
from dataclasses import replace
from functools import partial

from bot.play import lifecycle, lookup
from bot.play.people import privacy
from bot.play.runner import Tx
from bot.store import dailies, open_games, outbox, players, puzzles, servers, uptime
from bot.store.disk import deletions, restore
from engine.codes.digits import new_secret
from engine.days.calendar import days_between
from engine.games.daily import DAILY_RULES
from engine.games.puzzle_streak import PuzzleStreak
from engine.games.solo import Solo
from engine.kinds import Kind, Stop

log = logging.getLogger(__name__)


def renew_dailies(tx: Tx) -> None:
    """Retire the daily codes that players may have seen since, and excuse the days that were lost.

    Call this before the downtime is recorded, while the heartbeat still dates the backup.
    """
    backed_up_at = uptime.heartbeat(tx.db) or tx.now
    for server_id in dailies.servers_with_codes(tx.db):
        calendar = servers.load(tx.db, server_id).calendar
        today = calendar.today(tx.now)
        lost = days_between(calendar.today(backed_up_at), today)
        dailies.add_lost_days(tx.db, server_id, lost, tx.now)
        dailies.replace_codes(tx.db, server_id, today, partial(new_secret, DAILY_RULES, tx.random))
    for game_id in open_games.everywhere(tx.db):
        game = lookup.by_id(tx, game_id)
        if game.day:
            lifecycle.stop(tx, game, Stop.RESTORED)
            # Until 01:00, an attempt in play can be of the day before the backup's.
            dailies.add_lost_days(tx.db, game.server_id, [game.day], tx.now)
            if game.day >= tx.today(game.server_id):
                dailies.drop_attempt(tx.db, game_id)


def make_safe(tx: Tx) -> None:
    """Let no secret that may since have been seen earn anything, and repeat players' deletions.

    With no duel left that waits for a secret, no DM from before this start is read.
    """
    restore.skip_lost_ids(tx.db, tx.now)
    outbox.clear(tx.db)  # those jobs were done long ago
    called_off = 0
    for game_id in open_games.everywhere(tx.db):
        game = lookup.by_id(tx, game_id)
        if game.kind.traits.ends_at_restore:
            # A new board, as the one that the backup knows has probably been replaced.
            lifecycle.bring_back_board(tx, lifecycle.stop(tx, game, Stop.RESTORED))
            called_off += 1
        elif isinstance(game.state, PuzzleStreak):
            streak = lifecycle.save(tx, game, game.state.after_restore()).state
            puzzles.drop_after(tx.db, game_id, streak.turn)
        elif game.kind is Kind.SOLO:
            lifecycle.save(tx, game, replace(lookup.state_of(game, Solo), restored=True))
    deleted = deletions.take_missed(tx.db, players.everybody(tx.db))
    for user_id in deleted:
        privacy.erase(tx, user_id)
    restore.mark_done(tx.db)
    log.warning(
        "Started from a backup. Duels and races called off: %d. Players deleted again: %d.",
        called_off,
        len(deleted),
    )
