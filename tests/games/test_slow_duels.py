"""Duels over days: whoever has a tenth of their time left is reminded, once."""

import pytest

from tests.support.world import refusal

HOUR = 3600


async def breaking(world, pace):
    await world.duel(pace=pace)
    await world.dm(world.alice, "banana 9")
    await world.press(world.bob, "Z")


def reminders(world):
    return [m.id for m in world.messages() if "Your time runs out" in m.content]


@pytest.mark.parametrize(("pace", "hours"), [("slow", 24), ("days", 72)])
async def test_the_reminder_replaces_the_last_ping_and_comes_once_a_move(world, pace, hours):
    await breaking(world, pace)
    for letter in "QX":
        before = reminders(world)
        await world.wait(0.89 * hours * HOUR)
        assert reminders(world) == before
        await world.wait(0.02 * hours * HOUR)
        [sent] = reminders(world)
        assert [sent] != before
        assert [notice.startswith(f"<@{world.bob.id}>") for notice in world.notices] == [True]
        await world.restart()
        await world.wait(0.02 * hours * HOUR)
        assert reminders(world) == [sent]
        await world.press(world.bob, letter)
    await world.wait(hours * HOUR)
    assert "Bob ran out of time" in world.board


async def test_a_reminder_that_falls_in_an_outage_waits_for_its_time(world):
    await breaking(world, "slow")
    await world.wait(21 * HOUR)
    await world.restart(after=5 * HOUR)
    assert reminders(world) == []
    await world.wait(HOUR)
    assert len(reminders(world)) == 1


async def test_a_setter_is_reminded_too_but_nobody_in_a_live_duel_or_of_an_open_challenge(world):
    await world.slash(world.manager, "challenge", pace="slow")
    await world.duel()
    await world.wait(14 * 60)
    assert reminders(world) == []
    await world.slash(world.manager, "manage end", member=world.alice)
    await world.duel(pace="slow")
    await world.wait(22 * HOUR)
    assert len(reminders(world)) == 1
    assert "your turn to set" in world.notices[-1]
    assert "Your turn" in refusal(await world.slash(world.alice, "games"))
