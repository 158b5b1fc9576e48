"""Keeping outages off the players' clocks: the bot's own, a shard's and a server's."""

from collections.abc import Set
from dataclasses import dataclass

from bot.play import lifecycle, lookup
from bot.play.runner import Tx
from bot.store import dailies, deadlines, outbox, pauses, servers, uptime
from bot.store.jobs import RedrawPrivate
from engine.days.calendar import EXCUSED_OUTAGE, days_between
from engine.kinds import HOUR, MINUTE, Kind

STALL = MINUTE
"""A gap between heartbeats longer than this means that the process froze or could not write."""


@dataclass(frozen=True, slots=True)
class Coverage:
    """What the gateway says: the shards that are up, and the servers that the bot is in."""

    shard_count: int = 1
    shards_up: frozenset[int] = frozenset()
    present: frozenset[int] = frozenset()
    unavailable: frozenset[int] = frozenset()

    @property
    def hears_dms(self) -> bool:
        return 0 in self.shards_up

    def shard_is_up(self, server_id: int) -> bool:
        return (server_id >> 22) % self.shard_count in self.shards_up

    def hears(self, server_id: int) -> bool:
        return self.shard_is_up(server_id) and server_id not in self.unavailable


def keep_time(tx: Tx, *, was_down: bool = False, missed_dms: bool = False) -> None:
    """Record that the bot is serving, and extend every deadline by any time lost meanwhile."""
    last = uptime.heartbeat(tx.db) or tx.now
    gap = tx.now - last
    was_down = was_down or not 0 <= gap <= STALL
    uptime.beat(tx.db, tx.now, downtime=gap if was_down else 0.0)
    if gap < 0:  # the clock was set back, so stored waits would now last too long
        outbox.mark_interrupted(tx.db)
        pauses.shift(tx.db, gap)
    elif was_down:
        uptime.add_outage(tx.db, last, tx.now)
        _call_off_dailies(tx, deadlines.dailies_due(tx.db, last, tx.now))
    elif missed_dms:
        deadlines.extend_setters(tx.db, gap)


def has_stalled(tx: Tx) -> bool:
    """Whether the bot has stalled since its last heartbeat, so that deadlines must be extended."""
    return tx.now - (uptime.heartbeat(tx.db) or tx.now) > STALL


def follow(
    tx: Tx, before: Coverage, now: Coverage, *, lost: float = 0.0, clock_jumped: bool = False
) -> None:
    """Extend deadlines by any outage since the last heartbeat, when the coverage was `before`.

    Shards that have gone down since then may have been out of reach for `lost` seconds already.
    """
    was_down = clock_jumped or has_stalled(tx) or not before.shards_up
    keep_time(tx, was_down=was_down, missed_dms=not before.hears_dms)
    if not now.shards_up:
        uptime.beat(tx.db, tx.now - lost, 0.0)  # date the outage from when Discord was last heard
        return  # the bot's own downtime covers everybody
    if now != before:
        _follow_servers(tx, now, lost)
        if before.hears_dms and not now.hears_dms:
            deadlines.extend_setters(tx.db, lost)
    if was_down and uptime.latest_outage(tx.db) >= lifecycle.NOTICEABLE:
        _redraw_countdowns(tx, None)


def _follow_servers(tx: Tx, coverage: Coverage, lost: float) -> None:
    """Note when each server goes out of reach, and extend its deadlines when it is back."""
    steady_now = tx.now - uptime.downtime(tx.db)
    long_away = set()
    for server_id, away_since in servers.absences(tx.db).items():
        heard = coverage.hears(server_id)
        if not heard and away_since is None:
            servers.set_away_since(tx.db, server_id, steady_now - lost)
        elif heard and away_since is not None:
            gap = max(0.0, steady_now - away_since)
            servers.set_away_since(tx.db, server_id, None)
            deadlines.extend_on(tx.db, server_id, gap)
            _excuse_dailies(tx, server_id, gap)
            if gap >= lifecycle.NOTICEABLE:
                long_away.add(server_id)
    if long_away:
        _redraw_countdowns(tx, long_away)


def _excuse_dailies(tx: Tx, server_id: int, gap: float) -> None:
    closed_dailies = deadlines.dailies_due(tx.db, tx.now - gap, tx.now)
    _call_off_dailies(tx, [daily for daily in closed_dailies if daily[1] == server_id])
    if gap >= EXCUSED_OUTAGE:
        calendar = servers.load(tx.db, server_id).calendar
        days = days_between(calendar.local_date(tx.now - gap), calendar.local_date(tx.now))
        dailies.add_short_days(tx.db, server_id, days)


def _call_off_dailies(tx: Tx, closed_dailies: list[tuple[int, int]]) -> None:
    """A daily cannot be extended past its day, so one that closed in an outage has no result."""
    for game_id, _ in closed_dailies:
        lifecycle.stop(tx, lookup.by_id(tx, game_id))


def _redraw_countdowns(tx: Tx, server_ids: Set[int] | None) -> None:
    """Redraw the boards whose deadline is near, so that they show the extended one."""
    for game_id, server_id in deadlines.due_soon(tx.db, tx.now + HOUR):
        if server_ids is None or server_id in server_ids:
            game = lookup.by_id(tx, game_id)
            if game.state.time_limit <= HOUR:
                lifecycle.save(tx, game)
                if game.kind is Kind.RACE:
                    tx.queue(RedrawPrivate(game_id))
