import logging

import pytest
from hypothesis import HealthCheck, settings

from bot.store.connection import open_store
from tests.support.world import World

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def database(tmp_path):
    return tmp_path / "codebreaker.db"


@pytest.fixture
async def store(database):
    async with open_store(database) as opened:
        yield opened


@pytest.fixture
async def world(store, caplog):
    async with World(store).running() as running:
        yield running
    # The bot catches what it does not expect, so only its log shows that something broke.
    assert not [
        r.exc_text or r.msg for r in caplog.get_records("call") if r.levelno >= logging.ERROR
    ]
