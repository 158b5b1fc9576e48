"""A solo game on a private board does all that a public one does, and a channel sees none of it."""

import json

import pytest

from bot.store.disk import restore
from tests.support.messages import buttons, text
from tests.support.world import refusal

DAY = 86400


@pytest.fixture
async def board(world):
    """Alice's private board, with one guess on it."""
    first = await world.slash(world.alice, "play", private=True)
    return (await world.fill(world.alice, "Guess", first.response, guess="5678")).response


async def as_it_stands(world, message):
    await world.tick()
    [found] = (each for each in world.channel.history(viewer=world.alice) if each.id == message.id)
    return text(found)


async def win(world, board):
    return (await world.fill(world.alice, "Guess", board, guess="1234")).response


async def test_it_is_the_players_one_solo_game_there_and_counts(world, board):
    assert "already have a game" in refusal(await world.slash(world.alice, "play"))
    assert "You win!" in refusal(await world.slash(world.alice, "guess", text="1234"))
    await world.tick()
    assert not world.messages()
    assert "**#1** Alice · 100 points" in text(
        (await world.slash(world.bob, "leaderboard")).response
    )


async def test_it_is_not_played_on_in_another_channel(world, board):
    other = world.server.create_text_channel("other")
    answer = await world.slash(world.alice, "guess", text="1234", channel=other)
    assert "no game in this channel" in refusal(answer)
    assert not buttons((await world.slash(world.alice, "games", channel=other)).response)


async def test_it_comes_back_in_private_after_a_restart(world, board):
    menu = await world.menu()
    await world.restart()
    games = (await world.slash(world.alice, "games")).response
    assert world.channel.mention in text(games)
    assert "`5678`" in refusal(await world.press(world.alice, "Show board", games))
    assert "`5678`" in refusal(await world.slash(world.alice, "board"))
    assert "`5678`" in refusal(await world.press(world.alice, "Play", menu))
    assert "You win!" in text(await win(world, board))
    await world.wait(600)
    assert len(world.messages()) == 1


async def test_play_again_stays_private(world, board):
    assert refusal(await world.press(world.alice, "Play again", await win(world, board)))


async def test_share_posts_it_once_even_after_a_restart(world, board):
    assert "Share" not in buttons(board)
    await win(world, board)
    await world.restart()
    brought_back = await world.slash(world.alice, "board")
    assert "You win!" in refusal(brought_back)
    shared = await world.press(world.alice, "Share", brought_back.response)
    assert "Share" not in buttons(shared.response)
    [post] = world.messages()
    assert "You win!" in text(post)
    assert list(buttons(post)) == ["Play again", "Review", "More games"]
    assert not (await world.press(world.bob, "Play again", post)).response.ephemeral


async def test_a_second_copy_of_the_board_cannot_share_it_again(world, board):
    await win(world, board)
    copy = await world.slash(world.alice, "board")
    await world.press(world.alice, "Share", board)
    assert "already" in refusal(await world.press(world.alice, "Share", copy.response))


async def test_a_hint_shows_on_it_and_a_review_follows(world, board):
    assert refusal(await world.slash(world.alice, "hint"))
    assert "earns no points" in await as_it_stands(world, board)
    assert "`5678`" in refusal(await world.press(world.alice, "Review", await win(world, board)))
    assert not world.messages()


@pytest.mark.parametrize("command", ["manage end", "moderate ban"])
async def test_a_moderator_ends_it(world, board, command):
    assert "Ended 1" in refusal(await world.slash(world.manager, command, member=world.alice))
    assert "no result" in await as_it_stands(world, board)
    assert not world.messages()


async def test_it_runs_out_of_time_unseen(world, board):
    await world.wait(DAY + 1)
    assert "Lost" in refusal(await world.slash(world.alice, "games"))
    assert not world.messages()


async def test_it_is_exported_without_its_secret_and_deleted(world, board):
    [file] = (await world.slash(world.alice, "privacy export")).response.attachments
    [game] = json.loads(await file.read())["games"]
    assert "5678" in str(game["guesses"])
    assert not game.get("secret")
    question = await world.slash(world.alice, "privacy delete")
    await world.press(world.alice, "Delete", question.response)
    assert "closed" in await as_it_stands(world, board)
    assert not world.messages()


async def test_it_stays_private_through_a_restore(world, board):
    await world.store.write(lambda db: db.execute("UPDATE bot SET restored = 1"))
    assert await world.store.read(restore.is_pending)
    await world.restart()
    assert "restored from a backup" in refusal(await world.slash(world.alice, "board"))
    await world.wait(600)
    assert not world.messages()


async def test_a_team_game_cannot_be_private(world):
    assert "Leave out" in refusal(await world.slash(world.alice, "play", team=True, private=True))


async def test_the_bots_dm_keeps_an_ordinary_board(world):
    assert not (await world.alice.user.slash("play", private=True)).response.ephemeral


@pytest.mark.parametrize("how", ["button", "command", "time", "button after a restart"])
async def test_a_public_board_with_no_guess_leaves_the_channel(world, how):
    await world.slash(world.alice, "play")
    if "restart" in how:
        await world.restart(after=3600)
    if how == "time":
        await world.wait(DAY + 1)
    else:
        ask = world.slash(world.alice, "resign") if how == "command" else None
        ending = await (ask or world.press(world.alice, "Give up"))
        assert "The code was `1234`" in refusal(ending)
        assert "Share" not in buttons(ending.response)
    await world.wait(600)
    assert not world.messages()
    if how != "time":
        assert not (
            await world.press(world.alice, "Play again", ending.response)
        ).response.ephemeral


async def test_a_board_with_a_guess_or_of_a_team_stays(world):
    await world.slash(world.alice, "play")
    await world.slash(world.alice, "guess", text="5678")
    await world.slash(world.bob, "play", team=True)
    await world.wait(DAY + 1)
    assert [("Time ran out" in text(each)) for each in world.boards()] == [True, True]
