"""Time zones as people name them: by city, country, IANA name, abbreviation or offset."""

import difflib
import re
from collections.abc import Iterator
from datetime import timedelta, timezone, tzinfo
from functools import cache
from itertools import chain
from zoneinfo import ZoneInfo, available_timezones

from engine.errors import Refusal
from engine.places import Place, distinct_clocks, folded, read_places
from engine.spelling import spelled_out

DEFAULT_ZONE = "UTC"
SUGGESTED = 5
MOST_MATCHES = 25
"""As many as Discord's autocomplete shows."""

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
_OFFSET = re.compile(r"(?:utc|gmt)?_?([+-])_?([01]?[0-9])(?::?([0-5][0-9]))?")
_FARTHEST = timedelta(hours=14)
_BEFORE_ZONE = " · "

Matches = dict[str, str]
"""By zone, a label that shows what was matched: `Munich, Germany · Europe/Berlin`."""
_Index = dict[str, list[tuple[str, Place]]]
"""By folded name, each place that has it, with the name as it is written."""


@cache
def zone_info(zone: str) -> tzinfo:
    """The clock of a zone that `parse_zone` gave."""
    offset = _offset(_key(zone))
    return ZoneInfo(zone) if offset is None else timezone(offset)


def parse_zone(text: str) -> str:
    """The one zone that `text` means. If there are several or none, the refusal offers choices."""
    meant = _meanings(text)
    if len(meant) == 1:
        return next(iter(meant))
    if meant:
        raise Refusal("That can mean several time zones. Pick one: {zones}.", zones=_listed(meant))
    if close := _misspelt(text):
        raise Refusal("I don't know that time zone. Did you mean {zones}?", zones=_listed(close))
    raise Refusal(
        "I don't know that time zone. Start typing your country or its capital, and pick from "
        "the list."
    )


def matching_zones(text: str) -> Matches:
    """What `text` means, and then what it may be the start of, or else a misspelling of."""
    found, key = _meanings(text), _key(text)
    if key in _abbreviations() or _offset(key.removeprefix("etc/")) is not None:
        return found
    names, spellings = _indexes()
    begun = _beginning(text, names) or ([] if found else _beginning(text, spellings))
    containing = ((zone, zone) for name, zone in _by_name().items() if key in name)
    for zone, label in chain(_labelled(begun), containing):
        if len(found) == MOST_MATCHES:
            break
        found.setdefault(zone, label)
    return found or _misspelt(text)


def _meanings(text: str) -> Matches:
    text = text.rpartition(_BEFORE_ZONE)[2]  # Discord sends the label of a choice that was edited
    key = _key(text)
    if zones := _by_offset(key) or _abbreviations().get(key.removeprefix("etc/")):
        return {zone: zone for zone in zones}
    if zone := _by_name().get(key):
        return {zone: zone}
    names, spellings = _indexes()
    return _distinct(names.get(folded(text)) or spellings.get(folded(text), []))


def _beginning(text: str, index: _Index) -> list[tuple[str, Place]]:
    start = folded(text)
    return [place for name, places in index.items() if name.startswith(start) for place in places]


def _misspelt(text: str) -> Matches:
    names, _ = _indexes()
    close = difflib.get_close_matches(folded(text)[:50], names, SUGGESTED, cutoff=0.8)
    matches = _distinct([place for name in close for place in names[name]])
    return dict(list(matches.items())[:MOST_MATCHES])


def _distinct(places: list[tuple[str, Place]]) -> Matches:
    """The zones of these places. Those that keep the same time count as one."""
    labels = dict(reversed(list(_labelled(places))))
    zones = distinct_clocks(zone for _, place in places for zone in place.zones)
    return {zone: labels[zone] for zone in zones}


def _labelled(places: list[tuple[str, Place]]) -> Iterator[tuple[str, str]]:
    for name, place in places:
        matched = f"{name}, {place.country}" if place.country else name
        for zone in place.zones:
            yield zone, zone if name == zone else matched + _BEFORE_ZONE + zone


def _listed(matches: Matches) -> str:
    """The zones, each with its place, unless all are in the same one."""
    places = {zone: label.rpartition(_BEFORE_ZONE)[0] for zone, label in matches.items()}
    differ = len(set(places.values())) > 1
    return ", ".join(
        f"`{zone}` ({place})" if place and differ else f"`{zone}`" for zone, place in places.items()
    )


def _by_offset(key: str) -> list[str]:
    """Names such as UTC+02:00. IANA's Etc/GMT+2 is two hours *behind* UTC, so it gets both."""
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
    return "_".join(spelled_out(text.lower().replace("\u0307", "")).replace("−", "-").split())


@cache
def _abbreviations() -> dict[str, list[str]]:
    return {name: zones for names, zones in _ABBREVIATIONS.items() for name in names.split()}


@cache
def _by_name() -> dict[str, str]:
    """IANA's names, less those that only some systems have and those read as offsets."""
    unusable = re.compile("(Etc/)?GMT[+-]|posix|right/|Factory|localtime")
    names = sorted(name for name in available_timezones() if not unusable.match(name))
    return {_key(name): name for name in (DEFAULT_ZONE, *names)}


@cache
def _indexes() -> tuple[_Index, _Index]:
    """Places by name, and by other spelling. `Valencia, Spain` and a zone's city are names too."""
    names: _Index = {}
    spellings: _Index = {}
    for place in read_places():
        for index, written in ((names, place.names), (spellings, place.spellings)):
            for name in written:
                index.setdefault(folded(name), []).append((name, place))
        if place.country:
            english = place.names[0]
            spellings.setdefault(folded(english + place.country), []).append((english, place))
    for zone in _by_name().values():
        if "/" in zone:
            city = folded(zone.rpartition("/")[2])
            names.setdefault(city, []).append((zone, Place((zone,), "", (zone,), ())))
    return names, spellings
