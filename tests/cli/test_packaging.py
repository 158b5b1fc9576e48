"""What a user installs is whole, and the pinned requirements agree with the declared ranges."""

import os
import re
import signal
import subprocess
import sys
import tomllib
import urllib.request
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bot.cli.demo import demo as run_demo
from bot.settings import Settings, SettingsProblem
from tests.standin.players import Player
from tests.standin.process import REPOSITORY
from tests.support.messages import text

PLAYERS = ("Alice", "Bob", "Carol", "Dave")


def pins_in(file):
    """Return the version of each library that a file pins for this Python."""
    lines = (REPOSITORY / file).read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.lstrip().startswith("#")]
    return {
        canonicalize_name(pin.name): str(pin.specifier).removeprefix("==")
        for pin in pins
        if not pin.marker or pin.marker.evaluate()
    }


def needed_by(name, extras):
    """Yield every requirement of an installed package with these extras, and theirs in turn."""
    for wanted in map(Requirement, metadata.requires(name) or []):
        if not wanted.marker or any(wanted.marker.evaluate({"extra": e}) for e in ("", *extras)):
            yield wanted
            yield from needed_by(wanted.name, wanted.extras)


@pytest.mark.parametrize(
    ("file", "extras"), [("requirements.txt", []), ("constraints.txt", ["demo", "dev"])]
)
def test_the_pins_are_exactly_what_pyproject_needs(file, extras):
    pinned, needed = pins_in(file), list(needed_by("codebreaker", extras))
    assert {canonicalize_name(wanted.name) for wanted in needed} == set(pinned)
    for wanted in needed:
        assert pinned[canonicalize_name(wanted.name)] in wanted.specifier, "run `make requirements`"


def test_the_tests_run_on_the_versions_that_hosts_install():
    assert pins_in("requirements.txt").items() <= pins_in("constraints.txt").items()


async def test_without_simcord_the_demo_names_every_library_of_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    with pytest.raises(SettingsProblem) as problem:
        await run_demo(Settings(), browser=False)
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]
    quoted = " ".join(f'"{wanted}"' for wanted in project["optional-dependencies"]["demo"])
    assert f"pip install {quoted}" in str(problem.value)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A wheel, built from the source archive and unpacked away from the checkout."""
    folder = tmp_path_factory.mktemp("wheel")
    python = (sys.executable, "-m")
    subprocess.run([*python, "build", "--no-isolation", "-o", folder, REPOSITORY], check=True)
    [wheel] = folder.glob("*.whl")
    target = ("--target", folder / "site")
    subprocess.run(
        [*python, "pip", "install", "--no-deps", "--no-index", *target, wheel], check=True
    )
    return folder / "site"


async def test_the_wheels_bot_creates_its_database_and_gives_a_hint(installed, stopped):
    stopped.source = installed
    await stopped.start(str(installed / "bin" / "codebreaker"))
    alice = Player(stopped.discord, 1)
    await alice.slash("play", guesses=0)
    await alice.slash("guess", text="9876")
    assert "still possible" in text(await alice.slash("hint"))
    assert await stopped.stop() == 0


@pytest.mark.process  # with the other tests of the wheel, which takes seconds to build
def test_the_wheel_has_every_file_of_the_packages(installed):
    def files(root):
        found = (f for name in ("bot", "cogs", "engine") for f in (root / name).rglob("*.*"))
        return {file.relative_to(root) for file in found if file.suffix != ".pyc"}

    assert files(installed) == files(REPOSITORY)


@pytest.mark.process
def test_the_wheel_carries_the_licences_of_its_list_of_places(installed):
    notice = (installed / "engine" / "days" / "places.LICENSE").read_text("utf-8")
    assert "https://creativecommons.org/licenses/by/4.0/" in notice
    assert re.search(r"Copyright © \S+ Unicode, Inc\..*Permission is hereby granted", notice, re.S)


@pytest.mark.process
def test_the_wheels_demo_serves_its_page_and_stops_on_ctrl_c(installed, tmp_path):
    with subprocess.Popen(
        [installed / "bin" / "codebreaker", "demo", "--no-browser"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(installed)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as demo:
        try:
            [url] = re.findall(r"http://(?:localhost|127\.0\.0\.1):\S+", demo.stdout.readline())
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(url) as page:
                assert b"Viewing as" in page.read()
        finally:
            demo.send_signal(signal.SIGINT)
        rest = re.sub(r"http\S+", "URL", demo.stdout.read()).splitlines()
        assert rest == [*(f"  DMs of {name}: URL" for name in PLAYERS), "Press Ctrl-C to stop it."]
    assert demo.returncode == 0
    assert list(tmp_path.iterdir()) == []
