"""Settings: `config.toml`, overridden by `.env`, overridden by the environment."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from bot.play.runner import HostDefaults
from bot.settings import paths, sources, volumes
from bot.settings.keys import DATABASE, SettingsProblem
from bot.settings.sources import CONFIG_FILE, ENV_FILE
from engine.codes.digits import DEFAULT_DIGITS

__all__ = ["Settings", "SettingsProblem", "load_settings"]


@dataclass(frozen=True, slots=True)
class Settings:
    """The settings that the host has chosen. `guesses=None` allows each code its par."""

    token: str = field(default="", repr=False)
    database: Path = paths.DEFAULT
    digits: int = DEFAULT_DIGITS
    guesses: int | None = None
    level: str = "INFO"
    backups: int = 3
    warnings: tuple[str, ...] = field(default=(), compare=False)
    """Sentences about settings that are probably mistakes, but do not stop the bot."""

    @property
    def defaults(self) -> HostDefaults:
        return HostDefaults(self.digits, self.guesses)


def load_settings(
    config: Path | None = None,
    environ: Mapping[str, str] = os.environ,
    *,
    uses_database: bool = True,
) -> Settings:
    """Read the config file, `.env` and the environment. Only a named `config` has to exist."""
    in_file, quoted = sources.read_env_file(ENV_FILE) if ENV_FILE.is_file() else ({}, set())
    entries = [
        *(sources.from_config(config or CONFIG_FILE) if config or CONFIG_FILE.exists() else ()),
        *sources.from_variables(in_file, str(ENV_FILE), quoted),
        *sources.from_variables(environ, "the environment"),
    ]
    values, problems = {}, []
    for key, raw, place, _ in entries:
        value = sources.unwrapped(raw) if isinstance(raw, str) else raw
        try:
            if value != "":  # a blank value, like the token in the example file, sets nothing
                values[key.name] = key.parse(value)
        except ValueError:
            problems.append(f"{place} must be {key.expected}.")
    if problems:
        raise SettingsProblem("\n".join(problems))

    given = [entry for entry in entries if entry.key is DATABASE and str(entry.raw).strip()]
    values["database"] = database = paths.database(given, {**in_file, **environ})
    if uses_database:
        values["warnings"] = volumes.check(database, environ)
    return Settings(**values)
