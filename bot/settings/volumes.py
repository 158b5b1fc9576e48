"""Refusing to create a database on a disk that the host is known to discard."""

import os
from collections.abc import Mapping
from pathlib import Path

from bot.settings.problem import SettingsProblem

_ADVICE = {
    "RAILWAY_PROJECT_ID": "Attach a Railway volume at {folder}, and set RAILWAY_RUN_UID=0.",
    "FLY_MACHINE_ID": 'Create a volume, and give fly.toml [mounts] with destination "{folder}".',
    "DYNO": "On Dokku, use storage:mount to mount a folder at {folder}. Heroku keeps no files.",
    "CODEBREAKER_IN_IMAGE": "Mount a volume at {folder}, as with `-v codebreaker_data:{folder}`.",
}
"""By a variable that is set in each kind of container whose own disk does not last."""


def require_lasting(database: Path, environ: Mapping[str, str] = os.environ) -> None:
    """Raise a `SettingsProblem` if a new database would be on no volume in such a container."""
    advice = next((text for name, text in _ADVICE.items() if environ.get(name)), None)
    if not advice or os.path.exists(database):  # noqa: PTH110 (Path.exists can raise)
        return
    path = database.resolve()
    volume = environ.get("RAILWAY_VOLUME_MOUNT_PATH")
    if any(
        os.path.ismount(each) or (volume and each == Path(volume)) for each in path.parents[:-1]
    ):
        return
    raise SettingsProblem(
        f"{path} is on no volume, so the next deploy would discard it with every game and score. "
        f"{advice.format(folder=path.parent)} If you have a volume elsewhere, set "
        "CODEBREAKER_DATABASE to a file on it."
    )
