"""Buttons that start a game, for refusals and for somebody who presses another's board."""

import re
from collections.abc import Container

from discord import ButtonStyle

from bot.play.lookup import Bystander
from bot.ui import ids
from bot.ui.parts.components import Button, button
from bot.ui.parts.menu import Entry, entry_button
from bot.ui.text.labels import MODE_NAMED, MODES
from bot.ui.text.language import Language
from engine.kinds import Kind
from engine.targets.modes import AnyMode

_STARTED_BY = {
    "/play": Entry.PLAY,
    "/puzzle": Entry.PUZZLE,
    "/daily": Entry.DAILY,
    "/challenge": Entry.DUEL,
    "/race": Entry.RACE,
}


def for_commands_in(t: Language, text: str, offered: Container[Entry]) -> list[Button]:
    """A button for each command in a text that starts or resumes a game, if it works there."""
    named = dict.fromkeys(re.findall(r"`(/\w+)", text))
    entries = (_STARTED_BY[command] for command in named if command in _STARTED_BY)
    buttons = [entry_button(t, entry) for entry in entries if entry in offered]
    return [*buttons, button(t("Show board"), ids.ShowBoard())] if "/board" in named else buttons


def for_bystander(t: Language, watched: Bystander, offered: Container[Entry]) -> list[Button]:
    """The buttons with which somebody starts a game of their own like the one that they pressed.

    Where the game's own kind is not on offer, there is still a private puzzle.
    """
    play = button(t("Play"), ids.NewGame(_solo_mode(watched.mode)), style=ButtonStyle.primary)
    buttons = [play] if Entry.PLAY in offered else [entry_button(t, Entry.PUZZLE)]
    match watched.kind:
        case Kind.DUEL:
            return [entry_button(t, Entry.DUEL), *buttons] if Entry.DUEL in offered else buttons
        case Kind.SOLO | Kind.TEAM | Kind.DAILY | Kind.RACE | Kind.PUZZLE:
            return buttons


def _solo_mode(mode: AnyMode) -> str:
    """The value of `/play mode` for a game's mode. The bot sets only real words."""
    return next((name for name in MODES if MODE_NAMED[name] is mode), "word")
