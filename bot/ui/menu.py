"""The menu of games, from which each can be started with a tap."""

from collections.abc import Container
from enum import Enum, auto
from typing import NamedTuple

from discord import ButtonStyle

from bot.store.destination import Destination
from bot.ui import ids
from bot.ui.formatting import lines
from bot.ui.language import Language
from bot.ui.parts import Button, Post, button, card_in_rows
from engine.records.standings import Leaderboard


class Entry(Enum):
    """Something that the menu offers."""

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
SOLO_GAMES = (Entry.PLAY, Entry.CLUES, Entry.PEGS, Entry.WORD)
_ROWS = (SOLO_GAMES, (Entry.PUZZLE, Entry.DAILY, Entry.DUEL), (Entry.RACE, Entry.STANDINGS))


class Menu(NamedTuple):
    """The menu's text and its rows of buttons, for a message that has more in it."""

    text: str
    rows: list[list[Button]]


class _Item(NamedTuple):
    label: str
    about: str
    asks: ids.Id


def offered_in(where: Destination) -> frozenset[Entry]:
    """The entries that a kind of place has. Those that rank players need a server with the app."""
    return (
        EVERYTHING if where.is_ranked else EVERYTHING - {Entry.DAILY, Entry.RACE, Entry.STANDINGS}
    )


def menu(t: Language, offered: Container[Entry]) -> Menu:
    """Draw the menu, with the entries that are `offered` where it is shown."""
    rows = [[entry for entry in row if entry in offered] for row in _ROWS]
    items = (_item(t, entry) for row in rows for entry in row)
    return Menu(
        lines(*(f"**{item.label}** · {item.about}" for item in items)),
        [[entry_button(t, entry) for entry in row] for row in rows],
    )


def menu_card(t: Language, offered: Container[Entry], title: str = TITLE) -> Post:
    """The menu as a message of its own."""
    text, rows = menu(t, offered)
    return card_in_rows(lines(title, text), *rows)


def entry_button(t: Language, entry: Entry) -> Button:
    item = _item(t, entry)
    style = ButtonStyle.primary if entry is Entry.PLAY else ButtonStyle.secondary
    return button(item.label, item.asks, style=style)


def more_games_button(t: Language) -> Button:
    return button(t("More games"), ids.OpenMenu())


def standings_button(t: Language, leaderboard: Leaderboard) -> Button:
    return button(t("Standings"), ids.OpenStandings(leaderboard))


def _item(t: Language, entry: Entry) -> _Item:
    match entry:
        case Entry.PLAY:
            return _Item(t("Play"), t("Break my code of digits"), ids.NewGame("score"))
        case Entry.CLUES:
            label = t.within("game mode", "Clues")
            return _Item(label, t("Easier: a clue for each digit"), ids.NewGame("clues"))
        case Entry.PEGS:
            label = t.within("game mode", "Pegs")
            return _Item(label, t("The classic, with coloured pegs"), ids.NewGame("pegs"))
        case Entry.WORD:
            label = t.within("game mode", "Word")
            return _Item(label, t("Find my word, letter by letter"), ids.NewGame("word"))
        case Entry.PUZZLE:
            return _Item(t("Puzzle"), t("A few clues, one answer"), ids.OpenPuzzle())
        case Entry.DAILY:
            return _Item(t("Daily"), t("One code a day for everybody"), ids.OpenDaily())
        case Entry.DUEL:
            return _Item(t("Duel"), t("Swap secrets with a friend or me"), ids.OpenDuelForm())
        case Entry.RACE:
            return _Item(t("Race"), t("Everybody here, the same code"), ids.NewRace())
        case Entry.STANDINGS:
            return _Item(t("Standings"), t("Who is ahead this month"), ids.OpenStandings())
