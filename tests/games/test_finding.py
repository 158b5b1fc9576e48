"""Open challenges, /games, last month's best, and the welcome."""

import pytest

from tests.support.messages import components, text
from tests.support.world import refusal

DAY = 86400


async def test_an_open_challenge_pings_nobody_and_goes_to_the_first_other_free_member(world):
    await world.slash(world.manager, "challenge", member=world.me)
    card = (await world.slash(world.alice, "challenge", game="score")).response
    assert "Rated, unless you have already played each other 3 times" in text(card)
    assert world.notices == []
    assert "your own challenge" in refusal(await world.press(world.alice, "Accept", card))
    assert "already have a duel" in refusal(await world.press(world.manager, "Accept", card))
    assert "somebody else's" in refusal(await world.press(world.bob, "Withdraw", card))

    await world.press(world.bob, "Accept", card)
    await world.restart()
    await world.dm(world.alice, "1234")
    assert "**Alice** has set a code.\n✍️ **Bob** is choosing" in world.board


async def test_an_open_challenge_expires_quietly(world):
    await world.slash(world.alice, "challenge")
    await world.wait(15 * 60)
    assert "Nobody accepted in time" in world.board
    assert world.notices == []


async def test_games_lists_whose_turn_it_is_and_the_last_ten_results(world):
    for number in range(11):
        world.skip(7)  # or the limit on games would stop the last
        await world.slash(world.alice, "play", digits=3 + (number > 0))
        await world.slash(world.alice, "guess", text="1234"[: 3 + (number > 0)])
    await world.duel()
    link = (
        f"https://discord.com/channels/{world.server.id}/{world.channel.id}/{world.boards()[-1].id}"
    )

    assert "Waiting for Alice" in refusal(await world.slash(world.bob, "games"))
    mine = await world.slash(world.alice, "games")
    assert f"[Duel]({link}) · Bob · Any letters\n-# **Your turn**" in refusal(mine)
    assert refusal(mine).count("Won · 1 guess · 110 points") == 10
    reviews = [s["accessory"]["custom_id"] for s in components(mine.response) if "accessory" in s]
    review = await world.alice.click(mine.response, custom_id=reviews[-1])
    assert "1\\. `1234` " in refusal(review)


@pytest.mark.parametrize("down", [False, True])
async def test_the_first_post_of_a_month_names_last_months_best_once(world, down):
    await world.slash(
        world.manager, "manage settings", timezone="Tokyo", daily_channel=world.channel
    )
    await world.slash(world.alice, "play")
    await world.slash(world.alice, "guess", text="1234")
    await world.wait(30 * DAY)
    if down:
        await world.restart(after=3 * DAY)
    else:
        await world.wait(15 * 3600)  # 1 February in Tokyo, and still January in UTC
    await world.slash(world.bob, "leaderboard", period="last-month")
    assert "**#1** Alice · 110 points" in world.board
    await world.wait(DAY)

    [podium] = [post for post in world.notices if "best of last month" in post]
    assert podium.endswith("-# Solo leaderboard\n**#1** Alice · 110 points 🥇")
    assert "best of last month" not in world.notices[-1]


async def test_a_guess_out_of_turn_in_a_duel_may_be_given_to_the_team(world):
    await world.duel(game="score")
    await world.dm(world.alice, "1234")
    await world.slash(world.manager, "play", team=True)

    question = (await world.slash(world.alice, "guess", text="5678")).response
    assert "5678" not in world.board
    await world.press(world.alice, "Team game", question)
    assert "`5678`" in world.board
