"""`codebreaker status` and the hourly line, beside a real process."""

import asyncio
import os
import platform
import re
import shutil
import signal
import sqlite3
import tomllib
from contextlib import closing

import discord
import pytest

from bot.cli import status as status_command
from bot.settings import Settings
from bot.store.disk import files, pulse
from tests.process.steps import duel, solo
from tests.standin.process import REPOSITORY, until

VERSION = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]["version"]


@pytest.fixture
def status(capsys):
    """The command's exit status and first line, without the cost of a process."""

    async def run(database):
        code = await asyncio.to_thread(status_command.status, Settings(database=database))
        run.output = capsys.readouterr().out
        return code, run.output.splitlines()[0]

    return run


def rows(output):
    return dict(re.findall(r"(?m)^([\w ]+): +(.*)$", output.partition("\n\n")[2]))


async def test_a_serving_bot_is_reported_with_its_figures_and_a_killed_one_is_not(running):
    await solo(running)
    await duel(running)
    await until(lambda: "Backed up to" in running.log)
    [backup] = (running.database.parent / "backups").iterdir()
    running.token = None
    calls = len(running.discord.calls)
    code, output = await running.run("status")

    assert (code, output.splitlines()[0]) == (0, "ok       Running, and connected to Discord")
    figures = rows(output)
    assert figures.pop("Last backup").endswith(f" UTC, {backup}")
    assert figures.pop("System").startswith(
        f"Python {platform.python_version()}, discord.py {discord.__version__}, SQLite 3."
    )
    assert figures == {
        "Version": VERSION,
        "Database": str(running.database),
        "Servers": "1",
        "Open games": "2",
        "Unsent messages": "0",
        **dict.fromkeys(("Last day", "Last 7 days", "Last 30 days"), "2 games, 2 players"),
    }
    assert not [call for call in running.discord.calls[calls:] if "@me" in call]

    await running.kill()
    code, output = await running.run("status")
    assert (code, output.splitlines()[0]) == (1, "PROBLEM  Not running.")
    assert rows(output)["Open games"] == "2"


async def test_a_frozen_bot_is_noticed(running, status, monkeypatch):
    os.kill(running.pid, signal.SIGSTOP)
    await asyncio.to_thread(os.waitid, os.P_PID, running.pid, os.WSTOPPED | os.WNOWAIT)
    with monkeypatch.context() as patch:
        patch.setattr(status_command, "FROZEN_AFTER", 1.5)
        code, verdict = await status(running.database)
    assert (code, verdict.split()[1]) == (1, "Frozen:")
    os.kill(running.pid, signal.SIGCONT)
    assert (await status(running.database))[0] == 0


async def test_a_bot_that_has_lost_a_shard_or_all_is_not_connected(stopped, status):
    gateway = stopped.discord.gateway
    gateway.shard_count = 2
    await stopped.start()
    for shard, where in ((1, " on 1 of 2 shards"), (0, "")):
        await gateway.drop(shard, resumable=True, stay_away=True)
        await until(lambda w=where: problem(stopped) == f"not connected to Discord{w}")
        assert await status(stopped.database) == (
            1,
            f"PROBLEM  Running, but not connected to Discord{where}. See its log.",
        )


def problem(bot):
    return (last := pulse.read(bot.database)) and last.problem


async def test_a_bot_that_cannot_write_is_not_serving(running, status):
    with closing(sqlite3.connect(running.database, isolation_level=None)) as intruder:
        async with running.skipping(61):  # or a write could begin that keeps the bot busy
            intruder.execute("BEGIN IMMEDIATE")
        await until(lambda: problem(running))
        code, verdict = await status(running.database)
    assert (code, "unable to write to its database" in verdict) == (1, True)


async def test_a_probe_that_never_lets_go_does_not_keep_the_bot_from_starting(stopped, status):
    stopped.database.parent.mkdir()
    with pulse.lock(stopped.database):
        await stopped.start()
        await solo(stopped)
    await until(lambda: pulse.read(stopped.database))
    assert (await status(stopped.database))[0] == 0


async def test_a_failed_backup_is_shown_until_one_works(stopped, status):
    stopped.database.parent.mkdir()
    (folder := stopped.database.with_name("backups")).write_text("in the way")
    await stopped.start()
    await until(lambda: "daily backup" in stopped.log and pulse.read(stopped.database))
    assert (await status(stopped.database))[0] == 0
    assert rows(status.output)["BACKUP FAILED"].endswith("UTC: File exists")
    assert rows(status.output)["Last backup"] == "none"

    folder.unlink()
    await stopped.skip(900)
    await until(lambda: "Backed up to" in stopped.log)
    await until(lambda: (last := pulse.read(stopped.database)) and not last.backup_failure)
    await status(stopped.database)
    assert "FAILED" not in status.output


async def test_no_database_and_an_old_one_are_told_apart_and_left_alone(status, database):
    code, verdict = await status(database)
    assert (code, "no database yet" in verdict) == (1, True)
    assert list(database.parent.iterdir()) == []

    shutil.copy(REPOSITORY / "tests" / "compatibility" / "format-1.db", database)
    code, verdict = await status(database)
    assert (code, "is of format 1" in verdict, files.inspect(database)) == (1, True, 1)


@pytest.mark.parametrize("home", ["", "-not", "/.."])
async def test_the_output_does_not_name_the_home_folder(status, with_tables, monkeypatch, home):
    monkeypatch.setenv("HOME", f"{with_tables.parent}{home}")
    await status(with_tables)
    shown = {"": "~", "-not": with_tables.parent, "/..": f"~/{with_tables.parent.name}"}[home]
    assert rows(status.output)["Database"] == f"{shown}/codebreaker.db"


async def test_the_first_line_of_a_run_gives_the_version_at_any_level(stopped):
    stopped.environment["CODEBREAKER_LOG_LEVEL"] = "WARNING"
    await stopped.connect()
    await until(lambda: "no database" in stopped.log)
    assert stopped.log.splitlines()[0].endswith(f"Codebreaker {VERSION}")


async def test_each_hour_has_one_line_that_names_nobody(running):
    def lines():
        return re.findall(r"In the last hour: (.*)", running.log)

    await solo(running, 123456)
    await solo(running, 123457)
    await duel(running, 123457)
    await running.skip(3600)
    assert await until(lines) == ["3 games started (solo 2, duel 1) with 3 players; 3 open now"]
    await running.skip(3600)
    assert await until(lambda: lines()[1:]) == ["0 games started; 3 open now"]


async def test_version_and_a_backup_to_a_folder(stopped):
    assert await stopped.run("--version") == (0, f"codebreaker {VERSION}\n")
    stopped.database.parent.mkdir()
    files.prepare(stopped.database)
    code, output = await stopped.run("backup", ".")
    [copy] = stopped.folder.glob("codebreaker-20*Z.db")
    assert (code, output) == (0, f"Backed up to {copy}\n")
