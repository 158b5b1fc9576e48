"""Every setting, with its names and the values that it takes."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from engine.codes.digits import CODE_LENGTHS, GUESS_CHOICES

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")


class SettingsProblem(Exception):
    """The settings cannot be used. The message says where and how to fix them, without secrets."""


@dataclass(frozen=True, slots=True)
class Key:
    """One setting. `parse` raises `ValueError` for a bad value; `expected` describes good ones."""

    table: str
    name: str
    variable: str
    parse: Callable[[object], Any]
    expected: str

    def __str__(self) -> str:
        return f"[{self.table}] {self.name}"


def _text(raw: object) -> str:
    if not isinstance(raw, str):
        raise ValueError
    return raw.strip()


def _token(raw: object) -> str:
    wrapping = "\"'“”‘’<> \u00a0\u200b\ufeff"
    token = re.sub(r"(?i)^bot\s+", "", _text(raw).strip(wrapping)).strip(wrapping)
    if not re.fullmatch(r"[!-~]+", token):
        raise ValueError
    return token


def _number(allowed: range, raw: object) -> int:
    return allowed[allowed.index(raw if type(raw) is int else int(_text(raw)))]


def _guesses(raw: object) -> int | None:
    is_par = isinstance(raw, str) and raw.strip().lower() == "par"
    return None if is_par else _number(GUESS_CHOICES, raw)


def _level(raw: object) -> str:
    return LOG_LEVELS[LOG_LEVELS.index(_text(raw).upper())]


TOKEN = Key("discord", "token", "DISCORD_TOKEN", _token, "the bot's token, pasted in one piece")
DATABASE = Key(
    "storage",
    "database",
    "CODEBREAKER_DATABASE",
    _text,
    "a file's path, with / between folders or in 'single quotes'",
)
KEYS = (
    TOKEN,
    DATABASE,
    Key(
        "storage",
        "backups",
        "CODEBREAKER_BACKUPS",
        lambda raw: _number(range(366), raw),
        "how many daily backups to keep, from 0 to 365",
    ),
    Key(
        "games",
        "digits",
        "CODEBREAKER_DIGITS",
        lambda raw: _number(CODE_LENGTHS, raw),
        f"a whole number from {CODE_LENGTHS[0]} to {CODE_LENGTHS[-1]}",
    ),
    Key(
        "games",
        "guesses",
        "CODEBREAKER_GUESSES",
        _guesses,
        f'a whole number from 1 to {GUESS_CHOICES[-1]}, 0 for no limit, or "par"',
    ),
    Key("logging", "level", "CODEBREAKER_LOG_LEVEL", _level, f"one of {', '.join(LOG_LEVELS)}"),
)
BY_VARIABLE = {key.variable: key for key in KEYS}
