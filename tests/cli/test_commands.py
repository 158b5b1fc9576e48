"""Starting, `check` and `backup`, as real processes."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from itertools import islice, permutations, product
from pathlib import Path

import pytest

from bot.store.disk import files
from tests.process.steps import moves, solo
from tests.standin.process import REPOSITORY, until
from tests.standin.server import TOKEN
from tests.support.messages import text


@pytest.mark.parametrize(
    ("command", "problem"),
    [
        *product([(), ("check",)], ["no token", "rejected", "not writable"]),
        (("check",), "unreachable"),  # the bot itself waits for Discord
    ],
)
async def test_each_problem_is_named_with_its_fix(stopped, command, problem):
    match problem:
        case "no token":
            stopped.token = None
            (stopped.folder / ".env.txt").write_text(f"DISCORD_TOKEN={TOKEN}")
            expected = ["no Discord token", ".env.txt", "Reset Token", "make demo"]
        case "rejected":
            stopped.token = f"{TOKEN}-expired"
            expected = ["rejected the token", "Reset Token"]
        case "unreachable":
            stopped.discord.fail("", "reset")
            expected = ["unreachable", "network"]
        case _:
            (stopped.folder / "data").write_text("a file where the folder should be")
            expected = ["not writable", "permissions"]
    status, output = await stopped.run(*command)

    assert status == 1
    assert [part for part in expected if part not in output] == []
    assert [part for part in ("Traceback", "Unclosed", TOKEN) if part in output] == []


async def test_check_works_beside_the_bot_and_prints_the_least_permissions(running):
    status, output = await running.run("check")
    assert status == 0
    assert "intact" in output
    assert "permissions=274877910016" in output


async def test_a_backup_taken_under_load_restores(running):
    async def keep_guessing(player):
        for code in islice(permutations("56789", 4), 100):
            await player.slash("guess", text="".join(code))
            await asyncio.sleep(0.2)

    players = [await solo(running, user_id, guesses=0) for user_id in range(1, 9)]
    load = asyncio.gather(*(keep_guessing(player) for player, _ in players))
    before = await until(lambda: len(moves(running)))
    status, _ = await running.run("backup", "safe/copy.db")
    again, refusal = await running.run("backup", "safe/copy.db")
    assert not load.done()
    load.cancel()
    await asyncio.wait([load])
    await running.stop()
    assert (status, again, "already exists" in refusal) == (0, 1, True)

    shutil.rmtree(running.database.parent)
    running.database.parent.mkdir()
    shutil.copy(running.folder / "safe" / "copy.db", running.database)
    await running.start()
    assert len(moves(running)) >= before
    player, board = players[0]
    assert "You win!" in text(await player.fill(board, "Guess", "1234"))


async def test_the_procfile_starts_under_honcho(stopped):
    shutil.copy(REPOSITORY / "Procfile", stopped.folder)
    del stopped.environment["STANDIN_CLOCKS"]
    scripts = str(Path(sys.executable).parent)
    stopped.environment["PATH"] = os.pathsep.join((scripts, os.environ["PATH"]))
    await stopped.start("-m", "honcho", "start")
    try:
        _, board = await solo(stopped)
    finally:
        await stopped.stop(signal.SIGTERM)
    assert "6 guesses left" in text(board)
    assert "worker.1" in stopped.log


async def test_output_that_a_pipe_cannot_encode_is_escaped(stopped):
    """On Windows a pipe has the encoding cp1252, and a bot's name or a path may have an emoji."""
    stopped.environment |= {"PYTHONIOENCODING": "cp1252", "CODEBREAKER_DATABASE": "🎲.db"}
    status, output = await stopped.run("check")
    assert (status, "\\U0001f3b2.db" in output) == (0, True)


ON_A_SMALL_DISK = """
mount -t tmpfs -o size=8m disk data && cp state/codebreaker.db* data || exit
{spoil}
"$0" -m bot status
"$0" -m bot backup copy.db
"""


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("spoil", ["cat /dev/zero > data/filler", "mount -o remount,ro data"])
async def test_status_and_backup_work_on_a_full_or_read_only_disk(running, spoil, killed):
    if not shutil.which("unshare") or not await asyncio.to_thread(can_unshare):
        pytest.skip("this needs a mount namespace")
    await solo(running)
    await (running.kill() if killed else running.stop())
    running.database.parent.rename(running.folder / "state")
    running.database.parent.mkdir()
    script = ON_A_SMALL_DISK.format(spoil=spoil)
    command = ["unshare", "-rm", "sh", "-c", script, sys.executable]
    status, output = await running.python("-c", f"import os; os.execvp('unshare', {command})")
    assert status == 0, output
    assert "Open games:      1" in output
    with closing(files.read_only(running.folder / "copy.db")) as copy:
        assert copy.execute("SELECT secret FROM puzzles").fetchall() == [("1234",)]


def can_unshare():
    return subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode == 0
