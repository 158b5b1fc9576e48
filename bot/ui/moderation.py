"""The answers to `/moderate`."""

from bot.play.views import GameView
from bot.ui import ids, paging
from bot.ui.formatting import dotted, lines, small
from bot.ui.language import Language
from bot.ui.manage import what_ended
from bot.ui.names import escape
from bot.ui.parts import Post, note


def banned(t: Language, name: str, ended: list[GameView]) -> Post:
    text = t(
        "**{name}** is banned from my games on this server, and off its leaderboards.",
        name=escape(name),
    )
    undo = small(t("`/moderate unban` lets them back."))
    return note(lines(f"🚫 {text}", *what_ended(t, name, ended), undo))


def unbanned(t: Language, name: str) -> Post:
    text = t("**{name}** can play again, and is back on the leaderboards.", name=escape(name))
    return note(f"✅ {text}")


def bans(t: Language, found: list[tuple[int, str | None]], number: int | None) -> Post:
    entries = [dotted(f"<@{user_id}>", name and escape(name)) for user_id, name in found]
    title = f"🚫 {t('Banned members')}"
    return paging.page(t, title, entries or [t("Nobody is banned.")], number, ids.AllBans)
