"""A real bot process, pointed at the stand-in."""

import asyncio
import os
import signal
import sqlite3
import struct
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from tests.standin.rest import serving
from tests.standin.server import TOKEN, Discord

T = TypeVar("T")

REPOSITORY = Path(__file__).parents[2]
SITE = Path(__file__).parent / "site"
THE_BOT = (sys.executable, "-m", "bot")
_STRIDE = 30


class BotProcess:
    """Started and stopped as often as needed, always in `folder` and on the same database."""

    def __init__(self, discord: Discord, folder: Path, **variables: str) -> None:
        self.discord = discord
        self.folder = folder
        self.database = folder / "data" / "codebreaker.db"
        self.log = ""
        self._clock_error = self._error_at_start = 0.0
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("CODEBREAKER_")}
        self.environment = inherited | {
            "PYTHONPATH": os.pathsep.join((str(SITE), str(REPOSITORY))),
            "STANDIN_ADDRESS": discord.address,
            "DISCORD_TOKEN": TOKEN,
            **variables,
        }
        self.process: asyncio.subprocess.Process | None = None
        self._reading: asyncio.Task[None] | None = None

    @property
    def pid(self) -> int:
        assert self.process
        return self.process.pid

    async def launch(self, *command: str) -> None:
        """Start the bot, or another command, without waiting for it to connect."""
        self.discord.gateway.connected.clear()
        self._error_at_start = self._clock_error
        self.process = await self._spawn(command or THE_BOT)
        self._reading = asyncio.create_task(self._read(self.process))

    async def start(self, *command: str) -> None:
        """Start the bot, or another command, and wait until it is on the gateway."""
        logged = len(self.log)
        await self.launch(*command)
        assert self._reading
        connected = asyncio.create_task(self.discord.gateway.connected.wait())
        await asyncio.wait([connected, self._reading], timeout=60, return_when="FIRST_COMPLETED")
        assert not connected.cancel(), f"The bot did not connect:\n{self.log[logged:]}"
        if "STANDIN_CLOCKS" in self.environment:  # so that its time is running
            await until(lambda: "Ready as" in self.log[logged:])
            await self.tick()

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        assert self.process
        assert self._reading
        with suppress(ProcessLookupError):
            if how is signal.SIGKILL:
                os.killpg(self.pid, how)
            else:
                self.process.send_signal(how)
        await asyncio.wait_for(self._reading, 30)
        return await self.process.wait()

    async def kill(self) -> None:
        await self.stop(signal.SIGKILL)

    def control_time(self) -> None:
        """Call this before the bot starts, to be able to move its clocks."""
        self.environment["STANDIN_CLOCKS"] = str(self.folder / "clocks")
        (self.folder / "clocks").write_bytes(bytes(16))

    def set_clock_error(self, seconds: float) -> None:
        """Put the bot's system clock wrong. Its monotonic clock and Discord's stay right."""
        self._clock_error = seconds
        self.skip(0)

    def skip(self, seconds: float) -> None:
        """Make time pass at once. To a running bot, over a minute looks like being frozen."""
        self.discord.skipped += seconds
        with (self.folder / "clocks").open("r+b") as clocks:
            clocks.write(struct.pack("dd", self.discord.skipped, self._clock_error))
        if self.process and self.process.returncode is None:
            os.kill(self.pid, signal.SIGUSR1)

    async def tick(self) -> None:
        """Have the bot's timer look at the world now."""
        await self._until_beat_after(16)

    async def pass_time(self, seconds: float) -> None:
        """Make time pass quickly, with the bot serving throughout."""
        for _ in range(0, int(seconds), _STRIDE):
            await self._until_calls_are_made()
            await self._until_beat_after(_STRIDE)

    async def _until_calls_are_made(self) -> None:
        """Let the jobs that are due be tried, as a skip times out any call that is on its way."""
        due = "SELECT 1 FROM outbox WHERE due_at <= ?", self.discord.now() + self._error_at_start
        with suppress(TimeoutError):  # the call may be meant to hang
            await until(lambda: not self.sql(*due), seconds=2)

    async def _until_beat_after(self, seconds: int) -> None:
        self.skip(seconds)
        beat = "SELECT 1 FROM bot WHERE abs(heartbeat - ?) < 10"
        # The beat that finds Discord gone is dated back, and then only the next one will do.
        await until(lambda: self.sql(beat, self.discord.now() + self._error_at_start))

    async def outbox_empty(self, seconds: float = 30) -> None:
        await until(lambda: not self.sql("SELECT 1 FROM outbox"), seconds)

    async def run(self, *arguments: str) -> tuple[int, str]:
        """Run `python -m bot` to its end beside the bot. Returns its status and output."""
        process = await self._spawn((*THE_BOT, *arguments))
        try:
            output, _ = await asyncio.wait_for(process.communicate(), 60)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
        return await process.wait(), output.decode()

    def sql(self, statement: str, *parameters: object) -> list[Any]:
        with closing(sqlite3.connect(self.database, isolation_level=None)) as db:
            return db.execute(statement, parameters).fetchall()

    async def _spawn(self, command: tuple[str, ...]) -> asyncio.subprocess.Process:
        return await asyncio.create_subprocess_exec(
            *command,
            cwd=self.folder,
            env=self.environment,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            start_new_session=True,
        )

    async def _read(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdout
        async for line in process.stdout:
            self.log += line.decode()


@asynccontextmanager
async def standin_bot(folder: Path, **variables: str) -> AsyncIterator[BotProcess]:
    """A stand-in and a bot for it, not yet started. Neither outlives the block."""
    discord = Discord()
    async with serving(discord):
        bot = BotProcess(discord, folder, **variables)
        try:
            yield bot
        finally:
            if bot.process and bot.process.returncode is None:
                await bot.kill()


async def until(condition: Callable[[], T], seconds: float = 30) -> T:
    """Wait for something that another process brings about, and return it."""
    async with asyncio.timeout(seconds):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return result
