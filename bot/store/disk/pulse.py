"""How a running bot shows `codebreaker status` that it is alive: a lock, and a file that changes.

Neither is in the database, so both work when the database cannot be written. The lock is not the
one that claims the database, so `status` can try it without keeping a bot from starting.
"""

import errno
import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from bot.store.disk.files import OWNER_ONLY

_FILE_BYTES = 4096


@dataclass(frozen=True, slots=True)
class Pulse:
    """What a running bot reports every second. `number` counts up, so that each one differs."""

    number: int
    version: str
    servers: int
    problem: str
    """Why the bot is not serving players. Empty if it is serving them."""
    backup_failure: str
    faults: list[str]
    """What else spoils play, in whole sentences."""


def lock(database: Path) -> BaseFileLock:
    return FileLock(f"{_file(database)}.lock", mode=OWNER_ONLY, timeout=0)


def is_locked(database: Path) -> bool:
    probe = lock(database)
    # Trying the lock would create its file, and the bot could not open a file that root had made.
    if not Path(probe.lock_file).exists():
        return False
    try:
        with probe:
            return False
    except Timeout:
        return True
    except OSError as error:
        if error.errno == errno.EROFS:  # no bot can run on a read-only disk
            return False
        raise


def write(database: Path, pulse: Pulse) -> None:
    # The file is overwritten in place at a fixed length, so this works on a full disk too.
    with os.fdopen(os.open(_file(database), os.O_RDWR | os.O_CREAT, OWNER_ONLY), "r+b") as file:
        file.write(f"{json.dumps(asdict(pulse))}\n".encode().ljust(_FILE_BYTES))


def read(database: Path) -> Pulse | None:
    """Return the latest pulse, or None if there is none or it was caught half written."""
    with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
        found = json.loads(_file(database).read_bytes().partition(b"\n")[0])
        return Pulse(*(found[field.name] for field in fields(Pulse)))
    return None


def _file(database: Path) -> Path:
    return Path(f"{database.resolve()}.status")
