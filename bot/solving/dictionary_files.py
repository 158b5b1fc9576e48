"""The built dictionaries on disk: a cache, any part of which may be deleted at any time."""

import inspect
import logging
import os
import tempfile
import time
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import engine
from engine.spelling import spelled_out
from engine.words.lists import additions

log = logging.getLogger(__name__)

FOLDER_VARIABLE = "DICTIONARY_CACHE"
"""The environment variable that names another folder than the one beside the database."""

BUILDER = "engine.solver.dictionary"
"""The package that builds a dictionary. It is not imported here, as that would load numpy."""
IMPORT_ROOT = Path(engine.__file__).parents[1]
_DIGEST_SIZE = sha256().digest_size
_KEPT_SECONDS = 24 * 3600
"""How old another version's file must be to be cleared away, as two bots may share a folder."""


def folder_beside(database: Path) -> Path:
    """Return the folder in which a bot with this database keeps its dictionaries."""
    return Path(os.environ.get(FOLDER_VARIABLE) or database.parent / "dictionaries")


def path_of(folder: Path, language: str) -> Path:
    return folder / f"{language}.{_key(language)}.words"


def read(folder: Path, language: str) -> bytes | None:
    """Return a built dictionary, or None if its file is missing, damaged or out of date."""
    try:
        with path_of(folder, language).open("rb") as file:
            digest, built = file.read(_DIGEST_SIZE), file.read()
    except OSError:
        return None
    return built if digest == _digest(language, built) else None


def write(folder: Path, language: str, built: bytes) -> bool:
    """Save a built dictionary whole or not at all, and return whether it was saved."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _clear_old(folder, language)
        handle, name = tempfile.mkstemp(".words", f"{language}.part-", folder)
        try:
            with os.fdopen(handle, "wb") as file:
                file.writelines([_digest(language, built), built])
            Path(name).replace(path_of(folder, language))
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        log.warning(
            "Could not save the %s dictionary in %s (%s), so the next start builds it again.",
            *(language, folder, error.strerror),
        )
        return False
    return True


def builder_files() -> list[Path]:
    """List the source files of the builder, and of the other modules of `engine` that it uses."""
    used = [Path(inspect.getfile(function)) for function in (spelled_out, additions)]
    return used + sorted(IMPORT_ROOT.joinpath(*BUILDER.split(".")).glob("*.py"))


def _clear_old(folder: Path, language: str) -> None:
    for path in folder.glob(f"{language}.*.words"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                path.unlink()


def _digest(language: str, built: bytes) -> bytes:
    digest = sha256(_key(language).encode())
    digest.update(built)
    return digest.digest()


@cache
def _key(language: str) -> str:
    """Hash all that decides a dictionary's content: its sources, and the code that builds it."""
    from importlib.metadata import version  # imported late, as it is slow to import

    code = [path.read_bytes() for path in builder_files()]
    added = additions(language), additions("en")  # English is used to spot borrowed words
    sources = (language, version("simplemma"), version("wordfreq"), added)
    return sha256(repr((sources, code)).encode()).hexdigest()[:16]
