"""The database as a file: claiming, checking, creating, upgrading and copying it."""

import errno
import logging
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from importlib import resources
from pathlib import Path, PurePath
from secrets import token_hex
from urllib.parse import quote

from filelock import FileLock, Timeout

log = logging.getLogger(__name__)

APPLICATION_ID = 0x43444252  # "CDBR": marks a file, in its header, as this bot's database
FULL_CHECK_BYTES = 16 * 2**20
"""At start, a database larger than this is only spot-checked, so that starting never takes long."""
OWNER_ONLY = 0o600
JOURNALS = ("-wal", "-shm", "-journal")
_OWN_FILES = ("", *JOURNALS, ".lock", ".status", ".status.lock")
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'"
_INSTRUCTIONS_A_STEP = 100_000
"""How many of SQLite's instructions make one step of a copy, which is about a megabyte."""
_SPARE_BYTES = 8 * 2**20
"""Disk space that a copy must leave for players' moves, on top of a tenth of its own size."""


class DatabaseProblem(Exception):
    """The database cannot be used. The message names the cause and the fix."""

    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(f"{cause}. {fix}")
        self.cause = cause


class Interrupted(Exception):
    """A copy was given up because the bot is stopping."""


def migrations() -> list[str]:
    """Return the SQL scripts in order. Each leads to the next format version, starting with 1."""
    folder = resources.files("bot.store") / "migrations"
    scripts = sorted((file for file in folder.iterdir() if file.name.endswith(".sql")), key=str)
    return [script.read_text(encoding="utf-8") for script in scripts]


def beside(path: Path, end: str) -> Path:
    """Return the path of the file in the same folder whose name is that of `path` plus `end`."""
    return Path(f"{path.resolve()}{end}")


def restored_flag(path: Path) -> Path:
    """The empty file whose presence tells the next start that this database came from a backup."""
    return beside(path, ".restored")


def has_backup_name(version: int | None) -> bool:
    """Whether a database of this format has the column that marks it as a backup."""
    return version is not None and version > 1


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Keep other bots off this database. The system drops the claim however the process ends."""
    lock = FileLock(beside(path, ".lock"), mode=OWNER_ONLY)
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise DatabaseProblem(
                f"Another Codebreaker is already using {path}",
                "Stop it first, or give this one its own database.",
            ) from None
    try:
        yield
    finally:
        lock.release()


def inspect(path: Path, *, thorough: bool = False) -> int | None:
    """Check the database without changing it, and return its format version, or None if it is new.

    Raises a `DatabaseProblem` if the file is damaged, too new, or another program's.
    """
    with explained(path):
        if path.is_dir():
            raise DatabaseProblem(f"{path} is a folder", f"Name a file, such as {path / 'bot.db'}.")
        if not path.exists():
            return None
        with closing(read_only(path)) as db:
            version: int = db.execute("PRAGMA user_version").fetchone()[0]
            tables = [row[0] for row in db.execute(_TABLES)]
            if tables and db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise DatabaseProblem(
                    f"{path} is another program's database", "Choose another path."
                )
            if version > len(migrations()):
                raise DatabaseProblem(
                    f"{path} was written by a newer version of Codebreaker (format {version}; this "
                    f"one knows {len(migrations())})",
                    "Upgrade Codebreaker, or restore a backup.",
                )
            if thorough or path.stat().st_size <= FULL_CHECK_BYTES:
                _require_intact(db)
            else:
                for table in tables:
                    db.execute(f'SELECT * FROM "{table}" LIMIT 1').fetchall()
            return version or None  # an empty file has version 0


def require_writable(path: Path) -> None:
    """Raise a `DatabaseProblem` unless the database and its journal could be written."""
    with explained(path):
        folder = next(parent for parent in path.resolve().parents if parent.exists())
        # tempfile is no use here: on Windows it retries for hours in a folder that an ACL denies.
        (probe := folder / f".probe-{token_hex(8)}").touch(OWNER_ONLY)
        try:
            _require_wal(probe)
        finally:
            remove(probe)
        # Do not open the database to test it: closing it would drop this process's SQLite locks.
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError("the file is read-only")


def prepare(path: Path, *, from_backup: bool = False) -> None:
    """Create the database, or bring it to the present format after taking a backup.

    `from_backup` is recorded in the database, so that the bot calls off games that are out of date.
    """
    version, scripts, flag = inspect(path), migrations(), restored_flag(path)
    require_writable(path)
    log.info("Database: %s (%s)", path.resolve(), "existing" if version else "new")
    with explained(path):
        if version and version < len(scripts):
            copy = beside(path, f".format-{version}.{datetime.now(UTC):%Y%m%dT%H%M%S}.backup")
            with checked_copy(path, beside(path, ".draft")) as draft:
                put_in_place(draft, copy)
            log.info("Upgrading the database. Its backup: %s", copy)
        if from_backup:
            flag.touch()  # the next steps erase the signs of a backup, and may be cut short
        if not path.exists():
            path.touch(OWNER_ONLY)
        if path.stat().st_mode & 0o077:  # SQLite gives its journal files the same permissions
            _keep_private(path)
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.execute("PRAGMA journal_mode = WAL")
            for number, script in list(enumerate(scripts, start=1))[version:]:
                db.executescript(
                    f"BEGIN IMMEDIATE; {script}\n; PRAGMA application_id = {APPLICATION_ID};"
                    f"PRAGMA user_version = {number}; COMMIT;"
                )
            if flag.exists():
                db.execute("UPDATE bot SET restored = 1, backup_name = NULL")
                flag.unlink()


def backup(path: Path, target: Path, *, overwrite: bool = False) -> None:
    """Copy one consistent moment of the database, in use or not, to a single private file."""
    if not inspect(path):
        raise DatabaseProblem(f"There is no database at {path}", "Check [storage] database.")
    with explained(target, source=path):
        if target.resolve() in [beside(path, end) for end in _OWN_FILES]:
            raise DatabaseProblem(f"{target} is part of the database itself", "Name another file.")
        if target.exists() and not overwrite:
            raise DatabaseProblem(
                f"{target} already exists", "Choose another name, or add --force."
            )
        target.parent.mkdir(parents=True, exist_ok=True)
        with checked_copy(path, target.with_name(f".backup-{token_hex(8)}.draft")) as draft:
            put_in_place(draft, target)


@contextmanager
def checked_copy(
    source: Path, draft: Path, name: str = "", stopping: Callable[[], bool] = lambda: False
) -> Iterator[Path]:
    """Copy `source` to `draft`, mark the copy as a backup, and check it. All backups are made here.

    The caller renames the draft inside the `with` block; otherwise it is removed. So a failure
    spoils no earlier file. A daily backup stores its `name`, which tells it from a host's own.
    """
    remove(draft)  # a process that was killed may have left one
    try:
        with closing(read_only(source)) as db:
            _require_room(db, source, draft.parent)
            _require_intact(db)  # a copy of a damaged database could pass the check, but lack rows
            draft.touch(OWNER_ONLY)
            _copy_rows(db, draft, stopping)
        with closing(sqlite3.connect(draft)) as copy:
            if has_backup_name(copy.execute("PRAGMA user_version").fetchone()[0]):
                with copy:
                    copy.execute("UPDATE bot SET backup_name = ?", (name,))
            _require_intact(copy)
        yield draft
    finally:
        remove(draft)


def put_in_place(draft: Path, target: Path) -> None:
    """Rename a file, and flush its folder so that the new name survives a power cut."""
    draft.replace(target)
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def remove(path: Path, ends: tuple[str, ...] = ("", *JOURNALS)) -> None:
    """Delete a database file and its journals, if they are there."""
    for end in ends:
        with suppress(FileNotFoundError, NotADirectoryError):
            beside(path, end).unlink()


def read_only(path: Path) -> sqlite3.Connection:
    """Open a database for reading, also on a disk that is full or read-only."""
    db = sqlite3.connect(uri(path.resolve()), uri=True)
    try:
        db.execute(_TABLES).fetchall()
    except sqlite3.DatabaseError as error:
        db.close()
        if not error.sqlite_errorname.startswith(_CANNOT_WRITE):
            raise
        # SQLite could not write its -shm file, so no bot has the database open.
        wal = beside(path, "-wal")
        how = "readonly_shm" if wal.exists() and wal.stat().st_size else "immutable"
        return sqlite3.connect(f"{uri(path.resolve())}&{how}=1", uri=True)
    return db


_CANNOT_WRITE = ("SQLITE_CANTOPEN", "SQLITE_READONLY_DIRECTORY", "SQLITE_IOERR_SHM", "SQLITE_FULL")


def uri(path: PurePath) -> str:
    """Return the URI that opens a file read-only. `Path.as_uri` would fail for a network path."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode=ro"


@contextmanager
def explained(path: Path, source: Path | None = None) -> Iterator[None]:
    """Turn an error into a `DatabaseProblem` about `path`, or about `source` if that is corrupt."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise DatabaseProblem(
            f"{path} is not writable or readable: {getattr(error, 'strerror', None) or error}",
            "Check the folder's permissions and free space, or choose another path.",
        ) from error
    except sqlite3.DatabaseError as error:
        raise DatabaseProblem(
            f"{source or path} is corrupt: {error}",
            "It was left untouched. Restore a backup, or move the file away to start afresh.",
        ) from error


def _copy_rows(db: sqlite3.Connection, draft: Path, stopping: Callable[[], bool]) -> None:
    """Write one snapshot of the database's rows into fresh pages in the empty file `draft`.

    `Connection.backup` would copy the old pages, whose unused parts can still hold the ids of
    players who have deleted their data.
    """
    failure: Exception | None = None

    def after_step() -> bool:
        nonlocal failure  # SQLite drops an exception that is raised here
        try:
            if stopping():
                raise Interrupted
            # Flush a little at a time, as players' commits would queue behind one large flush.
            os.fsync(file.fileno())
        except (Interrupted, OSError) as error:
            failure = error
        return failure is not None

    with draft.open("r+b") as file:
        db.set_progress_handler(after_step, _INSTRUCTIONS_A_STEP)
        try:
            # The name is passed as bytes, as a file's name need not be valid UTF-8.
            db.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(draft.resolve()),))
        except sqlite3.OperationalError as error:
            raise failure or error from None
        os.fsync(file.fileno())


def _require_wal(empty_file: Path) -> None:
    """Refuse a disk on which SQLite cannot use WAL mode. SQLite only answers with another mode."""
    with closing(sqlite3.connect(empty_file, isolation_level=None)) as db:
        db.execute("PRAGMA synchronous = OFF")
        [(mode,)] = db.execute("PRAGMA journal_mode = WAL")
    if mode != "wal":
        raise DatabaseProblem(
            f"SQLite cannot use its write-ahead log (WAL) in {empty_file.parent}, as that disk "
            "offers no shared memory, like many network disks",
            "Set CODEBREAKER_DATABASE to a file on a local disk.",
        )


def _require_intact(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError("the database fails SQLite's integrity check")


def _require_room(db: sqlite3.Connection, source: Path, folder: Path) -> None:
    """Refuse a copy that would fill the disk, as players' moves would then fail."""
    [(needed,)] = db.execute(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    )
    if folder.stat().st_dev == source.stat().st_dev:
        needed += needed // 10 + _SPARE_BYTES
    if (free := shutil.disk_usage(folder).free) < needed:
        raise OSError(
            errno.ENOSPC,
            f"the disk is too full, with {free / 1e6:.1f} MB free and {needed / 1e6:.1f} MB needed",
        )


def _keep_private(path: Path) -> None:
    try:
        for file in (beside(path, end) for end in _OWN_FILES):
            if file.exists():
                file.chmod(OWNER_ONLY)
    except PermissionError:
        log.warning("Other users can read %s, and only its owner can change that.", path)
