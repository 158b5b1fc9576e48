"""Following the gateway: which shards are up, and which servers the bot is in and can hear."""

from dataclasses import replace

import discord
from discord.ext import commands

from bot.delivery.liveness import Liveness
from bot.delivery.pacing import Pacer
from bot.play.chores.outages import Coverage


class Gateway:
    """Listens to the gateway's events, and takes notes that the timer acts on."""

    def __init__(self, client: discord.AutoShardedClient, pacer: Pacer) -> None:
        self._client = client
        self.liveness = Liveness(client, pacer)
        self.has_connected = False
        self._up: set[int] = set()
        self._coverage: Coverage | None = None
        # discord.py keeps a server in its cache although a new session no longer lists it, but
        # makes a new object for each that is listed. So those still here afterwards were left.
        self._from_old_sessions: dict[int, discord.Guild] = {}
        self._servers_at_disconnect: dict[int, dict[int, discord.Guild]] = {}

    def listen_to(self, bot: commands.AutoShardedBot) -> None:
        for event in ("connect", "ready", "resumed", "disconnect"):
            bot.add_listener(getattr(self, f"on_shard_{event}"))
        for event in ("join", "remove", "available", "unavailable"):
            bot.add_listener(self.on_server_change, f"on_guild_{event}")

    def coverage(self) -> Coverage:
        if self._coverage is None:
            servers = [server for server in self._client.guilds if self._is_listed(server)]
            self._coverage = Coverage(
                shard_count=self._client.shard_count or 1,
                shards_up=frozenset(self._up),
                present=frozenset(server.id for server in servers),
                unavailable=frozenset(server.id for server in servers if server.unavailable),
            )
        if (answering := self.liveness.answering(self._up)) != self._up:
            return replace(self._coverage, shards_up=answering)
        return self._coverage

    def is_up(self, shard_id: int) -> bool:
        return shard_id in self._up

    def lacks(self, server_id: int) -> bool:
        """Whether Discord has said that the bot's user is not in this server."""
        server = self._client.get_guild(server_id)
        return self.has_connected and not (server and self._is_listed(server))

    async def on_shard_connect(self, shard_id: int) -> None:
        self.has_connected = True
        self._from_old_sessions.update(self._servers_at_disconnect.pop(shard_id, {}))
        self._mark_shard(shard_id, up=False)  # it is not up until its servers have arrived

    async def on_shard_ready(self, shard_id: int) -> None:
        # This event comes seconds after the last server, and the shard may have dropped since.
        self._mark_shard(shard_id, up=shard_id not in self._servers_at_disconnect)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._servers_at_disconnect.pop(shard_id, None)
        self._mark_shard(shard_id, up=True)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._servers_at_disconnect[shard_id] = {
            s.id: s for s in self._client.guilds if s.shard_id == shard_id
        }
        self._mark_shard(shard_id, up=False)

    async def on_server_change(self, server: discord.Guild) -> None:
        self._coverage = None

    def _mark_shard(self, shard_id: int, *, up: bool) -> None:
        (self._up.add if up else self._up.discard)(shard_id)
        self._coverage = None

    def _is_listed(self, server: discord.Guild) -> bool:
        return self._from_old_sessions.get(server.id) is not server
