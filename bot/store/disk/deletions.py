"""Who has deleted their data lately, as keyed hashes in a file beside the database.

The file outlasts a restore, so that the deletions which the backup lacks can be made again. The
database notes the time of the last deletion that it has had.
"""

import logging
import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store.disk import files
from bot.store.keyed_hash import keyed_hash

log = logging.getLogger(__name__)


def file_of(database: Path) -> Path:
    """Its name begins otherwise than the database's, so that `mv codebreaker.db*` leaves it."""
    return database.resolve().with_name(f"deletions-of-{database.resolve().name}")


def record(db: sqlite3.Connection, user_id: int, now: float) -> None:
    """Note a deletion. If the file cannot be written, the deletion itself still goes ahead."""
    at = max(now, _last(db) + 0.001)  # in order, even if the clock was set back
    db.execute("UPDATE bot SET last_deletion = ?", (at,))
    try:
        with _opened(_file(db)) as kept:
            # One key for all, so that finding the players takes one hash each.
            [key] = kept.execute("SELECT key FROM deletions").fetchone() or [secrets.token_bytes()]
            kept.execute(
                "INSERT INTO deletions VALUES (?, ?, ?)", (at, key, keyed_hash(key, user_id))
            )
    except (OSError, sqlite3.Error) as error:
        log.error("A restore would undo a deletion, as %s failed: %s", _file(db), error)


def take_missed(db: sqlite3.Connection, users: Iterable[int]) -> list[int]:
    """Those of `users` whose deletion this database has not had. The caller must delete them."""
    if not (file := _file(db)).exists():
        return []
    with files.explained(file), _opened(file) as kept:
        missed = kept.execute("SELECT * FROM deletions WHERE at > ?", (_last(db),)).fetchall()
    if not missed:
        return []
    db.execute("UPDATE bot SET last_deletion = ?", (max(at for at, _, _ in missed),))
    key, digests = missed[0][1], {digest for _, _, digest in missed}
    return [user_id for user_id in users if keyed_hash(key, user_id) in digests]


def drop_before(database: Path, moment: float) -> None:
    if file_of(database).exists():
        with _opened(file_of(database)) as kept:
            kept.execute("DELETE FROM deletions WHERE at < ?", (moment,))


@contextmanager
def _opened(file: Path) -> Iterator[sqlite3.Connection]:
    if not file.exists():
        file.touch(files.OWNER_ONLY)
    with closing(sqlite3.connect(file)) as kept, kept:
        kept.execute("PRAGMA secure_delete = ON")
        kept.execute("CREATE TABLE IF NOT EXISTS deletions (at REAL, key BLOB, digest BLOB)")
        yield kept


def _file(db: sqlite3.Connection) -> Path:
    [(name,)] = db.execute("SELECT CAST(file AS BLOB) FROM pragma_database_list WHERE seq = 0")
    return file_of(Path(os.fsdecode(name)))


def _last(db: sqlite3.Connection) -> float:
    return float(db.execute("SELECT last_deletion FROM bot").fetchone()[0])
