"""What can be checked of the container without an engine, its restarts included."""

import asyncio
import json
import os
import re
import subprocess
import tomllib
from contextlib import closing
from random import Random

import pytest

from bot.hosting import restarts
from bot.play.runner import HostDefaults, Tx
from bot.settings import volumes
from bot.solving import dictionary_files
from bot.store.connection import connect
from bot.store.disk import files
from engine.kinds import DAY
from engine.words.lists import LANGUAGES
from tests.standin.players import Player
from tests.standin.process import REPOSITORY, until
from tests.support import dictionaries
from tests.support.messages import text


def lines(name):
    text = (REPOSITORY / name).read_text().replace("\\\n", "")
    return [line.strip() for line in text.splitlines() if line.strip()[:1] not in ("", "#")]


def steps(word):
    return [line.split(" ", 1)[1] for line in lines("Dockerfile") if line.startswith(f"{word} ")]


def test_the_build_gets_what_the_package_is_made_of_and_nothing_else():
    pyproject = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())
    needed = {
        *pyproject["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"],
        *pyproject["project"].get("license-files", ()),
        pyproject["project"]["readme"],
        "pyproject.toml",
        "requirements.txt",
    }
    copied = {name for step in steps("COPY") if "--from" not in step for name in step.split()[:-1]}
    ignored = lines(".dockerignore")
    assert copied == needed == {line[1:] for line in ignored if line.startswith("!")}
    assert (ignored[0], ignored[-1], steps("ADD")) == ("*", "**/.env*", [])


def test_the_bot_is_not_root_and_owns_the_volume_with_its_database():
    [user], volume, [health] = steps("USER"), steps("WORKDIR")[-1], steps("HEALTHCHECK")
    uid, gid = map(int, user.split(":"))
    assert 0 not in (uid, gid)
    assert f"install -d -o {uid} -g {gid} -m 700 {volume}" in steps("RUN")
    assert f"CODEBREAKER_DATABASE={volume}/codebreaker.db" in steps("ENV")[0].split()
    assert {f"CODEBREAKER_DATABASE: {volume}/codebreaker.db", f"- data:{volume}"} < set(
        lines("compose.yaml")
    )
    assert json.loads(health.partition(" CMD ")[2]) == ["codebreaker", "status"]
    assert steps("VOLUME") == []  # which Railway rejects


@pytest.mark.parametrize(
    ("given", "run"),
    [
        ([], ["codebreaker"]),
        (["restore", "a b.db"], ["codebreaker", "restore", "a b.db"]),
        (lines("Procfile")[0].split()[1:], ["python", "-m", "bot"]),  # as Dokku does
    ],
)
def test_the_entry_point_becomes_the_command_so_that_signals_reach_it(tmp_path, given, run):
    for name in ("codebreaker", "python"):
        (tmp_path / name).write_text(f'#!/bin/sh\nprintf "%s\\n" $$ {name} "$@"')
        (tmp_path / name).chmod(0o700)
    command = [*json.loads(*steps("ENTRYPOINT")), *given]
    environment = {"PATH": f"{tmp_path}:{os.defpath}"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.read().splitlines() == [str(process.pid), *run]


async def test_the_image_creates_nothing_without_a_volume(stopped):
    if volumes.mount_points().intersection(stopped.database.parents[:-1]):
        pytest.skip("the tests' folder is on a volume")
    stopped.environment |= dict([steps("ENV")[1].split("=")])
    for command in ((), ("check",)):
        status, output = await stopped.run(*command)
        assert (status, f"Mount a volume at {stopped.database.parent}" in output) == (1, True)
    assert not stopped.database.parent.exists()


async def test_the_images_bot_has_its_dictionaries_and_builds_none(stopped):
    [(*_, option, module, folder)] = [step.split() for step in steps("RUN") if "solving" in step]
    assert f"{dictionary_files.FOLDER_VARIABLE}={folder}" in steps("ENV")
    assert folder.startswith(steps("COPY")[-1].split()[-1] + "/")

    own = stopped.folder / "built"
    for language in set(LANGUAGES) - {"en"}:  # one real build is enough
        dictionary_files.write(own, language, dictionary_files.read(dictionaries.share(), language))
    assert await stopped.python(option, module, str(own)) == (0, "")
    assert [file.stat().st_mode & 0o777 for file in own.iterdir()] == [0o644] * len(LANGUAGES)

    stopped.environment[dictionary_files.FOLDER_VARIABLE] = str(own)
    await stopped.start()
    alice = Player(stopped.discord, 1)
    await alice.slash("play", mode="word")
    assert text(await alice.slash("hint")).startswith("💡")
    assert "Building" not in stopped.log


def test_the_log_has_a_driver_that_podman_has_too_and_a_limit():
    *_, driver, options, limit, _, _ = (line.split("  #")[0] for line in lines("compose.yaml"))
    assert (driver, options, limit) == ("driver: json-file", "options:", "max-size: 10m")


@pytest.mark.parametrize("shards", [1, 2, 16])
@pytest.mark.parametrize("lifetime", [1, 11, 80])
def test_no_crash_loop_comes_near_a_thousand_connections_a_day(database, shards, lifetime):
    files.prepare(database)
    with closing(connect(database)) as db:
        db.execute("BEGIN")
        tx, connections = Tx(db, 0.0, HostDefaults(), Random()), []
        while tx.now < 3 * DAY:
            tx.now += restarts.seconds_to_wait(tx)
            for _ in range(shards):
                restarts.charge(tx)
                connections.append(tx.now)
            tx.now += lifetime
        assert sum(moment < DAY for moment in connections) <= 720 + shards
        assert sum(moment > 2 * DAY for moment in connections) <= 480 + shards

        wait = restarts.seconds_to_wait(tx)
        tx.now -= 400 * DAY
        assert wait <= restarts.seconds_to_wait(tx) <= shards * restarts.COST


async def test_a_real_start_is_counted_and_waits_its_turn(running):
    await running.kill()
    assert running.sql("SELECT connection_debt FROM bot") == [(restarts.COST,)]
    running.sql("UPDATE bot SET connection_debt = ?", restarts.ALLOWANCE + 1000)

    sessions = running.discord.gateway.shards[0]
    starting = asyncio.create_task(running.start())
    await until(lambda: re.search(r"Waiting 9\d\d seconds", running.log))
    assert sessions.sessions == 1
    await running.skip(1000)
    await starting
    assert sessions.sessions == 2
