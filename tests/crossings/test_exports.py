"""An export must not give away a daily code that others can still play."""

import json

import pytest

from bot.play.games import daily
from bot.play.people import privacy
from tests.support.table import ALICE


@pytest.mark.parametrize(("time", "has_code"), [("00:59", False), ("01:00", True)])
def test_an_export_has_yesterdays_code_only_once_that_daily_has_closed(table, time, has_code):
    table(daily.play, ALICE, "1234")
    table.clock.set(f"2026-03-11T{time}Z")
    assert ('"1234"' in json.dumps(table(privacy.export, ALICE.user_id))) == has_code
