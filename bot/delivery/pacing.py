"""A pace and a time limit for every call to Discord, discord.py's own retries included.

discord.py learns of the global limit only by breaking it, and waits five minutes for a call that
hangs. Both are put right here, where each request takes a connection. A timeout further out would
not do: cancelling discord.py while it sits out a global 429 blocks all its later calls for good.
"""

import asyncio
import heapq
import logging
import time
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from http import HTTPStatus
from itertools import count
from weakref import WeakSet

import aiohttp
from aiohttp.connector import Connection
from aiohttp.tracing import Trace

from bot.delivery.failures import LOCKOUT_ADVICE, describe_lockout, lockout_seconds
from bot.delivery.proxy import ProxiedConnector, Proxy
from bot.store.jobs import Priority

log = logging.getLogger(__name__)

CALLS_A_SECOND = 40
"""Calls per second. Discord allows 50; the rest is room for bursts."""
BURST = 3
TIMEOUT, UPLOAD_TIMEOUT = 10.0, 120.0
REMEMBER_FAILURE = 300.0
"""Seconds for which a failed answer to a player counts as an outage. No probe can test answers."""
_TO_CONNECT = aiohttp.ClientTimeout(connect=TIMEOUT)

priority = ContextVar("priority", default=Priority.LIVE)
"""The priority of the calls that the present task makes."""
_request: ContextVar[aiohttp.ClientRequest] = ContextVar("request")
"""The present task's latest request, to which aiohttp's response has no link."""

Watcher = Callable[[aiohttp.ClientRequest, aiohttp.ClientResponse], Awaitable[None]]


class Pacer:
    """Lets calls through at an even rate, the most urgent first, and none during a lockout."""

    def __init__(self, per_second: float = CALLS_A_SECOND) -> None:
        self.gap = 1 / per_second
        self.answered_at = 0.0
        self.failing_since: float | None = None
        """When calls began to fail, if all have since. Times here are of `time.perf_counter`."""
        self._failed_answers: tuple[float, float] | None = None
        """When answers to players began to fail, and when one last did."""
        self._free_at = self._locked_out_until = 0.0
        self._waiting: list[tuple[Priority, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._reserved: WeakSet[asyncio.Task[object]] = WeakSet()

    @property
    def lockout_left(self) -> float:
        """The seconds for which Cloudflare still locks this address out."""
        return max(0.0, self._locked_out_until - time.monotonic())

    @property
    def failed_answers(self) -> tuple[float, float] | None:
        """When the current run of failed answers to players began, and when one last failed."""
        failed = self._failed_answers
        return failed if failed and time.perf_counter() - failed[1] < REMEMBER_FAILURE else None

    def note_call(self, path: str, *, answered: bool) -> None:
        now = time.perf_counter()
        if answered:
            self.answered_at, self.failing_since = now, None
        elif self.failing_since is None:
            self.failing_since = now
        if path.endswith("/callback"):
            first, _ = self.failed_answers or (now, now)
            self._failed_answers = None if answered else (first, now)

    def sit_out_lockout(self, seconds: float) -> None:
        if not self.lockout_left:
            log.error("The bot is %s. It waits. %s", describe_lockout(seconds), LOCKOUT_ADVICE)
        self._free_at = self._locked_out_until = max(
            self._locked_out_until, time.monotonic() + seconds
        )

    async def reserve(self) -> None:
        """Take a turn now for this task's next call. If the task ends without one, it is freed."""
        await self.wait()
        if task := asyncio.current_task():
            self._reserved.add(task)
            task.add_done_callback(self._take_back)

    async def wait(self) -> None:
        if (task := asyncio.current_task()) and task in self._reserved:
            self._reserved.remove(task)
            return
        if not self.gap:
            return
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (priority.get(), next(self._arrivals), turn))
        if len(self._waiting) == 1:
            self._admit()
        await turn

    def _take_back(self, task: asyncio.Task[object]) -> None:
        if task in self._reserved:
            self._reserved.remove(task)
            self._free_at -= self.gap

    def _admit(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting and self._free_at <= loop.time():
            *_, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                turn.set_result(None)
                self._free_at = max(self._free_at, loop.time() - BURST * self.gap) + self.gap
        if self._waiting:
            loop.call_at(self._free_at, self._admit)


class PacedConnector(ProxiedConnector):
    """Paces, times and watches each request. aiohttp's trace hooks could too, but are slower."""

    def __init__(self, pacer: Pacer, proxy: Proxy | None, watch: Watcher) -> None:
        super().__init__(proxy)
        self._pacer = pacer

        class WatchedResponse(aiohttp.ClientResponse):
            async def start(self, connection: Connection) -> aiohttp.ClientResponse:
                try:
                    await super().start(connection)
                except Exception:
                    pacer.note_call(self.url.path, answered=False)
                    raise
                if self.status != HTTPStatus.SWITCHING_PROTOCOLS:  # 101 opens the gateway's socket
                    answered = self.status < HTTPStatus.INTERNAL_SERVER_ERROR
                    pacer.note_call(self.url.path, answered=answered)
                if seconds := lockout_seconds(self):
                    pacer.sit_out_lockout(seconds)
                await watch(_request.get(), self)
                return self

        self._response_class = WatchedResponse

    async def connect(
        self,
        req: aiohttp.ClientRequest,
        traces: list[Trace],
        timeout: aiohttp.ClientTimeout,  # noqa: ASYNC109 (aiohttp's own signature)
    ) -> Connection:
        # Calls with an interaction's token are outside Discord's global limit, so are not paced.
        if "Authorization" in req.headers and "/webhooks/" not in req.url.path:
            await self._pacer.wait()
        req.response_class = self._response_class
        _request.set(req)
        try:
            connection = await super().connect(req, traces, _TO_CONNECT)
        except Exception:
            self._pacer.note_call(req.url.path, answered=False)
            raise
        if connection.protocol is not None and "Upgrade" not in req.headers:  # not the gateway
            upload = req.headers.get("Content-Type", "").startswith("multipart/")
            limit = asyncio.get_running_loop().call_later(
                UPLOAD_TIMEOUT if upload else TIMEOUT, _cut_off, connection
            )
            connection.add_callback(limit.cancel)  # when it is released or closed
        return connection


def _cut_off(connection: Connection) -> None:
    """Fail a call, whether it is waiting for the response's headers or for its body."""
    if connection.protocol is not None and connection.transport:
        connection.protocol.set_exception(TimeoutError())
        connection.transport.abort()
