"""`python -m benchmarks [NAME...]` runs the named benchmarks, or all. A missed target fails."""

import asyncio
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from benchmarks import (
    blocklist,
    crashes,
    first_start,
    growth,
    hints,
    network,
    progress,
    puzzles,
    race,
    restore,
    screening,
    soak,
    solver,
    throughput,
    upgrade,
    words,
)

BENCHMARKS: dict[str, Callable[[], bool]] = {
    "throughput": lambda: asyncio.run(throughput.main()),
    "growth": lambda: asyncio.run(growth.main()),
    "upgrade": lambda: asyncio.run(upgrade.main()),
    "restore": lambda: asyncio.run(restore.main()),
    "blocklist": lambda: asyncio.run(blocklist.main()),
    "screening": screening.main,
    "progress": lambda: asyncio.run(progress.main()),
    "puzzles": lambda: asyncio.run(puzzles.main()),
    "first-start": lambda: asyncio.run(first_start.main()),
    "hints": lambda: asyncio.run(hints.main()),
    "solver": solver.main,
    "words": words.main,
    "network": lambda: asyncio.run(network.main()),
    "race": lambda: asyncio.run(race.main()),
    "soak": lambda: asyncio.run(soak.main(options.seed)),
    "crashes": lambda: asyncio.run(crashes.main(options.kills, options.seed)),
}

parser = ArgumentParser(prog="python -m benchmarks")
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
parser.add_argument("--kills", type=int, default=crashes.KILLS, help="how many, in crashes")
parser.add_argument("--seed", type=int, default=0, help="of soak and crashes")
options: Namespace = parser.parse_args()
if not set(options.names) <= set(BENCHMARKS):
    parser.error(f"the benchmarks are: {', '.join(BENCHMARKS)}")
if options.kills < 1:
    parser.error("--kills must be at least 1")
results = [BENCHMARKS[name]() for name in options.names or BENCHMARKS]
sys.exit(0 if all(results) else 1)
