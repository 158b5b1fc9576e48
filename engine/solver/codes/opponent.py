"""The computer as a code breaker. It is given the answers and never the secret."""

from random import Random

import numpy as np

from engine.advice import Level
from engine.digits import DigitRules, History
from engine.solver.codes.digit_candidates import Candidates
from engine.solver.codes.digit_codes import names_positions, to_text
from engine.solver.codes.history import possible_codes, read_open_history
from engine.solver.codes.play import choose


def choose_guess(level: Level, rules: DigitRules, history: History, random: Random) -> str:
    """Give the computer's next guess, never one already tried."""
    history = read_open_history(rules, history)
    candidates = possible_codes(rules, history)
    match Level(level):
        case Level.HARD:
            return choose(rules, history, candidates)
        case Level.NORMAL:
            return _any_untried(candidates, history, random)
        case Level.EASY:
            # A row of clues says far more than a score, so fewer are heeded.
            remembered = history[-1:] if names_positions(rules.mode) else history[-2:]
            return _any_untried(Candidates.fitting(rules.digits, remembered), history, random)


def _any_untried(candidates: Candidates, history: History, random: Random) -> str:
    tried = {guess for guess, _ in history}
    # The draw is larger than the tried codes, or is every candidate, the untried secret included.
    numbers = random.sample(range(len(candidates)), min(len(candidates), len(tried) + 1))
    drawn = candidates.pick(np.array(numbers))
    return next(code for i in range(len(numbers)) if (code := to_text(drawn, i)) not in tried)
