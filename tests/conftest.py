import gc
import logging
import shutil

import pytest
from hypothesis import HealthCheck, settings

from bot.delivery import reply
from bot.store.connection import open_store
from bot.store.disk import files
from bot.ui.parts.components import Form, Post
from tests.standin.process import standin_bot
from tests.support import dictionaries
from tests.support.messages import assert_fits, assert_form_fits
from tests.support.table import Table
from tests.support.world import World

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionstart():
    dictionaries.share()


def pytest_collection_finish():
    """Spare the garbage collector the loaded modules, as the bot itself does."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark each test that uses a bot process, which `make quick` leaves out."""
    for item in items:
        if "stopped" in item.fixturenames:
            item.add_marker("process")


@pytest.fixture(autouse=True)
def everything_sent_fits(monkeypatch):
    """Check each message and form on its way out against Discord's limits and a phone's."""

    def checked(owner, name, check):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda sent: check(sent) or original(sent))

    checked(Post, "for_send", assert_fits)
    checked(Post, "for_edit", assert_fits)
    checked(Form, "to_dict", assert_form_fits)


@pytest.fixture
def database(tmp_path):
    return tmp_path / "codebreaker.db"


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    files.prepare(path := tmp_path_factory.mktemp("empty") / "codebreaker.db")
    return path


@pytest.fixture
def with_tables(database, empty_database):
    """The test's database, with its tables. Copying them is much faster than migrating."""
    if not database.exists():
        shutil.copy(empty_database, database)
    return database


@pytest.fixture
def table(with_tables):
    opened = Table(with_tables)
    yield opened
    opened.db.close()


@pytest.fixture
async def store(with_tables):
    async with open_store(with_tables) as opened:
        yield opened


@pytest.fixture
async def world(store, caplog, monkeypatch):
    monkeypatch.setattr(reply, "DEFER_AFTER", 600)  # so that a slow machine gets the same answers
    async with World(store).running() as started:
        yield started
    # The bot catches what it does not expect, so only its log shows that something broke.
    assert not [
        r.exc_text or r.msg for r in caplog.get_records("call") if r.levelno >= logging.ERROR
    ]


@pytest.fixture
async def stopped(tmp_path):
    """A real bot process that is not yet started."""
    dictionaries.build_all()
    async with standin_bot(tmp_path, STANDIN_QUICK="1") as process:
        process.control_time()
        process.discord.stalled = process.waited_for_cpu  # a busy machine is not the bot's fault
        yield process
    print(process.log)  # which pytest shows if the test has failed


@pytest.fixture
async def running(stopped):
    await stopped.start()
    assert stopped.discord.commands  # or the calls that register them would fall in the test
    return stopped
