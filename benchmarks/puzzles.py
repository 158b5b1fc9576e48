"""How long **Next** takes with twenty players on streaks at once, and what it costs the others."""

import asyncio
import time
from collections import defaultdict
from itertools import product
from random import Random
from statistics import quantiles

from benchmarks.hints import waits_of_others
from benchmarks.measure import Row, report, scratch_bot, spread
from engine import DigitRules, new_secret
from engine.codes.digits import Mode
from engine.solver.advisers import adviser_for
from engine.targets.code import CodeRules
from tests.standin.players import Player
from tests.standin.process import BotProcess
from tests.support.dictionaries import lexicon
from tests.support.messages import text

PLAYERS, LENGTH = 20, 30
STAGES = {"1 to 3": 3, "4 to 6": 6, "7 to 10": 10, "11 to 15": 15, "16 and on": LENGTH}
THINKING = (0.2, 1.0)
"""The seconds that a player waits to answer: less than people do, but within the rate limit."""

_ANSWER = """SELECT secret FROM puzzles JOIN seats USING (game_id) WHERE user_id = ?
             ORDER BY turn DESC LIMIT 1"""


async def _streak(bot: BotProcess, user_id: int, waits: dict[str, list[float]]) -> None:
    player, random = Player(bot.discord, user_id), Random(user_id)
    board = await player.slash("puzzle")
    for number in range(2, LENGTH + 1):
        await asyncio.sleep(random.uniform(*THINKING))
        [(answer,)] = bot.sql(_ANSWER, user_id)
        solved, began = await player.fill(board, "Guess", answer), time.perf_counter()
        board = await player.press(solved, "Next")
        stage = next(name for name, last in STAGES.items() if number <= last)
        waits[stage].append(time.perf_counter() - began)
        assert f"Puzzle {number} " in text(board)


def _slowest_hint(rules: CodeRules, secrets: list[str]) -> float:
    """Time the slowest hint in games that open at random, and so leave the stored strategy."""
    slowest = 0.0
    for secret in secrets:
        target = rules.target(secret).guess(new_secret(rules, Random(secret)))
        while not target.solved:
            began = time.perf_counter()
            hint = adviser_for(target.view(), lexicon, ()).hint()
            slowest = max(slowest, time.perf_counter() - began)
            target = target.guess(hint.guess)
    return slowest


def _pegs_hints() -> Row:
    pegs = _slowest_hint(
        CodeRules(Mode.PEGS), ["".join(code) for code in product("123456", repeat=4)][::5]
    )
    secrets = [new_secret(DigitRules(digits=9), Random(-seed)) for seed in range(1, 11)]
    nine = _slowest_hint(CodeRules(digits=9), secrets)
    return (
        "Slowest pegs hint",
        f"{pegs:.3f} s",
        f"at most {nine:.3f} s, as at nine digits",
        pegs <= nine,
    )


async def main() -> bool:
    waits: dict[str, list[float]] = defaultdict(list)
    async with scratch_bot() as bot:
        await bot.start()
        streaks = asyncio.gather(*(_streak(bot, 10**6 + n, waits) for n in range(PLAYERS)))
        others = await waits_of_others(bot, streaks, gap=0.05)
    return report(
        "Puzzles",
        *(
            (
                f"**Next** at puzzles {stage}, {len(taken)} times",
                spread(taken),
                "99% in 1 s",
                quantiles(taken, n=100, method="inclusive")[-1] <= 1,
            )
            for stage, taken in waits.items()
        ),
        (
            "Slowest answer to others meanwhile",
            f"{1000 * max(others):.0f} ms, of {len(others)} answers",
            "under 250 ms",
            max(others) < 0.25,
        ),
        _pegs_hints(),
    )
