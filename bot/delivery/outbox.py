"""Running the outbox's jobs, with a task for each lane that has one due."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.delivery import pacing, rejections
from bot.delivery.failures import CALL_ERRORS, describe, may_pass
from bot.play.chores import outbox
from bot.play.chores.outbox import AfterJob
from bot.play.runner import Runner
from bot.solving.restarting import Restarting
from bot.store.jobs import Lane, Priority
from bot.store.outbox import Queued

log = logging.getLogger(__name__)

LANES_AT_ONCE = {
    Priority.LIVE: 500,
    Priority.CATCH_UP: 40,
    Priority.CLEAN_UP: 100,
    Priority.POSTS: 50,
}
"""How many lanes of each priority run at once. The timer starts the others later."""
REST_AFTER_FAULT = 10.0
"""Seconds for which a lane rests when it cannot even record a failure, as on a full disk."""


class Outbox:
    def __init__(
        self, runner: Runner, perform: Callable[[Queued], Awaitable[AfterJob | None]]
    ) -> None:
        self.tasks: dict[Lane, asyncio.Task[None]] = {}
        self._runner = runner
        self._perform = perform
        self._running = dict.fromkeys(Priority, 0)
        self._woken: set[Lane] = set()
        # Jobs that are done but still stored, so that a full disk does not repeat a message.
        self._done: dict[int, AfterJob | None] = {}

    def wake(
        self, lane: Lane, *, urgent: bool = False, overdue: bool = False
    ) -> asyncio.Task[None] | None:
        """Start on a lane if there is room, or have its task look again before it ends.

        An `overdue` lane ranks with live games. So does an `urgent` one, which needs no room.
        """
        if lane not in self.tasks:
            if not urgent and self._running[lane.priority] >= LANES_AT_ONCE[lane.priority]:
                return None
            self._running[lane.priority] += 1
            priority = Priority.LIVE if urgent or overdue else lane.priority
            self.tasks[lane] = asyncio.create_task(self._run_lane(lane, priority))
        self._woken.add(lane)
        return self.tasks[lane]

    async def wake_due(self, *, on_connecting: bool = False) -> None:
        """Start each lane with a job due. On connecting, all but posts go ahead of new work.

        Otherwise a busy bot that keeps restarting would never get to its clean-up.
        """
        for lane in await self._runner.read(outbox.due_lanes):
            self.wake(lane, overdue=on_connecting and lane.priority is not Priority.POSTS)

    async def _run_lane(self, lane: Lane, priority: Priority) -> None:
        pacing.priority.set(priority)
        try:
            while lane in self._woken:
                self._woken.discard(lane)
                while job := await self._runner.read(outbox.next_job, lane):
                    if job.id in self._done or await self._attempt(job):
                        await self._runner.write(outbox.finish, job, self._done[job.id])
                        del self._done[job.id]
        except Exception:
            log.exception("The jobs of a %s lane are left for later", lane.name)
            await asyncio.sleep(REST_AFTER_FAULT)
        finally:
            self._woken.discard(lane)
            self._running[lane.priority] -= 1
            del self.tasks[lane]

    async def _attempt(self, job: Queued) -> bool:
        """Do a job, or else record its failure. Returns whether it is done."""
        rejections.occasion.set(f"the job {type(job.job).__name__}")
        try:
            self._done[job.id] = await self._perform(job)
        except CALL_ERRORS as error:
            log.warning("%s failed: %s", _name(job), describe(error))
            if may_pass(error):
                wait = error.retry_after if isinstance(error, discord.RateLimited) else 0.0
                await self._runner.write(outbox.retry_later, job, wait)
            else:
                await self._runner.write(outbox.refused, job)
        except Exception as error:
            if not isinstance(error, Restarting):
                log.exception("%s failed", _name(job))
            await self._runner.write(outbox.retry_later, job)
        return job.id in self._done


def _name(queued: Queued) -> str:
    """Name a job for the log without its fields, which may hold an interaction's token."""
    return f"The job {type(queued.job).__name__} of game {getattr(queued.job, 'game_id', None)}"
