"""The stand-in keeps every bot from the real Discord, and skips time only when the bot is idle.

The tests of the redirection run small programs that only print, and never a bot.
"""

import asyncio
import sqlite3
import sys
import time
from contextlib import closing

import pytest

from tests.process.steps import challenge, notices, solo
from tests.standin.network import Network
from tests.standin.process import until
from tests.standin.server import TOKEN, Discord, Exchange
from tests.support.messages import text

PRINT_TOKEN = "import os; print(os.environ.get('DISCORD_TOKEN'))"


async def test_a_launcher_that_ignores_the_environment_is_redirected_all_the_same(stopped):
    launcher = stopped.folder / "launcher"
    launcher.write_text(f"#!{sys.executable} -E\nimport discord; print(discord.http.Route.BASE)")
    launcher.chmod(0o700)
    assert await stopped.python(str(launcher)) == (0, f"http://{stopped.discord.address}/api\n")


@pytest.mark.parametrize("option", ["-E", "-I", "-S", "-Ec"])
async def test_an_option_that_would_skip_the_redirection_is_refused(stopped, option):
    with pytest.raises(ValueError, match=option):
        await stopped.launch(option, "-c", "pass")
    assert stopped.process is None


async def test_a_token_cannot_be_handed_over_past_the_redirection(stopped):
    stopped.environment["DISCORD_TOKEN"] = TOKEN
    with pytest.raises(ValueError, match="redirected"):
        await stopped.python("-c", "pass")


async def test_a_child_has_the_token_only_if_it_is_redirected_too(stopped):
    async def token_seen(*options):
        child = [sys.executable, *options, "-c", PRINT_TOKEN]
        return await stopped.python("-c", f"import subprocess; subprocess.run({child})")

    assert await token_seen() == (0, f"{TOKEN}\n")
    assert await token_seen("-E") == (0, "None\n")


@pytest.mark.parametrize(("age", "stalled", "late"), [(1, 0, False), (5, 0, True), (5, 4, False)])
def test_an_answer_has_three_seconds_besides_any_wait_for_a_core(age, stalled, late):
    discord = Discord()
    discord.stalled = lambda: 100 + stalled
    exchange = Exchange(1, 1, None, None, 0, stalled_before=100, sent_at=time.perf_counter() - age)
    assert discord.is_too_late(exchange) == late


async def test_a_skip_waits_for_a_call_that_is_on_its_way(running):
    running.discord.network = Network(round_trip=(0.5, 0.5))
    await challenge(running)
    await running.skip(30)
    assert len(notices(running)) == 1
    assert running.sql("SELECT 1 FROM outbox") == []


async def test_a_skip_waits_for_a_write_that_is_under_way(running):
    alice, _ = await solo(running)
    with closing(sqlite3.connect(running.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        before = alice.last
        guess = asyncio.create_task(alice.slash("guess", text="1243"))
        await until(lambda: alice.last is not before)
        skip = asyncio.create_task(running.skip(30))
        await until(lambda: alice.last.deferred)
        assert not skip.done()
    await skip
    assert "1243" in text(guess.result())
