"""Backups as files: naming them, recognising the daily ones, and dropping the oldest."""

import errno
import glob
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bot.store.disk import files

_STAMP = "%Y%m%dT%H%M%SZ"


class Backup(NamedTuple):
    taken_at: float
    path: Path


def folder_of(database: Path) -> Path:
    return database.resolve().parent / "backups"


def file_for(database: Path, target: Path, now: float) -> Path:
    """Name the file for a host's own backup: `target` or, if that is a folder, a new file in it."""
    with files.explained(target):
        if not target.is_dir():
            return target
        stem = f"{database.stem}-{_stamp(now)}"
        names = (f"{stem}-{number}.db" if number > 1 else f"{stem}.db" for number in count(1))
        return next(target / name for name in names if not (target / name).exists())


def daily(database: Path) -> list[Backup]:
    """List the daily backups that the bot wrote of this database, oldest first."""
    found = []
    if folder_of(database).is_dir():
        for path in folder_of(database).iterdir():
            if (taken_at := _date_in_name(database, path)) is not None and _bears_own_name(path):
                found.append(Backup(taken_at, path))
    return sorted(found)


def take(database: Path, now: float, stopping: Callable[[], bool] = lambda: False) -> Path:
    """Write a daily backup. It gets its name only once it is whole, checked and on disk."""
    target = folder_of(database) / f"{_prefix(database)}{_stamp(now)}.db"
    target.parent.mkdir(mode=0o700, exist_ok=True)
    with files.checked_copy(database, _draft(database), target.name, stopping) as draft:
        if target.exists():
            raise FileExistsError(errno.EEXIST, f"{target.name} is already there")
        files.put_in_place(draft, target)
    return target


def prune(database: Path, keep: int, now: float) -> None:
    """Delete all but the newest `keep` daily backups."""
    # A backup that a wrong clock dated in the future counts as oldest, or it would stay for ever.
    newest_last = sorted(daily(database), key=lambda backup: backup.taken_at <= now)
    for backup in newest_last[:-keep]:
        backup.path.unlink(missing_ok=True)


def times_taken(database: Path) -> list[float]:
    """List the times of the daily backups, and of the copies that were made before upgrades."""
    path = database.resolve()
    times = [backup.taken_at for backup in daily(database)]
    for copy in path.parent.glob(f"{glob.escape(path.name)}.format-*.backup"):
        with suppress(ValueError):
            times.append(_moment(f"{copy.name.split('.')[-2]}Z"))
    return times


def remove_draft(database: Path) -> None:
    """Delete the half-written backup of a bot that was killed. There is never more than one."""
    files.remove(_draft(database))


def _date_in_name(database: Path, path: Path) -> float | None:
    with suppress(ValueError):
        if path.name.startswith(_prefix(database)) and path.suffix == ".db":
            return _moment(path.stem.removeprefix(_prefix(database)))
    return None


def _bears_own_name(path: Path) -> bool:
    """Whether the name stored in a backup is the file's name. A host's renamed copy fails this."""
    with suppress(sqlite3.Error):
        if path.is_file() and not path.is_symlink():
            with closing(sqlite3.connect(f"{files.uri(path)}&immutable=1", uri=True)) as db:
                return db.execute("SELECT backup_name FROM bot").fetchall() == [(path.name,)]
    return False


def _prefix(database: Path) -> str:
    """Start a backup's name with its database's name, as two databases may share a folder."""
    return f"{database.resolve().name}.daily-"


def _draft(database: Path) -> Path:
    return folder_of(database) / f".{_prefix(database)}draft"


def _stamp(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).strftime(_STAMP)


def _moment(stamp: str) -> float:
    return datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC).timestamp()
