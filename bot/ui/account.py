"""A server's settings as its managers see them, and a player's export."""

import gzip
import io
import json
from typing import Any

import discord

from bot.play.runner import Defaults
from bot.store.servers import Server
from bot.ui.parts import Post, note
from bot.ui.words import count, lines
from engine.digits import NO_LIMIT

SHOWN_BLOCKED_CHARACTERS = 1500


def settings(server: Server, host: Defaults, *, saved: bool = False) -> Post:
    guesses = host.guesses if server.guesses is None else server.guesses
    allowance = {None: "par (6 at four digits)", NO_LIMIT: "no limit"}.get(guesses, str(guesses))
    channel = f"<#{server.daily_channel}>" if server.daily_channel else "none, so no midnight post"
    words = ", ".join(sorted(server.blocked_words))
    if len(words) > SHOWN_BLOCKED_CHARACTERS:
        words = f"{words[:SHOWN_BLOCKED_CHARACTERS]}…"
    blocked = f"{count(len(server.blocked_words), 'word')}: ||{words}||" if words else "none"
    return note(
        lines(
            "### ✅ Settings saved" if saved else "### ⚙️ Server settings",
            f"**Digits:** {server.digits or host.digits}",
            f"**Guesses** in score mode: {allowance}",
            f"**Time zone:** `{server.calendar.zone}`",
            f"**Daily channel:** {channel}",
            f"**Blocked words:** {blocked}",
            "-# Give an option to change it, or name it in `clear` to reset it.",
        )
    )


def export_file(data: dict[str, Any], size_limit: int) -> tuple[str, bytes]:
    """The export's file name and content, compressed if Discord would not take it otherwise."""
    content = json.dumps(data, indent=1, ensure_ascii=False).encode()
    if len(content) <= size_limit:
        return "codebreaker.json", content
    return "codebreaker.json.gz", gzip.compress(content)


def export(name: str, content: bytes) -> Post:
    text = "Here is all that I store about you, but for any secret that is still in play."
    return Post(text, file=discord.File(io.BytesIO(content), name))
