"""Discord refuses a screen: what the log, `status` and the player are told."""

import asyncio
import re
from types import SimpleNamespace

import discord
import pytest

from bot.delivery.failures import describe
from bot.store.disk import pulse
from tests.process.anywhere import meet, start_with_user_install
from tests.process.steps import challenge, moves, private, solo
from tests.standin.payloads import CHANNEL_ID, COMPONENTS_V2
from tests.standin.players import Player
from tests.standin.process import until
from tests.standin.rest import BAD_LENGTH
from tests.standin.server import TOKEN
from tests.support.messages import text

FIELD = "data.components.0.label"
WHY = f"HTTP 400, code 50035, in {FIELD} ({BAD_LENGTH})"
AUTOMOD, ARCHIVED, NO_PERMISSION = (400, 200000), (400, 50083), (403, 50013)


def refuse(bot, pattern="callback", **options):
    return bot.discord.fail(pattern, 400, field=FIELD, **{"times": 1} | options)


def logged(bot):
    return re.findall(rf"ERROR .*Discord refused (.*): {re.escape(WHY)}\.", bot.log)


async def next_pulse(bot):
    """A pulse that was begun after this was called."""
    before = await until(lambda: pulse.read(bot.database))
    return await until(
        lambda: (p := pulse.read(bot.database)) and p.number > before.number + 1 and p
    )


async def test_each_refused_form_is_named_and_its_player_can_do_as_told(running):
    alice, board = await solo(running)
    refuse(running)
    apology = await alice.press(board, "Guess")
    assert (private(apology), "Use `/guess` instead" in text(apology)) == (True, True)
    await alice.slash("guess", text="1243")
    assert moves(running) == ["1243"]

    carol = Player(running.discord, 3)
    menu = await carol.slash("help")
    refuse(running)
    assert "Use `/challenge` instead" in text(await carol.press(menu, "Duel"))

    _, dave, card = await challenge(running, 3)
    board = await dave.press(card, "Accept")
    refuse(running)
    assert "DM me your secret" in text(await carol.press(board, "Set secret"))
    await carol.dm("banana 9")
    await until(lambda: running.sql("SELECT 1 FROM puzzles WHERE secret = 'banana'"))

    assert logged(running) == [
        "the form SubmitGuess, for the button OpenGuess",
        "the form SubmitDuelForm, for the button OpenDuelForm",
        "the form SubmitSecret, for the button OpenSecret",
    ]


async def test_no_command_or_dm_is_suggested_where_it_may_not_work(stopped):
    alice, bob, _ = meet(await start_with_user_install(stopped))
    own = await alice.slash("play")
    duel = await bob.press(await alice.slash("challenge", member=bob.id), "Accept")
    for board, label in ((own, "Guess"), (duel, "Set secret")):
        refuse(stopped)
        assert "refused to show my answer" in text(await alice.press(board, label))


async def test_answers_jobs_and_dm_answers_are_all_logged_and_counted(running):
    alice, bob, card = await challenge(running)
    board = await bob.press(card, "Accept")
    await running.outbox_empty()
    refuse(running, "POST /channels/1000")
    await alice.dm("xylophone 9")
    await running.outbox_empty()
    await until(lambda: logged(running))
    refuse(running, "POST /channels/1000")
    await Player(running.discord, 5).dm("marimba")
    await until(lambda: logged(running)[1:])
    refuse(running)
    await bob.slash("guess", text="saxophone")
    await running.outbox_empty()
    refuse(running)
    await Player(running.discord, 5).slash("privacy export")

    expected = [
        "a message with OpenSecret, for the job Confirm",
        r"a \w+ with [\w, ]+, for a typed DM",
        r"a card with [\w, ]*PlayGuess[\w, ]*, for the command /guess",
        "a message with a file, for the command /privacy export",
    ]
    assert re.fullmatch("\n".join(expected), "\n".join(logged(running)))
    await next_pulse(running)
    code, output = await running.run("status")
    verdict = output.splitlines()[0]
    assert (code, verdict.startswith("PROBLEM  Discord has refused 4 screens")) == (1, True)
    assert verdict.endswith(f"UTC, was {expected[-1]}: {WHY}.")
    hidden = ("xylophone", "saxophone", "marimba", "interaction-token", TOKEN, board["id"])
    assert [part for part in hidden if part in running.log + output] == []


async def test_status_fails_for_an_hour_after_a_refusal_and_only_in_that_run(running):
    async def refuse_one():
        refuse(running, sending=f'"flags": {COMPONENTS_V2}')
        await Player(running.discord, len(logged(running)) + 1).slash("play")
        await running.outbox_empty()

    async def faults():
        return "".join((await next_pulse(running)).faults)

    await refuse_one()
    await running.skip(3000)
    await refuse_one()
    assert "2 screens" in await faults()
    await running.skip(700)
    assert "1 screen " in await faults()
    await running.skip(3000)
    assert await faults() == ""

    await refuse_one()
    assert "1 screen " in await faults()
    await running.stop()
    assert "refused" not in (await running.run("status"))[1]
    await running.start()
    assert (await running.run("status"))[0] == 0


async def test_what_automod_or_a_permission_refuses_is_logged_but_does_not_count(running):
    for user_id, (status, code) in enumerate((AUTOMOD, ARCHIVED, NO_PERMISSION), 1):
        posting = running.discord.fail(f"POST /channels/{CHANNEL_ID}/", status, code, times=1)
        running.discord.fail("callback", status, code, times=1)
        asking = asyncio.create_task(Player(running.discord, user_id).slash("play"))
        await until(lambda c=code: f"code {c}, for the command /play" in running.log)
        await until(lambda p=posting: p.hits)
        asking.cancel()
    await next_pulse(running)
    assert (await running.run("status"))[0] == 0
    assert "ERROR" not in running.log


@pytest.mark.parametrize("fields", [1, 26])
def test_every_field_is_described_by_its_codes_and_none_by_its_text(fields):
    wrong = [{"code": code, "message": "In banana: no"} for code in ("TOO_LONG", "NOT_UNIQUE")]
    errors = {"components": {str(n): {"label": {"_errors": wrong}} for n in range(fields)}}
    body = {"code": 50035, "message": "banana", "errors": errors}
    error = discord.HTTPException(SimpleNamespace(status=400, reason=""), body)
    each = (f"components.{n}.label (TOO_LONG NOT_UNIQUE)" for n in range(fields))
    assert describe(error) == f"HTTP 400, code 50035, in {', '.join(each)}"
