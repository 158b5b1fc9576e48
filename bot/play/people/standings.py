"""Leaderboard pages and a player's statistics."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from bot.play import daily_streaks, lookup
from bot.play.runner import Actor, Person, Tx
from bot.store import bans, dailies, leaderboards, progress, records
from bot.store.leaderboards import WHOLE_SERVER, Standing, Table
from engine.days.calendar import Period, Streak
from engine.errors import Refusal
from engine.kinds import Outcome
from engine.phrases import ENGLISH
from engine.records.progress import Progress, Track
from engine.records.standings import Leaderboard, Rating, Record, Tally

PAGE_SIZE = 10


class Scope(StrEnum):
    """Whose games a leaderboard covers."""

    SERVER = "server"
    CHANNEL = "channel"


@dataclass(frozen=True, slots=True)
class Page:
    """A page of a leaderboard, numbered from 0, with the line of the player who asked for it."""

    leaderboard: Leaderboard
    period: Period
    scope: Scope
    number: int
    pages: int
    lines: tuple[Standing, ...]
    caller: Person
    own: Standing | None
    language: str = ENGLISH
    """The channel's language, for a page that is public."""


@dataclass(frozen=True, slots=True)
class Stats:
    """A player's record on a server. `versus` is the caller's duels against that player."""

    name: str
    record: Record
    rating: Rating
    dailies_solved: int
    dailies_lost: int
    daily_streak: Streak
    versus: Tally | None
    progress: Mapping[Track, Progress] = field(default_factory=dict)
    language: str = ENGLISH
    instead_of: str | None = None
    """The name of the member who was asked about, if this is the caller's record instead."""


@dataclass(frozen=True, slots=True)
class ModeStats:
    name: str
    track: Track
    progress: Progress
    language: str = ENGLISH
    instead_of: str | None = None
    """The name of the member who was asked about, if these are the caller's games instead."""


def leaderboard(
    tx: Tx,
    actor: Actor,
    leaderboard: Leaderboard | None,
    period: Period,
    scope: Scope,
    number: int = 0,
) -> Page:
    """A page of a leaderboard or, with None, of the first that has anybody on it.

    The rating is all-time and server-wide. Its page keeps `period` and `scope` for the next pick.
    """
    lookup.require_not_banned(tx, actor.server_id, actor.user_id)
    channel_id = actor.channel_id if scope is Scope.CHANNEL else WHOLE_SERVER
    period_key = period.key(tx.today(actor.server_id))
    tables = {each: Table(actor.server_id, each, channel_id, period_key) for each in Leaderboard}
    if leaderboard is None:
        with_players = (each for each in tables if leaderboards.has_anybody(tx.db, tables[each]))
        leaderboard = next(with_players, Leaderboard.SOLO)
    table = tables[leaderboard]
    if not leaderboard.has_periods:
        table = table._replace(channel_id=WHOLE_SERVER, period=Period.ALL)
    pages = max(1, math.ceil(leaderboards.size(tx.db, table) / PAGE_SIZE))
    number = max(0, min(number, pages - 1))
    lines = leaderboards.lines(tx.db, table, number * PAGE_SIZE, PAGE_SIZE)
    own = leaderboards.line_of(tx.db, table, actor.user_id)
    caller = Person(actor.user_id, tx.shown_name(actor.server_id, actor))
    return Page(
        leaderboard,
        period,
        scope,
        number,
        pages,
        tx.with_shown_names(actor.server_id, lines),
        caller,
        own,
        tx.shared_language(actor),
    )


def require_possible(leaderboard: Leaderboard | None, period: Period, scope: Scope) -> None:
    """Refuse a command's options if they ask for a leaderboard that does not exist."""
    is_narrowed = (period, scope) != (Period.ALL, Scope.SERVER)
    if leaderboard and not leaderboard.has_periods and is_narrowed:
        raise Refusal("Ratings are server-wide and all-time. Leave out period and scope.")


def mode_stats(tx: Tx, actor: Actor, member: Person, mode: str) -> ModeStats:
    """A member's games of one mode without a hint, at the server's usual length."""
    shown, instead_of = _whose_record(tx, actor, member)
    defaults = tx.game_defaults(actor)
    track, name = Track.at_default_length(mode, defaults), tx.shown_name(actor.server_id, shown)
    found = progress.on_track(tx.db, actor.server_id, shown.user_id, track)
    return ModeStats(name, track, found, defaults.language, instead_of)


def stats(tx: Tx, actor: Actor, member: Person) -> Stats:
    shown, instead_of = _whose_record(tx, actor, member)
    player = (actor.server_id, shown.user_id)
    today = tx.today(actor.server_id)
    versus = records.rivalry(tx.db, actor.server_id, actor.user_id, member.user_id).tally
    return Stats(
        name=tx.shown_name(actor.server_id, shown),
        record=records.record(tx.db, *player),
        rating=records.rating(tx.db, *player),
        dailies_solved=dailies.count_days(tx.db, *player, Outcome.WIN),
        dailies_lost=dailies.count_days(tx.db, *player, Outcome.LOSS),
        daily_streak=daily_streaks.of_player(tx, *player, today),
        versus=None if member.user_id == actor.user_id else versus,
        progress=progress.by_track(tx.db, *player),
        language=tx.shared_language(actor),
        instead_of=instead_of,
    )


def _whose_record(tx: Tx, actor: Actor, member: Person) -> tuple[Person, str | None]:
    """Whose record to show and, if that is the actor's instead of the member's, the member's name.

    Games in DMs are private, and anybody can name anybody there, so a caller gets their own.
    """
    lookup.require_not_banned(tx, actor.server_id, actor.user_id)
    if bans.has(tx.db, actor.server_id, member.user_id):
        raise Refusal("That member can't play on this server. Pick somebody else.")
    if not actor.destination.in_server and member.user_id != actor.user_id:
        return actor, tx.shown_name(actor.server_id, member)
    return member, None
