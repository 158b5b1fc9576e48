"""Private answers that ask or offer something: refusals, choices and confirmations."""

from discord import ButtonStyle

from bot.play.lookup import Busy, WhichGame
from bot.play.runner import Person
from bot.play.views import GameView
from bot.ui.ids import Action
from bot.ui.parts import Post, button, note
from bot.ui.words import escape
from engine.digits import CODE_LENGTHS
from engine.errors import GameOver, Refusal, Repeated


def refusal(error: Refusal, board_of: int | None = None) -> Post:
    """`board_of` is the game whose board was used, which may have been out of date."""
    buttons = []
    if isinstance(error, Busy):
        buttons = [
            button("Show board", Action.SHOW_BOARD, error.game_id, style=ButtonStyle.primary),
            button("Give up", Action.GIVE_UP, error.game_id),
        ]
    elif board_of and isinstance(error, GameOver | Repeated):
        buttons = [button("Show board", Action.SHOW_BOARD, board_of)]
    return note(str(error), *buttons)


def which_game(choice: WhichGame, action: Action) -> Post:
    # An overlong code is cut to fit the id, but stays too long for either game to take.
    guess = [choice.guess[: 5 * CODE_LENGTHS[-1]]] if choice.guess else []
    return note(
        "You have two games here. Which one do you mean?",
        button("Solo game", action, choice.solo_id, *guess, style=ButtonStyle.primary),
        button("Duel", action, choice.duel_id, *guess, style=ButtonStyle.primary),
    )


def confirm_forfeit(game: GameView) -> Post:
    started = any(turn.puzzle.used for turn in game.duel.turns)
    cost = "Your opponent wins." if started else "Nobody has guessed yet, so there is no result."
    return _confirm(f"Give up this duel? {cost}", "Give up", Action.FORFEIT, game.id)


def confirm_reset(member: Person | None) -> Post:
    what = (
        f"Take {escape(member.name)} off every leaderboard" if member else "Empty every leaderboard"
    )
    text = f"{what} on this server, ratings included? This can't be undone."
    return _confirm(text, "Reset", Action.RESET, member.user_id if member else 0)


def confirm_delete() -> Post:
    text = (
        "Delete everything I store about you, on every server? Your games, points, ratings, "
        "streaks and settings go, and you forfeit any duel in play. This can't be undone."
    )
    return _confirm(text, "Delete", Action.DELETE_DATA)


def _confirm(text: str, label: str, action: Action, *arguments: object) -> Post:
    yes = button(label, action, *arguments, style=ButtonStyle.danger)
    return note(text, yes, button("Cancel", Action.CANCEL))
