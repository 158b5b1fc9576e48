"""Discord is away or refuses the bot, or its application is set up wrongly."""

import asyncio

import pytest

from bot.store.disk import pulse
from tests.process.steps import challenge, duel, notices, solo
from tests.standin.process import until
from tests.standin.rest import BAD_LENGTH
from tests.standin.server import TOKEN
from tests.support.messages import text

LOGIN_CALLS = ["GET /users/@me", "GET /oauth2/applications", "GET /gateway/bot"]
BAN = 20 * 60


async def verdict(bot, expected):
    """The exit status of `status`, once its first line has the expected text."""
    await until(lambda: (last := pulse.read(bot.database)) and expected in last.problem)
    code, output = await bot.run("status")
    assert expected in output.splitlines()[0]
    return code


async def until_serving(bot):
    await until(lambda: (last := pulse.read(bot.database)) and not last.problem)


@pytest.mark.parametrize("failure", [503, "reset"])
async def test_each_call_of_a_login_may_fail_and_the_bot_waits_and_tries_again(stopped, failure):
    # aiohttp itself repeats a GET that was reset, once.
    times = 2 if failure == "reset" else 1
    faults = [stopped.discord.fail(call, failure, times=times) for call in LOGIN_CALLS]
    await stopped.launch()
    for wait in (2, 4, 8):
        await until(lambda w=wait: f"tries again in {w} seconds" in stopped.log)
        await stopped.skip(wait)
    await until_serving(stopped)
    assert "6 guesses left" in text((await solo(stopped))[1])
    assert [fault.hits for fault in faults] == [times] * 3
    assert stopped.discord.gateway.shards[0].sessions == 1
    assert await stopped.stop() == 0
    assert [part for part in ("Traceback", "Unclosed") if part in stopped.log] == []


async def test_a_bot_that_waits_for_discord_says_so_and_can_be_stopped(stopped):
    stopped.discord.fail("", "reset")
    await stopped.launch()
    await until(lambda: "unreachable" in stopped.log and "network" in stopped.log)
    assert await verdict(stopped, "not connected") == 1
    assert await stopped.stop() == 0
    assert [part for part in ("Traceback", "Unclosed", TOKEN) if part in stopped.log] == []


@pytest.mark.parametrize("call", LOGIN_CALLS[::2])
async def test_a_refusal_at_login_is_not_repeated(stopped, call):
    refusal = stopped.discord.fail(call, 403)
    code, output = await stopped.run()
    assert (code, refusal.hits, "HTTP 403" in output) == (1, 1, True)


async def test_check_names_a_ban_and_its_length(stopped):
    stopped.discord.fail("", "ban", retry_after=BAN)
    code, output = await stopped.run("check")
    assert (code, "Cloudflare" in output, "20 min" in output) == (1, True, True)
    assert "firewall" not in output


async def test_a_ban_at_start_is_named_and_sat_out(stopped):
    ban = stopped.discord.fail("", "ban", retry_after=BAN)
    await stopped.launch()
    assert await verdict(stopped, "Cloudflare") == 1
    assert "20 min" in stopped.log
    assert "firewall" not in stopped.log
    await stopped.skip(BAN - 120)
    await verdict(stopped, " 2 min")
    assert ban.hits == 1

    ban.end()
    await stopped.skip(120)
    await until_serving(stopped)


@pytest.mark.parametrize("met_by", ["POST /channels", "callback"])
async def test_a_ban_during_play_stops_the_calls_and_the_clocks(running, met_by):
    await duel(running)
    running.discord.fail(met_by, "ban", retry_after=BAN, times=1)
    challenging = asyncio.create_task(challenge(running, 3))
    assert await verdict(running, "Cloudflare") == 1
    calls = len(running.discord.calls)
    await running.pass_time(BAN - 120)
    assert [call for call in running.discord.calls[calls:] if "/channels" in call] == []

    await running.pass_time(150)
    await until(lambda: any("<@4>" in notice for notice in notices(running)))
    challenging.cancel()
    assert running.sql("SELECT phase FROM games WHERE id = 1") == [("guessing",)]
    assert running.log.count("Cloudflare") == 1
    await until_serving(running)


async def test_rejected_commands_fail_the_status_until_they_are_taken(stopped):
    rejection = stopped.discord.fail("PUT /applications", 400, field="3.description")
    await stopped.start()
    expected = f"rejected its commands (HTTP 400, code 50035, in 3.description ({BAD_LENGTH}))"
    assert await verdict(stopped, expected) == 1

    rejection.end()
    await stopped.pass_time(90)
    await until_serving(stopped)
    assert stopped.discord.commands
    assert (await stopped.run("status"))[0] == 0


@pytest.mark.parametrize("command", [(), ("check",)], ids=["run", "check"])
async def test_an_interactions_endpoint_is_named_with_its_fix(stopped, command):
    stopped.discord.application["interactions_endpoint_url"] = "https://example.invalid/hook"
    code, output = await stopped.run(*command)
    assert (code, "Interactions Endpoint URL" in output, "empty that" in output) == (1, True, True)
    assert "Traceback" not in output


async def test_a_required_code_grant_fails_the_check_but_servers_play_on(stopped):
    stopped.discord.application["bot_require_code_grant"] = True
    code, output = await stopped.run("check")
    assert (code, "Code Grant" in output, "turn it off" in output) == (1, True, True)
    await stopped.start()
    assert "Code Grant" in stopped.log
    assert "6 guesses left" in text((await solo(stopped))[1])


@pytest.mark.parametrize(
    ("user_install", "public", "warns"),
    [(True, False, True), (True, True, False), (False, False, False)],
)
async def test_check_warns_that_user_install_needs_a_public_bot(
    stopped, user_install, public, warns
):
    stopped.discord.application["bot_public"] = public
    if user_install:
        stopped.discord.allow_user_install()
    code, output = await stopped.run("check")
    assert (code, "turn Public Bot on" in output) == (0, warns)
