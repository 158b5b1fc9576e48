"""Upgrading a format 1 database of the growth benchmark's size, and being killed in the middle."""

import asyncio
import hashlib
import shutil
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

from benchmarks.growth import SIZES
from benchmarks.measure import RELEASES, report, scratch_bot, seconds, source_of
from bot.store.disk import files
from tests.standin.process import BotProcess

KILLS = 8
_GENERATE = """
import pathlib, sys, time
from benchmarks.history import generate
generate(pathlib.Path(sys.argv[1]), int(sys.argv[2]), time.time())
"""
_UPGRADE = """
import pathlib, sys
from bot.store.disk.files import prepare
prepare(pathlib.Path(sys.argv[1]))
"""
_KEPT = ("games", "seats", "puzzles", "moves", "players", "totals", "records", "daily_attempts")


async def python(code: str, *arguments: object, cwd: Path | None = None, limit: float = 900) -> int:
    """Run Python code, kill it if it takes `limit` seconds, and return its exit status."""
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", code, *map(str, arguments), cwd=cwd
    )
    with suppress(TimeoutError):
        return await asyncio.wait_for(process.wait(), limit)
    process.kill()
    return await process.wait()


def columns(path: Path) -> dict[str, int]:
    with closing(sqlite3.connect(path)) as db:
        return {table: len(db.execute(f"PRAGMA table_info({table})").fetchall()) for table in _KEPT}


def digest(path: Path, widths: dict[str, int]) -> str:
    """Hash the first columns of every row. A migration adds its own at the end."""
    found = hashlib.sha256()
    with closing(sqlite3.connect(path)) as db:
        for table, width in widths.items():
            for row in db.execute(f"SELECT * FROM {table}"):
                found.update(repr(row[:width]).encode())
    return found.hexdigest()


def reset(bot: BotProcess, original: Path) -> None:
    shutil.rmtree(bot.database.parent, ignore_errors=True)
    bot.database.parent.mkdir()
    shutil.copy(original, bot.database)


async def main() -> bool:
    async with scratch_bot() as bot:
        original, release = bot.folder / "format-1.db", await source_of(RELEASES[0], bot.folder)
        assert await python(_GENERATE, original, SIZES[-1], cwd=release) == 0
        widths = columns(original)
        whole = digest(original, widths)

        reset(bot, original)
        for commit in RELEASES[1:]:  # each upgrades by one format, and the last one's time counts
            source = await source_of(commit, bot.folder)
            has_folder = (source / "bot" / "store" / "disk").exists()
            upgrade = _UPGRADE if has_folder else _UPGRADE.replace(".disk.", ".")
            before = await seconds(python(upgrade, bot.database, cwd=source))
        with closing(sqlite3.connect(bot.database)) as db:
            assert db.execute("PRAGMA user_version").fetchone() == (len(RELEASES),)
        from_last = await seconds(python(_UPGRADE, bot.database))
        reset(bot, original)
        took = await seconds(python(_UPGRADE, bot.database))
        sizes = [path.stat().st_size / 1e6 for path in (original, bot.database)]
        kills = spoilt = 0
        for number in range(1, KILLS + 1):
            reset(bot, original)
            kills += await python(_UPGRADE, bot.database, limit=took * number / (KILLS + 1)) != 0
            failed = await python(_UPGRADE, bot.database)
            upgraded = files.inspect(bot.database, thorough=True) == len(files.migrations())
            spoilt += bool(failed) or not upgraded or digest(bot.database, widths) != whole
    return report(
        "Upgrade",
        ("The last release's own upgrade, by one format", f"{before:.1f} s", "", True),
        (
            "From the last release's format, with its backup",
            f"{from_last:.1f} s, {from_last / before:.2f}× that",
            "at most 3×",
            from_last <= 3 * before,
        ),
        ("From format 1, with its backup", f"{took:.1f} s", "", True),
        ("The database, before and after", "{:.0f} and {:.0f} MB".format(*sizes), "", True),
        (
            "Upgrades killed and run again that lost or changed a row",
            f"{spoilt} of {kills}",
            "0",
            kills > 0 and spoilt == 0,
        ),
    )
