"""Choosing the renderer for a game's board."""

from bot.play.views import GameView
from bot.ui import ids
from bot.ui.boards.duel import duel_board
from bot.ui.boards.puzzle import puzzle_board
from bot.ui.boards.race import race_board
from bot.ui.boards.solo import daily_board, solo_board, team_board
from bot.ui.parts.components import GREY, Post, button, card, with_buttons
from bot.ui.parts.menu import more_games_button
from bot.ui.text.language import Language
from engine.kinds import Kind


def board(t: Language, game: GameView) -> Post:
    more = [more_games_button(t)] if game.over else []
    if not game.destination.all_have_commands:  # so some of its players lack `/privacy`
        more.append(button(t("Privacy"), ids.OpenPrivacy()))
    return with_buttons(_by_kind(t, game), *more)


def _by_kind(t: Language, game: GameView) -> Post:
    match game.kind:
        case Kind.SOLO:
            return solo_board(t, game)
        case Kind.TEAM:
            return team_board(t, game)
        case Kind.DAILY:
            return daily_board(t, game)
        case Kind.DUEL:
            return duel_board(t, game)
        case Kind.RACE:
            return race_board(t, game)
        case Kind.PUZZLE:
            return puzzle_board(t, game)


def closed_board(t: Language) -> Post:
    text = t("This game is closed: its player has deleted their data.")
    return card(text, [more_games_button(t)], GREY)


def ended_board(t: Language) -> Post:
    return card(t("A moderator has ended your part in this game, with no result."), colour=GREY)


def left_board(t: Language) -> Post:
    return card(t("You have left the race."), colour=GREY)
