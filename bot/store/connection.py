"""Running work on the database: whole transactions at a time, off the event loop."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.store.disk import files, restore

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

LOCK_WAIT = 30.0
"""Seconds that a write waits for another program to let go of the database."""
_BUSY_TIMEOUT = 0.25


class _Connection(aiosqlite.Connection):
    """An aiosqlite connection that runs a whole function on its thread, not just one statement.

    One hop between threads then serves a whole move. And as that function cannot await, no call
    to Discord and no cancellation can fall inside a transaction.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(partial(connect, path), iter_chunk_size=64)

    async def run(self, work: Work[T]) -> T:
        result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


def connect(path: Path) -> sqlite3.Connection:
    """Open a prepared database with the settings that every connection needs."""
    db = sqlite3.connect(path, isolation_level=None, timeout=_BUSY_TIMEOUT, cached_statements=256)
    db.row_factory = sqlite3.Row
    db.executescript(
        "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
    )
    return db


class Store:
    """The open database. Writes run one after another; reads never wait for them."""

    def __init__(self, path: Path, writer: _Connection, reader: _Connection) -> None:
        self.path = path
        self.on_outside_write: Callable[[], None] = lambda: None
        """Called on the writer's thread when another program has changed the database."""
        self._data_version: int | None = None
        self._long_read = asyncio.Lock()
        self._writer = writer
        self._reader = reader
        self._waiting: list[tuple[Work[Any], asyncio.Future[Any]]] = []
        self._committer: asyncio.Task[None] | None = None
        self._closing = False

    async def read(self, work: Work[T]) -> T:
        """Run `work` on one snapshot of what is committed."""
        return await self._reader.run(partial(_in_snapshot, work))

    async def read_at_length(self, work: Work[T]) -> T:
        """Run a slow read on a connection and a thread of its own, so that other reads go on."""

        def apart() -> T:
            with closing(connect(self.path)) as db:
                return _in_snapshot(work, db)

        async with self._long_read:
            return await asyncio.to_thread(apart)

    async def empty_journal(self) -> bool:
        """Erase the old pages in the `-wal` file. Returns False if a reader prevented that."""
        checkpoint = "PRAGMA wal_checkpoint(TRUNCATE)"
        return not await self._writer.run(lambda db: db.execute(checkpoint).fetchone()["busy"])

    def write(self, work: Work[T]) -> asyncio.Future[T]:
        """Run `work` as a transaction, after all earlier ones. The result comes once it is on disk.

        If it raises, nothing that it wrote is kept. Writes that arrive during a commit share
        the next one, so a busy bot does not wait for the disk once per move.
        """
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, done))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        return done

    async def finish(self) -> None:
        """Wait for the queued writes. Any that another program's lock holds up now fail at once."""
        self._closing = True
        if self._committer:
            await asyncio.wait([self._committer])

    async def _commit_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                results = await self._writer.run(partial(self._commit, [w for w, _ in batch]))
            except Exception as error:
                results = [(None, error)] * len(batch)
            for (_, done), (value, failure) in zip(batch, results, strict=True):
                if done.cancelled():
                    continue
                if failure:
                    done.set_exception(failure)
                else:
                    done.set_result(value)

    def _commit(
        self, batch: list[Work[Any]], db: sqlite3.Connection
    ) -> list[tuple[Any, Exception | None]]:
        self._begin(db)
        try:
            data_version = db.execute("PRAGMA data_version").fetchone()[0]
            if data_version != self._data_version:
                self._data_version = data_version
                self.on_outside_write()
            results = [in_savepoint(work, db) for work in batch]
            db.execute("COMMIT")
        finally:
            db.rollback()  # does nothing after a commit
        return results

    def _begin(self, db: sqlite3.Connection) -> None:
        # SQLite's own wait cannot be interrupted, so it is kept short and repeated.
        give_up_at = time.perf_counter() + LOCK_WAIT
        while not db.in_transaction:
            try:
                db.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                busy = error.sqlite_errorname.startswith("SQLITE_BUSY")
                if not busy or self._closing or time.perf_counter() > give_up_at:
                    raise


def in_savepoint(work: Work[T], db: sqlite3.Connection) -> tuple[T | None, Exception | None]:
    """Run `work` and return `(result, None)`. If it raises, undo it and return `(None, error)`."""
    db.execute("SAVEPOINT work")
    try:
        value = work(db)
    except Exception as error:
        if not db.in_transaction:  # a full disk makes SQLite roll back the whole batch
            raise
        db.execute("ROLLBACK TO work")
        db.execute("RELEASE work")
        return None, error
    db.execute("RELEASE work")
    return value, None


def _in_snapshot(work: Work[T], db: sqlite3.Connection) -> T:
    db.execute("BEGIN")
    try:
        return work(db)
    finally:
        db.rollback()


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    """Claim the database for this process, create or upgrade it, and close it afterwards."""
    with files.claimed(path):
        files.prepare(path, from_backup=restore.is_unstarted_backup(path))
        writer, reader = _Connection(path), _Connection(path)
        async with writer, reader:
            await reader.execute_fetchall("PRAGMA query_only = ON")
            store = Store(path, writer, reader)
            try:
                yield store
            finally:
                await store.finish()
