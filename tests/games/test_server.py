"""Leaderboards, managing and privacy on a simulated Discord."""

import json

import pytest

from bot.play import moves
from bot.play.games import duels, solo
from bot.play.runner import Actor
from engine.errors import Refusal
from tests.support.messages import buttons, text
from tests.support.world import refusal


async def win(world, who):
    await world.slash(who, "play")
    await world.slash(who, "guess", text="1234")


async def test_a_leaderboard_of_100_players_pages_without_fetching_anybody(world):
    for number in range(100):
        player = Actor(number + 1, f"player{number}", world.server.id, world.channel.id)
        await world.bot.runner.write(solo.start, player)
        await world.bot.runner.write(moves.guess, player, None, "1234")
    await world.slash(world.alice, "play")
    await world.slash(world.alice, "guess", text="5678")
    await world.slash(world.alice, "guess", text="1234")
    calls = len(world.env.http_requests)

    await world.slash(world.alice, "leaderboard")
    assert world.board.count("**#1** player") == 10
    assert "Alice, you are **#101**: 100 points" in world.board
    await world.press(world.alice, "Next")
    assert "**#1** player10 " in world.board
    assert "Bob, you are not on this board" in refusal(await world.press(world.bob, "Next"))
    assert "2 / 11" in buttons(world.boards()[-1])
    assert all(call.path.endswith("/callback") for call in world.env.http_requests[calls:])


async def test_stats_show_each_mode_and_the_head_to_head(world):
    await win(world, world.alice)
    await world.duel(game="score", rounds=1)
    await world.dm(world.alice, "9876")
    await world.dm(world.bob, "9876")
    await world.slash(world.bob, "guess", text="1234")
    await world.press(world.bob, "Give up", (await world.slash(world.bob, "resign")).response)

    await world.slash(world.bob, "stats", member=world.alice)
    assert "1 game · 1 won (100%)" in world.board
    assert "1 of 1 won · mean 1.00" in world.board
    assert "**Duels**\n1 win, 0 draws, 0 losses\nRating 1105 (provisional)" in world.board
    assert "**You against them**\n0 wins, 0 draws, 1 loss" in world.board
    await world.slash(world.bob, "leaderboard", board="rating")
    assert "**#1** Alice · 1105 (provisional)" in world.board


async def test_settings_shape_games_until_they_are_cleared(world):
    await world.slash(
        world.manager, "manage settings", digits=5, guesses=3, blocked_words="Käfig, fig"
    )
    await world.restart()
    await world.slash(world.alice, "play")
    assert "5 digits" in world.board
    assert "3 guesses left" in world.board
    await world.duel()
    assert "blocked" in (await world.dm(world.alice, "KAFIG")).content
    await world.dm(world.alice, "fog 5")
    assert "blocked" in refusal(await world.slash(world.bob, "guess", text="fig"))

    shown = refusal(await world.slash(world.manager, "manage settings", clear="digits"))
    assert "**Digits:** 4" in shown
    assert "score mode: 3" in shown


async def test_time_zones_autocomplete(world):
    found = await world.manager.autocomplete(world.channel, "manage settings", "timezone", "new y")
    assert found[0]["value"] == "America/New_York"


async def test_a_manager_ends_a_members_games_with_no_result(world):
    await world.duel()
    await world.dm(world.alice, "banana 9")
    await world.press(world.bob, "A")
    await world.slash(world.bob, "play")
    await world.slash(world.bob, "guess", text="5678")

    assert "2 of Bob's games" in refusal(
        await world.slash(world.manager, "manage end", member=world.bob)
    )
    assert ["no result" in text(board) for board in world.boards()] == [True, True]
    await world.slash(world.bob, "stats")
    assert world.board.count("None yet") == 3


async def test_a_reset_waits_for_confirmation(world):
    await win(world, world.alice)
    await win(world, world.bob)
    question = await world.slash(world.manager, "manage reset")
    await world.press(world.manager, "Cancel", question.response)
    question = await world.slash(world.manager, "manage reset", member=world.bob)
    await world.press(world.manager, "Reset", question.response)
    await world.slash(world.manager, "leaderboard", period="week", scope="channel")
    assert "Alice" in world.board
    assert "Bob" not in world.board

    question = await world.slash(world.manager, "manage reset")
    await world.press(world.manager, "Reset", question.response)
    await world.slash(world.manager, "leaderboard")
    assert "Nobody is on this board yet" in world.board


async def test_an_export_is_a_private_json_file(world):
    await win(world, world.alice)
    answer = await world.slash(world.alice, "privacy export")
    assert answer.response.ephemeral
    data = json.loads(await answer.response.attachments[0].read())
    assert data["players"][0]["name"] == "Alice"
    assert data["games"][0]["guesses"] == ["1234"]


async def test_deleting_ones_data_in_a_duel_hands_over_the_win(world):
    await world.duel()
    await world.dm(world.alice, "banana 9")
    await world.press(world.bob, "Z")
    question = await world.slash(world.bob, "privacy delete")
    await world.press(world.bob, "Delete", question.response)

    assert "A former player gave up. **Alice wins by forfeit!**" in world.board
    assert "Rematch" not in buttons(world.boards()[-1])
    with pytest.raises(Refusal, match="deleted their data"):  # for a button posted before that
        await world.bot.runner.write(duels.rematch, Actor(world.alice.id, "Alice", 0, 0), 1)


async def test_challenges_can_be_turned_off_and_on(world):
    await world.slash(world.bob, "privacy challenges", allow=False)
    answer = await world.slash(world.alice, "challenge", member=world.bob)
    assert "turned challenges off" in refusal(answer)
    await world.slash(world.bob, "privacy challenges", allow=True)
    await world.slash(world.alice, "challenge", member=world.bob)
    assert "Accept" in buttons(world.boards()[-1])


async def test_help_covers_every_command_in_short_pages(world):
    first = await world.slash(world.alice, "help")
    pages = [
        refusal(await world.press(world.alice, topic, first.response))
        for topic in ("Solo", "Puzzles", "Duels", "Together", "Settings")
    ]
    assert all(len(page) < 600 for page in pages)
    commands = {command.qualified_name for command in world.bot.tree.walk_commands()} - {"help"}
    assert [name for name in commands if f"/{name}" not in "".join(pages)] == []
