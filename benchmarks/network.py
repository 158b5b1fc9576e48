"""How quick and how quiet the bot is on a network with Discord's delay and limits."""

import asyncio
from statistics import median
from string import ascii_uppercase

from benchmarks.duels import duels_of_codes
from benchmarks.measure import Row, report, scratch_bot, seconds, spread
from tests.standin.audit import audit_channels_at_rest, audit_games
from tests.standin.games import Style, play_daily, play_duel
from tests.standin.network import Network
from tests.standin.players import PATIENCE, Player
from tests.standin.process import BotProcess, until
from tests.standin.rooms import Crowd, Room

DUELS, DAILIES = 100, 20
FAST = Style(guesses=8, typed=0, with_codes=0)
"""A duel on the default terms, played on the keyboard."""
LONG_DUELS, ROUNDS, MISSES = 3, 25, ascii_uppercase[3:15]
LONGEST = 600
"""Seconds after which a run counts as stuck."""


async def fast_duels(bot: BotProcess, crowd: Crowd) -> list[Row]:
    discord = bot.discord
    rooms = [Room(crowd) for _ in range(DUELS)]
    await asyncio.wait_for(asyncio.gather(*(play_duel(room, FAST) for room in rooms)), LONGEST)
    faults = sum((await audit_channels_at_rest(bot, crowd) | audit_games(bot, crowd)).values())

    taps, round_trip = crowd.waits["tap"], min(discord.network.round_trip)
    in_time = sum(wait <= 1 + round_trip for wait in taps) / len(taps)
    limited, calls = discord.network.too_many, len(discord.calls)
    # Answers to interactions are never limited, so counting them would flatter the bot.
    own = sum(" /channels/" in call or " /users/" in call for call in discord.calls)
    messages = max(len(discord.history(room.id)) for room in rooms)
    pings = max(discord.pings[room.id].total() for room in rooms)
    return [
        (
            "Taps that show within 1 s of the shortest round trip",
            f"{in_time:.2%} of {len(taps):,}",
            "at least 99%",
            in_time >= 0.99,
        ),
        ("From a tap until it shows", spread(taps), "", True),
        ("From a secret by DM until its breaker is pinged", spread(crowd.waits["DM"]), "", True),
        (
            "Calls that get a 429, of those that can",
            f"{limited / own:.2%} ({limited} of {own:,}; {calls:,} in all)",
            "under 1%",
            limited < own / 100,
        ),
        ("Most messages that a duel leaves", str(messages), "at most 2", messages <= 2),
        ("Most pings in a duel of three rounds", str(pings), "at most 8", pings <= 8),
        ("Faults that the soak's audit finds", str(faults), "0", faults == 0),
    ]


async def dailies(bot: BotProcess, crowd: Crowd) -> Row:
    room = Room(crowd)
    await asyncio.gather(*(play_daily(room, Style()) for _ in range(DAILIES)))
    await bot.outbox_empty(LONGEST)
    left = bot.discord.history(room.id)
    listed = sum(message["content"].count("player") for message in left)
    return (
        f"Messages that {DAILIES} dailies leave",
        f"{len(left)}, listing {listed} players",
        f"1, listing {DAILIES}",
        (len(left), listed) == (1, DAILIES),
    )


class LongDuel:
    """A duel in which every guess misses."""

    def __init__(self, bot: BotProcess, crowd: Crowd) -> None:
        self._bot = bot
        self._room = Room(crowd)
        self._setter, self._breaker = self._room.newcomer(), self._room.newcomer()

    async def begin(self, in_round: int) -> None:
        await self._setter.slash("challenge", member=self._breaker.id, rounds=ROUNDS)
        await self._room.press(self._breaker, "Accept")
        for _ in range(2 * (in_round - 1)):
            await self.set_secret()
            for letter in MISSES:
                await self.tap(letter)

    async def set_secret(self) -> None:
        await self._press(self._setter, "Set secret", "abc", str(len(MISSES)))
        await self._bot.outbox_empty()
        await self._bot.skip(2)  # which keeps the players under the limit on actions

    async def tap(self, letter: str) -> float:
        took = await seconds(self._press(self._breaker, letter))
        if letter == MISSES[-1]:
            self._setter, self._breaker = self._breaker, self._setter
        return took

    async def _press(self, player: Player, label: str, *values: str) -> None:
        await self._room.press(player, label, *values)
        assert not self._room.offers(label), f"{label} was refused"


async def late_taps(bot: BotProcess) -> Row:
    """Taps in a first and in a last round take turns, so that both meet the same machine."""
    crowd = Crowd(bot.discord, patience=PATIENCE)
    early: list[float] = []
    late: list[float] = []
    for _ in range(LONG_DUELS):
        young, old = LongDuel(bot, crowd), LongDuel(bot, crowd)
        await old.begin(in_round=ROUNDS)
        await young.begin(in_round=1)
        for _ in range(2):
            await young.set_secret()
            await old.set_secret()
            for letter in MISSES:
                early.append(await young.tap(letter))
                late.append(await old.tap(letter))
    first, last = 1000 * median(early), 1000 * median(late)
    return (
        f"A tap in round {ROUNDS} beside one in round 1, with no delay",
        f"{last / first:.2f}× ({first:.1f} to {last:.1f} ms)",
        "at most 2×",
        last <= 2 * first,
    )


async def main() -> bool:
    async with scratch_bot() as bot:
        bot.discord.network = Network.realistic()
        await bot.start()
        await until(lambda: "Ready as" in bot.log)
        bot.discord.calls.clear()
        crowd = Crowd(bot.discord, patience=PATIENCE)  # so that no second press shortens a wait
        rows = [*await fast_duels(bot, crowd), await dailies(bot, crowd)]
        rows += await duels_of_codes(bot, crowd)
    async with scratch_bot(STANDIN_QUICK="1") as bot:
        bot.control_time()
        await bot.start()
        rows.append(await late_taps(bot))
    return report("Network", *rows)
