"""Signs of life: the pulse that `codebreaker status` reads, and a line in the log every hour."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from itertools import count

from bot.delivery.gateway import Gateway
from bot.hosting.backups import DailyBackups
from bot.hosting.wording import counted
from bot.play.chores.outages import STALL
from bot.play.runner import Runner, Tx
from bot.store import activity, uptime
from bot.store.disk import pulse
from bot.store.disk.pulse import Pulse
from bot.version import version
from engine.kinds import HOUR

log = logging.getLogger(__name__)

PULSE_SECONDS = 1.0


async def keep_pulse(
    runner: Runner, gateway: Gateway, backups: DailyBackups, discord_problem: Callable[[], str]
) -> None:
    """Write the pulse every second. This runs on the event loop, so a frozen loop stops it."""
    database, warned = runner.store.path, False
    lock = pulse.lock(database)
    try:
        for number in count():
            problem = discord_problem() or await _database_problem(runner)
            servers = len(gateway.coverage().present)
            beat = Pulse(number, version(), servers, problem, backups.failure)
            try:
                if not lock.is_locked:
                    lock.acquire()
                await asyncio.to_thread(pulse.write, database, beat)
            except TimeoutError:
                pass  # `status` is trying the lock just now
            except OSError as error:
                if not warned:
                    log.warning("`codebreaker status` cannot see this bot: %s", error)
                warned = True
            await asyncio.sleep(PULSE_SECONDS)
    finally:
        lock.release()


async def log_hourly(runner: Runner) -> None:
    since = runner.clock()
    while True:
        await asyncio.sleep(HOUR)
        until = runner.clock()
        try:
            log.info("%s", await runner.read_at_length(hourly_line, since, until))
        except sqlite3.Error as error:
            log.error("Could not count the last hour's games: %s", error)
        since = until


def hourly_line(tx: Tx, since: float, until: float) -> str:
    kinds = activity.games_by_kind(tx.db, since, until)
    line = f"In the last hour: {counted(sum(kinds.values()), 'game')} started"
    if kinds:
        each = ", ".join(f"{kind} {number:,}" for kind, number in kinds.items())
        players = counted(activity.players_between(tx.db, since, until), "player")
        line += f" ({each}) with {players}"
    return f"{line}; {activity.open_games(tx.db):,} open now"


async def _database_problem(runner: Runner) -> str:
    try:
        silence = await runner.read(lambda tx: tx.now - (uptime.heartbeat(tx.db) or tx.now))
    except sqlite3.Error as error:
        return f"unable to read its database ({error})"
    return "unable to write to its database for over a minute" if silence > STALL else ""
