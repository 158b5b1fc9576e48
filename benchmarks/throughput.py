"""Guesses a second with 50 players at once, beside a bot that only answers; and start-up."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import count, islice, permutations
from statistics import median

from benchmarks.measure import (
    BASELINE,
    RELEASE,
    cpu_seconds,
    report,
    scratch_bot,
    seconds,
    use_release,
)
from tests.standin.payloads import COMPONENTS_V2, EPHEMERAL
from tests.standin.players import Player
from tests.standin.process import THE_BOT, BotProcess, until
from tests.support.messages import buttons

PLAYERS, ROUNDS = 50, 15
# Twenty guesses a game and a new player for each keep everybody under the limit on actions.
GUESSES = ["".join(code) for code in islice(permutations("0123456789", 7), 20)]

_user_ids = count(1)


@dataclass(frozen=True)
class Burst:
    per_second: float
    cpu_ms: float
    calls_per_action: float


async def play(bot: BotProcess, **options: bool) -> int:
    """One player's game by button and form. Returns how many guesses it took."""
    player = Player(bot.discord, next(_user_ids))
    board = await player.slash("play", digits=7, guesses=0, **options)
    flags = COMPONENTS_V2 | (EPHEMERAL if options else 0)
    for made, guess in enumerate(GUESSES, start=1):
        board = await player.fill(board, "Guess", guess)
        assert board["flags"] & (COMPONENTS_V2 | EPHEMERAL) == flags, "a guess was refused"
        if "Guess" not in buttons(board):
            return made
    return len(GUESSES)


async def burst(bot: BotProcess, **options: bool) -> Burst:
    bot.discord.calls.clear()
    bot.discord.exchanges.clear()
    cpu = cpu_seconds(bot)
    games = asyncio.gather(*(play(bot, **options) for _ in range(PLAYERS)))
    took, made = await seconds(games), sum(await games)
    calls = len(bot.discord.calls) / len(bot.discord.exchanges)
    return Burst(made / took, 1000 * (cpu_seconds(bot) - cpu) / made, calls)


async def restart(bot: BotProcess) -> float:
    """Seconds from starting the process until it has answered a command."""
    await bot.stop()
    player = Player(bot.discord, next(_user_ids))
    return await seconds(bot.start()) + await seconds(player.slash("play"))


async def main() -> bool:
    async with AsyncExitStack() as stack:
        bots = []
        for command in (THE_BOT, BASELINE, (*BASELINE, "--prebuilt")):
            bots.append(await stack.enter_async_context(scratch_bot()))
            await bots[-1].start(*command)
        bots.append(await stack.enter_async_context(scratch_bot()))
        await use_release(bots[-1])
        await bots[-1].start()
        await until(lambda: bots[0].discord.commands)  # the last calls of its start
        # Taking turns spreads a shared machine's moods evenly. The first round only warms up.
        rounds = [
            [await burst(bots[0], private=True)] + [await burst(bot) for bot in bots]
            for _ in range(ROUNDS + 1)
        ][1:]
        starts = [(await restart(bots[0]), await restart(bots[-1])) for _ in range(ROUNDS)]
    private, ours, plain, prebuilt, released = zip(*rounds, strict=True)

    def share(title: str, theirs: tuple[Burst, ...], least: float) -> tuple[str, str, str, bool]:
        ratios = [a.per_second / b.per_second for a, b in zip(ours, theirs, strict=True)]
        result = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        return title, result, f"at least {least}" if least else "", median(ratios) >= least

    rates = [median(each.per_second for each in side) for side in (ours, plain)]
    cpu = [median(each.cpu_ms for each in side) for side in (ours, plain)]
    start_up = median(new / old for new, old in starts)
    calls = max(each.calls_per_action for each in ours)
    private_calls = max(each.calls_per_action for each in private)
    private_cpu = median(a.cpu_ms / b.cpu_ms for a, b in zip(private, ours, strict=True))
    return report(
        "Throughput",
        share("Share of the baseline's guesses a second", plain, 0),
        share(f"Share of commit {RELEASE}'s guesses a second", released, 0.9),
        share("Share of a baseline that builds its board only once", prebuilt, 0),
        ("Guesses a second", "{:.0f}; baseline {:.0f}".format(*rates), "", True),
        ("CPU per guess", "{:.2f} ms; baseline {:.2f} ms".format(*cpu), "", True),
        ("REST calls per click or submit", f"{calls:.4g}", "1", calls == 1),
        ("The same on a private board", f"{private_calls:.4g}", "no more", private_calls <= calls),
        (
            "CPU per guess on a private board, beside a public one",
            f"{private_cpu:.2f}×",
            "at most 1.1×",
            private_cpu <= 1.1,
        ),
        (
            f"Start-up, beside commit {RELEASE}'s",
            f"{start_up:.2f}× ({median(new for new, _ in starts):.2f} s)",
            "at most 1.2×",
            start_up <= 1.2,
        ),
    )
