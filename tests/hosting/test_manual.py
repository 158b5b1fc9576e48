"""What docs/hosting.md tells a host to do works."""

import re
import shlex
import subprocess
import sys
import tomllib

from tests.standin.players import Player
from tests.standin.process import REPOSITORY
from tests.support.messages import buttons

MANUAL = (REPOSITORY / "docs" / "hosting.md").read_text("utf-8")
CHECKLIST = MANUAL.partition("## 3. Try it")[2].partition("\n## ")[0]


def test_the_reader_learns_what_is_needed_before_the_first_command():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]
    opening = MANUAL.partition("```")[0]
    assert f"Python {project['requires-python'].removeprefix('>=')} or newer" in opening
    assert re.search("Raspberry Pi.*64-bit", opening)


def test_the_reader_learns_how_much_disk_is_needed_and_how_to_give_pip_more():
    assert re.search(r"(?s)\d+ MB on a local disk.*TMPDIR", MANUAL.partition("```")[0])


async def test_the_checklist_names_only_commands_options_and_buttons_that_exist(running):
    offered = {
        c["name"]: {o["name"] for o in c.get("options", ())} for c in running.discord.commands
    }
    for name, rest in re.findall(r"`/(\w+)(.*?)`", CHECKLIST):
        assert {word.partition(":")[0] for word in rest.split()} <= offered[name]
    alice = Player(running.discord, 1)
    labels = {*buttons(await alice.slash("help")), *buttons(await alice.slash("play"))}
    assert {"Duel", "Race"} <= set(re.findall(r"\*\*(.+?)\*\*", CHECKLIST)) <= {*labels, *offered}


def test_the_checklist_covers_what_only_a_phone_can_show_and_what_to_report():
    wanted = ("keyboard", "20 times", "drop-down", "the pins", "pin it", "untouched", "iPhone")
    assert [part for part in (*wanted, "bug report") if part not in CHECKLIST] == []


def test_the_systemd_unit_keeps_its_database_whatever_the_env_file_says(tmp_path):
    unit = dict(re.findall(r"(?m)^(\w+)=(.*)", MANUAL.partition("[Service]")[2].split("```")[0]))
    *before, program = shlex.split(unit["ExecStart"])
    assert program.endswith("/codebreaker")
    # systemd gives the command the variables of its EnvironmentFile, over those of Environment=.
    from_env_file = {"CODEBREAKER_DATABASE": "data/mine.db", "PYTHONPATH": str(REPOSITORY)}
    show = "from bot.settings import load_settings; print(load_settings().database)"
    database = subprocess.check_output(
        [*before, sys.executable, "-c", show], env=from_env_file, cwd=tmp_path, text=True
    )
    assert database == f"/var/lib/{unit['StateDirectory']}/codebreaker.db\n"
