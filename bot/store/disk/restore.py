"""Putting a backup in the database's place, and recognising one that a host has put there."""

import logging
import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.store.disk import files
from bot.store.disk.files import JOURNALS, DatabaseProblem, beside

log = logging.getLogger(__name__)

_SMALLEST_PAGE = 512


def restore(database: Path, backup: Path) -> Path | None:
    """Replace a stopped bot's database. Returns the folder with the old files, if there were any.

    The last step is one rename, so if the process is killed, the old or the new database is whole.
    """
    try:
        _require_backup(backup, database)
    except DatabaseProblem as problem:
        raise DatabaseProblem(problem.cause, "Nothing was changed. Name another backup.") from None
    with files.claimed(database), files.explained(database, source=backup):
        _give_to_bots_user(beside(database, ".lock"), database)
        with files.checked_copy(backup, beside(database, ".draft")) as draft:
            # The next start skips these ids too, but not if the host goes back to an old version.
            with closing(sqlite3.connect(draft)) as db, db:
                skip_lost_ids(db, time.time())
            _give_to_bots_user(draft, database)
            old = _keep_aside(database, ("", *JOURNALS))
            if old:
                _merge_journal(database, old)
            if not files.has_backup_name(files.inspect(draft)):
                files.restored_flag(database).touch(files.OWNER_ONLY)
            files.put_in_place(draft, database.resolve())
    return old


def is_unstarted_backup(database: Path) -> bool:
    """Whether the file is a backup that no bot has started from. Call it before opening the file.

    A backup has a `backup_name`, and is not in WAL mode, into which every start puts a database.
    """
    with files.explained(database):
        if not database.is_file():
            return False
        with database.open("rb") as file:
            if file.read(20)[18:] != b"\1\1":  # the header's write and read versions: 2 is WAL
                return False
        # SQLite would apply the journal of the database that was overwritten to this one.
        if old := _keep_aside(database, ("-wal",)):
            files.remove(database, ("-wal", "-shm"))
            log.warning("Moved the -wal file of an earlier database to %s", old)
        if not files.has_backup_name(files.inspect(database)):
            return False
        with closing(files.read_only(database)) as db:
            return db.execute("SELECT backup_name FROM bot").fetchall() != [(None,)]


def is_pending(db: sqlite3.Connection) -> bool:
    """Whether the bot has yet to finish its first start from a backup."""
    return bool(db.execute("SELECT restored FROM bot").fetchone()[0])


def mark_done(db: sqlite3.Connection) -> None:
    db.execute("UPDATE bot SET restored = 0")


def skip_lost_ids(db: sqlite3.Connection, now: float) -> None:
    """Make sure that no new game gets the id of one that was started after the backup.

    Such a game's buttons are still posted. Ids go on from the present time in milliseconds.
    """
    [(last,)] = db.execute("SELECT ifnull(max(seq), 0) FROM sqlite_sequence WHERE name = 'games'")
    db.execute("DELETE FROM sqlite_sequence WHERE name = 'games'")
    db.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (max(last, int(now * 1e3)),))


def _require_backup(backup: Path, database: Path) -> None:
    with files.explained(backup):
        if not files.inspect(backup):
            cause = "is empty" if backup.exists() else "does not exist"
        elif backup.stat().st_size % _SMALLEST_PAGE:  # SQLite reads a missing end as zeros
            cause = "is corrupt: it was cut short"
        elif backup.resolve() == database.resolve():
            cause = "is the database itself"
        else:
            return
    raise DatabaseProblem(f"{backup} {cause}", "")


def _keep_aside(database: Path, ends: tuple[str, ...]) -> Path | None:
    """Link or copy the database's files into a new folder, and return it. None if none exist."""
    found = [file for end in ends if (file := beside(database, end)).exists()]
    if not found:
        return None
    folder = database.resolve().with_name(f"replaced-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}Z")
    folder.mkdir(mode=0o700)
    try:
        _give_to_bots_user(folder, database)
        for file in found:
            try:
                os.link(file, folder / file.name)
            except OSError:  # the disk has no hard links
                _give_to_bots_user(Path(shutil.copy2(file, folder)), database)
    except OSError:
        shutil.rmtree(folder)
        raise
    return folder


def _merge_journal(database: Path, aside: Path) -> None:
    """Write the journal into the database and delete it. If that fails, remove `aside` too."""
    try:
        if database.exists():
            with closing(sqlite3.connect(database)) as db:
                if db.execute("PRAGMA wal_checkpoint(FULL)").fetchone()[0]:
                    raise sqlite3.OperationalError("another program is using it")
    except sqlite3.OperationalError:
        shutil.rmtree(aside)
        raise
    except sqlite3.DatabaseError:
        pass  # the database is damaged, which may be why the host is restoring
    files.remove(database, JOURNALS)


def _give_to_bots_user(file: Path, database: Path) -> None:
    """When run as root, give a file to the bot's user: whoever owns the database or its folder."""
    if os.name == "posix" and os.geteuid() == 0:
        for place in (database, database.resolve().parent):
            if place.exists() and (owner := place.stat()).st_uid:
                os.chown(file, owner.st_uid, owner.st_gid)
                return
