"""Whether anything slows down as the database grows tenfold."""

import asyncio
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from itertools import count
from statistics import median

from benchmarks import history
from benchmarks.measure import BASELINE, peak_megabytes, report, scratch_bot, seconds
from tests.standin.players import Player
from tests.standin.process import BotProcess
from tests.support.messages import text

SIZES = (100_000, 1_000_000)
STARTS, SAMPLES = 5, 40

_IN_LAST_PLACE = """INSERT INTO totals (server_id, user_id, board, channel_id, period, score,
                                        tiebreak, games, draws, losses)
                    VALUES (?, ?, 'solo', 0, 'all', 1, 0, 1, 0, 0)"""

_DAILY_CODE = """SELECT secret FROM daily_attempts JOIN puzzles USING (game_id)
                 WHERE server_id = ? AND user_id = ?"""

_user_ids = count(10)
Timings = dict[str, list[float]]


async def visit(bot: BotProcess, timings: Timings) -> float:
    """Start the bot, time each action one at a time, and stop it. Returns its peak memory."""

    def newcomer() -> Player:
        return Player(bot.discord, next(_user_ids), server_id=history.BIG_SERVER)

    async def start() -> None:
        await bot.start()
        await newcomer().slash("play")

    timings["Start-up, to the first new game"].append(await seconds(start()))
    while True:  # until it has read the DMs of everybody who owes a secret
        calls = len(bot.discord.calls)
        await asyncio.sleep(2.5)
        if calls == len(bot.discord.calls):
            break
    regular = Player(bot.discord, history.REGULAR.user_id, server_id=history.BIG_SERVER)
    for _ in range(SAMPLES):
        player = newcomer()
        board = await player.slash("play", digits=9)
        timings["A guess"].append(await seconds(player.fill(board, "Guess", "123456789")))
        bot.sql(_IN_LAST_PLACE, history.BIG_SERVER, player.id)  # the dearest rank to find
        timings["A leaderboard page"].append(await seconds(player.slash("leaderboard")))
        stats = player.slash("stats", member=history.REGULAR.user_id)
        timings["`/stats`"].append(await seconds(stats))
        timings["`/games`"].append(await seconds(regular.slash("games")))
        daily = await player.slash("daily")
        [(code,)] = bot.sql(_DAILY_CODE, history.BIG_SERVER, player.id)
        finishing = player.fill(daily, "Guess", code)
        timings["A finished daily, with the month's place"].append(await seconds(finishing))
        finished = await player.slash("daily")
        timings["**Standings**"].append(await seconds(player.press(finished, "Standings")))
    assert "This month you are **#" in text(finished)
    assert "you are **#" in text(await player.slash("leaderboard"))
    memory = peak_megabytes(bot)
    await bot.stop()
    return memory


async def main() -> bool:
    async with AsyncExitStack() as stack:
        small, large = [await stack.enter_async_context(scratch_bot()) for _ in SIZES]
        for bot, size in zip((small, large), SIZES, strict=True):
            bot.discord.gateway.servers = history.generate(bot.database, size, time.time())
        before: Timings = defaultdict(list)
        after: Timings = defaultdict(list)
        memory = 0.0
        for _ in range(STARTS):
            await visit(small, before)
            memory = max(memory, await visit(large, after))
        megabytes = large.database.stat().st_size / 1e6
        await large.start(*BASELINE)
        await Player(large.discord, 1).slash("play")
        baseline = peak_megabytes(large)

    def row(name: str) -> tuple[str, str, str, bool]:
        old, new = 1000 * median(before[name]), 1000 * median(after[name])
        return name, f"{new / old:.2f}× ({old:.1f} to {new:.1f} ms)", "at most 2×", new <= 2 * old

    return report(
        "Growth",
        *map(row, before),
        (
            "Peak memory, beside the baseline's",
            f"{memory / baseline:.2f}× ({memory:.0f} MB; baseline {baseline:.0f} MB)",
            "under 2×",
            memory < 2 * baseline,
        ),
        ("The larger database", f"{megabytes:.0f} MB", "", True),
    )
