"""The bookkeeping for reading DMs that were sent or edited while the bot was away."""

from typing import NamedTuple

from bot.play import lifecycle, lookup
from bot.play.runner import Tx
from bot.store import open_games, outbox, players
from bot.store.jobs import ReadDms
from engine.clock import Hold


class Unread(NamedTuple):
    """Which of a player's DMs may give or change a secret."""

    asked_at: float | None
    """When they were first asked for a secret that they still owe."""
    secret_dm: int | None
    """The id of their oldest DM that gave a secret which they can still replace."""
    read_up_to: int


def expect(tx: Tx) -> None:
    """On a new connection, queue a read of each setter's DMs, and hold their clock until then."""
    setters = set(players.editable_secret_dms(tx.db))
    for game_id in open_games.awaiting_secret_by_dm(tx.db):
        game = lookup.by_id(tx, game_id)
        setters.update(map(game.user_in, game.state.waiting_for))
        if by_dm := set(game.state.waiting_for) - game.dm_failed:
            lifecycle.hold_clock(tx, game, Hold.UNREAD.on(*by_dm))
    for user_id in setters:
        tx.queue(ReadDms(user_id))


def unread(tx: Tx, user_id: int) -> Unread | None:
    asked_at = min(
        (each.moved_at for each in lookup.awaiting_secret_from(tx, user_id)), default=None
    )
    secret_dm = players.editable_secret_dms(tx.db, user_id).get(user_id)
    inbox = players.inbox(tx.db, user_id)
    return (
        Unread(asked_at, secret_dm, inbox.read_up_to if inbox else 0)
        if asked_at or secret_dm
        else None
    )


def caught_up(tx: Tx, user_id: int) -> None:
    """Let a setter's clocks run again, unless their DMs are to be read once more."""
    if not outbox.is_waiting(tx.db, ReadDms(user_id)):
        for game in lookup.awaiting_secret_from(tx, user_id):
            lifecycle.release_clock(tx, game, Hold.UNREAD, game.seat_held_by(user_id))


def owes(tx: Tx, user_id: int) -> bool:
    return bool(lookup.awaiting_secret_from(tx, user_id))
