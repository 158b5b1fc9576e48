"""Many games at once, played to their end through everything that can go wrong."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from random import Random

from tests.standin.audit import audit_channels_at_rest, audit_games, audit_without_bot
from tests.standin.games import Style, play_duel, play_solo
from tests.standin.network import Network
from tests.standin.payloads import SERVER_ID
from tests.standin.process import BotProcess, until
from tests.standin.rooms import Crowd, PrivateRoom, Room, RoomWithoutBot

FAILING = 0.02
SHARDS, SERVERS = 2, 10
OUTAGE = 16 * 60
"""Seconds, and longer than a duellist has for a move."""
STUCK_AFTER = 120
"""Seconds without a move in any game, after which those that are left count as stuck."""

Trouble = Callable[["Soak"], Awaitable[None]]


class Soak:
    """Takes a bot that is not yet started, with `STANDIN_QUICK` set and its time controlled."""

    def __init__(self, bot: BotProcess, seed: int) -> None:
        self.bot = bot
        self.crowd = Crowd(bot.discord, seed)
        self.faults: Counter[str] = Counter()
        self.clocks_at_risk = 0
        """How many duels' clocks were running when a long outage began."""
        self._random = Random(seed)
        self._gateway = bot.discord.gateway
        self._gateway.shard_count = SHARDS
        self._gateway.servers = [SERVER_ID + (number << 22) for number in range(SERVERS)]
        bot.discord.network = Network.realistic(FAILING, seed)
        bot.discord.allow_user_install()

    async def run(
        self, pairs: int, without_bot: int, duel: Style, solo: Style, troubles: Sequence[Trouble]
    ) -> None:
        """Play `pairs` duels and as many solo games, with the troubles spread over their moves.

        `without_bot` more duels are played where the bot is not present, and as many more solo
        games on private boards.
        """
        await self.bot.start()
        await until(lambda: self.bot.discord.commands, STUCK_AFTER)
        rooms = [Room(self.crowd, self._gateway.servers[n % SERVERS]) for n in range(2 * pairs)]
        rooms += [
            PrivateRoom(self.crowd, self._gateway.servers[n % SERVERS]) for n in range(without_bot)
        ]
        games = asyncio.gather(
            *(play_duel(room, duel) for room in rooms[:pairs]),
            *(play_duel(self._room_without_bot(n), duel) for n in range(without_bot)),
            *(play_solo(room, solo) for room in rooms[pairs:]),
        )
        moves = (pairs + without_bot) * (2 * duel.rounds * (duel.guesses + 1) + solo.guesses)
        try:
            for number, trouble in enumerate(troubles, start=1):
                if await self._play_until(games, moves * number / (len(troubles) + 1)):
                    await trouble(self)
                else:
                    self.faults["troubles that came too late"] += 1
            await self._play_until(games, float("inf"))
        finally:
            games.cancel()
            with suppress(asyncio.CancelledError):
                await games
        self.faults.update(await audit_channels_at_rest(self.bot, self.crowd))
        self.faults.update(audit_games(self.bot, self.crowd))
        self.faults.update(audit_without_bot(self.bot, self.crowd))

    async def kill(self) -> None:
        await self.bot.kill()
        await self.bot.connect()

    async def lose_session(self) -> None:
        await self._drop_shard(resumable=False)

    async def lose_connection(self) -> None:
        await self._drop_shard(resumable=True)

    async def kill_and_look(self) -> None:
        """The players sit still after this kill, as their next actions would repair any board."""
        self.crowd.playing.clear()
        await self.kill()
        self.faults.update(await audit_channels_at_rest(self.bot, self.crowd))
        self.crowd.playing.set()

    async def long_outage(self) -> None:
        """Every shard is away for longer than a move may take, and then so is the bot.

        It begins at rest. Discord forgets a nonce within minutes, and after that nothing tells a
        bot that may not read the channel whether a send that was cut off had arrived.
        """
        await self.kill_and_look()
        for shard_id in range(SHARDS):
            await self._gateway.drop(shard_id, resumable=False, stay_away=True)
        self.faults.update(await audit_channels_at_rest(self.bot, self.crowd))
        running = """SELECT 1 FROM games
                     WHERE kind = 'duel' AND phase != 'over' AND NOT holds AND NOT by_interaction"""
        self.clocks_at_risk += len(self.bot.sql(running))
        await self.bot.pass_time(OUTAGE)
        await self.bot.kill()
        await self.bot.skip(OUTAGE)
        for shard in self._gateway.shards.values():
            shard.allowed.set()
        await self.bot.connect()

    def _room_without_bot(self, number: int) -> Room:
        """In turn a DM between friends, a group DM and a server."""
        server_id = SERVER_ID + ((SERVERS + number) << 22) if number % 3 == 2 else 0
        return RoomWithoutBot(self.crowd, 3 if number % 3 else 2, server_id)

    async def _drop_shard(self, *, resumable: bool) -> None:
        shard_id = self._random.randrange(SHARDS)
        await self._gateway.drop(shard_id, resumable=resumable, stay_away=True)
        await asyncio.sleep(self._random.uniform(0.5, 4))
        await asyncio.wait_for(self._gateway.let_back(shard_id), STUCK_AFTER)

    async def _play_until(self, games: asyncio.Future[list[None]], moves: float) -> bool:
        """False if the games have ended or stuck before that many moves."""
        seen, moved_at = 0, time.perf_counter()
        while not games.done() and time.perf_counter() - moved_at < STUCK_AFTER:
            if len(self.crowd.seen) >= moves:
                return True
            if len(self.crowd.seen) > seen:
                seen, moved_at = len(self.crowd.seen), time.perf_counter()
            await asyncio.wait([games], timeout=0.02)
        return False
