"""What a killed bot leaves undone is small, and is done first."""

import asyncio

from bot.delivery.pacing import BURST, Pacer
from bot.store.outbox import Priority
from tests.process.steps import solo
from tests.standin.process import until

BEHIND = "SELECT id FROM games WHERE behind"


async def test_a_finished_or_redrawn_board_is_recorded_without_waiting_for_a_tick(stopped):
    no_batches = "from bot.delivery.boards import Boards as B; B.save_shown = lambda _: sleep(0)"
    run = "from bot.cli.main import main; main([])"
    await stopped.start("-c", f"from asyncio import sleep; {no_batches}; {run}")
    alice, board = await solo(stopped)
    board = await alice.fill(board, "Guess", "5679")
    await alice.slash("hint")  # which has the board redrawn by a job
    await until(lambda: stopped.sql("SELECT 1 FROM games WHERE hinted"))
    await stopped.outbox_empty()
    assert stopped.sql(BEHIND) == []

    await alice.fill(board, "Guess", "1234")
    await until(lambda: not stopped.sql(BEHIND), 10)


async def test_clean_up_that_was_left_over_is_not_put_behind_newer_work(running):
    await solo(running)
    await running.kill()
    add = """INSERT INTO outbox (lane, lane_id, priority, kind, server_id, channel_id, number,
                                 nonce)
             VALUES (?, ?2, ?, 'remove', (SELECT id FROM servers), ?, ?2, ?2)"""
    for number in range(1, 61):
        priority = Priority.CLEAN_UP if number == 20 else Priority.LIVE
        running.sql(add, "message", number, priority, number)
    await running.start()
    await running.outbox_empty()
    removals = [call for call in running.discord.calls if call.startswith("DELETE")]
    assert len(removals) == 60
    assert "DELETE /channels/20/messages/20" in removals[:40]


async def test_a_turn_that_was_not_used_goes_to_the_next_call():
    pacer = Pacer(per_second=0.2)
    for _ in range(BURST + 1):
        await asyncio.create_task(pacer.reserve())
    calls = [asyncio.create_task(pacer.wait()) for _ in range(BURST + 2)]
    await asyncio.sleep(0)
    assert [call.cancel() for call in calls] == [False] * (BURST + 1) + [True]
