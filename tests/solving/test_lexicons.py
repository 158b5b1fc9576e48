import ast
import asyncio
import logging
import os
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from bot.play.runner import HostDefaults, Runner
from bot.solving import dictionary_files, lexicons
from bot.solving.lexicons import Lexicons
from bot.solving.restarting import Restarting
from engine import Refusal
from engine.solver.dictionary.build import build
from engine.solver.dictionary.entry import Entry
from engine.words.lists import LANGUAGES
from tests.standin.process import until
from tests.support.fakes import Clock

BUILT = build([Entry("banana", "banana", 400, True)])


class Builder:
    """Stands in for the slow build with a real child process that notes each language."""

    def __init__(self, folder, monkeypatch):
        self._log, self._monkeypatch = folder / "log", monkeypatch
        self._built = folder / "built"
        self._built.write_bytes(BUILT)
        self._log.touch()
        self.then("pass")

    def then(self, statement):
        program = (
            f"import os, sys, time; print(sys.argv[1], os.getpid(), file=open({str(self._log)!r}, "
            f"'a'), flush=True)\n{statement}\n"
            f"sys.stdout.buffer.write(open({str(self._built)!r}, 'rb').read())"
        )
        self._monkeypatch.setattr(lexicons, "BUILD_COMMAND", (sys.executable, "-Sc", program))

    @property
    def languages(self):
        return self._log.read_text().split()[::2]

    @property
    def pids(self):
        return [int(pid) for pid in self._log.read_text().split()[1::2]]


@pytest.fixture
def builder(tmp_path, monkeypatch):
    return Builder(tmp_path, monkeypatch)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "dictionaries"


@pytest.fixture
def fresh_keys():
    yield dictionary_files._key.cache_clear
    dictionary_files._key.cache_clear()


async def test_a_dictionary_is_built_once_for_all_players_and_restarts(builder, folder):
    first = Lexicons(folder)
    await asyncio.gather(first.load("de"), first.load("de"))

    assert "banana" in await Lexicons(folder).load("de")
    assert builder.languages == ["de"]
    assert list(folder.iterdir()) == [dictionary_files.path_of(folder, "de")]


async def test_the_folder_is_beside_the_database(store, monkeypatch):
    monkeypatch.delenv(dictionary_files.FOLDER_VARIABLE)

    assert (
        Runner(store, Clock(), HostDefaults()).lexicons.folder == store.path.parent / "dictionaries"
    )


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:20],
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: data[:500] + bytes([data[500] ^ 1]) + data[501:],
    ],
)
async def test_a_damaged_file_is_built_again(builder, folder, damage):
    await Lexicons(folder).load("en")
    path = dictionary_files.path_of(folder, "en")
    whole = path.read_bytes()
    path.write_bytes(damage(whole))

    assert "banana" in await Lexicons(folder).load("en")
    assert (builder.languages, path.read_bytes()) == (["en", "en"], whole)


def test_the_file_of_another_language_is_not_taken(folder):
    dictionary_files.write(folder, "de", BUILT)
    dictionary_files.path_of(folder, "de").rename(dictionary_files.path_of(folder, "en"))

    assert dictionary_files.read(folder, "en") is None


@pytest.mark.parametrize(
    "source", ["importlib.metadata.version", "bot.solving.dictionary_files.additions"]
)
def test_a_file_from_other_sources_is_stale_and_is_cleared_away(
    folder, monkeypatch, fresh_keys, source
):
    dictionary_files.write(folder, "en", BUILT)
    [old] = folder.iterdir()
    os.utime(old, (0, 0))
    monkeypatch.setattr(source, lambda name: "newer")
    fresh_keys()

    assert dictionary_files.read(folder, "en") is None
    dictionary_files.write(folder, "en", BUILT)
    assert (dictionary_files.read(folder, "en"), old.exists()) == (BUILT, False)


def test_all_the_code_that_builds_a_dictionary_decides_whether_it_is_stale():
    listed = set(dictionary_files.builder_files())
    imported = {
        node.module
        for path in listed
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("engine")
    }
    modules = {*imported, dictionary_files.BUILDER, f"{dictionary_files.BUILDER}.__main__"}
    assert {Path(find_spec(module).origin) for module in modules} == listed


async def test_a_loaded_dictionary_does_not_need_its_file(builder, folder):
    lexicon = await Lexicons(folder).load("en")
    dictionary_files.path_of(folder, "en").write_bytes(b"")

    assert lexicon.written("banana") == "banana"


async def test_a_folder_that_cannot_be_written_costs_one_build_a_start(builder, folder, caplog):
    folder.write_text("a file is in the way")
    kept = Lexicons(folder)
    await kept.build_ahead()

    assert "banana" in await kept.load("fr")
    assert builder.languages == list(LANGUAGES)
    assert "Could not save the fr dictionary" in caplog.text


async def test_building_ahead_takes_the_wanted_languages_first_and_loads_none(builder, folder):
    dictionary_files.write(folder, "es", BUILT)
    ahead = Lexicons(folder)
    await ahead.build_ahead(["fr", "ja", "de"])

    assert builder.languages == ["fr", "de", "en", "pt-BR"]
    with pytest.raises(lexicons.NotLoaded):
        ahead.loaded("fr")


async def test_a_language_that_a_player_wants_is_built_next(builder, folder, tmp_path):
    builder.then(f"while not os.path.exists({str(tmp_path / 'go')!r}): time.sleep(0.01)")
    dictionary_files.write(folder, "de", BUILT)
    both = Lexicons(folder)
    ahead = asyncio.create_task(both.build_ahead())
    await until(lambda: builder.languages)
    wanted = asyncio.create_task(both.load("fr"))

    assert "banana" in await both.load("de")  # one that is built waits for no other
    (tmp_path / "go").touch()
    await asyncio.gather(ahead, wanted)
    assert builder.languages == ["en", "fr", "es", "pt-BR"]


async def test_a_failed_build_is_refused_logged_and_tried_again(builder, folder, caplog):
    builder.then("print('half a file'); sys.exit('no memory')")
    kept = Lexicons(folder)
    with pytest.raises(Refusal, match="Try again"):
        await kept.load("en")
    assert "no memory" in caplog.text

    builder.then("pass")
    assert "banana" in await kept.load("en")


@pytest.mark.skipif(sys.platform == "win32", reason="reads the child's niceness")
async def test_a_build_runs_at_low_priority_and_ends_at_shutdown(builder, folder, caplog):
    builder.then("time.sleep(60)")
    kept = Lexicons(folder)
    loading = asyncio.create_task(kept.load("en"))
    [pid] = await until(lambda: builder.pids)
    assert os.getpriority(os.PRIO_PROCESS, pid) >= 10

    kept.close()
    with pytest.raises(Restarting):
        await loading
    await kept.build_ahead()
    with pytest.raises(ProcessLookupError):
        os.getpriority(os.PRIO_PROCESS, pid)
    assert (builder.languages, folder.exists()) == (["en"], False)
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]
