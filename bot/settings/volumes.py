"""Refusing to create a database on a disk that the host is known to discard."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from bot.settings.keys import SettingsProblem

MOUNT_TABLE = Path("/proc/self/mountinfo")
_ADVICE = {
    "RAILWAY_PROJECT_ID": "Attach a Railway volume at {folder}, and set RAILWAY_RUN_UID=0.",
    "FLY_MACHINE_ID": 'Create a volume, and give fly.toml [mounts] with destination "{folder}".',
    "DYNO": "On Dokku, use storage:mount to mount a folder at {folder}. Heroku keeps no files.",
    "CODEBREAKER_IN_IMAGE": "Mount a volume at {folder}, as with `-v codebreaker_data:{folder}`.",
}
"""The fix for each platform that discards its disk, keyed by a variable that the platform sets."""


def check(database: Path, environ: Mapping[str, str]) -> tuple[str, ...]:
    """Refuse a new database on a disk that will be discarded. For an old one, return a warning."""
    if not (advice := next((text for name, text in _ADVICE.items() if environ.get(name)), "")):
        return ()
    folders, volume = database.resolve().parents, environ.get("RAILWAY_VOLUME_MOUNT_PATH", "")
    is_new = not os.path.exists(database)  # noqa: PTH110 (Path.exists raises without access)
    if Path(volume) in folders and is_new and not os.access(volume, os.W_OK):
        raise SettingsProblem(f"Railway mounts {volume} for root alone. Set RAILWAY_RUN_UID=0.")
    cannot_tell = not os.access(MOUNT_TABLE, os.R_OK)  # as on a Mac with a platform's variables
    if cannot_tell or Path(volume) in folders or mount_points().intersection(folders[:-1]):
        return ()
    problem = (
        f"{database.resolve()} is on no volume, so the next deploy would discard every game and "
        f"score. {advice.format(folder=folders[0])} If you have a volume elsewhere, set "
        "CODEBREAKER_DATABASE to a file on it."
    )
    if is_new:
        raise SettingsProblem(problem)
    return (problem,)


def mount_points() -> set[Path]:
    """Read Linux's own list, as `os.path.ismount` misses a bind mount from the same filesystem."""
    found = (line.split(b" ")[4] for line in MOUNT_TABLE.read_bytes().splitlines())
    # The list writes a space, and a few other characters, in octal: \040.
    plain = (re.sub(rb"\\([0-7]{3})", lambda code: bytes([int(code[1], 8)]), at) for at in found)
    return {Path(os.fsdecode(name)) for name in plain}
