"""No copy of the database holds the id of a player who had deleted their data."""

import shutil
from dataclasses import replace
from random import Random

import pytest

from bot.play.people import privacy
from bot.store.disk import backups, files
from bot.store.disk.restore import restore
from tests.support.table import ALICE, Table


def ids_in(path, user_ids):
    """Those that are anywhere in the file's bytes, as one of SQLite's integers or as text."""
    data = path.read_bytes()
    return {each for each in user_ids if each.to_bytes(8) in data or str(each).encode() in data}


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """A database on which 400 played, the 200 who then deleted their data, and the others."""
    table, random = Table(tmp_path_factory.mktemp("history") / "bot.db"), Random(1)
    user_ids = random.sample(range(10**17, 10**18), 400)
    for user_id in user_ids:
        table.win_solo(replace(ALICE, user_id=user_id))
    for user_id in user_ids[::2]:
        table(privacy.erase, user_id)
    table.db.close()
    return table.path, user_ids[::2], user_ids[1::2]


def daily(database, monkeypatch):
    return backups.take(database, 1_773_144_000)


def by_the_host(database, monkeypatch):
    files.backup(database, copy := database.with_name("copy.db"))
    return copy


def before_an_upgrade(database, monkeypatch):
    scripts = [*files.migrations(), "SELECT 1"]
    monkeypatch.setattr(files, "migrations", lambda: scripts)
    files.prepare(database)
    [copy] = database.parent.glob("*.backup")
    return copy


def restored(database, monkeypatch):
    restore(copy := database.with_name("restored.db"), database)
    return copy


@pytest.mark.parametrize("copy_of", [daily, by_the_host, before_an_upgrade, restored])
def test_a_copy_holds_every_player_but_the_deleted(history, database, monkeypatch, copy_of):
    played, deleted, others = history
    shutil.copy(played, database)
    assert ids_in(database, deleted), "SQLite left no id behind, so this would prove nothing"

    copy = copy_of(database, monkeypatch)
    assert ids_in(copy, deleted) == set()
    assert ids_in(copy, others) == set(others)
