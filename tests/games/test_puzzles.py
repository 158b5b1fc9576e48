"""Streaks of puzzles, played from what the screen shows."""

import asyncio
import json
import re
from itertools import permutations
from random import Random
from unittest.mock import AsyncMock

import pytest

from bot.delivery.reply import Reply, Undelivered
from bot.play.people import privacy
from engine import score
from tests.support.messages import buttons, components, text
from tests.support.mocks import Caller, offline_bot
from tests.support.world import refusal

DAY = 86400


@pytest.fixture(autouse=True)
def real_chance(world):
    world.bot.runner.random = world.codes = Random(0)


def clues(message):
    return re.findall(r"`(\d+)` \*\*(\d\.\d)\*\*", text(message))


def fitting(message, fits=True):
    shown = clues(message)
    codes = map("".join, permutations("0123456789", len(shown[0][0])))
    return [c for c in codes if all(str(score(c, guess)) == got for guess, got in shown) == fits]


async def start(world, who=None, **options):
    answer = await world.slash(who or world.alice, "puzzle", **options)
    assert answer.response.ephemeral
    return answer.response


async def solve(world, board, count):
    """Solve so many puzzles, and return the board of the next."""
    for _ in range(count):
        [answer] = fitting(board)
        shown = json.dumps([*components(board)])
        assert not re.search(rf"(?<![\da-z]){answer}(?![\da-z])", shown)
        solved = (await world.fill(world.alice, "Guess", board, guess=answer)).response
        board = (await world.press(world.alice, "Next", solved)).response
    return board


async def test_a_streak_grows_harder_ends_at_a_wrong_answer_and_is_shared_once(world):
    board = await solve(world, await start(world), 3)
    assert "Puzzle 4 · 4 different digits" in text(board)
    for typo in ("12", "1123"):
        assert (await world.slash(world.alice, "guess", text=typo)).response.ephemeral
    wrong = fitting(board, fits=False)[0]
    end = (await world.slash(world.alice, "guess", text=wrong)).response

    number = int(re.search(r"contradicts clue (\d)", text(end))[1])
    guess, got = clues(board)[number - 1]
    assert f"{guess} would have scored {score(wrong, guess)}, not {got}" in text(end)
    assert world.messages() == []
    shared = await world.press(world.alice, "Share", end)
    assert "Share" not in buttons(shared.response)
    assert "Explain" in buttons(shared.response)
    assert world.notices == ["🧩 **Alice** solved 3 puzzles in a row. Can you beat that?"]


async def test_the_leaderboard_and_stats_keep_the_longest_streak(world):
    for length in (2, 1):
        board = await solve(world, await start(world), length)
        await world.slash(world.alice, "guess", text=fitting(board, fits=False)[0])
    ranked = text(
        (await world.slash(world.bob, "leaderboard", board="puzzles", period="week")).response
    )
    assert "**#1** Alice · 2 puzzles in a row" in ranked
    assert "2 puzzles in a row" in text((await world.slash(world.alice, "stats")).response)
    assert "1 puzzle in a row" in refusal(await world.slash(world.alice, "games"))


async def test_nothing_swaps_a_puzzle_for_another(world):
    first = clues(await solve(world, await start(world), 1))
    await world.restart()
    elsewhere = world.server.create_text_channel("elsewhere")
    assert clues(await start(world, channel=elsewhere)) == first
    assert clues((await world.slash(world.alice, "board")).response) == first
    assert "Hints are for" in refusal(await world.slash(world.alice, "hint"))


async def test_two_taps_on_next_make_one_puzzle(store):
    async with offline_bot(store, lambda: 0.0) as bot:
        bot.runner.random = Random(0)
        alice = Caller(bot, 1, "Alice")
        solved = await alice.slash("guess", text=fitting((await alice.slash("puzzle")).post)[0])
        one, two = await asyncio.gather(alice.press(solved, "Next"), alice.press(solved, "Next"))
        assert one.text == two.text
        assert "Puzzle 2" in one.text


async def test_explain_is_offered_only_once_a_puzzle_has_ended(world):
    board = await start(world)
    assert "Explain" not in buttons(board)
    [answer] = fitting(board)
    assert answer not in json.dumps(
        (await world.bot.runner.read(privacy.export, world.alice.id))["games"][0]["puzzles"]
    )
    end = (await world.press(world.alice, "Give up", board)).response
    page = (await world.press(world.alice, "Explain", end)).response
    while not buttons(page)["Next"].get("disabled"):
        assert "\n- " in text(page)
        page = (await world.press(world.alice, "Next", page)).response
    assert text(page).endswith(f"✅ The code is `{answer}`.")


async def test_giving_up_a_streak_asks_first_and_then_shows_the_answer(world):
    board = await solve(world, await start(world), 1)
    question = (await world.slash(world.alice, "resign")).response
    await world.press(world.alice, "Give up", question)
    shown = [text(message) for message in world.channel.history(viewer=world.alice)]
    assert any(f"The code was `{fitting(board)[0]}`" in each for each in shown)


async def test_a_week_away_or_a_manager_ends_a_streak(world):
    first = clues(await start(world))
    for _ in range(2):
        await world.wait(6 * DAY)
        assert clues(await start(world)) == first
    await world.wait(7 * DAY)
    assert clues(await start(world)) != first
    assert "Puzzle streak" in refusal(
        await world.slash(world.manager, "manage end", member=world.alice)
    )


async def test_a_guess_that_may_be_for_the_channels_game_is_not_spent_on_a_puzzle(world):
    await start(world)
    await world.slash(world.bob, "play", team=True, digits=3)
    question = (await world.slash(world.alice, "guess", text="123")).response
    assert list(buttons(question)) == ["Puzzle streak", "Team game", "Cancel"]


@pytest.mark.parametrize("doubt", ["play", "daily", "time", "channel"])
async def test_a_guess_that_may_be_a_slip_asks_before_it_ends_a_streak(world, doubt):
    other = world.server.create_text_channel("other")
    board = await start(world, channel=other if doubt == "channel" else None)
    if doubt == "time":
        await world.wait(3600)
    elif doubt != "channel":
        await world.slash(world.alice, doubt)
    wrong = fitting(board, fits=False)[0]
    question = (await world.slash(world.alice, "guess", text=wrong)).response
    assert f"Did you mean **{wrong}**" in text(question)
    assert clues(await start(world)) == clues(board)


async def test_a_streak_hides_neither_the_channels_game_nor_a_duel_elsewhere(world):
    other = world.server.create_text_channel("other")
    await start(world)
    await world.slash(world.bob, "play", team=True)
    question = (await world.slash(world.alice, "board")).response
    assert list(buttons(question)) == ["Team game", "Puzzle streak", "Cancel"]
    await world.duel()
    assert "Your duel is in" in refusal(await world.slash(world.alice, "resign", channel=other))


async def test_a_manager_ends_a_streak_from_any_channel(world):
    await start(world, channel=world.server.create_text_channel("other"))
    ended = await world.slash(world.manager, "manage end", member=world.alice)
    assert "Puzzle streak" in refusal(ended)


async def test_a_share_that_discord_did_not_take_can_be_made_again(world, monkeypatch):
    board = await solve(world, await start(world), 1)
    end = (await world.slash(world.alice, "guess", text=fitting(board, fits=False)[0])).response
    with monkeypatch.context() as patch:
        patch.setattr(Reply, "publicly", AsyncMock(side_effect=Undelivered("503")))
        await world.press(world.alice, "Share", end)
    await world.press(world.alice, "Share", end)
    assert len(world.notices) == 1
