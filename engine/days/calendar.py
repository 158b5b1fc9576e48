"""A server's days: when they begin, what happens when its time zone changes, and streaks."""

from collections.abc import Set
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import StrEnum

from engine.days.zones import DEFAULT_ZONE, zone_info
from engine.kinds import HOUR

ONE_DAY = timedelta(days=1)
EXCUSED_OUTAGE = 12 * HOUR
"""If the bot is down for this many seconds, missing the days affected breaks no daily streak."""


class Period(StrEnum):
    """The stretch of time that a leaderboard covers."""

    ALL = "all"
    MONTH = "month"
    WEEK = "week"
    LAST_MONTH = "last-month"
    LAST_WEEK = "last-week"

    def key(self, day: date) -> str:
        """Name the period as seen from `day`, like `2026-W11`. Monday starts a week."""
        match self:
            case Period.ALL:
                return self.value
            case Period.MONTH:
                return f"{day:%Y-%m}"
            case Period.WEEK:
                return f"{day:%G-W%V}"
            case Period.LAST_MONTH:
                return Period.MONTH.key(day.replace(day=1) - ONE_DAY)
            case Period.LAST_WEEK:
                return Period.WEEK.key(day - 7 * ONE_DAY)


RUNNING_PERIODS = (Period.ALL, Period.MONTH, Period.WEEK)
"""The periods that a result is added to."""


@dataclass(frozen=True, slots=True)
class Calendar:
    """Tells the date on a server, by its time zone.

    `floor` is the date on which the zone was last changed. Today is never earlier than that, so
    moving the zone west cannot bring back a day that has been played.
    """

    zone: str = DEFAULT_ZONE
    floor: date = date.min

    def local_date(self, moment: float) -> date:
        return datetime.fromtimestamp(moment, zone_info(self.zone)).date()

    def today(self, now: float) -> date:
        return max(self.local_date(now), self.floor)

    def end_of(self, day: date) -> float:
        return self._next_morning(day, time(0))

    def daily_deadline(self, day: date) -> float:
        """Return when an unfinished daily game of `day` is lost: at 01:00 on the next day."""
        return self._next_morning(day, time(1))

    def moved_to(self, zone: str, now: float) -> tuple["Calendar", list[date]]:
        """Return the calendar in a new zone, and the days that the move cuts short or skips."""
        today = self.today(now)
        moved = Calendar(zone, floor=today)
        if moved.end_of(today) >= self.end_of(today):
            return moved, []
        return moved, days_between(today, moved.today(now))

    def _next_morning(self, day: date, at: time) -> float:
        return datetime.combine(day + ONE_DAY, at, zone_info(self.zone)).timestamp()


@dataclass(frozen=True, slots=True)
class Streak:
    """A count of successes in a row: the present run, and the longest so far."""

    current: int = 0
    best: int = 0

    def after(self, success: bool) -> "Streak":
        current = self.current + 1 if success else 0
        return Streak(current, max(self.best, current))


def daily_streak(solved: Set[date], lost: Set[date], excused: Set[date], today: date) -> Streak:
    """Count days solved in a row. A day not played ends the run, unless it is today or excused."""
    streak = Streak()
    day = min(solved, default=today)
    while day <= today:
        if day in solved or day in lost or (day != today and day not in excused):
            streak = streak.after(day in solved)
        day += ONE_DAY
    return streak


def days_between(first: date, last: date) -> list[date]:
    """Every day from `first` to `last`, both included."""
    return [first + offset * ONE_DAY for offset in range((last - first).days + 1)]
