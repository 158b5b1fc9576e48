"""The rules that only the daily code has. Its game is a `Solo`."""

from engine.codes.digits import Mode
from engine.games.solo import Solo
from engine.kinds import HOUR
from engine.targets.code import CodeRules
from engine.text import as_digits

DAILY_RULES = CodeRules(Mode.SCORE, digits=4, guesses=7)
"""The daily code's rules. Seven guesses are the fewest with which every code can be broken."""


def is_meant_for_yesterday(
    guess: str, yesterdays: Solo, *, since_move: float, since_close: float, has_seen_today: bool
) -> bool:
    """Whether a first guess at today's code was more likely meant for yesterday's ended game.

    That is so within an hour of the deadline that cut that game short, or if the guess repeats the
    one that ended it within the last hour. Both times are in seconds.
    """
    if yesterdays.stop:
        return not has_seen_today and since_close < HOUR
    return as_digits(guess) == yesterdays.target.guesses[-1] and since_move < HOUR
