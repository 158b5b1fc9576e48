"""Every game in the demo at a phone's width, from the menu, with nothing typed but guesses."""

from contextlib import asynccontextmanager

import pytest

from bot.demo.server import demo_server
from bot.settings import Settings
from scripts.browser import playing
from tests.support.fakes import Codes


@asynccontextmanager
async def newcomer():
    async with demo_server(Settings(), Codes()) as demo, playing(demo.channel.url, 360, 740) as you:
        await you.sees("Codebreaker demo")
        await you.sees("Standings")
        yield you


@pytest.mark.parametrize(
    ("game", "code"), [("Play", "1234"), ("Clues", "1234"), ("Pegs", "1122"), ("Daily", "1234")]
)
async def test_a_code(game, code):
    async with newcomer() as you:
        await you.press(game)
        await you.fill("Guess", code)
        await you.sees("You win!")
        await you.press("More games")
        await you.sees("Who is ahead")


async def test_a_word():
    async with newcomer() as you:
        await you.press("Word")
        await you.sees("12 guesses left")
        for letter in "BAN":
            await you.press(letter)
        await you.sees("You win!")


async def test_a_duel_between_two_of_the_players():
    async with newcomer() as you:
        await you.press("Duel")
        await you.submit()
        await you.become("Bob")
        await you.press("Accept")
        for setter, breaker, word in (("Alice", "Bob", "fig"), ("Bob", "Alice", "ox")):
            await you.become(setter)
            await you.fill("Set secret", word)
            await you.become(breaker)
            for letter in word.upper():
                await you.press(letter)
        await you.sees("Alice wins!")


async def test_a_race_and_its_standings():
    async with newcomer() as you:
        await you.press("Race")
        await you.press("Start")
        await you.fill("Guess", "1234")
        await you.sees("Solved!")
        await you.press("Standings")
        await you.sees("Nobody is on this board yet")
