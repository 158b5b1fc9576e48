from dataclasses import replace

import pytest

from bot.play import moves
from bot.play.chores import boards, outages, outbox, upkeep
from bot.play.games import solo
from bot.play.runner import Tx
from bot.store.jobs import Redraw
from tests.support.table import ALICE, BOB


def test_a_fault_in_one_game_does_not_stop_the_sweep(table, caplog):
    broken = table(solo.start, replace(ALICE, server_id=11, channel_id=30))
    table(moves.guess, replace(ALICE, server_id=11), broken.id, "5678")
    duel = table.begin_duel(ALICE, BOB)
    table.sql("UPDATE servers SET zone = 'No/Where' WHERE id = 11")
    table.clock.now += 86400
    table(upkeep.sweep)
    assert [table(boards.current, game.id).over for game in (broken, duel)] == [False, True]
    assert "No/Where" in caplog.text


@pytest.mark.parametrize(("gap", "extension"), [(15, 0), (3600, 3600)])
def test_a_frozen_process_counts_as_down(table, gap, extension):
    game = table(solo.start, ALICE)
    table(outages.keep_time)
    table.clock.now += gap
    table(outages.keep_time)
    assert table(boards.current, game.id).deadline == game.deadline + extension


def test_a_job_that_keeps_failing_is_tried_every_minute_for_an_hour_and_dropped_after_a_day(table):
    table(Tx.queue, Redraw(table(solo.start, ALICE).id))
    [lane], waits = table(outbox.due_lanes), []
    while job := table(outbox.next_job, lane):
        table(outbox.retry_later, job)
        for (due_at,) in table.sql("SELECT due_at FROM outbox"):
            waits.append(due_at - table.clock())
            table.clock.now = due_at
    assert waits[:7] == [2, 4, 8, 16, 32, 60, 60]
    assert sum(wait for wait in waits if wait <= 60) > 3600
    assert 86400 < sum(waits) < 2 * 86400
