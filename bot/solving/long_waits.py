"""Telling a player that their answer will take a while."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

TELL_AFTER = 1.6
"""Seconds. By then an interaction has been deferred, so that its real answer can still follow."""

on_long_wait: ContextVar[Callable[[], Awaitable[object]] | None] = ContextVar("wait", default=None)
"""Tells whomever the present task is serving that they must wait."""


async def telling_if_slow(work: Coroutine[Any, Any, T]) -> T:
    task = asyncio.ensure_future(work)
    try:
        done, _ = await asyncio.wait([task], timeout=TELL_AFTER)
        if not done and (tell := on_long_wait.get()):
            on_long_wait.set(None)
            await tell()
        return await task
    finally:
        task.cancel()
