"""Whether Discord is really there. A gateway can die without closing, and calls can fail beside it.

A game's time runs out only once both have been heard from since its deadline. discord.py has no
public way to send a heartbeat or to learn of the last message, so its keep-alive is used directly.
"""

import asyncio
from collections.abc import Coroutine, Iterable
from contextlib import suppress
from time import perf_counter

import discord
from discord.http import Route

from bot.delivery.failures import CALL_ERRORS
from bot.delivery.pacing import TIMEOUT, Pacer

ASK_EVERY = 1.0
"""Seconds between two probes of a shard or of the REST API. A shard may send 120 a minute."""
OUTAGE_AFTER = 5.0
"""Seconds of failing calls, or of silence after a heartbeat, that make an outage."""


class Liveness:
    def __init__(self, client: discord.AutoShardedClient, pacer: Pacer) -> None:
        self.assumed = False
        """Set for a simulated Discord, which is always there and has no sockets."""
        self._client = client
        self._pacer = pacer
        self._heard_at: dict[int, float] = {}
        self._asked_at: dict[int, float] = {}
        """By shard, when the latest heartbeat was sent. None is sent while one is unanswered."""
        self._probes: dict[int | None, asyncio.Task[None]] = {}

    def answering(self, shard_ids: Iterable[int]) -> frozenset[int]:
        """Which of these connected shards are working, so that their players can be answered."""
        failing_since = self._pacer.failing_since
        if self._pacer.lockout_left or (failing_since and _since(failing_since) > OUTAGE_AFTER):
            return frozenset()
        first, last = self._pacer.failed_answers or (0.0, 0.0)
        if last - first > OUTAGE_AFTER:  # answers to players fail, even if other calls work
            return frozenset()
        return frozenset(
            shard_id
            for shard_id in shard_ids
            if not self._owes_answer(shard_id) or _since(self._asked_at[shard_id]) < OUTAGE_AFTER
        )

    def silence(self, shard_ids: Iterable[int]) -> float:
        """The seconds since the REST API and each of these shards were all last heard."""
        if self.assumed:
            return 0.0
        return _since(min([self._pacer.answered_at, *map(self._last_heard, shard_ids)]))

    def lost(self, shard_ids: Iterable[int]) -> float:
        """For how many seconds these shards may have been down before that was noticed."""
        began = [self._heard_at.get(shard_id, perf_counter()) for shard_id in shard_ids]
        if began and self._pacer.failing_since:
            began.append(self._pacer.failing_since - TIMEOUT)  # the first failure may be a timeout
        if began and (failed := self._pacer.failed_answers):
            began.append(failed[0])
        return _since(min(began)) if began and not self.assumed else 0.0

    def ask(self, shard_ids: Iterable[int]) -> None:
        """Probe the REST API and these shards, except any that was heard from just now."""
        if self.assumed:
            return
        for shard_id in shard_ids:
            recent = _since(self._last_heard(shard_id)) < ASK_EVERY
            if not recent and not self._owes_answer(shard_id):
                self._asked_at[shard_id] = perf_counter()
                self._start(shard_id, self._send_heartbeat(shard_id))
        if _since(self._pacer.answered_at) >= ASK_EVERY:
            self._start(None, self._call())

    def follow_failures(self) -> None:
        """While calls are failing, keep probing the REST API, to learn when it works again."""
        if self._pacer.failing_since and _since(self._pacer.failing_since) >= ASK_EVERY:
            self.ask(())

    def close(self) -> None:
        for probe in self._probes.values():
            probe.cancel()

    def _last_heard(self, shard_id: int) -> float:
        if (socket := self._socket(shard_id)) and socket._keep_alive:
            self._heard_at[shard_id] = socket._keep_alive._last_recv
        return self._heard_at.get(shard_id, 0.0)

    def _owes_answer(self, shard_id: int) -> bool:
        return not self.assumed and self._last_heard(shard_id) < self._asked_at.get(shard_id, 0.0)

    def _socket(self, shard_id: int) -> discord.gateway.DiscordWebSocket | None:
        shard = self._client.get_shard(shard_id)
        return shard._parent.ws if shard else None

    def _start(self, shard_id: int | None, probe: Coroutine[None, None, None]) -> None:
        if shard_id in self._probes and not self._probes[shard_id].done():
            probe.close()
        else:
            self._probes[shard_id] = asyncio.create_task(probe)

    async def _send_heartbeat(self, shard_id: int) -> None:
        if (socket := self._socket(shard_id)) and socket._keep_alive:
            with suppress(discord.ConnectionClosed, *CALL_ERRORS):
                await socket.send_heartbeat(socket._keep_alive.beat())

    async def _call(self) -> None:
        with suppress(*CALL_ERRORS):
            await self._client.http.request(Route("GET", "/users/@me"))
        await asyncio.sleep(ASK_EVERY)


def _since(moment: float) -> float:
    return perf_counter() - moment
