"""The answers to `/manage` and `/moderate`."""

import io
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

import discord

from bot.play.people.manage import Saved
from bot.play.views import GameView
from bot.store.servers import ChannelKind, GamesChannel
from bot.ui import ids
from bot.ui.parts import paging
from bot.ui.parts.components import Post, button, note
from bot.ui.text.formatting import dotted, lines, small, when
from bot.ui.text.labels import LANGUAGES, kind_name
from bot.ui.text.language import Language
from bot.ui.text.names import escape
from engine.codes.digits import NO_LIMIT
from engine.days.zones import zone_info
from engine.games.race_view import RaceView
from engine.kinds import Kind, Phase
from engine.text import MAX_INPUT

_ROOM_FOR_BLOCKED, _ROOM_FOR_SKIPPED, _ROOM_FOR_APART = 600, 200, 120
"""The most characters of each list in the settings, so that together they fit one message."""
_ENTRIES_A_LINE = 20


def settings(t: Language, saved: Saved, now: float, *, changed: bool = False) -> Post:
    server, host = saved.server, saved.host
    guesses = host.guesses if server.guesses is None else server.guesses
    allowance = {None: t("par (6 at four digits)"), NO_LIMIT: t("no limit")}.get(guesses, guesses)
    zone = server.calendar.zone
    local = datetime.fromtimestamp(now, zone_info(zone))
    channel = f"<#{server.daily_channel}>" if server.daily_channel else None
    entries = server.blocked_words.entries
    words, all_words = _listed(entries, _ROOM_FOR_BLOCKED)
    blocked = dotted(t.plural("{count} word", "{count} words", len(entries)), words)
    unusable, all_unusable = _listed(saved.unusable, _ROOM_FOR_SKIPPED)
    absent, all_absent = _listed(saved.not_listed, _ROOM_FOR_SKIPPED)
    apart, _ = _listed(saved.read_apart, _ROOM_FOR_APART)
    text = lines(
        f"### ✅ {t('Settings saved')}" if changed else f"### ⚙️ {t('Server settings')}",
        _games_channel(t, server.games_channel),
        t("**Language:** {language}", language=LANGUAGES[server.speaks]),
        t("**Digits:** {digits}", digits=server.digits or host.digits),
        t("**Guesses** in score mode: {guesses}", guesses=allowance),
        t("**Time zone:** `{zone}`, where it is {time}", zone=zone, time=f"{local:%H:%M}"),
        t("**Daily channel:** {channel}", channel=channel or t("none, so no midnight post")),
        t("**Made-up codewords:** allowed")
        if server.free_words
        else t("**Made-up codewords:** not allowed"),
        t("**Blocked words:** {words}", words=blocked if entries else t("none")),
        apart
        and t(
            "Read as separate words: {entries}. To block a phrase, put a comma after it, as in "
            "`go away,`",
            entries=apart,
        ),
        unusable
        and "⚠️ "
        + t("Skipped, as a codeword has only 2 to 30 letters A to Z: {entries}", entries=unusable),
        absent and "⚠️ " + t("Not on the list, so not unblocked: {entries}", entries=absent),
        small(t("To change a setting, run this again with its option. To reset one, use `clear`.")),
    )
    post = note(text, *([] if all_words else [button(t("All blocked words"), ids.AllBlocked())]))
    if all_unusable and all_absent:
        return post
    # Skipped entries are not stored, so no button could show the rest later. They go in a file.
    skipped = io.BytesIO("\n".join(saved.unusable + saved.not_listed).encode())
    return replace(post, file=discord.File(skipped, "skipped.txt"))


def _games_channel(t: Language, chosen: GamesChannel | None) -> str:
    if chosen is None:
        return t("**Games channel:** none, so public games are played everywhere")
    if chosen.kind is ChannelKind.DELETED:
        return "⚠️ " + t("**Games channel:** deleted. Games are private until you choose again.")
    return t("**Games channel:** {channel}", channel=f"<#{chosen.id}>")


def blocked_page(t: Language, entries: Sequence[str], number: int | None) -> Post:
    groups = (entries[at : at + _ENTRIES_A_LINE] for at in range(0, len(entries), _ENTRIES_A_LINE))
    listed = [_listed(group, paging.CARD_ROOM)[0] for group in groups]
    return paging.page(t, t("All blocked words"), listed, number, ids.AllBlocked)


def _listed(entries: Sequence[str], room: int) -> tuple[str, bool]:
    """List as many entries as fit, behind a spoiler, and say whether all of them did."""
    escaped = [f"{escape(entry, MAX_INPUT)}," for entry in entries]
    count = paging.fitting(escaped, room)
    shown = " ".join(escaped[:count]).removesuffix(",")
    return (shown and f"||{shown}||") + " …" * (count < len(entries)), count == len(entries)


def ended(t: Language, name: str, games: list[GameView]) -> Post:
    said = _what_ended(t, name, games)
    for daily in (game.daily for game in games if game.daily):
        said.append(t("Their daily streak stands, but they can't play that code again."))
        if daily.next_at:
            said.append(t("The next one comes {when}.", when=when(daily.next_at)))
    return note(lines(*said))


def _what_ended(t: Language, name: str, games: list[GameView]) -> list[str]:
    """Say what became of the games from which a member was removed."""
    races = [game for game in games if game.kind is Kind.RACE]
    called_off = [game for game in games if game not in races]
    text = t.plural(
        "Ended {count} of {name}'s games, with no result.",
        "Ended {count} of {name}'s games, with no result.",
        len(called_off),
        name=escape(name),
    )
    kinds = dict.fromkeys(f"- {kind_name(t, game.kind)}" for game in called_off)
    about_races = dict.fromkeys(_race_without_them(t, race.state_as(RaceView)) for race in races)
    return [text] * bool(called_off) + [*kinds, *about_races]


def _race_without_them(t: Language, race: RaceView) -> str:
    if race.phase is not Phase.OVER:
        return t("The race goes on without them.")
    if race.stop or not race.rankings:
        return t("They are out of the race, which has ended with no result.")
    return t("They are out of the race, and that has ended it. The others' results stand.")


def banned(t: Language, name: str, ended: list[GameView]) -> Post:
    text = t(
        "**{name}** is banned from my games on this server, and off its leaderboards.",
        name=escape(name),
    )
    posted = t("Leaderboards that are already posted keep their name, unless you delete them.")
    undo = small(t("`/moderate unban` lets them back."))
    return note(lines(f"🚫 {text} {posted}", *_what_ended(t, name, ended), undo))


def unbanned(t: Language, name: str) -> Post:
    text = t("**{name}** can play again, and is back on the leaderboards.", name=escape(name))
    return note(f"✅ {text}")


def bans(t: Language, found: list[tuple[int, str | None]], number: int | None) -> Post:
    entries = [dotted(f"<@{user_id}>", name and escape(name)) for user_id, name in found]
    title = f"🚫 {t('Banned members')}"
    return paging.page(t, title, entries or [t("Nobody is banned.")], number, ids.AllBans)
