"""Countries and cities with their time zones, from the file that scripts/places.py writes."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo

from engine.spelling import spelled_out

_A_YEAR_OF_WEEKS = [datetime(2026, 1, 1, tzinfo=UTC) + timedelta(weeks=n) for n in range(52)]


class Place(NamedTuple):
    names: tuple[str, ...]
    """The place's names, the English one first."""
    country: str
    """The country that a city is in. Empty if the place is itself a country."""
    zones: tuple[str, ...]
    spellings: tuple[str, ...]
    """Foreign and former names, which count only if no place has the same among its `names`."""


def read_places() -> list[Place]:
    """Read every place in the file, largest first."""
    text = files("engine.days").joinpath("places.tsv").read_text("utf-8")
    rows = (line.split("\t") for line in text.splitlines() if not line.startswith("#"))
    return [
        Place(_split(names), country, _split(zones), _split(spellings))
        for names, country, zones, spellings in rows
    ]


def folded(name: str) -> str:
    """Strip a name of its case, accents, spaces and punctuation: `São Paulo` is `saopaulo`."""
    return "".join(filter(str.isalnum, spelled_out(name.lower())))


def distinct_clocks(zones: Iterable[str]) -> list[str]:
    """List the zones, leaving out any that keeps the same time all year as an earlier one."""
    first: dict[tuple[timedelta | None, ...], str] = {}
    for zone in zones:
        first.setdefault(_offsets(zone), zone)
    return list(first.values())


@cache
def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    clock = ZoneInfo(zone)
    return tuple(moment.astimezone(clock).utcoffset() for moment in _A_YEAR_OF_WEEKS)


def _split(cell: str) -> tuple[str, ...]:
    return tuple(cell.split("|")) if cell else ()
