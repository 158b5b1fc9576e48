"""Component ids, `cb:<action>:<argument>:…`. Each carries all that its handler needs.

Buttons outlive releases: an action's value and the order of its arguments never change.
A handler takes an id without its later arguments too.
"""

from enum import StrEnum
from random import getrandbits

PREFIX = "cb"


class Action(StrEnum):
    """What a button or a form does. Its first argument is a game's id, unless noted."""

    OPEN_GUESS = "guess"  # then, on a private board, the puzzle's mark
    SUBMIT_GUESS = "guessed"  # then the puzzle's mark
    PLAY_GUESS = "try"  # then the letter or code, and the puzzle's mark
    GUESSES = "guesses"  # then the turn, and the page or nothing to open the list
    SHOW_BOARD = "board"
    GIVE_UP = "giveup"
    PLAY_AGAIN = "again"
    HINT = "hint"
    REVIEW = "review"
    REVIEW_ROUND = "round"  # then the round, and 1 for the computer's guesses
    TURNS = "turns"  # then the page, or nothing to open the list
    ACCEPT = "accept"
    DECLINE = "decline"
    FORFEIT = "forfeit"  # then the cost that the player was shown
    REMATCH = "rematch"
    OPEN_SECRET = "secret"
    SUBMIT_SECRET = "secreted"
    PICK_DUEL = "pick"  # then the id of the DM that holds the secret, and the turn
    JOIN_RACE = "join"
    START_RACE = "start"
    LEAVE_RACE = "leave"
    RACE_AGAIN = "rerace"
    RACERS = "racers"  # then the page, or nothing to open the list
    NEW_GAME = "play"  # no arguments
    DUEL_COMPUTER = "duelme"  # no arguments
    MY_GAMES = "games"  # the page, or nothing to open the list
    DAILY = "daily"  # no arguments
    DAILY_RESULTS = "dailies"  # day, channel, and the page or nothing to open the list
    LEADERBOARD = "top"  # caller's id, board, period, scope, page
    HELP = "help"  # topic
    RESET = "reset"  # a member's id, or 0 for everybody
    BANS = "bans"  # the page
    BLOCKED = "blocked"  # the page, or nothing to open the list
    DELETE_DATA = "forget"  # no arguments
    CANCEL = "cancel"  # no arguments


def custom_id(action: Action, *arguments: object) -> str:
    return ":".join((PREFIX, action, *map(str, arguments)))


def form_id(action: Action, *arguments: object) -> str:
    """Phones show again the first form that they saw under an id, so each opening gets its own."""
    return f"{custom_id(action, *arguments)}#{getrandbits(32):x}"


def parse(text: str) -> tuple[Action, list[str]] | None:
    """The action and arguments in an id, or None if it is not one of ours."""
    try:
        prefix, action, *arguments = text.partition("#")[0].split(":")
        return (Action(action), arguments) if prefix == PREFIX else None
    except ValueError:
        return None
