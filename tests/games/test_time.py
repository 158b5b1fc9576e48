"""Deadlines and downtime on a simulated Discord."""

import pytest

MINUTE, HOUR = 60, 3600


async def test_an_unanswered_challenge_is_called_off_and_the_channel_told(world):
    await world.slash(world.alice, "challenge", member=world.bob)
    await world.wait(15 * MINUTE)
    assert "Bob did not answer in time" in world.board
    assert "called off" in world.notices[-1]


async def test_running_out_before_the_first_guess_leaves_no_result_and_no_reveal(world):
    await world.duel()
    await world.dm(world.alice, "banana 9")
    await world.wait(15 * MINUTE)
    assert "no result" in world.notices[-1]
    assert "banana" not in world.board + str(world.notices)
    await world.slash(world.alice, "leaderboard", board="duels")
    assert "Nobody is on this board yet" in world.board


@pytest.mark.parametrize(("pace", "limit"), [("live", 15 * MINUTE), ("slow", 24 * HOUR)])
async def test_running_out_later_is_a_forfeit(world, pace, limit):
    await world.duel(pace=pace)
    await world.dm(world.alice, "banana 9")
    await world.wait(limit - 5)
    await world.press(world.bob, "A")
    assert f"<t:{int(world.env.now().timestamp() + limit)}:R>" in world.board
    await world.wait(limit - 5)
    assert "Game over" not in world.board

    await world.wait(5)
    assert "Bob ran out of time. **Alice wins by forfeit!**" in world.board
    assert "Alice wins by forfeit!" in world.notices[-1]


async def test_downtime_is_charged_to_nobody(world):
    await world.duel()
    await world.dm(world.alice, "banana 9")
    await world.press(world.bob, "A")
    await world.restart(after=5 * HOUR)
    await world.wait(14 * MINUTE)
    assert "Game over" not in world.board
    await world.wait(2 * MINUTE)
    assert "Game over" in world.board


async def test_a_duel_on_a_server_that_removed_the_bot_has_no_loser(world):
    await world.duel()
    await world.dm(world.alice, "banana 9")
    await world.press(world.bob, "A")
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.server.id)})
    await world.env.settle()
    await world.tick()
    assert "no result" in world.board


async def test_a_player_who_could_not_be_told_of_their_turn_does_not_forfeit(world):
    await world.duel()
    await world.dm(world.alice, "banana 9")
    await world.slash(world.bob, "guess", text="banana")
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=403, times=None)
    await world.dm(world.bob, "fig 9")
    await world.wait(14 * MINUTE)
    assert "The clock is stopped until I can reach Alice" in world.board
    await world.wait(45 * MINUTE)
    assert "called off" not in world.board
    await world.wait(MINUTE)
    assert "called off, with no result" in world.board
