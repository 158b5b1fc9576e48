"""The demo in Chromium, as a newcomer plays it."""

from random import Random

import pytest

from bot.demo.server import demo_server
from bot.settings import Settings
from engine import DigitRules, new_secret
from engine.deduction import make
from scripts.browser import playing

PHONE, DESKTOP = (360, 800), (1280, 800)
at_both_sizes = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])


@at_both_sizes
async def test_the_form_starts_a_duel_and_the_bar_leads_to_its_prompt(size):
    async with demo_server(Settings()) as demo, playing(demo.channel.url, *size) as bob:
        await bob.become("Bob")
        await bob.press("Duel")
        await bob.choose("Opponent", "Codebreaker")
        await bob.choose("Game", "Digits, with a score")
        await bob.submit()
        await bob.go("Bob's DMs")
        await bob.sees("#codebreaker")
        await bob.say("/help")
        await bob.sees("How to play")
        await bob.say("1234")
        await bob.sees("Your code for")
        await bob.go("Channel")
        await bob.fill("Guess", "0123")
        await bob.sees("0123")


@at_both_sizes
async def test_a_command_is_typed_in_full(size):
    async with demo_server(Settings()) as demo, playing(demo.channel.url, *size) as alice:
        await alice.say("/play mode:clue")
        await alice.sees("Pick from")
        await alice.say("/play mode:clues")
        await alice.sees("misplaced")
        await alice.say("/manage settings blocked_words:fig, plum")
        await alice.sees("2 words")
        assert not await alice.box.input_value()


async def test_a_duel_is_played_with_its_secrets_typed_in_the_dm_pages():
    async with demo_server(Settings()) as demo, playing(demo.channel.url, *PHONE) as channel:
        dms = {name: await channel.tab(demo.dms[name].url) for name in ("Alice", "Bob")}
        await channel.say("/challenge member:Bob rounds:1")
        await channel.become("Bob")
        await channel.press("Accept")

        for setter, breaker, word in [("Alice", "Bob", "banana"), ("Bob", "Alice", "fig")]:
            await dms[setter].sees("Type your codeword")
            await dms[setter].say(f"{word} 9")
            await dms[setter].sees("with 9 guesses")
            await channel.sees(" ".join("_" * len(word)))
            assert word not in await channel.read()
            await channel.become(breaker)
            await channel.fill("Guess", word)
        await channel.sees("It's a draw!")


async def test_a_races_next_round_opens_by_itself():
    async with (
        demo_server(Settings(), Random(1)) as demo,
        playing(demo.channel.url, *PHONE) as alice,
    ):
        await alice.say("/race rounds:2")
        await alice.press("Start")
        await alice.fill("Guess", new_secret(DigitRules(), Random(1)))
        await alice.sees("The next round opens")
        await alice.sees("Round 2 of 2")


@at_both_sizes
async def test_the_form_shows_the_guesses_so_far_and_brings_back_the_notes(size):
    async with (
        demo_server(Settings(), Random(1)) as demo,
        playing(demo.channel.url, *size) as alice,
    ):
        await alice.say("/play mode:pegs")
        await alice.fill("Guess", "1122", "maybe two ones")
        await alice.sees("9 guesses left")
        assert "maybe two ones" not in await alice.read()

        await alice.press("Guess")
        assert "1. 1122" in await alice.form.inner_text()
        guess, notes = await alice.form.get_by_role("textbox").all()
        assert await guess.input_value() == ""
        assert await notes.input_value() == "maybe two ones"


async def test_a_puzzle_is_solved_followed_by_the_next_and_explained():
    async with (
        demo_server(Settings(), Random(1)) as demo,
        playing(demo.channel.url, *PHONE) as alice,
    ):
        await alice.say("/puzzle")
        await alice.fill("Guess", make(1, Random(1)).answer)
        await alice.sees("1 puzzle in a row")
        await alice.press("Next")
        await alice.sees("Puzzle 2")

        await alice.say("/guess 012")
        await alice.sees("contradicts clue")
        await alice.press("Explain")
        await alice.sees("Step 1 of")
        await alice.press("Next")
        await alice.sees("Step 2 of")
