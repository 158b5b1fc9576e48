"""What a server's managers can do."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.play import lifecycle, lookup
from bot.play.games import daily
from bot.play.people import moderation, names
from bot.play.runner import Actor, HostDefaults, Tx
from bot.play.views import GameView
from bot.store import leaderboards, seats, servers
from bot.store.servers import GamesChannel, Server
from engine.codes.digits import GUESS_CHOICES, require_digits, require_guesses
from engine.days.zones import DEFAULT_ZONE, parse_zone
from engine.errors import Refusal
from engine.kinds import Kind
from engine.targets.word import WordRules
from engine.words.blocklist import NOTHING_BLOCKED, Blocklist, is_split_at_spaces, parse_entries


class Setting(StrEnum):
    """An option of `/manage settings`. Each value names a field of `Changes` and of `Server`."""

    DIGITS = "digits"
    GUESSES = "guesses"
    TIMEZONE = "timezone"
    DAILY_CHANNEL = "daily_channel"
    GAMES_CHANNEL = "games_channel"
    BLOCKED_WORDS = "blocked_words"
    LANGUAGE = "language"
    FREE_WORDS = "free_words"


_TYPED_AS_TEXT = (Setting.TIMEZONE, Setting.BLOCKED_WORDS)
"""The settings that `settings` has to parse. All others are stored as they are given."""


@dataclass(frozen=True, slots=True)
class Changes:
    """The options of `/manage settings` as they were typed. Those left out are None."""

    digits: int | None = None
    guesses: int | None = None
    timezone: str | None = None
    daily_channel: int | None = None
    blocked_words: str | None = None
    clear: Setting | None = None
    language: str | None = None
    free_words: bool | None = None
    block: str | None = None
    unblock: str | None = None
    games_channel: GamesChannel | None = None


@dataclass(frozen=True, slots=True)
class Saved:
    """A server's settings, the host's defaults, and the blocklist entries that had no effect."""

    server: Server
    host: HostDefaults
    unusable: tuple[str, ...] = ()
    not_listed: tuple[str, ...] = ()
    read_apart: tuple[str, ...] = ()
    """Words that were blocked one by one, though the manager may have meant them as a phrase."""


def require_manager(actor: Actor) -> None:
    if not actor.manager:
        raise Refusal("That needs the Manage Server permission. Ask a server manager.")


def settings(tx: Tx, actor: Actor, changes: Changes) -> Saved:
    """Change a server's settings. If one change is refused, none is made."""
    require_manager(actor)
    if changes.clear and getattr(changes, changes.clear) is not None:
        raise Refusal("You both set and cleared {option}. Choose one.", option=changes.clear.value)
    tx.ensure_server(actor)
    old = servers.load(tx.db, actor.server_id)
    server = _cleared(_changed(old, changes), changes.clear)

    blocked, unusable, not_listed = _blocklist(server.blocked_words, changes)
    server = replace(server, blocked_words=blocked)
    zone = DEFAULT_ZONE if changes.clear is Setting.TIMEZONE else old.calendar.zone
    if changes.timezone is not None:
        zone = parse_zone(changes.timezone)
    if zone != old.calendar.zone:
        server = replace(server, calendar=daily.move_calendar(tx, old, zone))

    next_post_at = None
    if server.daily_channel:
        next_post_at = server.calendar.end_of(old.calendar.today(tx.now))
        if old.next_post_at and old.next_post_at <= tx.now:  # today's post is not yet queued
            next_post_at = old.next_post_at
    server = replace(server, next_post_at=next_post_at)
    old_screen = tx.context_on(server.id).screen()
    servers.save(tx.db, server)
    if (server.speaks, blocked.entries) != (old.speaks, old.blocked_words.entries):
        names.follow_screen(tx, server.id, old_screen)
    if server.speaks != old.speaks:
        lifecycle.redraw_shared_boards(tx, server.id)
    if blocked.entries != old.blocked_words.entries:
        _apply_blocked_words(tx, server.id)
    return Saved(server, tx.defaults, tuple(unusable), tuple(not_listed), _read_apart(changes))


def language_for_menu(tx: Tx, actor: Actor) -> str:
    """The language of a menu that a manager posts for the whole channel."""
    require_manager(actor)
    return tx.shared_language(actor)


def blocked_entries(tx: Tx, actor: Actor) -> tuple[str, ...]:
    require_manager(actor)
    return servers.load(tx.db, actor.server_id).blocked_words.entries


def end_games(tx: Tx, actor: Actor, user_id: int) -> list[GameView]:
    """Call off a member's games and challenges here, and take them out of its race.

    A private game is in every channel, but a daily cannot be played again, so it is ended only in
    the channel where it was last played.
    """
    require_manager(actor)
    ids = [
        *seats.playing(tx.db, actor.channel_id, user_id).values(),
        *seats.challenges_to(tx.db, actor.channel_id, user_id),
        *(game.id for game in lookup.private_games(tx, actor.server_id, user_id)),
    ]
    games = [lookup.by_id(tx, game_id) for game_id in ids]
    theirs = [game for game in games if moderation.without(game, user_id)]
    here = [game for game in theirs if game.channel_id == actor.channel_id or not game.day]
    if theirs and not here:
        raise Refusal(
            "That member has no game in this channel. To end their daily, use this in {channel}.",
            channel=f"<#{theirs[0].channel_id}>",
        )
    if not here and any(game.seat_of(user_id) for game in games if game.kind is Kind.TEAM):
        raise Refusal(
            "That member only guesses in this channel's team game, which somebody else began. To "
            "keep them out of it, use `/moderate ban`."
        )
    if not here:
        raise Refusal("That member has no game in this channel. Use this where they are playing.")
    return moderation.remove_from(tx, here, user_id)


def reset(tx: Tx, actor: Actor, user_id: int | None) -> None:
    require_manager(actor)
    leaderboards.reset(tx.db, actor.server_id, user_id)


def _changed(server: Server, changes: Changes) -> Server:
    if changes.digits is not None:
        require_digits(changes.digits)
    if changes.guesses is not None:
        require_guesses(changes.guesses, GUESS_CHOICES)
    given = {each.value: getattr(changes, each) for each in Setting if each not in _TYPED_AS_TEXT}
    return replace(server, **{name: value for name, value in given.items() if value is not None})


def _blocklist(blocked: Blocklist, changes: Changes) -> tuple[Blocklist, list[str], list[str]]:
    """The new blocklist, the entries that could not be blocked, and those not there to unblock."""
    whole, unusable = parse_entries(changes.blocked_words or "")
    if changes.blocked_words is not None:
        if not whole:
            raise Refusal(
                "None of those could be a codeword, which has only the letters A to Z, so the "
                "list is as it was. To empty it, use `clear`."
            )
        blocked = NOTHING_BLOCKED
    more, more_unusable = parse_entries(changes.block or "")
    fewer, never_listed = _to_unblock(blocked, changes.unblock or "")
    blocked, not_listed = blocked.removing(fewer)
    return blocked.adding(whole + more), unusable + more_unusable, not_listed + never_listed


def _to_unblock(blocked: Blocklist, text: str) -> tuple[list[str], list[str]]:
    """Read the text as one phrase if that is on the list, and otherwise as a list of entries."""
    phrase, _ = parse_entries(f"{text},")
    if is_split_at_spaces(text) and any(map(blocked.lists, phrase)):
        return phrase, []
    return parse_entries(text)


def _read_apart(changes: Changes) -> tuple[str, ...]:
    """The words to be blocked that were separated only by spaces, and so may be one phrase."""
    texts = (text for text in (changes.blocked_words, changes.block) if text)
    return tuple(
        entry for text in texts if is_split_at_spaces(text) for entry in parse_entries(text)[0]
    )


def _apply_blocked_words(tx: Tx, server_id: int) -> None:
    """Take newly blocked words out of the boards in play, and the rounds still to come."""
    for game in lookup.open_games_on(tx, server_id):
        if isinstance(game.state.rules, WordRules):
            lifecycle.save(tx, game, game.state.without_blocked_words(tx.context(game)))


def _cleared(server: Server, setting: Setting | None) -> Server:
    if setting is None or setting is Setting.TIMEZONE:  # the zone is a part of the calendar
        return server
    return replace(server, **{setting.value: getattr(Server(server.id), setting)})
