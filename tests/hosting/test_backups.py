"""Daily backups, on real files."""

import asyncio
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot.hosting import backups as schedule
from bot.hosting.backups import NEXT_LOOK, DailyBackups
from bot.play.runner import HostDefaults, Runner
from bot.store.disk import backups, files
from engine.kinds import DAY
from tests.standin.process import REPOSITORY, until

NOON = 1_773_144_000  # of 2026-03-10


@pytest.fixture
def runner(store):
    return Runner(store, lambda: NOON, HostDefaults())


@pytest.fixture
def daily(runner):
    return DailyBackups(runner, keep=2)


@pytest.fixture
def folder(database):
    return database.with_name("backups")


def name(day):
    return f"codebreaker.db.daily-202603{day}T120000Z.db"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def fatten(database):
    """Make a copy take several steps."""
    numbers = "WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n LIMIT 70000)"
    sql(database, f"{numbers} INSERT INTO servers (id) SELECT id FROM n")


def test_one_is_taken_a_day_and_the_newest_are_kept(daily, database, folder):
    sql(database, "INSERT INTO servers (id) VALUES (7)")
    daily.look(NOON)
    assert daily.look(NOON + DAY - 40) == 40
    assert set(contents(folder)) == {name(10)}
    daily.look(NOON + DAY)
    daily.look(NOON + 2 * DAY)
    assert set(contents(folder)) == {name(11), name(12)}
    assert files.inspect(folder / name(12)) == len(files.migrations())
    assert sql(folder / name(12), "SELECT id FROM servers") == [(7,)]
    assert {file.stat().st_mode & 0o777 for file in folder.iterdir()} == {0o600}


def test_with_none_wanted_none_is_taken_or_deleted(runner, daily, folder):
    DailyBackups(runner, keep=0).look(NOON)
    assert not folder.exists()
    daily.look(NOON)
    DailyBackups(runner, keep=0).look(NOON + DAY)
    assert set(contents(folder)) == {name(10)}


def test_no_other_file_is_deleted_whatever_its_name(daily, database, folder):
    daily.look(NOON)
    shutil.copy(folder / name(10), folder / name("01"))
    files.backup(database, folder / name("02"))
    (folder / name("03")).write_text("notes")
    files.backup(database, backups.file_for(database, folder, NOON))
    files.prepare(other := database.with_name("codebreaker.sqlite"))
    backups.take(other, NOON)
    others = contents(folder)
    del others[name(10)]

    for day in (1, 2, 3):
        daily.look(NOON + day * DAY)
    assert set(contents(folder)) == {*others, name(12), name(13)}
    assert contents(folder).items() > others.items()


def test_a_file_in_the_way_is_not_overwritten(daily, folder):
    folder.mkdir()
    (folder / name(10)).write_text("notes")
    daily.look(NOON)
    assert contents(folder) == {name(10): b"notes"}
    assert "already there" in daily.failure


def test_one_from_a_wrong_clock_neither_stops_backups_nor_stays(daily, folder):
    for moment in (NOON + 900 * DAY, NOON, NOON + DAY):
        daily.look(moment)
    assert set(contents(folder)) == {name(10), name(11)}


@pytest.mark.parametrize("fault", ["too full", "No space left"])
def test_a_failure_leaves_the_older_ones_and_is_tried_again(
    daily, database, folder, monkeypatch, fault
):
    def no_space(handle):
        raise OSError(28, "No space left on device")

    daily.look(NOON - 2 * DAY)
    daily.look(NOON - DAY)
    before = contents(folder)
    with monkeypatch.context() as patch:
        if fault == "too full":
            patch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=2**20))
        else:
            patch.setattr(os, "fsync", no_space)
        assert daily.look(NOON) == NEXT_LOOK
    assert contents(folder) == before
    assert daily.failure.startswith("2026-03-10 12:00 UTC: ")
    assert fault in daily.failure

    daily.look(NOON)
    assert (set(contents(folder)), daily.failure) == ({name("09"), name(10)}, "")


def test_a_damaged_database_does_not_push_out_good_backups(daily, database, folder):
    daily.look(NOON - DAY)
    with closing(sqlite3.connect(database)) as db:
        db.executescript(
            "PRAGMA writable_schema = ON; DELETE FROM sqlite_master WHERE name = 'games_open'"
        )
    daily.look(NOON)
    assert set(contents(folder)) == {name("09")}
    assert "integrity check" in daily.failure


def test_moves_during_a_copy_neither_wait_nor_restart_it(store, database):
    fatten(database)
    steps = []

    def move():
        steps.append(sql(database, "INSERT INTO servers DEFAULT VALUES"))
        return len(steps) > 10

    copy = backups.take(database, NOON, stopping=move)
    assert 3 <= len(steps) <= 10  # the exact number depends on SQLite's version
    assert sql(copy, "SELECT count(*), max(id) FROM servers") == [(70000, 70000)]


def test_kills_in_mid_copy_leave_one_draft_which_the_next_look_removes(daily, database, folder):
    daily.look(NOON)
    before = contents(folder)
    fatten(database)
    script = (
        "import os, sys, pathlib; from bot.store.disk.backups import take\n"
        "take(pathlib.Path(sys.argv[1]), int(sys.argv[2]), lambda: os.kill(os.getpid(), 9))"
    )
    left = []
    for moment in ("1", "2"):
        killed = subprocess.run([sys.executable, "-c", script, database, moment], cwd=REPOSITORY)
        assert killed.returncode == -signal.SIGKILL
        left.append(set(contents(folder)))
    assert left[0] == left[1] > set(before)
    daily.look(NOON)
    assert contents(folder) == before


async def test_stopping_waits_for_no_copy_and_leaves_no_draft(daily, database, folder, monkeypatch):
    fatten(database)
    stuck, released = threading.Event(), threading.Event()
    monkeypatch.setattr(schedule, "FIRST_LOOK", 0)
    monkeypatch.setattr(os, "fsync", lambda handle: (stuck.set(), released.wait()))
    running = asyncio.create_task(daily.run())
    await until(stuck.is_set)
    running.cancel()
    await asyncio.wait([running])
    released.set()
    await until(lambda: not any(folder.iterdir()))
    assert daily.failure == ""


def test_a_backup_to_a_folder_gets_a_dated_name_of_its_own(store, database, tmp_path):
    for expected in ("codebreaker-20260310T120000Z.db", "codebreaker-20260310T120000Z-2.db"):
        target = backups.file_for(database, tmp_path, NOON)
        assert target == tmp_path / expected
        files.backup(database, target)
    assert backups.file_for(database, tmp_path / "new", NOON) == tmp_path / "new"
