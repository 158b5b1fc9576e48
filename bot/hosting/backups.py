"""Taking a backup every day, on a thread and a connection that no player waits for."""

import asyncio
import logging
import sqlite3
import threading
from contextlib import suppress

from bot.hosting.wording import moment
from bot.play.runner import Runner
from bot.store.disk import backups, deletions, files
from engine.kinds import DAY, MINUTE

log = logging.getLogger(__name__)

FIRST_LOOK = 10.0
"""Seconds before the bot first looks whether a backup is due, so that starting is not slowed."""
NEXT_LOOK = 15 * MINUTE
"""The most seconds between two looks, and so the wait before a failed backup is tried again."""
_STOP_SECONDS = 0.5


class DailyBackups:
    def __init__(self, runner: Runner, keep: int) -> None:
        self.failure = ""
        """When and why the last backup failed. Empty if it succeeded."""
        self._database = runner.store.path
        self._clock = runner.clock
        self._keep = keep
        self._stopping = threading.Event()

    async def run(self) -> None:
        wait = FIRST_LOOK
        while True:
            await asyncio.sleep(wait)
            wait = await self._on_own_thread(self._clock())

    def look(self, now: float) -> float:
        """Take a backup if one is due. Returns the seconds until the next look."""
        try:
            due_in = self._take_if_due(now)
            self._forget_old_deletions(now)
        except files.Interrupted:
            return NEXT_LOOK
        except Exception as error:
            cause = getattr(error, "strerror", None) or error
            self.failure = f"{moment(now)}: {cause}"
            log.error(
                "The daily backup to %s failed: %s. Older ones are kept, and it is tried again "
                "in %.0f minutes.",
                backups.folder_of(self._database),
                cause,
                NEXT_LOOK / MINUTE,
                exc_info=not isinstance(error, OSError | sqlite3.Error),
            )
            return NEXT_LOOK
        self.failure = ""
        return min(due_in, NEXT_LOOK)

    def _take_if_due(self, now: float) -> float:
        """Take a backup unless there is one from the last day. Returns seconds until the next."""
        if not self._keep:
            with suppress(OSError):  # with backups off, the bot may have no access to the folder
                backups.remove_draft(self._database)
            return DAY
        ages = [now - backup.taken_at for backup in backups.daily(self._database)]
        recent = [age for age in ages if abs(age) < DAY]
        if not recent:
            log.info("Backed up to %s", backups.take(self._database, now, self._stopping.is_set))
        backups.remove_draft(self._database)
        backups.prune(self._database, self._keep, now)
        return DAY - min(recent) if recent else DAY

    def _forget_old_deletions(self, now: float) -> None:
        """Drop each record of a deletion that is older than `keep` days and than every backup."""
        with suppress(OSError, sqlite3.Error):  # the next look tries again
            since = [now - max(self._keep, 1) * DAY, *backups.times_taken(self._database)]
            deletions.drop_before(self._database, min(since))

    async def _on_own_thread(self, now: float) -> float:
        """Run `look` on a daemon thread, as checking a large copy must not delay the exit."""
        loop = asyncio.get_running_loop()
        done: asyncio.Future[float] = loop.create_future()

        def work() -> None:
            wait = self.look(now)
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(done.set_result, wait)

        threading.Thread(target=work, name="backup", daemon=True).start()
        try:
            return await asyncio.shield(done)
        except asyncio.CancelledError:
            self._stopping.set()
            await asyncio.wait([done], timeout=_STOP_SECONDS)  # let the thread remove its draft
            raise
