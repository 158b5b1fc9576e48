"""Turning the database setting into a path.

A path in doubt is refused: a wrong guess would start an empty database, as if all had been lost.
"""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from bot.settings.keys import SettingsProblem
from bot.settings.sources import Entry, inside_quotes

DEFAULT = Path("data/codebreaker.db")
_NAME = r"[A-Za-z_][A-Za-z0-9_]*"
_VARIABLE = re.compile(rf"\$({_NAME})|%({_NAME})%|\$\{{({_NAME})(?::?-([^{{}}]*))?\}}")
_COMMENTED = re.compile(r"(|.*?\.\w+)(?:^#|#\s|#$|\s+#(?!\S*\.\w+$)).*")
"""Matches a path and a comment. A # starts one only after a name with an extension, like `a.db`,
and not if the text after the # could be the rest of a path."""
_URL = re.compile(r"(?i)^\W*(?:(?:sqlite|file)[\w+]*:(?://[^/]*)?([^?\s\"']*)|[\w+:.-]{2,}://)")


def database(entries: Sequence[Entry], variables: Mapping[str, str]) -> Path:
    """Return the last entry's path. Earlier ones are not checked: they may suit another machine."""
    return next(filter(None, (_path_of(each, variables) for each in reversed(entries))), DEFAULT)


def with_home(text: str, place: str) -> Path:
    """Expand a leading `~`. `place` names where the text came from, for the error message."""
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise SettingsProblem(
            f"{place} starts with ~, but no such home folder was found. "
            "Write ~/ for your own, or give the full path."
        ) from None


def _path_of(entry: Entry, variables: Mapping[str, str]) -> Path | None:
    """Drop an entry's quotes and comment, and expand its variables. A blank entry gives None."""
    text, place = str(entry.raw).strip(), entry.place
    _refuse_url(text, place)
    if (inside := inside_quotes(text)) is not None:
        text = inside
    elif not entry.quoted and (commented := _COMMENTED.fullmatch(text)):
        text = commented[1]
    elif not entry.quoted and re.search(r"\s#", text):
        raise SettingsProblem(
            f"{place} has a # that could start a comment or belong to the path. Put the comment "
            "on a line of its own, or the path in config.toml."
        )

    def value(match: re.Match[str]) -> str:
        name = match[1] or match[2] or match[3]
        if found := variables.get(name) or match[4]:
            return found
        raise SettingsProblem(
            f"{place} uses the variable {name[:31]}, which is not set. Give the full path."
        )

    _refuse_url(text := _VARIABLE.sub(value, text), place)
    if text != text.strip("\"'“”‘’"):
        raise SettingsProblem(f"{place} starts or ends with a stray quote. Remove it.")
    if not text.isprintable():  # in "C:\new\bot.db", TOML reads \n and \b as control characters
        raise SettingsProblem(f"{place} must be {entry.key.expected}.")
    if _VARIABLE.search(text) or re.search(r"\$[({]|`.*`", text):
        raise SettingsProblem(f"{place} has a part that only a shell expands. Give the full path.")
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        raise SettingsProblem(
            f"{place} has a character that this locale cannot write. Set PYTHONUTF8=1."
        ) from None
    return with_home(text, place) if text else None


def _refuse_url(text: str, place: str) -> None:
    """Refuse a URL. Only the path of an SQLite one is repeated, as others hold passwords."""
    if url := _URL.match(text):
        path = (url[1] or "/data/codebreaker.db").lstrip("/")
        raise SettingsProblem(
            f"{place} is a URL, but the database is an SQLite file. Write its path alone, such as "
            f"/{path} or, from the working directory, {path}."
        )
