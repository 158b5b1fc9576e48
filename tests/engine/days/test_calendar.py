from datetime import date, datetime

import pytest

from engine.days.calendar import Calendar, Period, Streak, daily_streak


def moment(text):
    return datetime.fromisoformat(text).timestamp()


def days(*numbers):
    return {date(2026, 1, number) for number in numbers}


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("Europe/Berlin", date(2026, 3, 29), 23),
        ("Europe/Berlin", date(2026, 10, 25), 25),
        ("America/Havana", date(2026, 3, 8), 23),  # a day that has no midnight
    ],
)
def test_a_day_of_changing_clocks_is_one_date(zone, day, hours):
    calendar = Calendar(zone)
    start, end = calendar.end_of(date.fromordinal(day.toordinal() - 1)), calendar.end_of(day)
    assert end - start == hours * 3600
    assert calendar.today(start - 1) < calendar.today(start) == calendar.today(end - 1) == day


def test_a_date_never_comes_twice():
    now = moment("2026-01-02T01:00Z")
    moved, short = Calendar().moved_to("America/Los_Angeles", now)
    assert (moved.today(now), short) == (date(2026, 1, 2), [])


def test_dates_that_a_move_skips_are_reported():
    now = moment("2026-01-02T10:30Z")
    _, short = Calendar("Pacific/Pago_Pago").moved_to("Pacific/Kiritimati", now)
    assert set(short) == days(1, 2, 3)


@pytest.mark.parametrize(
    ("solved", "lost", "excused", "expected"),
    [
        (days(), days(), days(), Streak(0, 0)),
        (days(3, 4), days(), days(), Streak(2, 2)),
        (days(3, 4), days(5), days(), Streak(0, 2)),
        (days(1, 2, 4, 5), days(), days(), Streak(2, 2)),
        (days(1, 2, 4, 5), days(), days(3), Streak(4, 4)),
        (days(1, 2, 4, 5), days(3), days(3), Streak(2, 2)),
    ],
)
def test_streaks_on_the_fifth(solved, lost, excused, expected):
    assert daily_streak(solved, lost, excused, date(2026, 1, 5)) == expected


def test_a_week_runs_from_monday_even_across_the_new_year():
    week = Period.WEEK.key
    assert week(date(2026, 12, 27)) != week(date(2026, 12, 28)) == week(date(2027, 1, 3))
