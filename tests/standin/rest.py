"""The stand-in's REST routes."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from email.utils import formatdate

from aiohttp import web

from tests.standin import payloads
from tests.standin.network import Fault
from tests.standin.payloads import BOT_ID, EPHEMERAL, Json
from tests.standin.places import DM_OFFSET, USER_INSTALL
from tests.standin.server import (
    FORM,
    SILENT_DEFER,
    THINKING,
    TOKEN,
    UPDATE,
    Discord,
    Exchange,
)

NONCE_LIFE, TOKEN_LIFE = 3 * 60, 15 * 60
BAD_LENGTH = "BASE_TYPE_BAD_LENGTH"
MOST_FOLLOW_UPS = 5
"""For one interaction, where the bot is not present."""


class Rest:
    def __init__(self, discord: Discord) -> None:
        self._discord = discord
        self._nonces: dict[str, tuple[Json, float]] = {}

    async def serve(self, request: web.Request) -> web.Response:
        network, path = self._discord.network, request.path.split("/")[2:]
        call = f"{request.method} /{'/'.join(path)}"
        body = await self._body(request)
        if delay := network.one_way():
            await asyncio.sleep(delay)
        self._discord.calls.append(call)
        exchange = self._discord.exchanges.get(path[2]) if len(path) > 2 else None
        if exchange:
            exchange.calls += 1
        verdict = network.admit(request.method, path)
        if verdict.retry_after:
            response = _too_many(verdict.retry_after, is_global=verdict.is_global)
        elif (fault := network.fault_for(call, body)) and fault.status != "pass":
            if exchange:
                exchange.met_fault = True
            response = await self._fail(fault, request, path, body)
        else:
            response = self._respond(request, path, body)
        response.headers.update(verdict.headers)
        if delay := network.one_way():
            await asyncio.sleep(delay)
        return response

    async def _body(self, request: web.Request) -> Json:
        body: Json = {}
        if request.content_type == "multipart/form-data":
            parts = await request.post()
            body = json.loads(str(parts["payload_json"]))
            files = (part for part in parts.values() if isinstance(part, web.FileField))
            self._discord.files += [each.file.read() for each in files]
        elif request.can_read_body:
            body = await request.json()
        return body

    async def _fail(
        self, fault: Fault, request: web.Request, path: list[str], body: Json
    ) -> web.Response:
        if fault.status == 429:
            return _too_many(fault.retry_after, code=fault.code)
        if fault.status == "ban":
            headers = {"Retry-After": str(int(fault.retry_after))}
            return web.Response(status=429, text="error code: 1015", headers=headers)
        if fault.field:
            return _invalid(fault.field, body)
        if isinstance(fault.status, int):
            return _error(fault.status, fault.code)
        if fault.status.endswith("after"):
            self._respond(request, path, body)
        if fault.status == "stall after":
            stalled = web.StreamResponse(headers={"Content-Type": "application/json"})
            await stalled.prepare(request)
            await stalled.write(b'{"id": ')
        if fault.status == "reset" and request.transport:
            request.transport.abort()
            await asyncio.sleep(600)  # cancelled when the connection goes
        elif fault.status != "503 after" and request.transport:
            await self._hang(request.transport.get_extra_info("peername")[1])
        return _error(503, 0)

    async def _hang(self, port: int) -> None:
        self._discord.network.hanging.add(port)
        try:
            await asyncio.sleep(600)  # cancelled when the connection goes
        finally:
            self._discord.network.hanging.discard(port)

    def _respond(self, request: web.Request, path: list[str], body: Json) -> web.Response:
        discord = self._discord
        match request.method, *path:
            case "POST", "interactions", interaction_id, token, "callback":
                return self._callback(interaction_id, discord.exchanges[token], body)
            case method, "webhooks", _, token, *rest:
                return self._follow_up(method, discord.exchanges.get(token), rest[-1:], body)
            case _ if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return _error(401, 0)
            case _, "channels", channel_id, *_ if not discord.has_bot(int(channel_id)):
                return _error(403, 50001)
            case "POST", "channels", channel_id, "messages":
                return self._send(int(channel_id), body)
            case "GET", "channels", channel_id, "messages":
                after = int(request.query.get("after", 0))
                newer = [m for m in discord.history(int(channel_id)) if int(m["id"]) > after]
                return _ok(newer[: int(request.query["limit"])][::-1])
            case method, "channels", _, "messages", message_id:
                return self._change(method, discord.messages.get(int(message_id)), body)
            case "POST", "users", "@me", "channels":
                user_id = int(body["recipient_id"])
                recipients = [payloads.user(user_id)]
                return _ok({"id": str(user_id + DM_OFFSET), "type": 1, "recipients": recipients})
            case "GET", "users", "@me":
                return _ok(payloads.user(BOT_ID))
            case "GET", "oauth2", "applications", "@me":
                return _ok(discord.application)
            case "GET", "gateway", "bot":
                limits = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                shards = {"url": discord.gateway.url, "shards": discord.gateway.shard_count}
                return _ok(shards | {"session_start_limit": limits})
            case "PUT", "applications", _, "commands":
                return self._register(json.loads(json.dumps(body)))
            case "GET", "applications", _, "commands":
                whole = request.query.get("with_localizations") == "true"
                return _ok(discord.commands if whole else payloads.untranslated(discord.commands))
            case _:
                return _error(404, 0)

    def _register(self, commands: list[Json]) -> web.Response:
        allowed = str(USER_INSTALL) in self._discord.application["integration_types_config"]
        if not allowed and any(USER_INSTALL in each["integration_types"] for each in commands):
            return _invalid("0.integration_types", {})
        self._discord.commands = [payloads.registered(command) for command in commands]
        return _ok(self._discord.commands)

    def _send(self, channel_id: int, body: Json) -> web.Response:
        message, forgotten_at = self._nonces.get(body["nonce"], ({}, 0.0))
        if self._discord.now() > forgotten_at:
            message = self._discord.post(channel_id, body)
            self._nonces[body["nonce"]] = message, self._discord.now() + NONCE_LIFE
        return self._change("GET", message, {})

    def _callback(self, interaction_id: str, exchange: Exchange, body: Json) -> web.Response:
        if exchange.first_response:
            return _error(400, 40060)
        if self._discord.is_too_late(exchange):
            return _error(404, 10062)
        kind, data = body["type"], body.get("data") or {}
        if kind == UPDATE and not self._exists(exchange.original):
            return _error(404, 10008)
        exchange.first_response = kind
        response: Json = {"interaction": {"id": interaction_id, "type": 3}}
        if kind == FORM:
            _resolve(exchange, data)
        elif kind != SILENT_DEFER:
            if kind == UPDATE and exchange.original:
                self._discord.edit(exchange.original, data)
            else:
                exchange.original = self._post_answer(exchange, data)
            told, message = self._as_told(exchange, exchange.original, data)
            response["interaction"]["response_message_id"] = message["id"]
            response["interaction"]["response_message_ephemeral"] = told
            if kind != THINKING:
                response["resource"] = {"type": kind, "message": message}
                _resolve(exchange, exchange.original)
        return _ok(response)

    def _post_answer(self, exchange: Exchange, body: Json, *, follow_up: bool = False) -> Json:
        place = self._discord.places.get(exchange.channel_id)
        if place and (
            exchange.user_id in place.hides_answers_to or (follow_up and place.hides_follow_ups)
        ):
            body = body | {"flags": body.get("flags", 0) | EPHEMERAL, "allowed_mentions": {}}
        return self._discord.post(exchange.channel_id, body)

    def _as_told(self, exchange: Exchange, message: Json, asked: Json) -> tuple[bool, Json]:
        """Whether a callback's response calls a message ephemeral, and the message as it has it."""
        place = self._discord.places.get(exchange.channel_id)
        if not place or place.tells == "response_message_ephemeral":
            return bool(message["flags"] & EPHEMERAL), message
        flags = asked.get("flags", 0)
        told = message if place.tells == "flags" else message | {"flags": flags}
        return bool(flags & EPHEMERAL), told

    def _follow_up(
        self, method: str, exchange: Exchange | None, which: list[str], body: Json
    ) -> web.Response:
        if exchange is None or self._discord.now() > exchange.began_at + TOKEN_LIFE:
            return _error(401, 50027)
        if not exchange.first_response:
            return _error(404, 10015)
        if method == "POST":
            limited = not self._discord.has_bot(exchange.channel_id)
            if limited and len(exchange.follow_ups) >= MOST_FOLLOW_UPS:
                return _error(400, 40094)
            message = self._post_answer(exchange, body, follow_up=True)
            exchange.follow_ups.append(message)
            _resolve(exchange, message)
            return _ok(message)
        if which != ["@original"]:
            return self._change(method, self._discord.messages.get(int(which[0])), body)
        response = self._change(method, exchange.original, body)
        if method == "PATCH" and exchange.original and body.get("content") != "…":
            _resolve(exchange, exchange.original)
        return response

    def _change(self, method: str, message: Json | None, body: Json) -> web.Response:
        if message is None or not self._exists(message):
            return _error(404, 10008)
        if method == "DELETE":
            self._discord.delete(message)
            return web.Response(status=204)
        if method == "PATCH":
            self._discord.edit(message, body)
        return _ok(message)

    def _exists(self, message: Json | None) -> bool:
        return message is not None and int(message["id"]) in self._discord.messages


def _resolve(exchange: Exchange, answer: Json) -> None:
    if not exchange.answer.done():
        exchange.answer.set_result(dict(answer))
        exchange.answered_at = time.perf_counter()


def _ok(data: object, status: int = 200) -> web.Response:
    # discord.py takes a charset for a sign that it is not JSON, and a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _error(status: int, code: int) -> web.Response:
    return _ok({"code": code, "message": "refused"}, status)


def _invalid(field: str, body: Json) -> web.Response:
    """Discord's messages can quote the value that it objects to, so this quotes everything."""
    errors: Json = {"_errors": [{"code": BAD_LENGTH, "message": f"Value {body} is not valid."}]}
    for name in reversed(field.split(".")):
        errors = {name: errors}
    return _ok({"code": 50035, "message": "Invalid Form Body", "errors": errors}, 400)


def _too_many(retry_after: float, *, code: int = 0, is_global: bool = False) -> web.Response:
    body = {
        "code": code,
        "message": "rate limited",
        "retry_after": retry_after,
        "global": is_global,
    }
    response = _ok(body, 429)
    response.headers["Retry-After"] = str(int(retry_after) + 1)
    return response


@asynccontextmanager
async def serving(discord: Discord) -> AsyncIterator[None]:
    """Serve on a free loopback port, which `discord.address` then names."""

    async def date(request: web.Request, response: web.StreamResponse) -> None:
        response.headers["Date"] = formatdate(discord.now(), usegmt=True)

    app = web.Application(client_max_size=2**25)
    app.on_response_prepare.append(date)
    app.router.add_get("/gateway", discord.gateway.serve)
    app.router.add_get("/gateway/", discord.gateway.serve)
    app.router.add_route("*", "/api/{path:.*}", Rest(discord).serve)
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024, ssl_context=discord.tls).start()
    discord.address = "{}:{}".format(*runner.addresses[0])
    discord.gateway.url = f"{'wss' if discord.tls else 'ws'}://{discord.address}/gateway"
    try:
        yield
    finally:
        await runner.cleanup()
