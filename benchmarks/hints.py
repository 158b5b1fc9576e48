"""How often hints give reasons, and what the solver costs other players and the bot's memory."""

import asyncio
from collections.abc import Awaitable
from itertools import count
from random import Random
from typing import Any

from benchmarks import reasons
from benchmarks.measure import Row, peak_megabytes, report, scratch_bot, seconds
from benchmarks.solver import run_fresh
from bot.solving.lexicons import BUILD_COMMAND
from engine import DigitRules, new_secret
from engine.words.lists import LANGUAGES
from tests.standin.payloads import Json
from tests.standin.players import Player
from tests.standin.process import BotProcess
from tests.support.messages import text

_LOCALES = ("en-US", "es-ES", "pt-BR", "de", "fr")
_MOST_MEGABYTES = 168
_SECRET = "SELECT secret FROM puzzles JOIN seats USING (game_id) WHERE user_id = ?"
_user_ids = count(1)


async def main() -> bool:
    async with scratch_bot() as bot:
        rows = [await _after_restarts(bot), *await _under_load(bot)]
    return report("Hints", *reasons.rows(), *rows, *map(_build, LANGUAGES))


async def _after_restarts(bot: BotProcess) -> Row:
    extra = {}
    for locale in _LOCALES:
        await bot.start()
        players = [await _word_player(bot, locale) for _ in range(2)]
        first, second = [await seconds(_hint_for_all([player])) for player in players]
        extra[locale] = first - second
        await bot.stop()
    return (
        "How much longer the first hint at a word takes than the second, after a restart",
        ", ".join(f"`{locale}` {took:.2f} s" for locale, took in extra.items()),
        "at most 0.5 s",
        max(extra.values()) <= 0.5,
    )


async def _under_load(bot: BotProcess) -> tuple[Row, ...]:
    await bot.start()
    six = [await _after_one_guess(bot, 9) for _ in range(6)]
    waits = await waits_of_others(bot, _hint_for_all([player for player, _ in six]))

    thinkers = [await _after_ten_guesses(bot) for _ in range(12)]
    reasoning = await waits_of_others(bot, _hint_for_all(thinkers))

    crowd = [await _after_one_guess(bot, 9 - number % 7) for number in range(49)]
    answers = await asyncio.gather(*(player.slash("hint") for player, _ in crowd))
    served = sum("still possible" in text(answer) for answer in answers)
    for player, board in six:
        await player.press(await player.press(board, "Give up"), "Give up")
    games = [(player, await player.slash("games")) for player, _ in six]
    await asyncio.gather(*(player.press(listed, "Review") for player, listed in games))
    memory = peak_megabytes(bot)

    loading = []
    for locale in _LOCALES:
        loading += await waits_of_others(bot, _hint_for_all([await _word_player(bot, locale)]))
    with_words = peak_megabytes(bot)
    return (
        (
            "Slowest answer to others during six nine-digit hints",
            f"{1000 * max(waits):.0f} ms, of {len(waits)} answers",
            "under 250 ms",
            max(waits) < 0.25,
        ),
        (
            "Slowest answer to others during twelve five-digit hints, each after ten guesses",
            f"{1000 * max(reasoning):.0f} ms, of {len(reasoning)} answers",
            "under 250 ms",
            max(reasoning) < 0.25,
        ),
        (
            f"Peak memory after {len(crowd)} hints asked at once and six reviews",
            f"{memory:.0f} MB; {served} served, the rest asked to retry",
            "under 250 MB",
            memory < 250,
        ),
        (
            "Slowest answer to others while each of the five dictionaries loads",
            f"{1000 * max(loading):.0f} ms, of {len(loading)} answers",
            "under 250 ms",
            max(loading) < 0.25,
        ),
        (
            "Peak memory after that",
            f"{with_words:.0f} MB",
            f"at most {_MOST_MEGABYTES} MB",
            with_words <= _MOST_MEGABYTES,
        ),
    )


def _build(language: str) -> Row:
    """Run one build as the bot does, and ask the system what it used."""
    program = f"""
import resource, subprocess
subprocess.run({[*BUILD_COMMAND, language]!r}, stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6)
"""
    cpu, peak = map(float, run_fresh(program).split())
    return f"Building `{language}`", f"{cpu:.1f} s of CPU, {peak:.0f} MB at the peak", "", True


async def _after_one_guess(bot: BotProcess, digits: int) -> tuple[Player, Json]:
    player = Player(bot.discord, next(_user_ids))
    board = await player.slash("play", digits=digits)
    return player, await player.fill(board, "Guess", "9876543210"[:digits])


async def _after_ten_guesses(bot: BotProcess) -> Player:
    player = Player(bot.discord, user_id := next(_user_ids))
    await player.slash("play", digits=5, guesses=0)
    [(secret,)] = bot.sql(_SECRET, user_id)
    random = Random(user_id)
    guesses = dict.fromkeys(new_secret(DigitRules(digits=5), random) for _ in range(20))
    for guess in [guess for guess in guesses if guess != secret][:10]:
        await player.slash("guess", text=guess)
    return player


async def _word_player(bot: BotProcess, locale: str) -> Player:
    player = Player(bot.discord, next(_user_ids), locale=locale)
    await player.slash("play", mode="word")
    return player


async def _hint_for_all(players: list[Player]) -> None:
    hints = await asyncio.gather(*(player.slash("hint") for player in players))
    assert all(text(hint).startswith("💡") for hint in hints)


async def waits_of_others(bot: BotProcess, work: Awaitable[Any], gap: float = 0) -> list[float]:
    """Have new players start games, `gap` seconds apart, until the work is done."""
    task, waits = asyncio.ensure_future(work), []
    while not task.done():
        waits.append(await seconds(Player(bot.discord, next(_user_ids)).slash("play")))
        await asyncio.sleep(gap)
    task.result()
    return waits
