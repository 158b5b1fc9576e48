"""The bookkeeping for reading DMs that were sent while the bot was away."""

from dataclasses import replace

from bot.play import lifecycle, lookup
from bot.play.runner import Tx
from bot.store import open_games, outbox, players
from bot.store.jobs import ReadDms
from engine.clock import Hold


def expect(tx: Tx) -> None:
    """On a new connection, queue a read of each setter's DMs, and hold their clock until then."""
    for game_id in open_games.awaiting_secret_by_dm(tx.db):
        game = lookup.by_id(tx, game_id)
        tx.queue(ReadDms(game.user_in(game.state.waiting_for)))
        if not game.dm_failed:
            clock = game.clock.held(Hold.UNREAD, tx.now, game.state.time_limit)
            lifecycle.save(tx, replace(game, clock=clock), unseen=True)


def unread(tx: Tx, user_id: int) -> tuple[float, int] | None:
    """The time and the message id after which a player's DMs may hold a secret, if any may."""
    since = [game.moved_at for game in lookup.awaiting_secret_from(tx, user_id)]
    inbox = players.inbox(tx.db, user_id)
    return (min(since), inbox.read_up_to if inbox else 0) if since else None


def caught_up(tx: Tx, user_id: int) -> None:
    """Let a setter's clocks run again, unless their DMs are to be read once more."""
    if not outbox.is_waiting(tx.db, ReadDms(user_id)):
        for game in lookup.awaiting_secret_from(tx, user_id):
            lifecycle.release_clock(tx, game, Hold.UNREAD)
