"""Buttons that start a game, for refusals and for somebody who presses another's board."""

from collections.abc import Container, Iterable

from discord import ButtonStyle

from bot.play.lookup import Bystander
from bot.ui import ids
from bot.ui.parts.components import Button, button
from bot.ui.parts.menu import Entry, entry_button, set_secret_button
from bot.ui.text.labels import DUEL_GAMES, MODE_NAMED, MODES
from bot.ui.text.language import Language
from engine.errors import Offer
from engine.kinds import Kind
from engine.targets.code import CodeRules
from engine.targets.modes import AnyMode

_STARTS = {
    Offer.PLAY: Entry.PLAY,
    Offer.DUEL: Entry.DUEL,
    Offer.PUZZLE: Entry.PUZZLE,
    Offer.DAILY: Entry.DAILY,
    Offer.RACE: Entry.RACE,
}


def for_offers(
    t: Language, offers: Offer, offered: Container[Entry], game_id: int = 0
) -> list[Button]:
    """A button for each thing that a refusal offers. One that starts a game must work there."""
    entries = (entry for offer, entry in _STARTS.items() if offer in offers and entry in offered)
    in_game = {
        Offer.SET_SECRET: set_secret_button(t, game_id),
        Offer.JOIN: button(t("Join"), ids.JoinRace(game_id), ButtonStyle.success),
        Offer.BOARD: button(t("Show board"), ids.ShowBoard(game_id)),
        Offer.GIVE_UP: button(t("Give up"), ids.GiveUp(game_id)),
    }
    return [
        *(entry_button(t, entry) for entry in entries),
        *(each for offer, each in in_game.items() if offer in offers),
    ]


def for_bystander(t: Language, watched: Bystander, offered: Container[Entry]) -> list[Button]:
    """The buttons with which somebody starts a game of their own like the one that they pressed."""
    rules = watched.rules
    digits = rules.digits if isinstance(rules, CodeRules) else None
    # The bot sets only real words, so a duel of any letters leads to a game of those.
    alike = ids.NewGame(_option(MODES, rules.mode) or "word", digits)
    play = button(t("Play"), alike, style=ButtonStyle.primary)
    if watched.kind is Kind.DUEL and Entry.DUEL in offered:
        return [button(t("Duel"), ids.OpenDuelForm(_option(DUEL_GAMES, rules.mode))), play]
    return [play]


def _option(values: Iterable[str], mode: AnyMode) -> str | None:
    """The one among an option's values that stands for this mode."""
    return next((name for name in values if MODE_NAMED[name] is mode), None)
