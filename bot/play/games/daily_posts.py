"""What a server is told about its daily code: the day's results, and the midnight post."""

from calendar import MONDAY
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from bot.play import daily_streaks, lookup
from bot.play.runner import Tx
from bot.store import dailies, daily_messages, leaderboards, servers
from bot.store.dailies import Finisher
from bot.store.daily_messages import DailyJob
from bot.store.games import Game
from bot.store.jobs import MidnightPost, Remove, ResultsPost
from bot.store.leaderboards import WHOLE_SERVER, Standing, Table
from engine.days.calendar import ONE_DAY, Period
from engine.games.solo import Solo
from engine.records.standings import Leaderboard
from engine.targets.code import CodeView

PAGE_SIZE = 20


@dataclass(frozen=True, slots=True)
class DailyResult:
    """One player who finished a daily, with the scores of their guesses but not the digits."""

    finisher: Finisher
    scores: tuple[str, ...]
    streak: int


@dataclass(frozen=True, slots=True)
class DailyResults:
    """A page of a day's results. Pages count from 0, and `channel_id` 0 is the whole server."""

    day: date
    channel_id: int
    lines: tuple[DailyResult, ...]
    total: int
    page: int = 0


@dataclass(frozen=True, slots=True)
class Midnight:
    """The contents of the midnight post that announces the daily code of `day`."""

    day: date
    yesterday: tuple[Finisher, ...]
    streak: int
    still_playing: int = 0
    podium: Mapping[Leaderboard, tuple[Standing, ...]] = field(default_factory=dict)
    """Last month's top three places on each leaderboard in use. Only in a month's first post."""
    leaders: tuple[Standing, ...] = ()
    """This month's top three places at the daily so far, in a Monday's post."""


@dataclass(frozen=True, slots=True)
class PostLocation:
    """Where a daily post goes. `job` names its channel and day."""

    job: DailyJob
    message_id: int | None
    keeps_changing: bool
    language: str


def turn_day(tx: Tx, server_id: int) -> None:
    """Queue a server's midnight post. It gets just one, however many midnights were missed."""
    server = servers.load(tx.db, server_id)
    today = server.calendar.today(tx.now)
    first_due = server.calendar.today(server.next_post_at or tx.now)
    if first_due <= today.replace(day=1) or (server.podium_day and not server.podium_posted):
        server = replace(server, podium_day=today, podium_posted=False)
    servers.save(tx.db, replace(server, next_post_at=server.calendar.end_of(today)))
    tx.queue(MidnightPost(server_id, server.daily_channel or 0, today))


def update_those_naming(tx: Tx, server_id: int, user_id: int) -> None:
    """Queue an edit of each daily post that may list a player whose shown name is changing."""
    podium_day = servers.load(tx.db, server_id).podium_day
    for job in daily_messages.jobs_on(tx.db, server_id):
        is_midnight = isinstance(job, MidnightPost)
        has_podium = is_midnight and (job.day == podium_day or job.day.weekday() == MONDAY)
        day_listed = job.day - ONE_DAY if is_midnight else job.day
        if has_podium or dailies.attempt(tx.db, server_id, user_id, day_listed):
            tx.queue(job)


def locate(tx: Tx, job: DailyJob) -> PostLocation | None:
    """Find where a post goes. None for a midnight post that is no longer wanted."""
    server = servers.load(tx.db, job.server_id)
    today = server.calendar.today(tx.now)
    if isinstance(job, ResultsPost):
        return PostLocation(job, daily_messages.find(tx.db, job), job.day == today, server.speaks)
    job = MidnightPost(
        server.id, server.daily_channel or 0, today if job.day == date.min else job.day
    )
    message_id = daily_messages.find(tx.db, job)
    wanted = job.channel_id and (message_id or job.day == today)
    return PostLocation(job, message_id, False, server.speaks) if wanted else None


def posted(tx: Tx, at: PostLocation, message_id: int, *, repeated: bool) -> None:
    job = at.job
    daily_messages.save(tx.db, job, message_id)
    server = servers.load(tx.db, job.server_id)
    if isinstance(job, MidnightPost) and server.podium_day == job.day:
        servers.save(tx.db, replace(server, podium_posted=True))
    if at.message_id and at.message_id != message_id:
        tx.queue(Remove(job.server_id, job.channel_id, at.message_id))
    if repeated:  # Discord may have answered with what an earlier attempt posted
        tx.queue(job)


def results(tx: Tx, server_id: int, day: date, channel_id: int, page: int = 0) -> DailyResults:
    """A page of a day's results: everybody's in the daily channel, elsewhere that channel's."""
    if channel_id == servers.load(tx.db, server_id).results_channel:
        channel_id = 0
    finishers = dailies.finishers(tx.db, server_id, day, channel_id)
    page = max(0, min(page, (len(finishers) - 1) // PAGE_SIZE))
    lines = tuple(
        DailyResult(
            finisher,
            _scores(lookup.by_id(tx, finisher.game_id)),
            daily_streaks.of_player(tx, server_id, finisher.user_id, day).current,
        )
        for finisher in tx.with_shown_names(server_id, finishers[page * PAGE_SIZE :][:PAGE_SIZE])
    )
    return DailyResults(day, channel_id, lines, len(finishers), page)


def midnight(tx: Tx, server_id: int, day: date) -> Midnight:
    yesterday, opens_month = day - ONE_DAY, servers.load(tx.db, server_id).podium_day == day
    this_month = Table(server_id, Leaderboard.DAILY, WHOLE_SERVER, Period.MONTH.key(day))
    names_leaders = day.weekday() == MONDAY and not opens_month
    return Midnight(
        day=day,
        yesterday=tx.with_shown_names(server_id, dailies.finishers(tx.db, server_id, yesterday)),
        streak=daily_streaks.of_server(tx, server_id, day).current,
        still_playing=len(dailies.in_play(tx.db, server_id, yesterday)),
        podium=_podium(tx, server_id, day) if opens_month else {},
        leaders=_top_three(tx, this_month) if names_leaders else (),
    )


def _scores(game: Game) -> tuple[str, ...]:
    target = lookup.state_of(game, Solo).target.view()
    assert isinstance(target, CodeView)
    return tuple(str(score) for _, score in target.history)


def _podium(tx: Tx, server_id: int, day: date) -> dict[Leaderboard, tuple[Standing, ...]]:
    month = Period.LAST_MONTH.key(day)
    tops = {
        each: _top_three(tx, Table(server_id, each, WHOLE_SERVER, month)) for each in Leaderboard
    }
    return {leaderboard: top for leaderboard, top in tops.items() if top}


def _top_three(tx: Tx, table: Table) -> tuple[Standing, ...]:
    return tx.with_shown_names(table.server_id, leaderboards.top(tx.db, table, 3))
