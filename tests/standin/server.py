"""The stand-in's side that faces the bot: REST routes, the gateway, and injected faults."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from aiohttp import web
from discord.utils import time_snowflake

from tests.standin import payloads
from tests.standin.payloads import BOT_ID, EPHEMERAL, SERVER_ID, Json

TOKEN = "stand-in.bot-token.0123456789abcdef"
DM_OFFSET = 10**9
"""A user's DM channel has their id plus this."""
THINKING, SILENT_DEFER, UPDATE, FORM = 5, 6, 7, 9


@dataclass
class Exchange:
    """One interaction, and what the bot has made of it. `answer` is a message or a form."""

    user_id: int
    channel_id: int
    original: Json | None
    answer: asyncio.Future[Json]
    sent_at: float = field(default_factory=time.perf_counter)
    first_response: int | None = None
    waited: float = 0.0


@dataclass
class Fault:
    """What to do with calls matching `pattern`, such as `POST /channels/700/messages`.

    `status` is an HTTP status, or "reset", "hang", or "hang after" the call has taken effect.
    """

    pattern: str
    status: int | str
    code: int = 0
    times: float = float("inf")
    hits: int = 0


class Discord:
    """The state of the stand-in, which outlives any bot that connects to it."""

    def __init__(self) -> None:
        self.address = ""
        self.servers = [SERVER_ID]
        self.messages: dict[int, Json] = {}
        self.exchanges: dict[str, Exchange] = {}
        self.calls: list[str] = []
        self.faults: list[Fault] = []
        self.connected = asyncio.Event()
        self.gateway: web.WebSocketResponse | None = None
        self._nonces: dict[str, Json] = {}
        self._last_id = 0
        self._sequence = 0

    def new_id(self) -> int:
        self._last_id = max(self._last_id + 1, time_snowflake(datetime.now(UTC)))
        return self._last_id

    def post(self, channel_id: int, body: Json, author_id: int = BOT_ID) -> Json:
        message = payloads.message(self.new_id(), channel_id, author_id, body)
        self.messages[int(message["id"])] = message
        return message

    def history(self, channel_id: int) -> list[Json]:
        """A channel's public messages, oldest first."""
        in_channel = (m for m in self.messages.values() if m["channel_id"] == str(channel_id))
        return [message for message in in_channel if not message["flags"] & EPHEMERAL]

    def fail(self, pattern: str, status: int | str, code: int = 0, **options: Any) -> Fault:
        self.faults.append(Fault(pattern, status, code, **options))
        return self.faults[-1]

    async def dispatch(self, event: str, data: Json) -> None:
        """Send a gateway event. As on Discord, a bot that is away never hears of it."""
        self._sequence += 1
        if self.gateway is not None and not self.gateway.closed:
            with suppress(ConnectionError):
                await self.gateway.send_json({"op": 0, "t": event, "s": self._sequence, "d": data})

    async def serve_gateway(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for frame in socket:
            operation = json.loads(frame.data)["op"] if isinstance(frame.data, str) else None
            if operation == 1:
                await socket.send_json({"op": 11})
            elif operation in (2, 6):
                self.gateway = socket
                await (self._identify() if operation == 2 else self.dispatch("RESUMED", {}))
                self.connected.set()
        return socket

    async def serve_rest(self, request: web.Request) -> web.Response:
        path = request.path.removeprefix("/api")
        call = f"{request.method} {path}"
        self.calls.append(call)
        body = await request.json() if request.can_read_body else {}
        fault = next(
            (f for f in self.faults if f.hits < f.times and re.search(f.pattern, call)), None
        )
        if fault is None:
            return self._respond(request, path.split("/")[1:], body)
        fault.hits += 1
        if isinstance(fault.status, int):
            return _error(fault.status, fault.code)
        if fault.status == "hang after":
            self._respond(request, path.split("/")[1:], body)
        if fault.status == "reset" and request.transport:
            request.transport.abort()
        await asyncio.sleep(60)  # cancelled when the connection goes
        return _error(504, 0)

    async def _identify(self) -> None:
        ready = {
            "user": payloads.user(BOT_ID),
            "guilds": [{"id": str(server_id), "unavailable": True} for server_id in self.servers],
            "session_id": "session",
            "resume_gateway_url": f"ws://{self.address}/gateway",
            "shard": [0, 1],
            "application": {"id": str(BOT_ID), "flags": 0},
        }
        await self.dispatch("READY", ready)
        for server_id in self.servers:
            await self.dispatch("GUILD_CREATE", payloads.server(server_id))

    def _respond(self, request: web.Request, path: list[str], body: Json) -> web.Response:
        match request.method, *path:
            case "POST", "interactions", interaction_id, token, "callback":
                return self._callback(interaction_id, self.exchanges[token], body)
            case method, "webhooks", _, token, *_:
                return self._follow_up(method, self.exchanges[token], body)
            case _ if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return _error(401, 0)
            case "POST", "channels", channel_id, "messages":
                if body["nonce"] not in self._nonces:
                    self._nonces[body["nonce"]] = self.post(int(channel_id), body)
                return _ok(self._nonces[body["nonce"]])
            case "GET", "channels", channel_id, "messages":
                after = int(request.query.get("after", 0))
                newer = [m for m in self.history(int(channel_id)) if int(m["id"]) > after]
                return _ok(newer[: int(request.query["limit"])][::-1])
            case method, "channels", _, "messages", message_id:
                return self._change(method, self.messages.get(int(message_id)), body)
            case "POST", "users", "@me", "channels":
                user_id = int(body["recipient_id"])
                recipients = [payloads.user(user_id)]
                return _ok({"id": str(user_id + DM_OFFSET), "type": 1, "recipients": recipients})
            case "GET", "users", "@me":
                return _ok(payloads.user(BOT_ID))
            case "GET", "oauth2", "applications", "@me":
                return _ok(payloads.application())
            case "GET", "gateway", "bot":
                limits = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                url = f"ws://{self.address}/gateway"
                return _ok({"url": url, "shards": 1, "session_start_limit": limits})
            case "PUT", "applications", _, "commands":
                return _ok([])
        return _error(404, 0)

    def _callback(self, interaction_id: str, exchange: Exchange, body: Json) -> web.Response:
        if exchange.first_response:
            return _error(400, 40060)
        exchange.waited = time.perf_counter() - exchange.sent_at
        if exchange.waited > 3:
            return _error(404, 10062)
        kind = exchange.first_response = body["type"]
        data = body.get("data") or {}
        response: Json = {"interaction": {"id": interaction_id, "type": 3}}
        if kind == FORM:
            _resolve(exchange, data)
        elif kind != SILENT_DEFER:
            if kind == UPDATE and exchange.original:
                _edit(exchange.original, data)
            else:
                exchange.original = self.post(exchange.channel_id, data)
            response["interaction"]["response_message_id"] = exchange.original["id"]
            if kind != THINKING:
                response["resource"] = {"type": kind, "message": exchange.original}
                _resolve(exchange, exchange.original)
        return _ok(response)

    def _follow_up(self, method: str, exchange: Exchange, body: Json) -> web.Response:
        if method == "POST":
            message = self.post(exchange.channel_id, body)
            _resolve(exchange, message)
            return _ok(message)
        response = self._change(method, exchange.original, body)
        if method == "PATCH" and exchange.original and body.get("content") != "…":
            _resolve(exchange, exchange.original)
        return response

    def _change(self, method: str, message: Json | None, body: Json) -> web.Response:
        if message is None or int(message["id"]) not in self.messages:
            return _error(404, 10008)
        if method == "DELETE":
            del self.messages[int(message["id"])]
            return web.Response(status=204)
        _edit(message, body)
        return _ok(message)


def _edit(message: Json, body: Json) -> None:
    message.update(
        {key: body[key] for key in ("content", "components") if body.get(key) is not None}
    )
    message["flags"] |= body.get("flags") or 0


def _resolve(exchange: Exchange, answer: Json) -> None:
    if not exchange.answer.done():
        exchange.answer.set_result(dict(answer))


def _ok(data: object, status: int = 200) -> web.Response:
    # discord.py takes a charset for a sign that it is not JSON, and a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _error(status: int, code: int) -> web.Response:
    return _ok({"code": code, "message": "refused", "retry_after": 0.02}, status)


@asynccontextmanager
async def serving(discord: Discord) -> AsyncIterator[None]:
    """Serve on a free loopback port, which `discord.address` then names."""
    app = web.Application()
    app.router.add_get("/gateway", discord.serve_gateway)
    app.router.add_get("/gateway/", discord.serve_gateway)
    app.router.add_route("*", "/api/{path:.*}", discord.serve_rest)
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    discord.address = "{}:{}".format(*runner.addresses[0])
    try:
        yield
    finally:
        await runner.cleanup()
