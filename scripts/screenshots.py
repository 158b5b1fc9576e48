"""Regenerate the pictures in docs/images by playing the demo: `make screenshots`."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random

from bot.demo import demo_page
from bot.settings import Settings
from scripts.browser import Player, playing

IMAGES = Path(__file__).parents[1] / "docs" / "images"
PHONE = (390, 810)
SEED = 3


async def solo(player: Player) -> None:
    await player.slash("play", mode="clues")
    for guess in ("0123", "4567", "3927", "3827"):
        await player.fill("Guess", guess)
    await player.slash("play")
    for guess in ("0123", "4567", "5189"):
        await player.fill("Guess", guess)


async def duel(player: Player) -> None:
    await player.slash("challenge", member="Bob")
    await player.become("Bob")
    await player.press("Accept")
    await player.become("Alice")
    await player.fill("Set secret", "banana", "9")
    await player.become("Bob")
    for letter in "EAT":
        await player.press(letter)


async def review(player: Player) -> None:
    await player.slash("play", guesses="3")
    for guess in ("0123", "0245", "3852"):
        await player.fill("Guess", guess)
    await player.press("Review")


async def photograph(scene: Callable[[Player], Awaitable[None]]) -> None:
    async with demo_page(Settings(), Random(SEED)) as demo, playing(demo.url, *PHONE, 2) as player:
        await scene(player)
        await player.photograph(IMAGES / f"{scene.__name__}.png")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    for each in (solo, duel, review):
        asyncio.run(photograph(each))
