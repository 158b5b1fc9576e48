"""Servers: their settings, their midnight posts, and whether the bot is in them."""

from dataclasses import dataclass, field, fields
from datetime import date
from enum import StrEnum
from functools import lru_cache
from sqlite3 import Connection
from typing import NamedTuple

from engine.days.calendar import Calendar
from engine.phrases import ENGLISH
from engine.words.blocklist import NOTHING_BLOCKED, Blocklist

NO_SERVER = 0
"""The server id under which games in direct messages are stored."""


class ChannelKind(StrEnum):
    CHANNEL = "channel"
    FORUM = "forum"
    CATEGORY = "category"
    DELETED = "deleted"


class GamesChannel(NamedTuple):
    """Where a server keeps its public games. Once it is deleted, it covers no place at all."""

    id: int
    kind: ChannelKind = ChannelKind.CHANNEL


@dataclass(frozen=True, slots=True)
class Server:
    """A server's settings. Where one is None, the default applies.

    Each field is stored in the column of its name, unless `load` and `save` say otherwise.
    """

    id: int
    digits: int | None = None
    guesses: int | None = None
    calendar: Calendar = field(default_factory=Calendar)
    blocked_words: Blocklist = NOTHING_BLOCKED
    free_words: bool = True
    daily_channel: int | None = None
    games_channel: GamesChannel | None = None
    next_post_at: float | None = None
    podium_day: date | None = None
    """The day whose midnight post names last month's best."""
    podium_posted: bool = False
    language: str | None = None
    discord_language: str = ENGLISH

    @property
    def results_channel(self) -> int | None:
        """The one channel that gets everybody's daily results, if there is one."""
        games = self.games_channel
        is_one_channel = games and games.kind is ChannelKind.CHANNEL
        return self.daily_channel or (games.id if games and is_one_channel else None)

    @property
    def speaks(self) -> str:
        return self.language or self.discord_language


_COLUMNS = [each.name for each in fields(Server) if each.name != "calendar"]


def load(db: Connection, server_id: int) -> Server:
    row = db.execute("SELECT * FROM servers WHERE id = ?", (server_id,)).fetchone()
    if row is None:
        return Server(server_id)
    values = {name: row[name] for name in _COLUMNS}
    values.update(
        calendar=Calendar(row["zone"], date.fromisoformat(row["floor_day"])),
        blocked_words=blocklist(row["blocked_words"]),
        free_words=bool(row["free_words"]),
        games_channel=row["games_channel"]
        and GamesChannel(row["games_channel"], ChannelKind(row["games_channel_kind"])),
        podium_day=row["podium_day"] and date.fromisoformat(row["podium_day"]),
        podium_posted=bool(row["podium_posted"]),
    )
    return Server(**values)


@lru_cache(maxsize=256)
def blocklist(column: str) -> Blocklist:
    """Read the column `blocked_words`. It is cached, as a list works out its patterns once."""
    return Blocklist(tuple(column.splitlines()))


def ensure(db: Connection, server_id: int, *, member: bool, language: str) -> None:
    db.execute(
        """INSERT OR IGNORE INTO servers (id, member, welcomed, discord_language)
           VALUES (?1, ?2, ?2, ?3)""",
        (server_id, member, language),
    )


def save_discord_language(db: Connection, server_id: int, language: str) -> bool:
    """Save a server's Discord language. Returns whether the bot's language there changed."""
    changed = db.execute(
        "UPDATE servers SET discord_language = ?2 WHERE id = ?1 AND discord_language != ?2",
        (server_id, language),
    )
    return bool(changed.rowcount) and load(db, server_id).language is None


def save(db: Connection, server: Server) -> None:
    values = {name: getattr(server, name) for name in _COLUMNS}
    values.update(
        zone=server.calendar.zone,
        floor_day=server.calendar.floor.isoformat(),
        blocked_words="\n".join(server.blocked_words.entries),
        games_channel=server.games_channel and server.games_channel.id,
        games_channel_kind=server.games_channel and server.games_channel.kind,
        podium_day=server.podium_day and server.podium_day.isoformat(),
    )
    changes = ", ".join(f"{name} = :{name}" for name in values if name != "id")
    db.execute(f"UPDATE servers SET {changes} WHERE id = :id", values)


def due_a_post(db: Connection, now: float, limit: int) -> list[int]:
    rows = db.execute(
        "SELECT id FROM servers WHERE next_post_at <= ? AND member AND away_since IS NULL LIMIT ?",
        (now, limit),
    )
    return [row["id"] for row in rows]


def languages(db: Connection) -> list[str]:
    """The languages that the servers speak, the commonest first."""
    query = "SELECT coalesce(language, discord_language) FROM servers GROUP BY 1 ORDER BY -count(*)"
    return [language for (language,) in db.execute(query)]


def membership(db: Connection) -> dict[int, bool]:
    """For each server with data, whether the bot is recorded as being in it."""
    rows = db.execute("SELECT id, member FROM servers WHERE id != ?", (NO_SERVER,))
    return {server_id: bool(member) for server_id, member in rows}


def set_membership(db: Connection, server_id: int, *, member: bool, now: float) -> None:
    """Record whether the bot is in a server. Leaving starts a countdown to deleting its data."""
    db.execute(
        "UPDATE servers SET member = ?1, welcomed = welcomed AND ?1, left_at = ?2 WHERE id = ?3",
        (member, None if member else now, server_id),
    )


def mark_welcomed(db: Connection, server_id: int) -> bool:
    """Mark a server as welcomed, and return whether that is new since the bot last joined it."""
    marked = db.execute(
        """INSERT INTO servers (id) VALUES (?)
           ON CONFLICT (id) DO UPDATE SET welcomed = 1 WHERE NOT welcomed""",
        (server_id,),
    )
    return bool(marked.rowcount)


def keep(db: Connection, server_id: int) -> None:
    db.execute("UPDATE servers SET left_at = NULL WHERE id = ? AND left_at", (server_id,))


def absences(db: Connection) -> dict[int, float | None]:
    """For each server with data, since when Discord has had it unavailable, or else None."""
    return dict(db.execute("SELECT id, away_since FROM servers").fetchall())


def set_away_since(db: Connection, server_id: int, away_since: float | None) -> None:
    db.execute("UPDATE servers SET away_since = ? WHERE id = ?", (away_since, server_id))


def postpone_post(db: Connection, server_id: int, until: float) -> None:
    db.execute("UPDATE servers SET next_post_at = ? WHERE id = ?", (until, server_id))
