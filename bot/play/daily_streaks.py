"""Daily streaks, worked out from the days on record."""

from datetime import date

from bot.play.runner import Tx
from bot.store import dailies, servers, uptime
from engine.days.calendar import ONE_DAY, Streak, daily_streak, days_between
from engine.kinds import Outcome


def of_player(
    tx: Tx, server_id: int, user_id: int, today: date, *, before_loss: bool = False
) -> Streak:
    """A player's days in a row. `before_loss` gives the streak that losing today has ended."""
    solved = dailies.player_days(tx.db, server_id, user_id, Outcome.WIN)
    lost = dailies.player_days(tx.db, server_id, user_id, Outcome.LOSS)
    # A player who loses after a restore may have won that same day before it.
    forgiven = lost & dailies.replayed_days(tx.db, server_id, user_id)
    lost -= forgiven
    if before_loss and today in forgiven:
        return Streak()
    if before_loss:
        lost.discard(today)
    undecided = dailies.undecided_days(tx.db, server_id, user_id)
    return daily_streak(solved, lost, _excused(tx, server_id) | undecided, today)


def of_server(tx: Tx, server_id: int, today: date) -> Streak:
    """Days in a row on which anybody broke the code."""
    solved = dailies.solved_days(tx.db, server_id)
    excused = _excused(tx, server_id)
    if dailies.in_play(tx.db, server_id, today - ONE_DAY):
        excused.add(today - ONE_DAY)
    return daily_streak(solved, set(), excused, today)


def _excused(tx: Tx, server_id: int) -> set[date]:
    """Days that a player may have missed through no fault of theirs."""
    calendar = servers.load(tx.db, server_id).calendar
    days = dailies.short_days(tx.db, server_id) | dailies.lost_days(tx.db, server_id)
    for began, ended in uptime.excused_outages(tx.db):
        days.update(days_between(calendar.local_date(began), calendar.local_date(ended)))
    return days
