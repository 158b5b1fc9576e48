"""A first start: with no dictionaries, and with those that the image comes with."""

import asyncio
import re
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.hints import waits_of_others
from benchmarks.measure import Row, peak_megabytes, report, scratch_bot, seconds
from bot.cli.serve import BUILD_AFTER
from bot.solving import dictionary_files
from bot.solving.long_waits import TELL_AFTER
from engine.words.lists import LANGUAGES
from tests.standin.players import Player
from tests.standin.process import BotProcess, until
from tests.support import dictionaries
from tests.support.messages import text

MOST_MEGABYTES = 235
_SOLO_PLAYER, _WORD_PLAYER = 10**6, 10**6 + 1
# The stand-in's PYTHONPATH would have each builder import discord.py, which no real one does.
_BOT_WITH_PLAIN_BUILDERS = "import os; os.unsetenv('PYTHONPATH'); import bot.__main__"


async def main() -> bool:
    return report("First start", *await _building(), *await _as_the_image())


async def _building() -> list[Row]:
    """Start with no dictionaries. Players start games throughout, and two of them take a hint.

    The memory is the sum of two resident peaks: the bot's, and that of its largest builder. That
    is an upper bound, as the peaks need not coincide and shared pages are counted twice.
    """
    async with scratch_bot() as bot:
        del bot.environment[dictionary_files.FOLDER_VARIABLE]
        folder, began = bot.database.parent / "dictionaries", time.perf_counter()
        await bot.start("-c", _BOT_WITH_PLAIN_BUILDERS)
        builder = asyncio.create_task(_peak_of_builders(bot, folder))
        player = Player(bot.discord, _SOLO_PLAYER)
        await player.slash("play")
        await player.slash("guess", text="9876")
        assert text(await player.slash("hint")).startswith("💡")
        word = asyncio.create_task(_word_once_built(bot, folder))
        waits = await waits_of_others(bot, asyncio.gather(builder, word), gap=0.1)
        took, size = time.perf_counter() - began, sum(f.stat().st_size for f in folder.iterdir())
        own = peak_megabytes(bot)
    return [
        (
            "Slowest answer while a first start builds the five dictionaries",
            f"{1000 * max(waits):.0f} ms, of {len(waits)}; {size / 1e6:.0f} MB in {took:.0f} s",
            "under 250 ms",
            max(waits) < 0.25,
        ),
        (
            "Peak memory meanwhile, of the bot and its builder together",
            f"{own + builder.result():.0f} MB: {own:.0f} and {builder.result():.0f}",
            f"under {MOST_MEGABYTES} MB",
            own + builder.result() < MOST_MEGABYTES,
        ),
    ]


async def _as_the_image() -> list[Row]:
    """Start with a folder of dictionaries that the Dockerfile's command has completed."""
    async with scratch_bot() as bot:
        assert await bot.python("-m", "bot.solving", str(dictionaries.share())) == (0, "")
        await bot.start()
        wait = await seconds(_word_and_hint(bot))
        await asyncio.sleep(2 * BUILD_AFTER)
        builds = bot.log.count("Building the")
    return [
        ("Dictionaries built by a bot that comes with them", str(builds), "0", builds == 0),
        (
            "Its first word game and a hint at it, together",
            f"{wait:.2f} s",
            f"under {TELL_AFTER} s, when a player is told to wait",
            wait < TELL_AFTER,
        ),
    ]


async def _peak_of_builders(bot: BotProcess, folder: Path) -> float:
    """Read the high-water mark of each of the bot's children, until every dictionary is built."""
    kilobytes: list[int] = []

    def look() -> bool:
        with suppress(OSError):  # a builder has just ended
            for child in Path(f"/proc/{bot.pid}/task/{bot.pid}/children").read_text().split():
                status = Path(f"/proc/{child}/status").read_text()
                kilobytes.extend(map(int, re.findall(r"VmHWM:\s+(\d+)", status)))
        return all(dictionary_files.path_of(folder, language).exists() for language in LANGUAGES)

    await until(look, 900)
    return max(kilobytes) * 1024 / 1e6


async def _word_once_built(bot: BotProcess, folder: Path) -> None:
    await until(dictionary_files.path_of(folder, "en").exists, 900)
    await _word_and_hint(bot)


async def _word_and_hint(bot: BotProcess) -> None:
    player = Player(bot.discord, _WORD_PLAYER)
    await player.slash("play", mode="word")
    assert text(await player.slash("hint")).startswith("💡")
