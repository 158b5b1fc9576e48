"""The real dictionaries, built once and shared by all tests, benchmarks and their bot processes."""

import asyncio
import getpass
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from filelock import FileLock

from bot.play import dictionary_files
from bot.play.lexicons import Lexicons
from engine.solver.dictionary.build import build
from engine.solver.dictionary.entry import Entry
from engine.solver.words.lexicon import Lexicon
from engine.wordlists import LANGUAGES


def share() -> Path:
    """Point this process and its children at one folder, and build what that lacks."""
    default = Path(tempfile.gettempdir(), f"codebreaker-dictionaries-{getpass.getuser()}")
    folder = Path(os.environ.setdefault(dictionary_files.FOLDER_VARIABLE, str(default)))
    if missing := [name for name in LANGUAGES if not dictionary_files.read(folder, name)]:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "lock"), ThreadPoolExecutor(os.cpu_count()) as threads:
            list(threads.map(lambda name: asyncio.run(Lexicons(folder).load(name)), missing))
    return folder


@cache
def lexicon(language: str) -> Lexicon:
    built = dictionary_files.read(share(), language)
    assert built
    return Lexicon(language, built)


def small(words: str, language: str = "en") -> Lexicon:
    """Make a lexicon of a few words, each given as `word`, `word:zipf` or `word:zipf:base`."""

    def entry(word: str, zipf: str = "400", base: str = "") -> Entry:
        return Entry(word, base or word.lower(), int(zipf), is_base=not base)

    return Lexicon(language, build(entry(*each.split(":")) for each in words.split()))
