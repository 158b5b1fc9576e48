"""What docs/hosting.md tells a host to do works."""

import re
import shlex
import subprocess
import sys
import tomllib

from tests.standin.process import REPOSITORY

MANUAL = (REPOSITORY / "docs" / "hosting.md").read_text("utf-8")


def test_the_reader_learns_what_is_needed_before_the_first_command():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]
    opening = MANUAL.partition("```")[0]
    assert f"Python {project['requires-python'].removeprefix('>=')} or newer" in opening
    assert re.search("Raspberry Pi.*64-bit", opening)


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
