"""A real bot process, pointed at the stand-in."""

import asyncio
import json
import os
import signal
import socket
import sqlite3
import ssl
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
THE_BOT = ("-m", "bot")
_STRIDE = 30
_NOT_INHERITED = ("CODEBREAKER_", "DISCORD_", "HTTPS_PROXY", "NO_PROXY", "PYTHONDONTWRITEBYTECODE")
"""The bot gets none of the developer's settings, and is not compiled afresh at every start."""


class BotProcess:
    """Started and stopped as often as needed, always in `folder` and on the same database.

    A `command` is what follows `python`: `-m` and a module, `-c` and a program, or a script.
    """

    def __init__(self, discord: Discord, folder: Path, **variables: str) -> None:
        self.discord = discord
        self.folder = folder
        self.database = folder / "data" / "codebreaker.db"
        self.log = ""
        self.source = REPOSITORY
        """The folder from which the bot's packages are imported."""
        self.token: str | None = TOKEN
        self._clock_error = 0.0
        inherited = {
            k: v for k, v in os.environ.items() if not k.upper().startswith(_NOT_INHERITED)
        }
        self.environment = inherited | variables
        self.process: asyncio.subprocess.Process | None = None
        self._reading: asyncio.Task[None] | None = None
        self._line: socket.socket | None = None
        """Leads to the event loop of a bot whose time is controlled. See `site/standin_time.py`."""

    @property
    def pid(self) -> int:
        assert self.process
        return self.process.pid

    async def launch(self, *command: str) -> None:
        """Start the bot, or another command, without waiting for it to connect."""
        self.discord.gateway.connected.clear()
        self.hang_up()
        if "STANDIN_CLOCKS" in self.environment:
            self._line, far_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
            self._line.setblocking(False)
            with far_end:
                self.process = await self._spawn(command or THE_BOT, far_end.fileno())
        else:
            self.process = await self._spawn(command or THE_BOT)
        self._reading = asyncio.create_task(self._read(self.process))

    async def connect(self, *command: str) -> None:
        """Start the bot, or another command, and wait only until it is on the gateway.

        This is for a start among people who keep playing, and so never leave the bot idle.
        """
        logged = len(self.log)
        await self.launch(*command)
        assert self._reading
        connected = asyncio.create_task(self.discord.gateway.connected.wait())
        await asyncio.wait([connected, self._reading], timeout=60, return_when="FIRST_COMPLETED")
        assert not connected.cancel(), f"The bot did not connect:\n{self.log[logged:]}"

    async def start(self, *command: str) -> None:
        """Connect and, if the bot's time is controlled, wait until it has finished starting."""
        logged = len(self.log)
        await self.connect(*command)
        if "STANDIN_CLOCKS" in self.environment:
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
        self.hang_up()
        return await self.process.wait()

    async def kill(self) -> None:
        await self.stop(signal.SIGKILL)

    def hang_up(self) -> None:
        """Close the line on which the bot is asked to pause."""
        if self._line:
            self._line.close()
            self._line = None

    def waited_for_cpu(self) -> float:
        """The seconds that the bot's threads and the stand-in have spent queuing for a core."""
        nanoseconds = 0
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat") if self.process else ()
        with suppress(OSError):  # the bot may have just exited
            for file in (Path("/proc/self/schedstat"), *threads):
                nanoseconds += int(file.read_text().split()[1])
        return nanoseconds / 1e9

    def control_time(self) -> None:
        """Call this before the bot starts, to be able to move its clocks."""
        self.environment["STANDIN_CLOCKS"] = str(self.folder / "clocks")
        (self.folder / "clocks").write_bytes(bytes(16))

    @asynccontextmanager
    async def _paused(self) -> AsyncIterator[None]:
        """Wait until the bot is idle, and hold it still for the block. A stopped bot is idle.

        An idle bot has done all that it can: it waits for a timer, a player or a call that hangs.
        """
        if not (line := self._line):
            yield
            return
        loop, work = asyncio.get_running_loop(), b"its start"
        try:
            async with asyncio.timeout(60):
                while work != b"idle":
                    line.send(json.dumps(list(self.discord.network.hanging)).encode())
                    work = await loop.sock_recv(line, 100)
                    assert work, f"The bot has exited:\n{self.log}"
                    await asyncio.sleep(0 if work == b"idle" else 0.005)
        except TimeoutError:
            raise AssertionError(f"The bot stays busy with {work.decode()}:\n{self.log}") from None
        try:
            yield
        finally:
            line.send(b"go on")

    async def idle(self) -> None:
        """Wait until the bot has done all that it can do for now."""
        async with self._paused():
            pass

    async def set_clock_error(self, seconds: float) -> None:
        """Put the bot's system clock wrong. Its monotonic clock and Discord's stay right."""
        self._clock_error = seconds
        await self.skip(0)

    async def skip(self, seconds: float) -> None:
        """Make time pass at once, when the bot is idle. Over a minute looks like being frozen."""
        async with self.skipping(seconds):
            pass

    @asynccontextmanager
    async def skipping(self, seconds: float) -> AsyncIterator[None]:
        """Hold the idle bot still for the block, and then make time pass at once."""
        async with self._paused():
            yield
            self.discord.skipped += seconds
            with (self.folder / "clocks").open("r+b") as clocks:
                clocks.write(struct.pack("dd", self.discord.skipped, self._clock_error))

    async def tick(self) -> None:
        """Have the bot's timer look at the world now, and wait for what comes of it."""
        await self._stride(16)

    async def pass_time(self, seconds: float) -> None:
        """Make time pass quickly, with the bot serving throughout."""
        for _ in range(0, int(seconds), _STRIDE):
            await self._stride(_STRIDE)

    async def _stride(self, seconds: int) -> None:
        """Skip so many seconds that the timer must look, and let the bot do what has come due."""
        await self.skip(seconds)
        await self.idle()

    async def outbox_empty(self, seconds: float = 30) -> None:
        await until(lambda: not self.sql("SELECT 1 FROM outbox"), seconds)

    async def run(self, *arguments: str) -> tuple[int, str]:
        """Run `python -m bot` to its end beside the bot. Returns its status and output."""
        return await self.python(*THE_BOT, *arguments)

    async def python(self, *command: str) -> tuple[int, str]:
        """Run a command to its end beside the bot. Returns its status and output."""
        process = await self._spawn(command)
        try:
            output, _ = await asyncio.wait_for(process.communicate(), 60)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
        return await process.wait(), output.decode()

    def sql(self, statement: str, *parameters: object) -> list[Any]:
        with closing(sqlite3.connect(self.database, isolation_level=None)) as db:
            return db.execute(statement, parameters).fetchall()

    async def _spawn(self, command: tuple[str, ...], line: int = 0) -> asyncio.subprocess.Process:
        """Run a command with this very Python, so that `sitecustomize` redirects it.

        A script's first line is thus ignored, and with it any option that would skip that file.
        """
        first = command[0]
        if first.startswith("-") and first not in ("-m", "-c"):
            raise ValueError(f"Python's option {first} could keep the bot from the stand-in")
        environment = self.environment | {
            "PYTHONPATH": os.pathsep.join((str(SITE), str(self.source))),
            "STANDIN_ADDRESS": self.discord.address,
            "STANDIN_TLS": "1" if self.discord.tls else "",
            "STANDIN_TOKEN": self.token or "",
            "STANDIN_LINE": str(line or ""),
        }
        if "DISCORD_TOKEN" in environment:
            raise ValueError("Set `token`, which reaches only a bot that has been redirected")
        return await asyncio.create_subprocess_exec(
            sys.executable,
            *command,
            cwd=self.folder,
            env=environment,
            pass_fds=[line] if line else [],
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
async def standin_bot(
    folder: Path, tls: ssl.SSLContext | None = None, /, **variables: str
) -> AsyncIterator[BotProcess]:
    """A stand-in and a bot for it, not yet started. Neither outlives the block."""
    discord = Discord(tls)
    async with serving(discord):
        bot = BotProcess(discord, folder, **variables)
        try:
            yield bot
        finally:
            if bot.process and bot.process.returncode is None:
                await bot.kill()
            bot.hang_up()


async def until(condition: Callable[[], T], seconds: float = 30) -> T:
    """Wait for something that another process brings about, and return it."""
    async with asyncio.timeout(seconds):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return result
