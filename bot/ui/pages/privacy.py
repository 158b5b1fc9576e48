"""The answers to `/privacy` and its buttons."""

import gzip
import io
import json
from typing import Any

import discord

from bot.ui import ids
from bot.ui.parts.components import Button, Post, button, note
from bot.ui.text.language import Language


def choices(t: Language, allows_challenges: bool) -> Post:
    """All that `/privacy` does, as buttons, for somebody who has no commands."""
    text = t(
        "I store your name, id and games. You can stop challenges, get your data or delete it."
    )
    return note(
        f"🔒 {text}",
        _switch_challenges(t, allows_challenges),
        button(t("Get my data"), ids.ExportData()),
        button(t("Delete my data"), ids.AskToDeleteData()),
    )


def challenges_set(t: Language, allow: bool) -> Post:
    if allow:
        text = t("Challenges are on: others can challenge you.")
    else:
        text = t("Challenges are off: nobody can challenge you.")
    return note(text, _switch_challenges(t, allow))


def deleted(t: Language) -> Post:
    """Confirm a deletion. It has turned challenges back on, so offer to turn them off."""
    text = t("Your data is deleted. If you play again, you start afresh.")
    return note(text, _switch_challenges(t, allowed=True))


def _switch_challenges(t: Language, allowed: bool) -> Button:
    label = t("Stop challenges") if allowed else t("Allow challenges")
    return button(label, ids.AllowChallenges(not allowed))


def export_file(data: dict[str, Any], size_limit: int) -> tuple[str, bytes]:
    """The export's file name and content, compressed if Discord would not take it otherwise."""
    content = json.dumps(data, indent=1, ensure_ascii=False).encode()
    if len(content) <= size_limit:
        return "codebreaker.json", content
    return "codebreaker.json.gz", gzip.compress(content)


def export(t: Language, name: str, content: bytes) -> Post:
    text = t("Here is everything that I store about you, except secrets still in play.")
    return Post(text, file=discord.File(io.BytesIO(content), name))
