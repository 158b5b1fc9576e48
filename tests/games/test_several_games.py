"""A command reaches the game that was meant, or asks, when a channel has several."""

import pytest

from tests.support.messages import buttons, text
from tests.support.world import refusal


async def start_race(world):
    await world.slash(world.alice, "race")
    await world.press(world.alice, "Start")


@pytest.mark.parametrize("shared", ["Race", "Team game"])
async def test_a_guess_that_may_be_for_the_daily_is_not_spent_on_the_channels_game(world, shared):
    await (start_race(world) if shared == "Race" else world.slash(world.alice, "play", team=True))
    await world.slash(world.bob, "daily")
    question = await world.slash(world.bob, "guess", text="1243")
    assert list(buttons(question.response)) == [shared, "Daily code", "Cancel"]
    assert "Bob" not in world.board


async def test_a_race_that_has_not_started_takes_no_guess_from_the_team_game(world):
    await world.slash(world.bob, "race")
    assert "not started" in refusal(await world.slash(world.bob, "guess", text="5678"))
    await world.slash(world.alice, "play", team=True)
    await world.slash(world.bob, "guess", text="5678")
    assert "`5678` **0.0**" in world.board


async def test_a_racers_hint_does_not_cost_their_solo_game_its_points_unasked(world):
    await start_race(world)
    await world.slash(world.alice, "play")
    question = (await world.slash(world.alice, "hint")).response
    assert "no hints" in refusal(await world.press(world.alice, "Race", question))
    assert "still possible" in refusal(await world.press(world.alice, "Solo game", question))


async def test_a_manager_who_resigns_is_asked_whether_the_race_was_meant(world):
    await start_race(world)
    await world.slash(world.manager, "play")
    question = await world.slash(world.manager, "resign")
    assert list(buttons(question.response)) == ["Solo game", "Race", "Cancel"]


async def test_two_open_challenges_do_not_block_each_other(world):
    await world.slash(world.alice, "challenge")
    await world.slash(world.bob, "challenge")
    await world.press(world.alice, "Accept")
    await world.tick()
    assert [list(buttons(board))[:1] for board in world.boards()] == [
        ["More games"],
        ["Set secret"],
    ]


async def test_games_says_that_a_racer_is_awaited_and_lists_the_last_to_end_first(world):
    await world.duel(pace="slow")
    await world.dm(world.alice, "banana 9")
    await world.press(world.bob, "A")
    for _ in range(10):
        await world.slash(world.bob, "play")
        await world.slash(world.bob, "guess", text="1234")
    await world.press(world.bob, "Give up", (await world.slash(world.bob, "resign")).response)
    await start_race(world)
    assert "Your turn" in refusal(await world.slash(world.alice, "games"))
    results = text((await world.slash(world.bob, "games")).response).split("latest results\n")[1]
    assert results.startswith("[Duel]")
