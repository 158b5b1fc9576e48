"""What the first start from a backup does to the jobs that the backup holds."""

import pytest

from bot.play.chores import upkeep
from bot.play.games import daily
from bot.store.jobs import ResultsPost
from tests.crossings.steps import take_jobs
from tests.support.table import ALICE


@pytest.mark.parametrize(("from_backup", "posts"), [(False, 1), (True, 0)])
def test_a_waiting_job_is_done_after_a_restart_but_not_after_a_restore(table, from_backup, posts):
    table(daily.play, ALICE, "1234")
    table.sql("UPDATE bot SET restored = ?", from_backup)
    table.reopen()
    table(upkeep.resume)
    assert len(take_jobs(table, ResultsPost)) == posts
