"""Fixtures for the tests of the real process."""

import asyncio
import re

import pytest

from tests.standin.rest import Rest


@pytest.fixture
def hold(monkeypatch):
    """Gives a function that keeps the next matching call from taking effect for a while."""

    def hold_next(pattern):
        arrived, let_go, read = asyncio.Event(), asyncio.Event(), Rest._body

        async def read_slowly(self, request):
            body = await read(self, request)
            if re.search(pattern, f"{request.method} {request.path}") and not arrived.is_set():
                arrived.set()
                await let_go.wait()
            return body

        monkeypatch.setattr(Rest, "_body", read_slowly)
        return arrived.is_set, let_go.set

    return hold_next
