"""Regenerate the pictures in docs/images by playing the demo: `make screenshots`."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random

from bot.demo.server import demo_server
from bot.settings import Settings
from engine import DigitRules, new_secret
from engine.deduction import make
from scripts.browser import Player, playing

IMAGES = Path(__file__).parents[1] / "docs" / "images"
PHONE = (390, 844)
SEED = 3
RACE_CODE = new_secret(DigitRules(digits=3), Random(SEED))
PUZZLE_ANSWER = make(1, Random(SEED)).answer
RACERS = {
    "Carol": ["012"],
    "Bob": ["123", "456"],
    "Dave": ["012", "345", "678"],
    "Alice": ["012", "345"],
}


async def menu(player: Player) -> None:
    """The demo opens on the menu."""
    await player.sees("Standings")


async def solo(player: Player) -> None:
    await player.say("/play mode:clues")
    for guess in ("0123", "4567", "3927", "3827"):
        await player.fill("Guess", guess)
    await player.say("/play")
    for guess in ("0123", "4567", "5189"):
        await player.fill("Guess", guess)


async def duel(player: Player) -> None:
    await player.say("/challenge member:Bob game:score")
    await player.become("Bob")
    await player.press("Accept")
    await player.fill("Set secret", "5078")
    await player.become("Alice")
    await player.fill("Set secret", "1942")
    for guess in ("0123", "4567", "5807", "5078"):
        await player.fill("Guess", guess)
    await player.become("Bob")
    for guess in ("0123", "1245"):
        await player.fill("Guess", guess)


async def race(player: Player) -> None:
    await player.say("/race rounds:1 digits:3 mode:clues")
    for name in ("Bob", "Carol", "Dave"):
        await player.become(name)
        await player.press("Join")
    await player.become("Alice")
    await player.press("Start")
    for name, openings in RACERS.items():
        await player.become(name)
        await player.press("Play")
        for guess in (*openings, RACE_CODE):
            await player.fill("Guess", guess)


async def hint(player: Player) -> None:
    await player.say("/play")
    for guess in ("0145", "6789", "2360"):
        await player.fill("Guess", guess)
    await player.press("Hint")
    await player.press("Show hint")


async def puzzle(player: Player) -> None:
    await player.say("/puzzle")
    await player.fill("Guess", PUZZLE_ANSWER)
    await player.press("Explain")
    await player.press("Next")


async def photograph(scene: Callable[[Player], Awaitable[None]]) -> None:
    async with (
        demo_server(Settings(), Random(SEED)) as demo,
        playing(demo.channel.url, *PHONE, 2) as player,
    ):
        await scene(player)
        # A focused message shows its toolbar, which would cover part of the picture.
        await player.page.evaluate("document.activeElement.blur()")
        await player.photograph(IMAGES / f"{scene.__name__}.png")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    for each in (menu, solo, duel, race, hint, puzzle):
        asyncio.run(photograph(each))
