import os
import sqlite3
from contextlib import closing

import pytest

from bot.store.disk import files
from bot.store.disk.files import DatabaseProblem


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


@pytest.fixture
def prepared(database):
    files.prepare(database)
    sql(database, "INSERT INTO servers (id) VALUES (7)")
    return database


def with_migration(monkeypatch, script):
    scripts = [*files.migrations(), script]
    monkeypatch.setattr(files, "migrations", lambda: scripts)
    return len(scripts)


def test_a_migration_takes_a_backup_first(prepared, monkeypatch):
    version = with_migration(monkeypatch, "DELETE FROM servers;")
    files.prepare(prepared)
    [backup] = prepared.parent.glob("*.backup")
    assert (files.inspect(prepared), sql(prepared, "SELECT id FROM servers")) == (version, [])
    assert (files.inspect(backup), sql(backup, "SELECT id FROM servers")) == (version - 1, [(7,)])


def test_a_migration_that_fails_changes_nothing(prepared, monkeypatch):
    version = with_migration(monkeypatch, "DELETE FROM servers; DELETE FROM no_such_table;")
    with pytest.raises(DatabaseProblem):
        files.prepare(prepared)
    assert (files.inspect(prepared), sql(prepared, "SELECT id FROM servers")) == (
        version - 1,
        [(7,)],
    )


async def test_the_database_its_journal_and_its_backups_are_private(store, database):
    await store.write(lambda db: db.execute("INSERT INTO servers (id) VALUES (7)"))
    files.backup(database, database.with_name("copy.db"))
    modes = {file.name: file.stat().st_mode & 0o777 for file in database.parent.iterdir()}
    assert {"codebreaker.db", "codebreaker.db-wal", "copy.db"} <= set(modes)
    assert set(modes.values()) == {0o600}


def test_a_restored_copy_is_made_private_again(prepared):
    prepared.chmod(0o644)
    files.prepare(prepared)
    assert prepared.stat().st_mode & 0o777 == 0o600


def test_a_backup_overwrites_only_when_asked_and_never_the_database(prepared):
    target = prepared.with_name("copy.db")
    target.write_text("precious")
    with pytest.raises(DatabaseProblem, match="already exists"):
        files.backup(prepared, target)
    assert target.read_text() == "precious"
    files.backup(prepared, target, overwrite=True)
    assert sql(target, "SELECT id FROM servers") == [(7,)]
    with pytest.raises(DatabaseProblem, match="database itself"):
        files.backup(prepared, prepared, overwrite=True)


def test_a_backup_of_nothing_is_refused(database):
    with pytest.raises(DatabaseProblem, match="no database"):
        files.backup(database, database.with_name("copy.db"))
    assert list(database.parent.iterdir()) == []


@pytest.mark.parametrize("spot_check", [False, True])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 99,
        lambda data: data[:9000],
        lambda data: data[:4096] + bytes(len(data) - 4096),
    ],
)
def test_a_damaged_file_is_refused_untouched(prepared, monkeypatch, damage, spot_check):
    if spot_check:
        monkeypatch.setattr(files, "FULL_CHECK_BYTES", 0)
    damaged = damage(prepared.read_bytes())
    prepared.write_bytes(damaged)
    with pytest.raises(DatabaseProblem, match="corrupt"):
        files.prepare(prepared)
    assert prepared.read_bytes() == damaged


def test_another_programs_database_is_refused(database):
    sql(database, "CREATE TABLE notes (text)")
    with pytest.raises(DatabaseProblem, match="another program"):
        files.prepare(database)


@pytest.fixture
def large(prepared):
    """A database that takes several steps to copy."""
    numbers = "WITH RECURSIVE n(id) AS (SELECT 8 UNION ALL SELECT id + 1 FROM n LIMIT 100000)"
    sql(prepared, f"{numbers} INSERT INTO servers (id) SELECT id FROM n")
    return prepared


def test_a_copy_is_given_up_when_the_bot_stops(large):
    draft = large.with_name("draft")
    with pytest.raises(files.Interrupted), files.checked_copy(large, draft, stopping=lambda: True):
        pass
    assert not draft.exists()


def test_a_disk_that_fails_in_mid_copy_is_named_as_the_cause(large, monkeypatch):
    def no_space(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(DatabaseProblem, match="No space left"):
        files.backup(large, large.with_name("copy.db"))


def test_a_backup_goes_to_a_folder_whose_name_is_not_utf_8(prepared):
    target = prepared.with_name(os.fsdecode(b"donn\xe9es")) / "copy.db"
    files.backup(prepared, target)
    assert sql(target, "SELECT id FROM servers") == [(7,)]


@pytest.mark.parametrize("step", [files.prepare, files.require_writable], ids=["start", "check"])
def test_a_disk_without_wal_is_refused_and_nothing_is_left_on_it(database, monkeypatch, step):
    def without_shared_memory(path, real=sqlite3.connect, **options):
        return real(f"file:{path}?vfs=unix-dotfile", uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", without_shared_memory)
    with pytest.raises(DatabaseProblem, match=r"write-ahead log .* network disks.* a local disk"):
        step(database)
    assert list(database.parent.iterdir()) == []
