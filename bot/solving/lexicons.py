"""The dictionaries, each built once by a child process and loaded when it is first needed."""

import asyncio
import logging
import os
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from bot.solving import dictionary_files
from bot.solving.long_waits import telling_if_slow
from bot.solving.restarting import Restarting
from engine.errors import Refusal
from engine.words.lists import LANGUAGES

if TYPE_CHECKING:
    from engine.solver.words.lexicon import Lexicon

log = logging.getLogger(__name__)

BUILD_COMMAND = (sys.executable, "-m", dictionary_files.BUILDER)
_NICENESS = 10


class NotLoaded(Exception):
    """A dictionary is not in memory. The transaction is undone, and run again once it is loaded."""

    def __init__(self, language: str) -> None:
        super().__init__(language)
        self.language = language


class Lexicons:
    """Keeps the dictionaries in `folder`, and builds one at a time, which bounds the memory."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._loaded: dict[str, Lexicon] = {}
        self._unsaved: dict[str, bytes] = {}
        """Dictionaries that were built but could not be written to the folder."""
        self._loading = {language: asyncio.Lock() for language in LANGUAGES}
        self._building = asyncio.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._closed = False

    def loaded(self, language: str) -> "Lexicon":
        if language not in self._loaded:
            raise NotLoaded(language)
        return self._loaded[language]

    async def load(self, language: str) -> "Lexicon":
        """Return a dictionary, building it first if need be, which takes some seconds."""
        return self._loaded.get(language) or await telling_if_slow(self._load(language))

    async def _load(self, language: str) -> "Lexicon":
        async with self._loading[language]:
            if language not in self._loaded:
                built = await self._read_or_build(language)
                self._loaded[language] = await asyncio.to_thread(_open, language, built)
                self._unsaved.pop(language, None)
        return self._loaded[language]

    async def build_ahead(self, languages: Iterable[str] = ()) -> None:
        """Build every missing dictionary, these languages first, so that no player has to wait.

        A language that a player does ask for meanwhile is built next.
        """
        for language in dict.fromkeys([*languages, *LANGUAGES]):
            if language in LANGUAGES and language not in self._loaded:
                with suppress(Refusal):  # a failure is logged, and retried when a player asks
                    await self._read_or_build(language)

    def close(self) -> None:
        """End any build, which would hold up a shutdown."""
        self._closed = True
        if self._child:
            self._child.kill()

    async def _read_or_build(self, language: str) -> bytes:
        if built := await self._read(language):
            return built
        async with self._building:
            if built := await self._read(language):
                return built
            built = await self._build(language)
            if not await asyncio.to_thread(dictionary_files.write, self.folder, language, built):
                self._unsaved[language] = built
            return built

    async def _read(self, language: str) -> bytes | None:
        if language in self._unsaved:
            return self._unsaved[language]
        return await asyncio.to_thread(dictionary_files.read, self.folder, language)

    async def _build(self, language: str) -> bytes:
        if self._closed:
            raise Restarting
        log.info("Building the %s dictionary", language)
        try:
            child = self._child = _start_build(language)
            try:
                built, complaint = await asyncio.to_thread(child.communicate)
            finally:
                child.kill()  # in case this task was cancelled
            if child.returncode == 0:
                return built
            cause = f"exit status {child.returncode}. {complaint.decode(errors='replace')}"
        except OSError as error:
            cause = str(error)
        if self._closed:
            raise Restarting
        log.error("Could not build the %s dictionary: %s", language, cause)
        raise Refusal("I can't open my dictionary just now. Try again in a moment.")


def _start_build(language: str) -> subprocess.Popen[bytes]:
    """Start the process that builds a dictionary, at a low priority so that the bot comes first."""
    child = subprocess.Popen(
        [*BUILD_COMMAND, language],
        cwd=dictionary_files.IMPORT_ROOT,  # so that the child imports the same `engine` as the bot
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),  # Windows
    )
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, _NICENESS)
    return child


def _open(language: str, built: bytes) -> "Lexicon":
    from engine.solver.words.lexicon import Lexicon  # imported late, as numpy is slow to load

    return Lexicon(language, built)
