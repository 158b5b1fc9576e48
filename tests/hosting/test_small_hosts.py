"""The bot under the limits that cheap hosts set."""

import os
import subprocess
import sys

from tests.standin.players import Player
from tests.support.messages import text

LIMITED = """
import resource, runpy
resource.setrlimit(resource.RLIMIT_AS, (512 * 10**6, 512 * 10**6))
runpy.run_module("bot", run_name="__main__")
"""


async def test_hints_work_in_512_mb_of_address_space(stopped):
    stopped.environment["OPENBLAS_NUM_THREADS"] = "64"
    await stopped.start("-c", LIMITED)
    await stopped.pass_time(30)  # until the first backup, which has a thread of its own
    alice, bob = Player(stopped.discord, 1), Player(stopped.discord, 2)
    await alice.slash("play", digits=9)
    await alice.slash("guess", text="987654321")
    await bob.slash("play", mode="word")
    for player in (alice, bob):
        assert text(await player.slash("hint")).startswith("💡")
    assert await stopped.stop() == 0
    assert "Traceback" not in stopped.log


def test_numpy_starts_no_thread():
    program = (
        "from bot.cli.memory import reserve_little; reserve_little(); "
        "import numpy, os; print(len(os.listdir('/proc/self/task')))"
    )
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "64"}
    assert subprocess.check_output([sys.executable, "-c", program], env=environment) == b"1\n"
