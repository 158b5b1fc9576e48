"""Signs of life: the pulse that `codebreaker status` reads, and a line in the log every hour."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from itertools import count
from textwrap import shorten

from bot.clock import ClockCheck
from bot.delivery.gateway import Gateway
from bot.delivery.rejections import Rejections
from bot.hosting.backups import DailyBackups
from bot.hosting.wording import counted, moment
from bot.play.chores.outages import STALL
from bot.play.runner import Runner, Tx
from bot.store import activity, uptime
from bot.store.disk import pulse
from bot.store.disk.pulse import Pulse
from bot.version import version
from engine.kinds import HOUR, MINUTE

log = logging.getLogger(__name__)

PULSE_SECONDS = 1.0
CLOCK_TOLERANCE = MINUTE
_LONGEST_REASON = 600
"""Characters of Discord's reasons that fit in the pulse. The log has them whole."""


async def keep_pulse(
    runner: Runner,
    gateway: Gateway,
    backups: DailyBackups,
    discord_problem: Callable[[], str],
    rejections: Rejections,
    clock_check: ClockCheck,
) -> None:
    """Write the pulse every second. This runs on the event loop, so a frozen loop stops it."""
    database, warned, wrong_clock = runner.store.path, False, ""
    lock = pulse.lock(database)
    try:
        for number in count():
            problem = shorten(discord_problem(), _LONGEST_REASON) or await _database_problem(runner)
            servers = len(gateway.coverage().present)
            was_wrong, wrong_clock = wrong_clock, _clock_fault(clock_check.seconds_fast())
            if wrong_clock and not was_wrong:
                log.error("%s", wrong_clock)
            faults = [fault for fault in (_screen_fault(rejections), wrong_clock) if fault]
            beat = Pulse(number, version(), servers, problem, backups.failure, faults)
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


def _screen_fault(rejections: Rejections) -> str:
    if not (number := rejections.in_last_hour()):
        return ""
    return (
        f"Discord has refused {counted(number, 'screen')} as malformed in the last hour. Please "
        f"report this bug, with this output. The latest, at {moment(rejections.latest_at)}, was "
        f"{shorten(rejections.latest, _LONGEST_REASON)}."
    )


def _clock_fault(seconds_fast: float) -> str:
    if abs(seconds_fast) < CLOCK_TOLERANCE:
        return ""
    return (
        f"This machine's clock is {counted(round(abs(seconds_fast) / MINUTE), 'minute')} "
        f"{'fast' if seconds_fast > 0 else 'slow'} by Discord's, so players may see wrong "
        "deadlines. Turn on the system's time synchronisation."
    )


async def _database_problem(runner: Runner) -> str:
    try:
        silence = await runner.read(lambda tx: tx.now - (uptime.heartbeat(tx.db) or tx.now))
    except sqlite3.Error as error:
        return f"unable to read its database ({error})"
    return "unable to write to its database for over a minute" if silence > STALL else ""
