"""The timer that serves deadlines, retries and outages. It runs on the monotonic clock."""

import asyncio
import logging

from bot.clock import SteadyClock
from bot.delivery.boards import Boards
from bot.delivery.gateway import Gateway
from bot.delivery.outbox import Outbox
from bot.play.chores import membership, outages, upkeep
from bot.play.chores.outages import Coverage
from bot.play.runner import Runner, Tx

log = logging.getLogger(__name__)

TICK = 0.5
HEARTBEAT = 15.0
"""Seconds between records that the bot is up. A crash can add this much to players' clocks."""
REST_AFTER_FAULT = 5.0


class Timer:
    def __init__(self, runner: Runner, gateway: Gateway, boards: Boards, outbox: Outbox) -> None:
        self.journal_holds_deleted_data = True
        """Whether SQLite's journal must be emptied. True at first, in case of an earlier crash."""
        self._runner = runner
        self._gateway = gateway
        self._boards = boards
        self._outbox = outbox
        self._coverage = Coverage()
        self._beat_at = 0.0

    async def run(self) -> None:
        while True:
            try:
                await self.tick()
            except Exception:
                log.exception("A sweep failed; the next one will try again")
                await asyncio.sleep(REST_AFTER_FAULT)
            await asyncio.sleep(TICK)

    async def tick(self) -> None:
        await self.check_clock()
        liveness = self._gateway.liveness
        liveness.follow_failures()
        coverage = self._gateway.coverage()
        beat_is_due = not 0 <= self._runner.clock() - self._beat_at < HEARTBEAT
        await self._boards.save_shown()
        if beat_is_due or coverage != self._coverage:
            await self.beat()
        is_due = await self._runner.read(upkeep.is_due)
        if is_due and coverage.shards_up:
            await self._runner.write(_sweep, coverage, liveness.silence(coverage.shards_up))
            liveness.ask(coverage.shards_up)
        if self._gateway.has_connected:
            await self._outbox.wake_due()
        if beat_is_due:
            await self.erase_deleted_data()

    async def beat(self, *, clock_jumped: bool = False) -> None:
        before, now, began = self._coverage, self._gateway.coverage(), self._runner.clock()

        lost = self._gateway.liveness.lost(before.shards_up - now.shards_up)

        def record(tx: Tx) -> None:
            outages.follow(tx, before, now, lost=lost, clock_jumped=clock_jumped)
            if now != before:
                membership.reconcile(tx, now)
            upkeep.tidy(tx, answering=now == before)

        await self._runner.write(record)
        self._coverage, self._beat_at = now, began

    async def check_clock(self, discord_time: float | None = None) -> None:
        clock = self._runner.clock
        if isinstance(clock, SteadyClock) and clock.follow_system(discord_time):
            log.warning("The system clock has jumped. Games keep the time that they had left.")
            await self.beat(clock_jumped=True)

    async def erase_deleted_data(self) -> None:
        if self.journal_holds_deleted_data:
            self.journal_holds_deleted_data = False
            if not await self._runner.store.empty_journal():
                self.journal_holds_deleted_data = True


def _sweep(tx: Tx, coverage: Coverage, silence: float) -> None:
    if not outages.has_stalled(tx):  # the process may have frozen since this tick began
        upkeep.sweep(tx, hears_dms=coverage.hears_dms, silence=silence)
