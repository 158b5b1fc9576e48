"""`codebreaker status`: whether the bot is serving players, told from its files alone."""

import os
import platform
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from importlib import metadata
from pathlib import Path

from bot.hosting.wording import counted, moment
from bot.settings import Settings
from bot.store import activity
from bot.store.disk import backups, files, pulse
from bot.store.disk.pulse import Pulse
from bot.version import version
from engine.kinds import DAY

FROZEN_AFTER = 5.0
"""Seconds to wait for the pulse to change. The file's age would mislead after a clock jump."""
PERIODS = {"Last day": DAY, "Last 7 days": 7 * DAY, "Last 30 days": 30 * DAY}
_LOOK_EVERY = 0.05

_Rows = Iterator[tuple[str, str]]


def status(settings: Settings) -> int:
    """Print a verdict and the figures, and return the exit status. Nothing is changed."""
    database = settings.database
    found, present = files.inspect(database), len(files.migrations())
    rows = [("Version", version()), ("System", _system()), ("Database", str(database.resolve()))]
    faults: list[str] = []
    if not found:
        problem = (
            "Not running: there is no database yet. If the bot is running, it has other settings "
            "or another working directory than this command."
        )
    elif found < present:
        problem = (
            f"Not running in this version: the database is of format {found}, and this version "
            "upgrades it when it starts. An older version does not report its status."
        )
    else:
        with files.explained(database):
            problem, last = _watch(database)
            if last and not problem:  # the bot is alive, so the pulse is of this run
                faults = last.faults
                problem = last.problem and f"Running, but {last.problem}. See its log."
                if last.version != version():
                    rows[0] = ("Version", f"{last.version} is running; {version()} is installed")
            rows += _figures(settings, last, serving=not problem)
    problems = [f"PROBLEM  {each}" for each in (problem, *faults) if each]
    lines = [
        *(problems or ["ok       Running, and connected to Discord"]),
        *(f"warning  Settings: {warning}" for warning in settings.warnings),
        "",
        *(f"{name + ':':17}{value}" for name, value in rows),
    ]
    print(_without_home("\n".join(lines)))
    return 1 if problems else 0


def _system() -> str:
    return (
        f"Python {platform.python_version()}, discord.py {metadata.version('discord.py')}, "
        f"SQLite {sqlite3.sqlite_version}, {platform.system()} {platform.machine()}"
    )


def _without_home(text: str) -> str:
    """Write the home folder as `~`. It names the user, and this output goes into bug reports."""
    home = os.path.realpath(os.path.expanduser("~"))  # noqa: PTH111 (Path.home can raise)
    return re.sub(rf"(?<!\S){re.escape(home)}(?=[/\\])", "~", text)


def _watch(database: Path) -> tuple[str, Pulse | None]:
    """Wait for a sign of life. Returns why none came (empty if one did) and the latest pulse."""
    first, give_up_at = pulse.read(database), time.monotonic() + FROZEN_AFTER
    # The lock is tried every time, as it may only have been another `status` that held it.
    while pulse.is_locked(database):
        latest = pulse.read(database)
        if first and latest and latest != first:
            return "", latest
        if time.monotonic() > give_up_at:
            return f"Frozen: running, but with no sign of life in {FROZEN_AFTER:g} seconds.", first
        first = first or latest
        time.sleep(_LOOK_EVERY)
    return "Not running.", first


def _figures(settings: Settings, last: Pulse | None, *, serving: bool) -> _Rows:
    now = time.time()
    with closing(files.read_only(settings.database)) as db:
        db.execute("BEGIN")
        if last and serving:
            yield "Servers", f"{last.servers:,}"
        else:
            yield "Servers", f"{activity.servers_with_data(db):,} with stored data"
        yield "Open games", f"{activity.open_games(db):,}"
        yield "Unsent messages", f"{activity.unsent_messages(db, now):,}"
        played = activity.played_since(db, [now - length for length in PERIODS.values()])
    yield "Last backup", _last_backup(settings)
    if last and last.backup_failure:
        yield "BACKUP FAILED", last.backup_failure
    for name, (games, players) in zip(PERIODS, played, strict=True):
        yield name, f"{counted(games, 'game')}, {counted(players, 'player')}"


def _last_backup(settings: Settings) -> str:
    try:
        kept = backups.daily(settings.database)
    except OSError as error:
        return f"unknown, as {backups.folder_of(settings.database)} is closed: {error.strerror}"
    last = f"{moment(kept[-1].taken_at)}, {kept[-1].path}" if kept else "none"
    return last if settings.backups else f"{last} (daily backups are off)"
