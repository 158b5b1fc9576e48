"""3,000 servers on three shards, all in their busiest hour, through a midnight that they share.

Each server makes 200 guesses a day, and a fifth of them in that hour.
"""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import dataclass, replace
from random import Random

from benchmarks.measure import Row, cpu_seconds, peak_megabytes, report, scratch_bot, spread
from bot.store.connection import connect
from bot.store.disk import files
from engine.kinds import DAY, HOUR
from tests.standin.games import Style, play_daily, play_duel, play_solo
from tests.standin.network import Network
from tests.standin.players import PATIENCE
from tests.standin.process import BotProcess
from tests.standin.rooms import Crowd, Room

SERVERS = [number << 22 for number in range(1, 3001)]
"""Each has a daily channel, with the server's own id."""
SHARDS = 3
GUESSES_A_SECOND = len(SERVERS) * 200 / 5 / HOUR
START_UP, WARM_UP, BUSY, LONGEST = 40, 40, 60, 600
"""Seconds: to connect, for the games to fall out of step, until midnight, and for its posts."""
THINKING = 6
"""About the seconds that a player takes over a guess."""

Play = Callable[[Room, Style], Awaitable[None]]
TRAFFIC: list[tuple[Play, Style, float]] = [
    (play_solo, Style(guesses=6, typed=0.5), 0.5),
    (play_duel, Style(guesses=8, typed=0.2), 0.3),
    (play_daily, Style(typed=0.5), 0.2),
]
"""Each kind of game, with its share of all guesses."""


async def keep_playing(crowd: Crowd, play: Play, style: Style, per_second: float) -> None:
    """Guesses fall due at random at a fixed rate, so a slow bot gets no fewer of them."""
    random, due = Random(per_second), asyncio.Semaphore(0)
    style = replace(style, think=lambda _: due.acquire())

    async def one_game_after_another() -> None:
        await asyncio.sleep(random.uniform(0, WARM_UP / 2))
        while True:
            await play(Room(crowd, random.choice(SERVERS)), style)

    async with asyncio.TaskGroup() as players:
        for _ in range(round(per_second * THINKING)):
            players.create_task(one_game_after_another())
        next_at = time.perf_counter() + WARM_UP / 2
        while True:
            next_at += random.expovariate(per_second)
            await asyncio.sleep(next_at - time.perf_counter())
            due.release()


@dataclass(frozen=True)
class Mark:
    """The counters at one moment."""

    at: float
    cpu: float
    calls: int
    too_many: int
    guesses: int
    secrets: int

    @classmethod
    def now(cls, bot: BotProcess, crowd: Crowd) -> "Mark":
        [(guesses,)] = bot.sql("SELECT count(*) FROM moves")
        calls, too_many = len(bot.discord.calls), bot.discord.network.too_many
        secrets = len(crowd.waits["DM"])
        return cls(time.perf_counter(), cpu_seconds(bot), calls, too_many, guesses, secrets)


def rows(title: str, bot: BotProcess, crowd: Crowd, start: Mark, end: Mark) -> list[Row]:
    took = end.at - start.at
    actions = [e for e in bot.discord.exchanges.values() if start.at <= e.sent_at < end.at]
    waits = [each.answered_at - each.sent_at for each in actions if each.answered_at]
    unanswered, rate = len(actions) - len(waits), (end.guesses - start.guesses) / took
    calls = bot.discord.calls[start.calls : end.calls]
    own = sum(" /channels/" in call or " /users/" in call for call in calls)
    too_many = end.too_many - start.too_many
    measured = [
        (
            "guesses a second",
            f"{rate:.1f}",
            f"about {GUESSES_A_SECOND:.1f}",
            rate > 0.9 * GUESSES_A_SECOND,
        ),
        ("from an action to its answer", spread(waits), "", True),
        ("actions left unanswered", f"{unanswered} of {len(actions):,}", "0", not unanswered),
        (
            "from a secret by DM until its breaker is pinged",
            spread(crowd.waits["DM"][start.secrets : end.secrets]),
            "",
            True,
        ),
        ("calls a second that count toward Discord's 50", f"{own / took:.1f}", "", True),
        ("those that get a 429", f"{too_many} of {own:,}", "under 1%", too_many < own / 100),
        ("CPU", f"{(end.cpu - start.cpu) / took:.0%} of one core", "", True),
    ]
    return [(f"{title}: {name}", result, target, met) for name, result, target, met in measured]


async def prepare(bot: BotProcess) -> float:
    """Put the clocks to a little before midnight in UTC, and return that midnight."""
    midnight = (time.time() // DAY + 2) * DAY
    bot.discord.network = Network.realistic()
    bot.discord.gateway.shard_count, bot.discord.gateway.servers = SHARDS, SERVERS
    bot.database.parent.mkdir()
    files.prepare(bot.database)
    with closing(connect(bot.database)) as db, db:
        db.execute("BEGIN")
        db.executemany(
            "INSERT INTO servers (id, daily_channel, next_post_at) VALUES (?1, ?1, ?2)",
            [(server_id, midnight) for server_id in SERVERS],
        )
    bot.control_time()
    await bot.skip(midnight - time.time() - START_UP - WARM_UP - BUSY)
    return midnight


async def main() -> bool:
    async with scratch_bot() as bot:
        discord, midnight = bot.discord, await prepare(bot)
        crowd = Crowd(discord, patience=PATIENCE)

        def posted() -> int:
            return sum(bool(discord.history(server_id)) for server_id in SERVERS)

        await bot.start()
        async with asyncio.TaskGroup() as group:
            traffic = [
                group.create_task(keep_playing(crowd, play, style, share * GUESSES_A_SECOND))
                for play, style, share in TRAFFIC
            ]
            await asyncio.sleep(midnight - BUSY - discord.now())
            busy = Mark.now(bot, crowd)
            await asyncio.sleep(midnight - discord.now())
            turn = Mark.now(bot, crowd)
            while posted() < len(SERVERS) and discord.now() < midnight + LONGEST:  # noqa: ASYNC110
                await asyncio.sleep(0.5)
            done, posts = Mark.now(bot, crowd), posted()
            await asyncio.sleep(5)  # for the last answers
            for task in traffic:
                task.cancel()
        memory = peak_megabytes(bot)

    return report(
        f"{len(SERVERS):,} servers on {SHARDS} shards",
        *rows("Busy hour", bot, crowd, busy, turn),
        *rows("Midnight", bot, crowd, turn, done),
        (
            "Midnight posts",
            f"{posts:,} in {done.at - turn.at:.0f} s",
            f"all {len(SERVERS):,}",
            posts == len(SERVERS),
        ),
        ("Peak memory", f"{memory:.0f} MB", "", True),
    )


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main()) else 1)
