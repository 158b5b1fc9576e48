"""What the benchmarks of a running bot share. Memory and CPU are read from Linux's /proc."""

import asyncio
import io
import os
import re
import tarfile
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median, quantiles

from tests.standin.process import REPOSITORY, BotProcess, standin_bot
from tests.support import dictionaries

BASELINE = ("-m", "benchmarks.baseline")
RELEASES = ("09c1347", "b4ddd8e", "e58d94f", "af6594f")
"""The commit of each earlier release, oldest first. Each brought one database format."""
RELEASE = os.environ.get("BENCHMARK_AGAINST", RELEASES[-1])
"""The commit to compare with."""

Row = tuple[str, str, str, bool]
"""A measure, its result, its target and whether that is met."""


@asynccontextmanager
async def scratch_bot(**variables: str) -> AsyncIterator[BotProcess]:
    """A bot whose database is beside the checkout, as /tmp may be memory that never syncs."""
    dictionaries.build_all()  # or each bot would build its own in the background
    (REPOSITORY / "build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=REPOSITORY / "build") as folder:
        async with standin_bot(Path(folder), **variables) as bot:
            yield bot


async def source_of(commit: str, folder: Path) -> Path:
    """Unpack a commit from git's history."""
    git = await asyncio.create_subprocess_exec(
        "git", "archive", commit, cwd=REPOSITORY, stdout=asyncio.subprocess.PIPE
    )
    with tarfile.open(fileobj=io.BytesIO((await git.communicate())[0])) as archive:
        archive.extractall(folder / commit, filter="data")
    return folder / commit


async def use_release(bot: BotProcess) -> None:
    """Have the bot run `RELEASE` in place of this checkout."""
    bot.source = await source_of(RELEASE, bot.folder)


async def seconds(action: Awaitable[object]) -> float:
    began = time.perf_counter()
    await action
    return time.perf_counter() - began


def peak_megabytes(bot: BotProcess) -> float:
    [kilobytes] = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{bot.pid}/status").read_text())
    return int(kilobytes) * 1024 / 1e6


def cpu_seconds(bot: BotProcess) -> float:
    user, system = Path(f"/proc/{bot.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def spread(waits: Sequence[float]) -> str:
    high = quantiles(waits, n=100, method="inclusive")[-1]
    return f"median {median(waits):.2f} s, 99% in {high:.2f} s, slowest {max(waits):.2f} s"


def none_of(faults: Mapping[str, int]) -> list[Row]:
    return [(name.capitalize(), str(found), "0", found == 0) for name, found in faults.items()]


def report(title: str, *rows: Row) -> bool:
    """Print the rows as Markdown, and return whether all their targets are met."""
    print(f"\n## {title}\n\n| Measure | Result | Target |\n|---|---|---|")
    for measure, result, target, met in rows:
        print(f"| {measure} | {result} | {target}{'' if met else ' **MISSED**'} |", flush=True)
    return all(met for *_, met in rows)
