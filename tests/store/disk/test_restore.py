"""`restore`, and the first start from a backup, on real files."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import pytest

from bot.hosting.backups import DailyBackups
from bot.play import lookup
from bot.play.chores import upkeep
from bot.play.people import privacy
from bot.play.runner import HostDefaults, Runner
from bot.play.views import view_of
from bot.store.connection import open_store
from bot.store.disk import backups, deletions, files
from bot.store.disk.files import DatabaseProblem
from bot.store.disk.restore import restore
from bot.ui.boards.any_game import board
from bot.ui.text.language import Language
from engine.kinds import DAY
from tests.support.messages import text
from tests.support.table import ALICE, BOB, Table

FROZEN = Path(__file__).parents[2] / "compatibility"
OPEN_KINDS = "SELECT DISTINCT kind FROM games WHERE phase != 'over'"
LAST = "SELECT seq FROM sqlite_sequence WHERE name = 'games'"


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def everything(folder):
    ignored = (".lock", "-shm", "-wal")  # which reading may leave, empty
    found = (path for path in folder.rglob("*") if not path.name.endswith(ignored))
    return {path: path.is_file() and path.read_bytes() for path in found}


async def start(database):
    """The kinds of game that are in play after a start."""
    async with open_store(database) as store:
        await Runner(store, lambda: 1_773_144_060, HostDefaults()).write(upkeep.resume)
    return {kind for (kind,) in sql(database, OPEN_KINDS)}


@pytest.fixture
def backup(database):
    """Its one server is 1. The database has 2 as well, in the -wal file that a kill left."""
    files.prepare(database)
    sql(database, "INSERT INTO servers (id) VALUES (1)")
    files.backup(database, copy := database.with_name("copy.db"))
    script = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1], isolation_level=None)\n"
        "db.execute('INSERT INTO servers (id) VALUES (2)'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, database], check=True)
    return copy


@pytest.mark.parametrize("hard_links", [True, False])
def test_the_old_files_are_kept_and_the_backup_is_unchanged(
    database, backup, hard_links, monkeypatch
):
    if not hard_links:
        monkeypatch.setattr(os, "link", lambda *paths: os.close(-1))
    before = backup.read_bytes()
    old = restore(database, backup)
    assert {file.name for file in old.iterdir()} >= {database.name, f"{database.name}-wal"}
    assert sql(old / database.name, "SELECT id FROM servers") == [(1,), (2,)]
    assert sql(database, "SELECT id FROM servers") == [(1,)]
    assert (backup.read_bytes(), database.stat().st_mode & 0o777) == (before, 0o600)


def test_a_damaged_database_is_kept_and_replaced(database, backup):
    files.remove(database)
    database.write_bytes(b"damaged" * 999)
    assert (restore(database, backup) / database.name).read_bytes() == b"damaged" * 999
    assert sql(database, "SELECT id FROM servers") == [(1,)]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_as_root_every_file_goes_to_the_bots_user(tmp_path, backup):
    (folder := tmp_path / "state").mkdir()
    os.chown(folder, 10001, 10002)
    restore(folder / "bot.db", backup)
    restore(folder / "bot.db", backup)
    assert {(f.stat().st_uid, f.stat().st_gid) for f in folder.rglob("*")} == {(10001, 10002)}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: os.truncate(path, 8192), "corrupt"),
        (lambda path: os.truncate(path, path.stat().st_size - 1), "corrupt"),
        (lambda path: os.truncate(path, 0), "is empty"),
        (lambda path: path.unlink(), "does not exist"),
        (lambda path: path.write_text("notes" * 99), "corrupt"),
        (lambda path: sql(path, "PRAGMA application_id = 0"), "another program's"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer version"),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_changes(tmp_path, database, backup, spoil, cause):
    spoil(backup)
    before = everything(tmp_path)
    with pytest.raises(DatabaseProblem, match=f"copy.db .*{cause}.* Nothing was changed"):
        restore(database, backup)
    assert everything(tmp_path) == before


def test_a_full_disk_is_refused_and_nothing_changes(tmp_path, database, backup, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1000))
    before = everything(tmp_path)
    with pytest.raises(DatabaseProblem, match="too full"):
        restore(database, backup)
    assert everything(tmp_path) == before


DIES_AT_A_STEP = """
import os, pathlib, sys
from bot.store.disk.restore import restore

steps = iter(range(int(sys.argv[3])))
def step(event, arguments):
    if event in ("os.link", "os.remove", "os.rename", "os.mkdir", "sqlite3.connect"):
        if next(steps, None) is None:
            os.kill(os.getpid(), 9)

sys.addaudithook(step)
restore(pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2]))
"""


def test_a_kill_before_any_step_leaves_one_whole_database(tmp_path, database, backup):
    found = set()
    for step in count():
        (folder := tmp_path / str(step)).mkdir()
        for file in tmp_path.glob(f"{database.name}*"):
            shutil.copy(file, folder)
        command = [sys.executable, "-c", DIES_AT_A_STEP, folder / database.name, backup, str(step)]
        if (status := subprocess.run(command, check=False).returncode) == 0:
            break
        assert status == -signal.SIGKILL
        assert files.inspect(folder / database.name)
        found.add(tuple(sql(folder / database.name, "SELECT id FROM servers")))
    assert found == {((1,), (2,)), ((1,),)}


@pytest.mark.parametrize("version", [1, 2])
async def test_an_older_format_is_left_alone_and_counts_as_a_backup(database, version):
    [(last_id,)] = sql(shutil.copy(FROZEN / f"format-{version}.db", database.parent / "old"), LAST)
    restore(database, database.parent / "old")
    assert files.inspect(database) == version
    assert sql(database, LAST)[0][0] > last_id + 10**9  # for the version that is gone back to
    assert await start(database) == {"solo", "team"}


async def test_an_upgrade_ends_nothing_but_its_copy_is_a_backup_anywhere(tmp_path, database):
    shutil.copy(FROZEN / "format-2.db", database)
    assert await start(database) == await start(database) > {"duel", "race"}
    [copy] = tmp_path.glob("*.backup")
    (tmp_path / "new").mkdir()
    moved = Path(shutil.copy(copy, tmp_path / "new" / "bot.db"))
    assert await start(moved) == {"solo", "team"}


async def test_a_database_is_no_backup_just_because_it_is_out_of_wal_mode(database):
    shutil.copy(FROZEN / "format-2.db", database)
    await start(database)
    sql(database, "PRAGMA journal_mode = DELETE")
    assert await start(database) > {"duel", "race"}


async def test_a_backup_that_an_older_version_has_run_on_is_no_longer_one(database):
    restore(database, Path(shutil.copy(FROZEN / "format-2.db", database.parent / "old")))
    sql(database, "PRAGMA journal_mode = WAL")  # as every version does at its start
    assert await start(database) > {"duel", "race"}


async def test_a_start_that_is_cut_short_does_not_forget_the_backup(database, monkeypatch):
    restore(database, Path(shutil.copy(FROZEN / "format-2.db", database.parent / "old")))
    with monkeypatch.context() as patch:
        patch.setattr(files, "migrations", lambda real=files.migrations: [*real()[:2], "FAIL"])
        with pytest.raises(DatabaseProblem):
            await start(database)
    async with open_store(database):
        pass  # as when Discord rejects the token
    assert await start(database) == {"solo", "team"}


async def test_a_races_card_says_why_it_ended(database):
    restore(database, Path(shutil.copy(FROZEN / "format-2.db", database.parent / "old")))
    await start(database)
    table = Table(database)
    ids = table.sql("SELECT id FROM games WHERE kind = 'race' AND stop = 'restored'")
    assert len(ids) == 3
    for (game_id,) in ids:
        game = table(lambda tx, game_id=game_id: view_of(tx, lookup.by_id(tx, game_id)))
        assert "restored from a backup" in text(board(Language(), game))
    table.db.close()


async def test_only_deletions_made_since_the_backup_are_made_again(database):
    table = Table(database)
    table(privacy.delete, ALICE.user_id)
    table.win_solo(ALICE)
    table.win_solo(BOB)
    table(privacy.allow_challenges, 77, allow=False)
    daily = backups.take(database, table.clock())
    for user_id in (BOB.user_id, 77):
        table(privacy.delete, user_id)
    table.db.close()

    kept = deletions.file_of(database).read_bytes()
    assert str(BOB.user_id).encode() not in kept
    assert BOB.user_id.to_bytes(8) not in kept
    for _ in range(2):
        shutil.copy(daily, database)
        await start(database)
        assert sql(database, "SELECT user_id FROM players") == [(ALICE.user_id,)]
        assert sql(database, "SELECT * FROM unchallengeable") == []


async def test_a_hash_is_kept_while_a_backup_of_the_bots_has_the_player(store, database):
    def hashes():
        return len(sql(deletions.file_of(database), "SELECT * FROM deletions"))

    noon = 1_773_144_000
    runner = Runner(store, lambda: noon + 60, HostDefaults())
    daily = DailyBackups(runner, keep=2)
    daily.look(noon)
    await runner.write(privacy.delete, ALICE.user_id)
    daily.look(noon + 9 * DAY)
    assert hashes() == 1
    (before_upgrade := files.beside(database, ".format-2.20260301T000000.backup")).touch()
    daily.look(noon + 10 * DAY)
    assert hashes() == 1
    before_upgrade.unlink()
    daily.look(noon + 10 * DAY)
    assert hashes() == 0


def test_a_deletion_goes_ahead_if_its_hash_cannot_be_kept(database, caplog):
    deletions.file_of(database).mkdir()
    table = Table(database)
    table.win_solo(ALICE)
    table(privacy.delete, ALICE.user_id)
    assert table.sql("SELECT * FROM players") == []
    assert "A restore would undo a deletion" in caplog.text
    table.db.close()


def test_a_network_path_is_given_to_sqlite_with_no_authority():
    path = PureWindowsPath(r"\\nas\my games\bot#1?.db")
    parts = urlsplit(files.uri(path))
    assert (parts.netloc, unquote(parts.path), parts.query) == ("", str(path), "mode=ro")
