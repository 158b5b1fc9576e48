"""No time runs out while Discord is out of reach, however quietly it has gone."""

import asyncio

from bot.store.disk import pulse
from tests.process.steps import boards, duel, solo
from tests.standin.players import Player
from tests.standin.process import until
from tests.support.messages import text


def run_out_in(bot, seconds):
    deadline = "? - iif(day IS NULL, (SELECT downtime FROM bot), 0)"
    bot.sql(f"UPDATE games SET deadline = {deadline}", bot.discord.now() + seconds)


def in_outage(bot):
    return bot.sql(
        "SELECT 1 FROM outages WHERE abs(ended - ?) < 20 AND ended - began > 5", bot.discord.now()
    )


async def until_out_of_reach(bot):
    """Wait until the bot gives Discord up. That takes real seconds, which no skip shortens."""
    await until(lambda: (last := pulse.read(bot.database)) and "not connected" in last.problem)
    await bot.idle()


async def test_a_gateway_that_dies_silently_forfeits_nobody(running):
    _, bob, board = await duel(running)
    await bob.press(board, "A")
    running.discord.gateway.silent = True
    run_out_in(running, 4)
    await until_out_of_reach(running)  # which it asks about only when the time is up
    assert running.sql("SELECT phase FROM games") == [("guessing",)]

    running.discord.gateway.silent = False
    await running.discord.gateway.drop(resumable=True)
    await until(lambda: in_outage(running))
    assert running.sql("SELECT phase FROM games") == [("guessing",)]  # its last seconds are back
    await until(lambda: running.sql("SELECT stop FROM games") == [("timed_out",)])


async def test_while_every_call_fails_nobody_wins_or_loses(running):
    _, bob, board = await duel(running)
    await bob.press(board, "A")
    player, _ = await solo(running, 3)
    await player.slash("guess", text="5678")
    await player.slash("daily", guess="5678")
    racer = Player(running.discord, 4)
    await racer.press(await racer.slash("race", minutes=1), "Start")
    await running.outbox_empty()
    run_out_in(running, 30)

    outage = running.discord.fail("", 503)
    racer.patience = 0.1
    await asyncio.gather(racer.slash("board"), return_exceptions=True)
    await until_out_of_reach(running)
    await running.pass_time(180)
    outage.end()
    await until(lambda: "Round 1 of 3" in text(boards(running)[-1]))

    assert running.sql("SELECT kind, phase, stop FROM games") == [
        ("duel", "guessing", None),
        ("solo", "guessing", None),
        ("daily", "over", "called_off"),
        ("race", "guessing", None),
    ]
    racer.patience = 30
    assert "5 guesses left" in text(await racer.slash("guess", text="5678"))
    await running.pass_time(60)
    await until(lambda: running.sql("SELECT stop FROM games WHERE id = 1") == [("timed_out",)])


async def test_while_only_answers_fail_nobody_forfeits(running):
    _, bob, board = await duel(running)
    await bob.press(board, "A")
    await running.outbox_empty()
    outage = running.discord.fail("callback", 503)
    run_out_in(running, 10)
    bob.patience = 0.1
    for _ in range(6):
        await asyncio.gather(bob.slash("board"), return_exceptions=True)
        await asyncio.sleep(2)
    assert running.sql("SELECT phase FROM games") == [("guessing",)]

    outage.end()
    bob.patience = 30
    await bob.slash("board")
    await until(lambda: in_outage(running))
    await running.pass_time(60)
    await until(lambda: running.sql("SELECT stop FROM games") == [("timed_out",)])
