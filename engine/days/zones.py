"""Time zones as people name them: by city, country, IANA name, abbreviation or offset."""

import difflib
import re
import unicodedata
from collections.abc import Iterator
from datetime import timedelta, timezone, tzinfo
from functools import cache
from itertools import chain
from zoneinfo import ZoneInfo, available_timezones

from engine.days.places import Place, distinct_clocks, folded, read_places
from engine.errors import Refusal
from engine.spelling import spelled_out

DEFAULT_ZONE = "UTC"
SUGGESTED = 5
MOST_MATCHES = 25
"""The most zones to offer at once. Discord's autocomplete shows 25."""

# Whoever says EST or CET means the clocks there, summer time included.
_ABBREVIATIONS = {
    "utc gmt z zulu": ["UTC"],
    "wet west": ["Europe/Lisbon"],
    "bst uk": ["Europe/London"],
    "cet cest met mez mesz": ["Europe/Berlin"],
    "eet eest": ["Europe/Athens"],
    "msk": ["Europe/Moscow"],
    "est edt et eastern": ["America/New_York"],
    "cdt ct central": ["America/Chicago"],
    "mst mdt mt mountain": ["America/Denver"],
    "pst pdt pt pacific": ["America/Los_Angeles"],
    "hst": ["Pacific/Honolulu"],
    "brt": ["America/Sao_Paulo"],
    "cdmx": ["America/Mexico_City"],
    "jst": ["Asia/Tokyo"],
    "kst": ["Asia/Seoul"],
    "sgt": ["Asia/Singapore"],
    "aest aedt": ["Australia/Sydney"],
    "awst": ["Australia/Perth"],
    "nzst nzdt": ["Pacific/Auckland"],
    "cst": ["America/Chicago", "Asia/Shanghai", "America/Mexico_City"],
    "ist": ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"],
    "ast": ["America/Halifax", "America/Puerto_Rico", "Asia/Riyadh"],
}
_BY_ABBREVIATION = {name: zones for key, zones in _ABBREVIATIONS.items() for name in key.split()}
_OFFSET = re.compile(r"(?:utc|gmt)?_?([+-])_?([01]?[0-9])(?::?([0-5][0-9]))?")
_DASHES = re.compile("[\u2010-\u2015\u2212]")  # what a phone or a web page has for a minus
_FARTHEST = timedelta(hours=14)
_BEFORE_ZONE = " · "

Matches = dict[str, str]
"""Maps each zone to a label that shows what was matched: `Munich, Germany · Europe/Berlin`."""
_Index = dict[str, list[tuple[str, Place]]]
"""Maps a name in its `folded` form to each place of that name, with the name as it is written."""


@cache
def zone_info(zone: str) -> tzinfo:
    """Return the `tzinfo` of a zone that `parse_zone` gave: an IANA name, or an offset from UTC."""
    offset = _offset(_key(zone))
    return ZoneInfo(zone) if offset is None else timezone(offset)


def parse_zone(text: str) -> str:
    """Return the zone that `text` means. If it means several or none, refuse and offer choices."""
    meant = _exact_matches(text)
    if len(meant) == 1:
        return next(iter(meant))
    if meant:
        raise Refusal("That can mean several time zones. Pick one: {zones}.", zones=_listed(meant))
    if close := _similar_to(text):
        raise Refusal("I don't know that time zone. Did you mean {zones}?", zones=_listed(close))
    raise Refusal(
        "I don't know that time zone. Start typing your country or its capital, and pick from "
        "the list."
    )


def matching_zones(text: str) -> Matches:
    """Suggest zones for what has been typed so far.

    Exact matches come first, then partial ones. If there are neither, similar names are offered.
    """
    found, key = _exact_matches(text), _key(text)
    if key in _BY_ABBREVIATION or _offset(key.removeprefix("etc/")) is not None:
        return found
    names, spellings = _indexes()
    begun = _starting_with(text, names) or ([] if found else _starting_with(text, spellings))
    containing = ((zone, zone) for name, zone in _iana_zones().items() if key in name)
    for zone, label in chain(_labelled(begun), containing):
        if len(found) == MOST_MATCHES:
            break
        found.setdefault(zone, label)
    return found or _similar_to(text)


def _exact_matches(text: str) -> Matches:
    text = text.rpartition(_BEFORE_ZONE)[2]  # Discord sends the label of a choice that was edited
    key = _key(text)
    if zones := _by_offset(key) or _BY_ABBREVIATION.get(key.removeprefix("etc/")):
        return {zone: zone for zone in zones}
    if zone := _iana_zones().get(key):
        return {zone: zone}
    names, spellings = _indexes()
    return _distinct(names.get(folded(text)) or spellings.get(folded(text), []))


def _starting_with(text: str, index: _Index) -> list[tuple[str, Place]]:
    start = folded(text)
    return [place for name, places in index.items() if name.startswith(start) for place in places]


def _similar_to(text: str) -> Matches:
    names, _ = _indexes()
    close = difflib.get_close_matches(folded(text)[:50], names, SUGGESTED, cutoff=0.8)
    matches = _distinct([place for name in close for place in names[name]])
    return dict(list(matches.items())[:MOST_MATCHES])


def _distinct(places: list[tuple[str, Place]]) -> Matches:
    """Return the zones of these places. Zones that keep the same time all year count as one."""
    labels = dict(reversed(list(_labelled(places))))
    zones = distinct_clocks(zone for _, place in places for zone in place.zones)
    return {zone: labels[zone] for zone in zones}


def _labelled(places: list[tuple[str, Place]]) -> Iterator[tuple[str, str]]:
    for name, place in places:
        matched = f"{name}, {place.country}" if place.country else name
        for zone in place.zones:
            yield zone, zone if name == zone else matched + _BEFORE_ZONE + zone


def _listed(matches: Matches) -> str:
    """List the zones for a message, each with its place unless all are in the same place."""
    places = {zone: label.rpartition(_BEFORE_ZONE)[0] for zone, label in matches.items()}
    differ = len(set(places.values())) > 1
    return ", ".join(
        f"`{zone}` ({place})" if place and differ else f"`{zone}`" for zone, place in places.items()
    )


def _by_offset(key: str) -> list[str]:
    """Read an offset as a zone like UTC+02:00. Etc/GMT+2 gets both signs, as IANA means UTC-2."""
    offset = _offset(key.removeprefix("etc/"))
    if offset is None:
        return []
    offsets = [offset, -offset] if offset and key.startswith("etc/") else [offset]
    return [str(timezone(each)) for each in offsets]


def _offset(key: str) -> timedelta | None:
    if found := _OFFSET.fullmatch(key):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        if offset <= _FARTHEST:
            return -offset if found[1] == "-" else offset
    return None


def _key(text: str) -> str:
    plain = _DASHES.sub("-", unicodedata.normalize("NFKC", text)).lower().replace("\u0307", "")
    return "_".join(spelled_out(plain).split())


@cache
def _iana_zones() -> dict[str, str]:
    """Index IANA's zone names, except offsets and those that only some systems have."""
    unusable = re.compile("(Etc/)?GMT[+-]|posix|right/|Factory|localtime")
    names = sorted(name for name in available_timezones() if not unusable.match(name))
    return {_key(name): name for name in (DEFAULT_ZONE, *names)}


@cache
def _indexes() -> tuple[_Index, _Index]:
    """Index the places twice: by their names, and by their other spellings.

    The city in a zone's name counts as a name, and `Valencia, Spain` counts as a spelling.
    """
    names: _Index = {}
    spellings: _Index = {}
    for place in read_places():
        for index, written in ((names, place.names), (spellings, place.spellings)):
            for name in written:
                index.setdefault(folded(name), []).append((name, place))
        if place.country:
            english = place.names[0]
            spellings.setdefault(folded(english + place.country), []).append((english, place))
    for zone in _iana_zones().values():
        if "/" in zone:
            city = folded(zone.rpartition("/")[2])
            names.setdefault(city, []).append((zone, Place((zone,), "", (zone,), ())))
    return names, spellings
