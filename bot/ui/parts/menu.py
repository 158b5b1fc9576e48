"""The menu of games, from which each can be started with a tap."""

from collections.abc import Container
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from discord import ButtonStyle

from bot.store.destination import Destination
from bot.ui import ids
from bot.ui.parts.components import Button, Post, button, layout, paragraph, rows
from bot.ui.text.formatting import lines, small
from bot.ui.text.labels import mode_name
from bot.ui.text.language import Language
from engine.codes.digits import Mode
from engine.records.standings import Leaderboard
from engine.targets.word import WordMode


class Entry(Enum):
    PLAY = auto()
    CLUES = auto()
    PEGS = auto()
    WORD = auto()
    PUZZLE = auto()
    DAILY = auto()
    DUEL = auto()
    RACE = auto()
    STANDINGS = auto()


TITLE = "### 🔐 Codebreaker"
EVERYTHING = frozenset(Entry)
_ROWS = (
    (Entry.PLAY, Entry.CLUES, Entry.PEGS),
    (Entry.WORD, Entry.PUZZLE, Entry.DAILY),
    (Entry.DUEL, Entry.RACE, Entry.STANDINGS),
)
"""Three buttons fit across a phone, as does each entry's line of text."""


class _Item(NamedTuple):
    label: str
    about: str
    asks: ids.Id


def offered_in(where: Destination) -> frozenset[Entry]:
    """The menu's entries for a place. Those that rank players need a server that has the app."""
    return (
        EVERYTHING if where.is_ranked else EVERYTHING - {Entry.DAILY, Entry.RACE, Entry.STANDINGS}
    )


def menu(
    t: Language, offered: Container[Entry], *, private: bool = False
) -> tuple[str, list[list[Button]]]:
    """The menu's text and its groups of buttons, with only the entries that are `offered`.

    With `private`, its solo games get private boards wherever they are played.
    """
    groups = [[entry for entry in row if entry in offered] for row in _ROWS]
    items = (_item(t, entry) for group in groups for entry in group)
    text = lines(*(f"**{item.label}** · {item.about}" for item in items))
    return text, [[entry_button(t, entry, private=private) for entry in group] for group in groups]


def menu_card(
    t: Language, offered: Container[Entry], title: str = TITLE, *, to_pin: bool = False
) -> Post:
    """The menu as a message of its own."""
    text, groups = menu(t, offered)
    where = where_games_appear(t) if to_pin else None
    return layout([paragraph(lines(title, text, where)), *rows(*groups)])


def where_games_appear(t: Language) -> str | None:
    """For a menu that stays. Whoever has jumped to an old message does not see new ones arrive."""
    return small(t("Your game appears at the bottom of the channel."))


def entry_button(t: Language, entry: Entry, *, private: bool = False) -> Button:
    label, _, asks = _item(t, entry)
    if private and isinstance(asks, ids.NewGame):
        asks = replace(asks, private=True)
    style = ButtonStyle.primary if entry is Entry.PLAY else ButtonStyle.secondary
    return button(label, asks, style=style)


def more_games_button(t: Language) -> Button:
    return button(t("More games"), ids.OpenMenu())


def standings_button(t: Language, leaderboard: Leaderboard) -> Button:
    return button(t("Standings"), ids.OpenStandings(leaderboard))


def _item(t: Language, entry: Entry) -> _Item:
    match entry:
        case Entry.PLAY:
            return _Item(t("Play"), t("Crack my digits"), ids.NewGame("score"))
        case Entry.CLUES:
            label = mode_name(t, Mode.CLUES)
            return _Item(label, t("Digits, but easier"), ids.NewGame("clues"))
        case Entry.PEGS:
            label = mode_name(t, Mode.PEGS)
            return _Item(label, t("The colourful classic"), ids.NewGame("pegs"))
        case Entry.WORD:
            label = mode_name(t, WordMode.DICTIONARY)
            return _Item(label, t("Letter by letter"), ids.NewGame("word"))
        case Entry.PUZZLE:
            return _Item(t("Puzzle"), t("Pure logic"), ids.OpenPuzzle())
        case Entry.DAILY:
            return _Item(t.within("menu", "Daily"), t("One code a day"), ids.OpenDaily())
        case Entry.DUEL:
            return _Item(t("Duel"), t("Against a friend or me"), ids.OpenDuelForm())
        case Entry.RACE:
            return _Item(t("Race"), t("Everybody at once"), ids.NewRace())
        case Entry.STANDINGS:
            return _Item(t("Standings"), t("Who is ahead"), ids.OpenStandings())


def play_daily_button(t: Language) -> Button:
    return button(t("Play today's code"), ids.OpenDaily(), style=ButtonStyle.primary)


def set_secret_button(t: Language, game_id: int) -> Button:
    return button(t("Set secret"), ids.OpenSecret(game_id), style=ButtonStyle.primary)
