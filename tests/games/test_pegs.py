"""Pegs work wherever `score` does."""

from itertools import product
from random import Random

import pytest

from engine import DigitRules, Refusal, new_secret, parse_guess, pegs, score
from engine.solver import best_guess
from tests.support.messages import text
from tests.support.world import refusal

CODES = ["".join(code) for code in product("123456", repeat=4)]
RULES = DigitRules(mode="pegs")


def plain_score(secret, guess):
    unmatched, exact, misplaced = [], 0, 0
    for hidden, tried in zip(secret, guess, strict=True):
        if hidden == tried:
            exact += 1
        else:
            unmatched.append(hidden)
    for hidden, tried in zip(secret, guess, strict=True):
        if hidden != tried and tried in unmatched:
            unmatched.remove(tried)
            misplaced += 1
    return exact, misplaced


def test_the_scorer_agrees_with_a_plain_one_on_every_pair():
    pairs = [("1122", "1213"), ("1111", "1222"), ("1234", "4321"), ("6611", "1666")]
    assert [str(pegs(*pair)) for pair in pairs] == ["1.2", "1.0", "0.4", "1.2"]
    assert all(pegs(*pair) == plain_score(*pair) for pair in product(CODES, repeat=2))


def test_the_python_api_takes_pegs():
    random = Random(0)
    assert {new_secret(RULES, random) for _ in range(20_000)} == set(CODES)
    assert parse_guess("🔴 🔴 ⭐\ufe0f :grapes:", RULES) == "1136"
    assert best_guess(RULES, [("1123", pegs("6611", "1123"))]) in CODES
    with pytest.raises(Refusal):
        score("1122", "1213")


async def test_a_solo_game_with_its_refusals_hint_review_and_stats(world):
    assert "always four" in refusal(await world.slash(world.alice, "play", mode="pegs", digits=5))
    await world.slash(world.manager, "manage settings", digits=6, guesses=3)
    await world.slash(world.alice, "play", mode="pegs")
    assert "10 guesses left" in world.board
    assert "1 to 6" in refusal(await world.slash(world.alice, "guess", text="1270"))
    assert "four pegs, not 3" in refusal(await world.slash(world.alice, "guess", text="123"))
    await world.fill(world.alice, "Guess", guess="🔴🔶🔴⭐")
    assert "`1213` **1.2** · 🔴🔶🔴⭐" in world.board
    await world.slash(world.alice, "guess", text="1122")
    assert "120 points" in world.board
    assert "1,296 possible codes" in refusal(await world.press(world.alice, "Review"))
    assert "The solver takes 4.3" in text(
        (await world.slash(world.alice, "stats", mode="pegs")).response
    )

    await world.press(world.alice, "Play again")
    assert "Try ||`1123`||" in refusal(await world.slash(world.alice, "hint"))


async def test_a_duel_is_rated_and_an_unbroken_code_earns_its_closest_guess(world):
    await world.duel(game="pegs", rounds=1)
    assert "`6611`, with 7 guesses" in (await world.dm(world.alice, "🍇🍇🔴🔴")).content
    await world.dm(world.bob, "1111")
    for guess in ("1666", "2222", "3333", "4444", "5555", "2233", "4455"):
        await world.slash(world.bob, "guess", text=guess)
    assert "**50 points**" in world.board
    await world.slash(world.alice, "guess", text="1111")
    assert "Alice wins!" in world.board
    assert "rating" in world.board


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
async def test_the_computer_plays_pegs(world, level):
    await world.slash(
        world.alice, "challenge", member=world.me, game="pegs", level=level, guesses=40
    )
    await world.dm(world.alice, "6611")
    await world.tick()
    await world.slash(world.alice, "guess", text="1122")
    assert "Codebreaker broke the code `6611`" in world.board


async def test_a_team_and_a_race_play_pegs(world):
    await world.slash(world.alice, "play", mode="pegs", team=True)
    await world.slash(world.bob, "guess", text="1122")
    assert "🔴🔴🔶🔶 · Bob" in world.board
    await world.slash(world.alice, "race", mode="pegs", rounds=1)
    await world.press(world.alice, "Start")
    await world.slash(world.alice, "guess", text="1122")
    assert "The code was `1122`.\n🔴🔴🔶🔶" in world.board
