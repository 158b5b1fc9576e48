"""Keeping what is stored about a player and their server up to date with what Discord sends."""

import asyncio
import logging
from functools import partial

from cachetools import FIFOCache

from bot.delivery.reply import Reply
from bot.play.people import visits
from bot.play.runner import Actor, Runner
from bot.ui.pages.help import language_tip
from engine.phrases import ENGLISH

log = logging.getLogger(__name__)

REMEMBERED = 10_000
WRITE_TIMEOUT = 0.5


class Visits:
    """Records changed names and languages. Most interactions bring none, and write nothing."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._latest: FIFOCache[int, Actor] = FIFOCache(REMEMBERED)
        self._told: FIFOCache[tuple[int, int], bool] = FIFOCache(REMEMBERED)
        self._last_write: asyncio.Future[None] | None = None

    def note(self, actor: Actor) -> None:
        """Save what is new about the actor, without waiting, so that forms open in time."""
        if self._latest.get(actor.user_id) != actor:
            self._latest[actor.user_id] = actor
            self._last_write = self._runner.write_soon(visits.note_visit, actor)
            self._last_write.add_done_callback(partial(self._forget_if_failed, actor))

    async def mention_language(self, reply: Reply) -> None:
        """Tell a player once how to change a server's language, if nobody has chosen English.

        Discord reports English for every server that is not a Community.
        """
        actor, key = reply.actor, (reply.actor.server_id, reply.actor.user_id)
        differs = actor.server_id and actor.server_language == ENGLISH != actor.language
        if differs and reply.has_shown and key not in self._told:
            needed = await self._runner.write(visits.needs_language_tip, actor)
            if needed is not None:
                self._told[key] = True
            if needed:
                await reply.privately(language_tip(reply.t))

    async def saved(self) -> None:
        """Wait briefly for the latest visit to be saved, so that a read sees it."""
        if self._last_write and not self._last_write.done():
            await asyncio.wait([self._last_write], timeout=WRITE_TIMEOUT)

    def _forget_if_failed(self, actor: Actor, write: asyncio.Future[None]) -> None:
        if error := write.exception():
            self._latest.pop(actor.user_id, None)
            log.warning("Could not record a visit: %s", error)
