"""Each set-up in docs/managing.md, followed step by step."""

from tests.support.messages import text
from tests.support.world import refusal


async def test_one_games_channel(world):
    general, games = world.channel, world.server.create_text_channel("play")
    welcome = await world.welcome()
    await world.manager.select(welcome, [games], custom_id="cb:where")
    menu = await world.menu(games)
    for label in ("Play", "Race"):
        assert not (await world.press(world.alice, label, menu)).response.ephemeral
    assert not (await world.fill(world.bob, "Duel", menu)).response.ephemeral

    assert "6 guesses left" in refusal(await world.slash(world.alice, "play"))
    assert games.mention in refusal(await world.slash(world.alice, "race"))
    await world.slash(world.alice, "daily", guess="1234")
    await world.tick()
    assert "Daily results" in text(world.messages(games)[-1])
    assert [each.id for each in world.messages(general)] == [welcome.id]


async def test_a_read_only_channel_with_a_menu(world):
    menu = await world.menu()
    await world.mute(world.server.default_role)
    for member in (world.alice, world.bob, world.manager):
        for label in ("Play", "Daily"):
            board = (await world.press(member, label, menu)).response
            assert "You win!" in refusal(await world.fill(member, "Guess", board, guess="1234"))
        assert member.name in refusal(await world.press(member, "Standings", menu))
        for label in ("Duel", "Race"):
            assert refusal(await world.press(member, label, menu))
    await world.wait(86400)
    assert [each.id for each in world.messages()] == [menu.id]
    other = world.server.create_text_channel("other")
    assert not (await world.slash(world.alice, "race", channel=other)).response.ephemeral


async def test_everywhere(world):
    other = world.server.create_text_channel("other")
    await world.slash(world.manager, "manage settings", games_channel=world.channel)
    await world.slash(world.manager, "manage settings", clear="games_channel")
    for place in (world.channel, other, await world.thread(other)):
        answer = await world.press(world.alice, "Play", await world.menu(place))
        assert not answer.response.ephemeral


async def test_a_member_who_has_left_is_taken_off_the_leaderboards(world):
    await world.slash(world.alice, "play")
    await world.slash(world.alice, "guess", text="1234")
    world.server.remove_member(world.alice)
    assert "Alice" in text((await world.slash(world.bob, "leaderboard")).response)
    question = await world.slash(world.manager, "manage reset", member=world.alice.user)
    await world.press(world.manager, "Reset", question.response)
    assert "Alice" not in text((await world.slash(world.bob, "leaderboard")).response)
