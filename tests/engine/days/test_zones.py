import re
import string
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, available_timezones

import pytest

from engine import Refusal
from engine.days.calendar import Calendar
from engine.days.places import distinct_clocks, read_places
from engine.days.zones import matching_zones, parse_zone, zone_info


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("America/New_York", "America/New_York"),
        (" america/new york", "America/New_York"),
        ("New York", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Brasília", "America/Sao_Paulo"),
        ("Ciudad de México", "America/Mexico_City"),
        ("İstanbul", "Europe/Istanbul"),
        ("Buenos Aires", "America/Argentina/Buenos_Aires"),
        ("CET", "Europe/Berlin"),
        ("EST", "America/New_York"),
        ("Japan", "Japan"),
        ("UTC+2", "UTC+02:00"),
        ("gmt -3", "UTC-03:00"),
        *((f"UTC{dash}5", "UTC-05:00") for dash in "\u2010\u2011\u2013\u2014\u2212\uff0d"),
        ("GMT \u2013 3:30", "UTC-03:30"),
        ("UTC\uff0b\uff19", "UTC+09:00"),
        ("America/Port\u2013au\u2013Prince", "America/Port-au-Prince"),
        ("+05:30", "UTC+05:30"),
        ("UTC+0", "UTC"),
        ("Etc/GMT", "UTC"),
        ("Etc/GMT-0", "UTC"),
        ("Beijing", "Asia/Shanghai"),
        ("Pékin", "Asia/Shanghai"),
        ("Munich", "Europe/Berlin"),
        ("München", "Europe/Berlin"),
        ("muenchen", "Europe/Berlin"),
        ("Munique", "Europe/Berlin"),
        ("Wien", "Europe/Vienna"),
        ("Lisboa", "Europe/Lisbon"),
        ("Bruxelles", "Europe/Brussels"),
        ("London", "Europe/London"),
        ("Londres", "Europe/London"),
        ("Washington DC", "America/New_York"),
        ("Valencia, Spain", "Europe/Madrid"),
        ("India", "Asia/Kolkata"),
        ("Deutschland", "Europe/Berlin"),
        ("Allemagne", "Europe/Berlin"),
        ("England", "Europe/London"),
        ("Munich, Germany · Europe/Berlin", "Europe/Berlin"),
    ],
)
def test_a_zone_is_found_as_people_name_it_and_suggested_first(typed, zone):
    assert parse_zone(typed) == parse_zone(zone) == next(iter(matching_zones(typed))) == zone


def test_an_offset_means_ahead_of_utc():
    late = datetime(2026, 7, 1, 22, 30, tzinfo=UTC).timestamp()
    assert [Calendar(parse_zone(zone)).today(late).day for zone in ("UTC+2", "UTC-2")] == [2, 1]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("CST", ["America/Chicago", "Asia/Shanghai"]),
        ("Berln", ["Europe/Berlin"]),
        ("Washington", ["America/New_York", "America/Los_Angeles"]),
        ("España", ["Europe/Madrid", "Atlantic/Canary"]),
        ("Brasil", ["America/Sao_Paulo", "America/Manaus"]),
        ("Córdoba", ["America/Argentina/Cordoba", "Europe/Madrid"]),
        ("Hyderabad", ["Asia/Kolkata", "Asia/Karachi"]),
        ("Etc/GMT+2", ["UTC+02:00", "UTC-02:00"]),
    ],
)
def test_what_is_ambiguous_or_misspelt_is_asked_about(typed, offered):
    with pytest.raises(Refusal) as refusal:
        parse_zone(typed)
    assert all(f"`{zone}`" in str(refusal.value) for zone in offered)
    assert set(offered) <= set(matching_zones(typed))


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("Beij", "Beijing, China · Asia/Shanghai"),
        ("münc", "München, Germany · Europe/Berlin"),
        ("deutsch", "Deutschland · Europe/Berlin"),
        ("europe/ber", "Europe/Berlin"),
    ],
)
def test_autocomplete_shows_what_was_matched_and_its_zone(typed, label):
    assert next(iter(matching_zones(typed).values())) == label


def test_every_iana_name_is_taken_as_its_own_clock_unless_its_sign_misleads():
    now = datetime(2026, 7, 1, tzinfo=UTC)
    for name in available_timezones() - {"Factory", "localtime"}:
        if name.startswith(("Etc/GMT+", "Etc/GMT-")) and not name.endswith(("+0", "-0")):
            with pytest.raises(Refusal, match="several"):
                parse_zone(name)
        elif name not in ("EST", "MST"):  # which mean the clocks there, with summer time
            clock = zone_info(parse_zone(name))
            assert now.astimezone(clock).utcoffset() == now.astimezone(ZoneInfo(name)).utcoffset()


def test_every_listed_name_is_taken_or_asked_about_in_a_short_message():
    iana = available_timezones()
    for place in read_places():
        for name in place.names:
            try:
                offered = [parse_zone(name)]
            except Refusal as refusal:
                offered = re.findall("`(.+?)`", str(refusal))
                assert len(str(refusal)) < 1500  # noqa: PT017
            if name not in iana:
                assert len(distinct_clocks([*offered, *place.zones])) == len(offered), name


def test_every_choice_fits_discord_and_is_taken_when_picked():
    for typed in ["", "/", *string.ascii_lowercase]:
        assert 1 <= len(matching_zones(typed)) <= 25
    for place in read_places():
        longest = max((*place.names, *place.spellings), key=len)
        for zone in place.zones:
            assert len(f"{longest}, {place.country} · {zone}") <= 100
            assert parse_zone(zone) == zone


@pytest.mark.parametrize("typed", ["", "Mars/Olympus", "../../etc/passwd", "UTC+15", "localtime"])
def test_an_unknown_zone_is_refused(typed):
    with pytest.raises(Refusal, match="time zone"):
        parse_zone(typed)
