"""What the solver costs other players, and the bot in memory."""

import asyncio
from itertools import count

from benchmarks.measure import peak_megabytes, report, scratch_bot, seconds
from tests.standin.payloads import Json
from tests.standin.players import Player
from tests.support.messages import text


async def main() -> bool:
    user_ids = count(1)
    async with scratch_bot() as bot:

        async def after_one_guess(digits: int) -> tuple[Player, Json]:
            player = Player(bot.discord, next(user_ids))
            board = await player.slash("play", digits=digits)
            return player, await player.fill(board, "Guess", "9876543210"[:digits])

        await bot.start()
        six = [await after_one_guess(9) for _ in range(6)]
        hints = asyncio.gather(*(player.slash("hint") for player, _ in six))
        waits = []
        while not hints.done():
            waits.append(await seconds(Player(bot.discord, next(user_ids)).slash("play")))
        assert all("still possible" in text(hint) for hint in await hints)

        crowd = [await after_one_guess(9 - number % 7) for number in range(49)]
        answers = await asyncio.gather(*(player.slash("hint") for player, _ in crowd))
        served = sum("still possible" in text(answer) for answer in answers)
        endings = [(player, await player.press(board, "Give up")) for player, board in six]
        await asyncio.gather(*(player.press(board, "Review") for player, board in endings))
        memory = peak_megabytes(bot)

    return report(
        "Hints",
        (
            "Slowest answer to others during six nine-digit hints",
            f"{1000 * max(waits):.0f} ms, of {len(waits)} answers",
            "under 250 ms",
            max(waits) < 0.25,
        ),
        (
            f"Peak memory after {len(crowd)} hints asked at once and six reviews",
            f"{memory:.0f} MB; {served} served, the rest asked to retry",
            "under 250 MB",
            memory < 250,
        ),
    )
