"""The host is told when the machine's clock is wrong."""

from email.utils import formatdate
from types import SimpleNamespace

import pytest

from bot import clock
from bot.store.disk import pulse
from engine.kinds import DAY, HOUR, MINUTE
from tests.standin.process import until


@pytest.mark.parametrize(("error", "told"), [(-20, "20 minutes slow"), (5, "5 minutes fast")])
async def test_a_clock_that_is_wrong_from_the_start_is_named_until_it_is_set(stopped, error, told):
    await stopped.set_clock_error(error * MINUTE)
    await stopped.start()
    await until(lambda: (last := pulse.read(stopped.database)) and last.faults and not last.problem)
    code, output = await stopped.run("status")
    assert (code, f"PROBLEM  This machine's clock is {told}" in output) == (1, True)
    assert stopped.log.count(told) == 1

    await stopped.set_clock_error(0)
    await until(lambda: (last := pulse.read(stopped.database)) and not last.faults)


@pytest.fixture
def machine(monkeypatch):
    now = SimpleNamespace(system=20_000 * DAY, monotonic=50.0)
    clocks = SimpleNamespace(time=lambda: now.system, monotonic=lambda: now.monotonic)
    monkeypatch.setattr(clock, "time", clocks)
    return now


@pytest.mark.parametrize("awake", [HOUR, 0], ids=["idle", "asleep"])
def test_a_right_clock_stays_right_through_an_hour_without_a_call(machine, awake):
    check = clock.ClockCheck()
    check.note(formatdate(machine.system, usegmt=True))
    machine.system += HOUR
    machine.monotonic += awake
    assert check.seconds_fast() == 0


@pytest.mark.parametrize("date", ["", "soon", "Mon, 99 Jan 2026 00:00:00 GMT"])
def test_a_response_without_a_readable_date_accuses_nobody(date):
    check = clock.ClockCheck()
    check.note(date)
    assert check.seconds_fast() == 0
