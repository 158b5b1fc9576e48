"""The first start from a backup, which knows nothing of what players did after it was taken."""

import logging

from bot.play import lifecycle, lookup
from bot.play.people import privacy
from bot.play.runner import Tx
from bot.store import open_games, outbox, players
from bot.store.disk import deletions, restore
from engine.kinds import Stop

log = logging.getLogger(__name__)


def make_safe(tx: Tx) -> None:
    """Call off what may since have been played out, and delete again what players deleted.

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
    deleted = deletions.take_missed(tx.db, players.everybody(tx.db))
    for user_id in deleted:
        privacy.erase(tx, user_id)
    restore.mark_done(tx.db)
    log.warning(
        "Started from a backup. Duels and races called off: %d. Players deleted again: %d.",
        called_off,
        len(deleted),
    )
