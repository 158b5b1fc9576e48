"""Restoring a backup of the growth benchmark's size, and being killed in the middle."""

import asyncio
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from benchmarks.growth import SIZES
from benchmarks.history import generate
from benchmarks.measure import report, scratch_bot, seconds
from benchmarks.upgrade import KILLS, columns, digest, python, reset
from bot.store.disk import files
from bot.store.disk.files import DatabaseProblem

_RESTORE = """
import contextlib, os, sys
from bot.cli.main import main
os.environ["CODEBREAKER_DATABASE"] = sys.argv[1]
with contextlib.redirect_stdout(None):
    status = main(["restore", sys.argv[2]])
sys.exit(status)
"""
_PLAY_ON_AND_DIE = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript("PRAGMA wal_autocheckpoint = 0; UPDATE players SET name = 'since the backup'")
os._exit(0)
"""
LAST_STEP_KILLS = 8
"""Further kills, a few milliseconds apart from when the old files begin to be moved aside."""


async def main() -> bool:
    async with scratch_bot() as bot:
        database, (original, backup) = bot.database, (bot.folder / name for name in "ab")
        await asyncio.to_thread(generate, original, SIZES[-1], time.time())
        files.backup(original, backup)
        widths = columns(original)

        async def set_up() -> None:
            """Leave a database whose latest changes are only in its -wal file."""
            reset(bot, original)
            assert await python(_PLAY_ON_AND_DIE, database) == 0

        await set_up()
        names = {digest(database, widths): "old", digest(backup, widths): "restored"}

        def holds(path: Path) -> str:
            try:
                whole = files.inspect(path, thorough=True)
            except DatabaseProblem:
                return "bad"
            return names.get(digest(path, widths), "bad") if whole else "bad"

        def outcome() -> str:
            found, aside = holds(database), _aside(database)
            kept = found != "restored" or (aside and holds(aside[0] / database.name) == "old")
            return found if kept else "bad"

        await set_up()
        took = await seconds(python(_RESTORE, database, backup))
        assert outcome() == "restored"

        outcomes: Counter[str] = Counter()
        for number in range(KILLS + LAST_STEP_KILLS):
            await set_up()
            if number < KILLS:
                limit = took * (number + 1) / (KILLS + 1)
                killed = await python(_RESTORE, database, backup, limit=limit) != 0
            else:
                killed = await _kill_in_last_step(database, backup, 0.001 * 2 ** (number - KILLS))
            if killed:
                outcomes[outcome()] += 1
        megabytes = backup.stat().st_size / 1e6
    kills = outcomes.total()
    return report(
        "Restore",
        (f"Of {megabytes:.0f} MB", f"{took:.1f} s", "", True),
        (
            "Kills that left the old database, and the restored one",
            f"{outcomes['old']} and {outcomes['restored']}",
            "",
            True,
        ),
        (
            "Kills that left neither whole, or lost the old one",
            f"{outcomes['bad']} of {kills}",
            "0",
            kills > 0 and not outcomes["bad"],
        ),
    )


async def _kill_in_last_step(database: Path, backup: Path, delay: float) -> bool:
    """Returns whether `restore` was still running."""
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", _RESTORE, database, backup)
    while process.returncode is None and not _aside(database):  # noqa: ASYNC110
        await asyncio.sleep(0.001)
    await asyncio.sleep(delay)
    with suppress(ProcessLookupError):
        process.kill()
    return await process.wait() != 0


def _aside(database: Path) -> list[Path]:
    return list(database.parent.glob("replaced-*"))
