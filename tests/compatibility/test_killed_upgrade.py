"""SIGKILL in the middle of an upgrade loses nothing, and the next start finishes it."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.disk import files

FORMAT_1 = Path(__file__).with_name("format-1.db")
DIES_AT_A_STATEMENT = """
import os, pathlib, signal, sqlite3, sys
from bot.store.disk import files

def connect(*args, real=sqlite3.connect, **options):
    db = real(*args, **options)
    db.execute("PRAGMA cache_size = 1")  # so that unfinished work reaches the disk
    db.set_trace_callback(lambda sql: sys.argv[2] in sql and os.kill(os.getpid(), signal.SIGKILL))
    return db

sqlite3.connect = connect
files.prepare(pathlib.Path(sys.argv[1]))
"""


def dump(path):
    """All but the bot's own row, in which a migration puts a random key."""
    with closing(sqlite3.connect(path)) as db:
        return [line for line in db.iterdump() if not line.startswith('INSERT INTO "bot"')]


@pytest.mark.parametrize(
    "statement",
    ["VACUUM INTO", "DROP TABLE owed", "CREATE INDEX totals_ranked", "COMMIT"],
)
def test_a_kill_leaves_the_old_format_whole(tmp_path, statement):
    killed, spared = (Path(shutil.copy(FORMAT_1, tmp_path / name)) for name in ("a.db", "b.db"))
    command = [sys.executable, "-c", DIES_AT_A_STATEMENT, str(killed), statement]
    assert subprocess.run(command, check=False).returncode == -signal.SIGKILL
    assert files.inspect(killed, thorough=True) == 1
    assert dump(killed) == dump(spared)

    for path in (killed, spared):
        files.prepare(path)
    assert files.inspect(killed, thorough=True) == len(files.migrations())
    assert dump(killed) == dump(spared)
    assert list(tmp_path.glob("*draft*")) == []
