"""What each kind of job in the outbox does."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date
from typing import assert_never

from bot.delivery.boards import Boards
from bot.delivery.dms import DirectMessages
from bot.delivery.failures import CALL_ERRORS, channel_is_gone, needs_new_message
from bot.delivery.messages import Messages
from bot.play import boards, computer, daily_posts, membership, outbox
from bot.play.daily_posts import Placement
from bot.play.outbox import Sequel
from bot.play.runner import Runner
from bot.play.solver_thread import SolverThread
from bot.play.views import GameView
from bot.store.outbox import Job, JobKind, Lane
from bot.ui import calls
from bot.ui import daily as daily_ui
from bot.ui.boards import closed_board
from bot.ui.catalogues import language
from bot.ui.help import welcome
from bot.ui.parts import Post, note
from engine.games import Phase


class Jobs:
    def __init__(
        self,
        runner: Runner,
        messages: Messages,
        boards: Boards,
        dms: DirectMessages,
        solver: SolverThread,
    ) -> None:
        self._runner = runner
        self._messages = messages
        self._boards = boards
        self._dms = dms
        self._solver = solver

    async def perform(self, lane: Lane, job: Job) -> Sequel | None:
        async with self._noticing_a_lost_channel(job):
            match job.kind:
                case JobKind.PROMPT:
                    return await self._dms.prompt(lane.id, job)
                case JobKind.RECEIPT:
                    await self._dms.confirm(lane.id, job)
                case JobKind.READ_DMS:
                    return await self._dms.catch_up(lane.id)
                case JobKind.CALL:
                    return await self._call(job)
                case JobKind.REPOST:
                    await self._boards.repost(job)
                case JobKind.REDRAW:
                    await self._boards.redraw(job.game_id or 0)
                case JobKind.FIND_BOARD:
                    await self._boards.find(job)
                case JobKind.REMOVE:
                    await self._messages.remove(job.channel_id, job.number)
                case JobKind.CLOSE:
                    closed = closed_board(language(job.detail))
                    await self._messages.edit(job.channel_id, job.number, closed)
                case JobKind.COMPUTER_TURN:
                    await computer.play_turn(self._runner, self._solver, job.game_id or 0)
                case JobKind.DAILY_RESULTS | JobKind.MIDNIGHT_POST:
                    return await self._daily_post(job)
                case JobKind.WELCOME:
                    await self._messages.send(
                        job.channel_id, welcome(language(job.detail)), job.nonce
                    )
                case _:
                    assert_never(job.kind)
        return None

    async def _call(self, job: Job) -> Sequel | None:
        await self._boards.answered(job.game_id or 0)
        if not (game := await self._game(job)):
            return None
        async with self._messages.turn_in(game.channel_id):
            return await self._call_if_wanted(job)

    async def _call_if_wanted(self, job: Job) -> Sequel | None:
        if not (game := await self._game(job)):
            return None
        if game.duel.is_at(Phase(job.detail), job.number):
            post = calls.call(language(game.language), game)
        elif job.attempts:
            # It is no longer wanted, but may have been posted. Only repeating the nonce gives its
            # id, and whichever message that names is removed at once.
            post = note("…")
        else:
            return None
        if message_id := await self._messages.send(game.channel_id, post, job.nonce):
            return lambda tx: outbox.call_delivered(tx, job, game.channel_id, message_id)
        return lambda tx: outbox.prompt_delivered(tx, job)

    async def _daily_post(self, job: Job) -> Sequel | None:
        if not (place := await self._runner.read(daily_posts.place, job)):
            return None
        post, old = await self._daily_content(place), place.message_id
        if old and not (place.keeps_changing and self._messages.is_old(old)):
            try:
                await self._messages.edit(place.job.channel_id, old, post)
                return None
            except CALL_ERRORS as error:
                if not needs_new_message(error):
                    raise
        new = await self._messages.send(place.job.channel_id, post, job.nonce)
        return (lambda tx: daily_posts.posted(tx, place, new)) if new else None

    async def _daily_content(self, place: Placement) -> Post:
        job, t = place.job, language(place.language)
        server_id, day = job.server_id or 0, date.fromisoformat(job.detail)
        if job.kind is JobKind.MIDNIGHT_POST:
            return daily_ui.midnight_post(
                t, await self._runner.read(daily_posts.midnight, server_id, day)
            )
        return daily_ui.results(
            t, await self._runner.read(daily_posts.results, server_id, day, job.channel_id)
        )

    async def _game(self, job: Job) -> GameView | None:
        return await self._runner.read(boards.current, job.game_id or 0)

    @asynccontextmanager
    async def _noticing_a_lost_channel(self, job: Job) -> AsyncIterator[None]:
        try:
            yield
        except CALL_ERRORS as error:
            if channel_is_gone(error) and job.kind not in _IN_DMS:
                game = await self._game(job)
                channel_id = game.channel_id if game else job.channel_id
                await self._runner.write(membership.close_channel, job.server_id or 0, channel_id)
            raise


_IN_DMS = (JobKind.PROMPT, JobKind.RECEIPT, JobKind.READ_DMS)
