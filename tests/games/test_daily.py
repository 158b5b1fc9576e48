"""The daily code on a simulated Discord, whose clock starts at midnight UTC on 1 January."""

import discord

from tests.support.messages import buttons, text
from tests.support.world import refusal

HOUR, DAY = 3600, 86400


async def test_the_board_is_private_and_only_scores_are_posted(world):
    world.codes.next = "5867"
    board = await world.slash(world.alice, "daily")
    assert "7 guesses left" in refusal(board)
    assert list(buttons(board.response)) == ["Guess"]
    await world.fill(world.alice, "Guess", board.response, guess="5876")
    end = await world.slash(world.alice, "daily", guess="5867")
    assert "You win!" in refusal(end)
    assert "2\\. `5867` " in refusal(await world.press(world.alice, "Review", end.response))

    [post] = world.messages()
    assert "2.2 → 4.0" in post.content
    assert "Streak: 1 day" in post.content
    assert "58" not in post.content
    assert "today's code" in refusal(await world.slash(world.alice, "daily", guess="1234"))


async def test_it_resumes_in_any_channel_and_is_apart_from_the_channels_game(world):
    elsewhere = world.server.create_text_channel("elsewhere")
    await world.slash(world.alice, "daily", guess="5678")
    await world.slash(world.alice, "play")
    await world.slash(world.alice, "guess", text="9870")
    await world.restart()

    resumed = refusal(await world.slash(world.alice, "daily", channel=elsewhere))
    assert "`5678` **0.0**" in resumed
    assert "9870" not in resumed


async def test_midnight_brings_one_post_even_after_three_days_down(world):
    await world.slash(world.manager, "manage settings", daily_channel=world.channel)
    await world.slash(world.alice, "daily", guess="1234")
    await world.wait(DAY)
    await world.wait(HOUR)

    _, post = world.notices
    assert "2 January" in post
    assert "**1/7** Alice" in post
    assert "Server streak: 1 day" in post
    assert "2 January" in refusal(await world.press(world.bob, "Play today's code"))

    await world.restart(after=3 * DAY)
    await world.wait(HOUR)
    assert len(world.notices) == 3
    assert "5 January" in world.notices[-1]


async def test_a_daily_channel_that_the_bot_cannot_post_in_is_refused(world):
    hidden = world.server.create_text_channel(
        "hidden", overwrites={world.bot.user: discord.PermissionOverwrite(view_channel=False)}
    )
    answer = await world.slash(world.manager, "manage settings", daily_channel=hidden)
    assert "I lack View Channel" in refusal(answer)
    assert "no midnight post" in text(
        (await world.slash(world.manager, "manage settings")).response
    )


async def test_a_days_results_grow_in_the_daily_channel_and_complete_the_midnight_post(world):
    news = world.server.create_text_channel("news")
    await world.slash(world.manager, "manage settings", daily_channel=news)
    end = await world.slash(world.alice, "daily", guess="1234")
    assert f"<#{news.id}>" in refusal(end)
    [first] = world.messages(news)
    await world.slash(world.bob, "daily", guess="5678")
    await world.wait(2 * HOUR)
    await world.slash(world.manager, "daily", guess="1234")
    [results] = world.messages(news)
    assert results.id != first.id  # it was too old to go on editing
    assert results.content.count("**1/7**") == 2

    await world.wait(22 * HOUR)
    assert "1 player has until 01:00" in world.messages(news)[-1].content
    await world.wait(HOUR)
    assert ["**X/7** Bob" in post.content for post in world.messages(news)] == [True, True]
    assert world.messages() == []


async def test_a_player_who_deletes_their_data_leaves_the_days_results(world):
    for who in (world.alice, world.bob):
        await world.slash(who, "daily", guess="1234")
    await world.press(
        world.bob, "Delete", (await world.slash(world.bob, "privacy delete")).response
    )
    await world.tick()
    [results] = world.notices
    assert ("Alice" in results, "Bob" in results) == (True, False)
