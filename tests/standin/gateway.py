"""The stand-in's gateway: shards, their sessions, and the events that a lost session loses."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.standin import payloads
from tests.standin.payloads import BOT_ID, SERVER_ID, Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11


@dataclass
class Shard:
    socket: web.WebSocketResponse | None = None
    missed: list[Json] | None = None
    """The events to replay, while its session can be resumed."""
    allowed: asyncio.Event = field(default_factory=asyncio.Event)
    sessions: int = 0
    in_order: asyncio.Lock = field(default_factory=asyncio.Lock)

    def __post_init__(self) -> None:
        self.allowed.set()

    @property
    def up(self) -> bool:
        return self.socket is not None and not self.socket.closed


class Gateway:
    def __init__(self, delay: Callable[[], float]) -> None:
        self.url = ""
        self.shard_count = 1
        self.servers = [SERVER_ID]
        self.unavailable: set[int] = set()
        self.server_fields: dict[int, Json] = defaultdict(dict)
        self.shards: dict[int, Shard] = defaultdict(Shard)
        self.connected = asyncio.Event()
        self.presence: Json | None = None
        self.silent = False
        """While set, the connections stay open and nothing passes through them."""
        self._delay = delay
        self._sequence = 0

    def shard_of(self, server_id: int) -> Shard:
        return self.shards[(server_id >> 22) % self.shard_count]

    async def dispatch(self, event: str, data: Json, server_id: int = 0) -> None:
        """Send an event. As on Discord, only a resumed session hears of what it missed."""
        shard = self.shard_of(server_id)
        if delay := self._delay():
            arrives_at = time.perf_counter() + delay
            async with shard.in_order:
                await asyncio.sleep(arrives_at - time.perf_counter())
        await self._send(shard, {"t": event, "d": data})

    async def drop(self, shard_id: int = 0, *, resumable: bool, stay_away: bool = False) -> None:
        """Close a shard's connection. With `stay_away`, it cannot return until `let_back`."""
        shard = self.shards[shard_id]
        socket, shard.socket, shard.missed = shard.socket, None, [] if resumable else None
        self.connected.clear()
        if stay_away:
            shard.allowed.clear()
        if socket is not None:
            await socket.close(code=4000)

    async def let_back(self, shard_id: int = 0) -> None:
        self.shards[shard_id].allowed.set()
        await self.connected.wait()

    async def set_available(self, server_id: int, *, available: bool) -> None:
        (self.unavailable.discard if available else self.unavailable.add)(server_id)
        if available:
            await self.dispatch(
                "GUILD_CREATE", self._server(server_id) | {"unavailable": False}, server_id
            )
        else:
            await self.dispatch(
                "GUILD_DELETE", {"id": str(server_id), "unavailable": True}, server_id
            )

    async def invite(self, server_id: int) -> None:
        self.servers.append(server_id)
        await self.dispatch("GUILD_CREATE", self._server(server_id), server_id)

    async def kick(self, server_id: int) -> None:
        self.servers.remove(server_id)
        await self.dispatch("GUILD_DELETE", {"id": str(server_id)}, server_id)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        try:
            await socket.prepare(request)
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 40_000}})
        except ConnectionError:  # the bot was killed, or gave up, while connecting
            raise web.HTTPGone from None
        admissions = []
        try:
            async for frame in socket:
                message = json.loads(frame.data) if isinstance(frame.data, str) else {"op": None}
                if self.silent:
                    continue
                if message["op"] == HEARTBEAT:
                    await socket.send_json({"op": ACK})
                elif message["op"] in (IDENTIFY, RESUME):
                    admissions.append(asyncio.create_task(self._admit(socket, message)))
        finally:
            for admission in admissions:
                admission.cancel()
        return socket

    async def _admit(self, socket: web.WebSocketResponse, message: Json) -> None:
        identify, data = message["op"] == IDENTIFY, message["d"]
        shard_id = data.get("shard", [0])[0] if identify else int(data["session_id"])
        shard = self.shards[shard_id]
        await shard.allowed.wait()
        if not identify and shard.missed is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        events = (
            self._opening(shard_id)
            if identify
            else [*(shard.missed or ()), {"t": "RESUMED", "d": {}}]
        )
        self.presence = data.get("presence", self.presence)
        shard.socket, shard.missed = socket, None
        shard.sessions += identify
        for event in events:
            await self._send(shard, event)
        if all(self.shards[number].up for number in range(self.shard_count)):
            self.connected.set()

    def _opening(self, shard_id: int) -> list[Json]:
        own = [each for each in self.servers if self.shard_of(each) is self.shards[shard_id]]
        ready = {
            "user": payloads.user(BOT_ID),
            "guilds": [{"id": str(server_id), "unavailable": True} for server_id in own],
            "session_id": str(shard_id),
            "resume_gateway_url": self.url,
            "shard": [shard_id, self.shard_count],
            "application": {"id": str(BOT_ID), "flags": 0},
        }
        return [{"t": "READY", "d": ready}] + [
            {"t": "GUILD_CREATE", "d": self._server(server_id) | {"unavailable": False}}
            for server_id in own
            if server_id not in self.unavailable
        ]

    def _server(self, server_id: int) -> Json:
        return payloads.server(server_id) | self.server_fields[server_id]

    async def _send(self, shard: Shard, event: Json) -> None:
        self._sequence += 1
        if shard.socket is not None and shard.up and not self.silent:
            with suppress(ConnectionError):
                await shard.socket.send_json({"op": DISPATCH, "s": self._sequence} | event)
        elif shard.missed is not None:
            shard.missed.append(event)
