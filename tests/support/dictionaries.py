"""The real dictionaries, each built when it is first needed and then kept between runs."""

import asyncio
import getpass
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock

from bot.solving import dictionary_files
from bot.solving.lexicons import BUILD_COMMAND
from engine.solver.dictionary.build import build
from engine.solver.dictionary.entry import Entry
from engine.solver.words.lexicon import Lexicon
from engine.words.lists import LANGUAGES

_LOADED: dict[str, Lexicon] = {}
"""Shared by the bots of one process, as a dictionary takes a while to load."""


def share() -> Path:
    """Point this process and its children at the one folder that all runs share."""
    default = Path(tempfile.gettempdir(), f"codebreaker-dictionaries-{getpass.getuser()}")
    folder = Path(os.environ.setdefault(dictionary_files.FOLDER_VARIABLE, str(default)))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


@cache
def build_all() -> None:
    """Build every dictionary that is missing. A bot process wants them all soon after it starts."""
    with ThreadPoolExecutor(len(LANGUAGES)) as threads:
        list(threads.map(_built, LANGUAGES))


@cache
def lexicon(language: str) -> Lexicon:
    return Lexicon(language, _built(language))


def lend_to(bot: Any) -> None:
    """Have a bot load these dictionaries, and never tell a player to wait while one is built."""

    async def load(language: str) -> Lexicon:
        _LOADED[language] = await asyncio.to_thread(lexicon, language)
        return _LOADED[language]

    bot.runner.lexicons._loaded = _LOADED
    bot.runner.lexicons.load = load


def _built(language: str) -> bytes:
    """Read a dictionary, or build it. Of several processes that want it, one does the work."""
    folder = share()
    with FileLock(folder / f"{language}.lock"):
        if not (built := dictionary_files.read(folder, language)):
            checkout = dictionary_files.IMPORT_ROOT
            built = subprocess.check_output([*BUILD_COMMAND, language], cwd=checkout)
            dictionary_files.write(folder, language, built)
    return built


def small(words: str, language: str = "en") -> Lexicon:
    """Make a lexicon of a few words, each given as `word`, `word:zipf` or `word:zipf:base`."""

    def entry(word: str, zipf: str = "400", base: str = "") -> Entry:
        return Entry(word, base or word.lower(), int(zipf), is_base=not base)

    return Lexicon(language, build(entry(*each.split(":")) for each in words.split()))
