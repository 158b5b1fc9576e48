"""A race of 100 on a network with Discord's delay and limits, and what a guess in it costs."""

import asyncio
import re
import time
from collections import defaultdict
from itertools import count
from random import Random
from statistics import median

from benchmarks.measure import Row, cpu_seconds, report, scratch_bot, spread
from engine.games.race import MAX_RACERS, PAUSE
from tests.standin.games import CODES
from tests.standin.network import Network
from tests.standin.payloads import Json
from tests.standin.players import Player
from tests.standin.process import BotProcess, until
from tests.standin.rooms import is_board
from tests.support.messages import buttons, text

ROUNDS, GUESSES, CPU_ROUNDS = 3, 6, 9
THINKING = (1.0, 6.0)
"""Seconds before each guess."""
_PROGRESS = re.compile(r"^(●*)○* \**player(\d+)", re.MULTILINE)

_ids = count(1000)


def crowd(bot: BotProcess) -> list[Player]:
    channel_id = next(_ids)
    return [Player(bot.discord, next(_ids), channel_id) for _ in range(MAX_RACERS)]


async def start_race(racers: list[Player], rounds: int) -> Json:
    card = await racers[0].slash("race", rounds=rounds, minutes=30)
    await asyncio.gather(*(racer.press(card, "Join") for racer in racers[1:]))
    return await racers[0].press(card, "Start")


class Spectator:
    """Notes how long after each guess was sent the card shows it, or that its round is over."""

    def __init__(self) -> None:
        self.card: Json = {}
        self.lags: list[float] = []
        self.unseen: dict[int, dict[int, float]] = defaultdict(dict)
        """By racer and by the number of the guess, when it was sent."""

    def look(self, message: Json) -> None:
        if not is_board(message):
            return
        self.card = message
        shown = {int(racer): len(bar) for bar, racer in _PROGRESS.findall(text(message))}
        for racer, sent in self.unseen.items():
            seen = shown.get(racer, 0) if shown else GUESSES
            for number in [number for number in sent if number <= seen]:
                self.lags.append(time.perf_counter() - sent.pop(number))


async def on_the_network(bot: BotProcess) -> list[Row]:
    discord, racers, spectator, random = bot.discord, crowd(bot), Spectator(), Random(0)
    discord.on_change = spectator.look
    waits: list[float] = []

    async def run(racer: Player) -> None:
        board = await racer.press(spectator.card, "Play")
        for number, code in enumerate(random.sample(CODES, GUESSES), start=1):
            await asyncio.sleep(random.uniform(*THINKING))
            form = await racer.press(board, "Guess")
            began = spectator.unseen[racer.id][number] = time.perf_counter()
            board = await racer.submit(board, form, code)
            waits.append(time.perf_counter() - began)
            assert f"`{code}`" in text(board), "a guess was refused"
            if "Guess" not in buttons(board):
                return

    await start_race(racers, ROUNDS)
    for number in range(1, ROUNDS + 1):
        await until(lambda: _PROGRESS.search(text(spectator.card)), 2 * PAUSE)
        if number == ROUNDS:  # the card's token has then expired, so its edits are limited
            await bot.pass_time(16 * 60)
        await asyncio.gather(*map(run, racers))
        await until(lambda: not any(spectator.unseen.values()))
    await until(lambda: "Again" in buttons(spectator.card) and not bot.sql("SELECT 1 FROM outbox"))

    in_time = sum(wait <= 1 + min(discord.network.round_trip) for wait in waits) / len(waits)
    channel_id, limited = racers[0].channel_id, discord.network.too_many
    messages = len(discord.history(channel_id))
    pings = max(discord.pings[channel_id].values(), default=0)
    return [
        (
            "Guesses that show within 1 s of the shortest round trip",
            f"{in_time:.2%} of {len(waits):,}",
            "at least 99%",
            in_time >= 0.99,
        ),
        (
            "From a guess until the card shows it",
            spread(spectator.lags),
            "at most 3 s",
            max(spectator.lags) <= 3,
        ),
        ("Calls that get a 429", str(limited), "0", limited == 0),
        ("Messages left", str(messages), "1", messages == 1),
        ("Most pings for one racer", str(pings), "at most 1", pings <= 1),
    ]


async def cpu_ms_per_guess(bot: BotProcess, players: list[Player], boards: list[Json]) -> float:
    """Until the games have ended and all that they call for has been sent."""

    async def play(player: Player, board: Json) -> int:
        for made, code in enumerate(Random(player.id).sample(CODES, GUESSES), start=1):
            if "Guess" not in buttons(board := await player.fill(board, "Guess", code)):
                return made
        raise AssertionError("a guess was refused")

    before = cpu_seconds(bot)
    made = sum(await asyncio.gather(*map(play, players, boards)))
    await bot.outbox_empty()
    return 1000 * (cpu_seconds(bot) - before) / made


async def beside_solo(bot: BotProcess) -> Row:
    pairs = []
    for _ in range(CPU_ROUNDS):
        racers, loners = crowd(bot), crowd(bot)
        card = await start_race(racers, rounds=1)
        own = await asyncio.gather(*(racer.press(card, "Play") for racer in racers))
        solo = await asyncio.gather(*(player.slash("play") for player in loners))
        pairs.append(
            (await cpu_ms_per_guess(bot, racers, own), await cpu_ms_per_guess(bot, loners, solo))
        )
    ratio, (racing, alone) = median(a / b for a, b in pairs), map(median, zip(*pairs, strict=True))
    return (
        "CPU per guess beside a solo one, with no delay",
        f"{ratio:.2f}× ({racing:.1f} ms; solo {alone:.1f} ms)",
        "at most 2×",
        ratio <= 2,
    )


async def main() -> bool:
    async with scratch_bot(STANDIN_QUICK="1") as bot:
        bot.discord.network = Network.realistic()
        bot.control_time()
        await bot.start()
        rows = await on_the_network(bot)
    async with scratch_bot() as bot:
        await bot.start()
        rows.append(await beside_solo(bot))
    return report("A race of 100", *rows)
