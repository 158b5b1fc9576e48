import pytest

from tests.support.fakes import Clock
from tests.support.mocks import Caller, offline_bot


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def bot(store, clock):
    async with offline_bot(store, clock) as loaded:
        yield loaded


@pytest.fixture
def alice(bot):
    return Caller(bot, 1, "Alice")


@pytest.fixture
def bob(bot):
    return Caller(bot, 2, "Bob")


@pytest.fixture
def manager(bot):
    return Caller(bot, 3, "Mia", manager=True)
