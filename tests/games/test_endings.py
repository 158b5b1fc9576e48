"""However a game ends, its board, `/stats`, `/games` and the leaderboard tell the same story."""

import pytest

from bot.play.chores import membership
from tests.support.messages import buttons, text
from tests.support.world import refusal


async def race(world, *racers, rounds=1):
    """Start a race, and return the starter's own board."""
    await world.slash(racers[0], "race", rounds=rounds)
    for racer in racers[1:]:
        await world.press(racer, "Join")
    return (await world.press(racers[0], "Start")).followups[0]


async def guess(world, who, *guesses):
    for each in guesses:
        await world.slash(who, "guess", text=each)


async def leave(world, who):
    question = await world.slash(who, "resign")
    await world.press(who, "Leave race", question.response)


async def stats(world, who):
    return text((await world.slash(who, "stats")).response)


async def test_guess_on_the_board_of_a_race_that_was_left_is_refused(world):
    own = await race(world, world.alice, world.bob)
    await world.restart()  # so that the board is out of reach
    await leave(world, world.alice)
    assert "no longer in that race" in refusal(await world.press(world.alice, "Guess", own))


@pytest.mark.parametrize("name", ["alice", "bob"], ids=["starter", "other"])
async def test_leaving_a_race_closes_the_racers_board(world, name):
    await race(world, world.alice, world.bob)
    racer = getattr(world, name)
    own = (await world.press(racer, "Play")).response
    await leave(world, racer)
    [closed] = [each for each in world.channel.history(viewer=racer) if each.id == own.id]
    assert text(closed) == "You have left the race."


async def test_removing_the_last_unfinished_racer_says_that_the_race_has_a_result(world):
    await race(world, world.alice, world.bob)
    await guess(world, world.alice, "1234")
    await guess(world, world.bob, "5678")
    answer = refusal(await world.slash(world.manager, "manage end", member=world.bob))
    assert "results stand" in answer
    assert "no result" not in answer
    assert "Alice wins!" in world.board
    assert "No result" in refusal(await world.slash(world.bob, "games"))
    assert "race" not in await stats(world, world.bob)


async def test_a_race_ends_when_everybody_leaves_between_rounds(world):
    await race(world, world.alice, world.bob, rounds=3)
    await guess(world, world.alice, "1234")
    await guess(world, world.bob, "5678", "1234")
    await leave(world, world.bob)
    await leave(world, world.alice)
    assert "No racer was left" in world.board
    assert "Alice wins!" in world.board
    assert not (await world.slash(world.manager, "race")).response.ephemeral


async def test_a_win_among_two_is_a_win_that_the_leaderboard_leaves_out(world):
    await race(world, world.alice, world.bob, world.manager)
    await guess(world, world.alice, "1234")
    await guess(world, world.bob, "5678")
    await world.wait(5 * 60)
    assert "Not on the leaderboard" in world.board
    assert "Won" in refusal(await world.slash(world.alice, "games"))
    assert "No result" in refusal(await world.slash(world.manager, "games"))
    assert "1 race · 1 win" in await stats(world, world.alice)
    assert "Nobody is on" in text(
        (await world.slash(world.alice, "leaderboard", board="races")).response
    )


async def test_the_card_says_that_a_fourth_win_of_the_day_does_not_count(world):
    for number in range(1, 5):
        await race(world, world.alice, world.bob, world.manager)
        for racer in (world.alice, world.bob, world.manager):
            world.skip(1)
            await guess(world, racer, "1234")
        assert ("only 3 race wins a day" in world.board) == (number == 4)
    assert "4 races · 4 wins" in await stats(world, world.alice)


async def test_a_lone_racer_with_no_points_has_not_drawn(world):
    await race(world, world.alice)
    await guess(world, world.alice, "5678")
    await world.wait(5 * 60)
    assert "nobody wins" in world.board
    assert "Lost" in refusal(await world.slash(world.alice, "games"))


async def test_a_forfeit_says_why_the_winner_won(world):
    await world.duel()
    await world.dm(world.alice, "banana 9")
    await guess(world, world.bob, "z")
    await world.wait(15 * 60)
    for shown in (world.board, world.notices[-1]):
        assert "Bob ran out of time. **Alice wins by forfeit!**" in shown
        assert "**0**" not in shown


def private_boards(world):
    cards = [
        m
        for who in (world.alice, world.bob)
        for m in world.channel.history(viewer=who)
        if m.flags.ephemeral and m.flags.components_v2
    ]
    return [bool(buttons(card).keys() - {"More games"}) for card in cards]


async def open_private_boards(world):
    await race(world, world.alice, world.bob)
    await world.press(world.alice, "Play")
    await world.slash(world.alice, "daily")
    await world.slash(world.bob, "daily")
    assert private_boards(world) == [True] * 4


async def test_deleting_closes_every_private_board_of_that_player(world):
    await open_private_boards(world)
    await world.press(
        world.alice, "Delete", (await world.slash(world.alice, "privacy delete")).response
    )
    assert private_boards(world) == [False, False, False, True]


async def test_a_manager_ending_games_closes_their_private_boards(world):
    await open_private_boards(world)
    await world.slash(world.manager, "manage end", member=world.alice)
    assert private_boards(world) == [False, False, False, True]


async def test_a_team_word_game_ends_with_who_guessed_what(world):
    await world.slash(world.alice, "play", mode="word", team=True)
    for who, each in zip([world.alice, world.bob] * 2, ["n", "z", "a", "banana"], strict=True):
        await guess(world, who, each)
    assert "**Alice** · 🟩 A, N\n**Bob** · 🟩 banana · ❌ Z" in world.board


async def test_a_refused_guess_names_its_game_only_if_there_are_several(world):
    await world.slash(world.alice, "play")
    assert refusal(await world.slash(world.alice, "guess", text="12")).startswith("That has")
    await world.duel()
    assert refusal(await world.slash(world.alice, "guess", text="12")).startswith("**Solo game**")


async def test_the_welcome_lets_a_manager_pick_the_language(world):
    await world.store.write(lambda db: db.execute("UPDATE servers SET welcomed = 0"))
    await world.bot.runner.write(membership.welcome, world.server.id, world.channel.id, "en")
    await world.tick()
    assert "Manage Server" in refusal(await world.press(world.alice, "Deutsch"))
    await world.press(world.manager, "Deutsch")
    assert "Hi, I'm" not in world.notices[-1]
    assert "Deutsch" in refusal(await world.slash(world.manager, "manage settings"))


async def test_a_player_whose_language_differs_is_told_once_how_to_change_the_servers(world):
    world.languages["Alice"] = "de"
    [tip] = (await world.slash(world.alice, "race")).followups
    assert tip.ephemeral
    assert "`/manage settings language`" in tip.content
    await world.restart()
    assert not (await world.slash(world.alice, "play")).followups
    assert not (await world.slash(world.bob, "play")).followups
