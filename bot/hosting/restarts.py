"""Keeping a crash loop within Discord's 1,000 connections a day, beyond which it resets the token.

A host's restart policy cannot be trusted with this. Docker restarts at once any container that ran
for ten seconds, and its policy that limits restarts does not start the bot after a reboot.
"""

import asyncio
import logging
import sqlite3
from contextlib import suppress

from bot.play.runner import Runner, Tx
from bot.store import uptime
from engine.kinds import HOUR, MINUTE

log = logging.getLogger(__name__)

COST = 3 * MINUTE
"""Seconds that each connection adds to a debt, which time pays off. That allows 480 a day."""
ALLOWANCE = 240 * COST
"""The seconds of debt up to which the bot starts without waiting."""
LONGEST_WAIT = HOUR
_WRITE_SECONDS = 5.0


async def wait_for_turn(runner: Runner) -> None:
    if (wait := await runner.read(seconds_to_wait)) > 0:
        log.warning(
            "The bot has connected hundreds of times lately, and Discord resets the token at 1,000 "
            "a day. Waiting %.0f seconds. The log above should say why it keeps restarting.",
            wait,
        )
        await asyncio.sleep(wait)


async def count_connection(runner: Runner) -> None:
    # A bot that cannot write must still reconnect. It is in no crash loop, as starting writes.
    with suppress(sqlite3.Error, TimeoutError):
        await asyncio.wait_for(runner.write(charge), _WRITE_SECONDS)


def seconds_to_wait(tx: Tx) -> float:
    return max(0.0, uptime.connection_debt(tx.db, tx.now) - ALLOWANCE)


def charge(tx: Tx) -> None:
    debt = uptime.connection_debt(tx.db, tx.now) + COST
    uptime.set_connection_debt(tx.db, tx.now, min(debt, ALLOWANCE + LONGEST_WAIT))
