"""The computer as a code breaker. It is given the answers and never the secret."""

from random import Random

from engine.advice import Level
from engine.codes.digits import DigitRules, Mode
from engine.codes.scoring import History
from engine.solver.codes.candidates import fitting, possible_codes
from engine.solver.codes.history import read_open_history
from engine.solver.codes.play import choose


def choose_guess(level: Level, rules: DigitRules, history: History, random: Random) -> str:
    """Give the computer's next guess, never one already tried."""
    history = read_open_history(rules, history)
    candidates, tried = possible_codes(rules, history), {guess for guess, _ in history}
    match Level(level):
        case Level.HARD:
            return choose(rules, history, candidates)
        case Level.NORMAL:
            return candidates.draw(random, tried)
        case Level.EASY:
            return fitting(rules, _remembered_by_easy(rules.mode, history)).draw(random, tried)


def _remembered_by_easy(mode: Mode, history: History) -> History:
    """Give the latest answers, which are all that `easy` heeds."""
    match mode:
        case Mode.SCORE | Mode.PEGS:
            return history[-2:]
        case Mode.CLUES:
            return history[-1:]  # a row of clues says far more than a score does
