"""What each kind of job in the outbox does."""

from dataclasses import dataclass

from bot.delivery.boards import Boards
from bot.delivery.dms import DirectMessages
from bot.delivery.failures import CALL_ERRORS, channel_is_gone, needs_new_message
from bot.delivery.messages import Messages
from bot.play import places
from bot.play.chores import boards, membership, outbox
from bot.play.chores.outbox import AfterJob
from bot.play.games import computer, daily_posts
from bot.play.games.daily_posts import PostLocation
from bot.play.runner import Runner
from bot.solving.solver_thread import SolverThread
from bot.store import jobs
from bot.store.destination import Destination
from bot.store.outbox import Queued
from bot.ui.boards import pings
from bot.ui.boards.any_game import closed_board
from bot.ui.pages import daily as daily_ui
from bot.ui.pages.help import welcome
from bot.ui.parts.components import note
from bot.ui.text.catalogues import language


@dataclass
class Jobs:
    _runner: Runner
    _messages: Messages
    _boards: Boards
    _dms: DirectMessages
    _solver: SolverThread

    async def perform(self, queued: Queued) -> AfterJob | None:
        job = queued.job
        try:
            return await self._perform(job, queued.nonce, repeated=queued.attempts > 0)
        except CALL_ERRORS as error:
            if channel_is_gone(error) and (where := await self._channel_of(job)):
                await self._runner.write(
                    membership.close_channel, where.server_id, where.channel_id
                )
            raise

    async def _perform(self, job: jobs.Job, nonce: str, *, repeated: bool) -> AfterJob | None:
        match job:
            case jobs.Prompt():
                return await self._dms.prompt(job, nonce, repeated=repeated)
            case jobs.Confirm():
                await self._dms.confirm(job, nonce)
            case jobs.ReadDms():
                return await self._dms.catch_up(job.user_id)
            case jobs.Ping():
                await self._boards.answered(job.game_id)
                if where := await self._channel_of(job):
                    async with self._messages.turn_in(where.channel_id):
                        return await self._ping(job, nonce, repeated=repeated)
            case jobs.Repost():
                await self._boards.repost(job, nonce, repeated=repeated)
            case jobs.Redraw():
                await self._boards.redraw(job.game_id)
            case jobs.RedrawPrivate():
                await self._boards.private.redraw(job.game_id)
            case jobs.FindBoard():
                await self._boards.find(job)
            case jobs.Remove():
                await self._messages.remove(job.channel_id, job.message_id)
            case jobs.Close():
                closed = closed_board(language(job.language))
                await self._messages.edit(job.channel_id, job.message_id, closed)
            case jobs.ComputerTurn():
                await computer.play_turn(self._runner, self._solver, job.game_id)
            case jobs.ResultsPost() | jobs.MidnightPost():
                if at := await self._runner.read(daily_posts.locate, job):
                    return await self._daily_post(at, nonce, repeated=repeated)
            case jobs.Welcome():
                chosen = await self._runner.read(places.games_channel, job.server_id)
                post = welcome(language(job.language), chosen)
                await self._messages.send(job.channel_id, post, nonce)
        return None

    async def _ping(self, job: jobs.Ping, nonce: str, *, repeated: bool) -> AfterJob | None:
        if not (game := await self._runner.read(boards.current, job.game_id)):
            return None
        reminder = isinstance(job, jobs.Reminder)  # a guess made since then cancels a reminder
        is_wanted = game.duel.is_at(job.phase, job.turn) and pings.to_ping(game, reminder=reminder)
        if is_wanted and (game.notice.reminded or not reminder):
            post = (pings.reminder if reminder else pings.ping)(language(game.language), game)
        elif repeated:
            # It is no longer wanted, but may have been posted. Only repeating the nonce gives its
            # id, and whichever message that names is removed at once.
            post = note("…")
        else:
            return None
        if message_id := await self._messages.send(game.destination.channel_id, post, nonce):
            return lambda tx: outbox.ping_delivered(
                tx, job, game.destination, message_id, post.pings
            )
        return lambda tx: outbox.told(tx, job, post.pings)

    async def _daily_post(self, at: PostLocation, nonce: str, *, repeated: bool) -> AfterJob | None:
        job, t, old = at.job, language(at.language), at.message_id
        if isinstance(job, jobs.MidnightPost):
            midnight = await self._runner.read(daily_posts.midnight, job.server_id, job.day)
            post = daily_ui.midnight_post(t, midnight)
        else:
            query = job.server_id, job.day, job.channel_id
            post = daily_ui.results(t, await self._runner.read(daily_posts.results, *query))
        if old and not (at.keeps_changing and self._messages.is_old(old)):
            try:
                await self._messages.edit(job.channel_id, old, post)
                return None
            except CALL_ERRORS as error:
                if not needs_new_message(error):
                    raise
        new = await self._messages.send(job.channel_id, post, nonce)
        return (lambda tx: daily_posts.posted(tx, at, new, repeated=repeated)) if new else None

    async def _channel_of(self, job: jobs.Job) -> Destination | None:
        """Where a job's message goes. None for a DM to a setter, and if the game is deleted."""
        if isinstance(job, jobs.Prompt | jobs.Confirm | jobs.ReadDms):
            return None
        if isinstance(job, jobs.ChannelJob):
            return Destination(job.server_id, job.channel_id)
        game = await self._runner.read(boards.current, job.game_id)
        return game.destination if game else None
