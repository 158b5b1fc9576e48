"""A hint for a code in play."""

from engine.advice import Hint, guesses_left
from engine.codes.digits import DigitRules, contradicted
from engine.codes.scoring import History
from engine.deduction.findings import findings
from engine.solver.codes.book import is_proven
from engine.solver.codes.candidates import listed, possible_codes, require_some, worst_case
from engine.solver.codes.history import read_open_history
from engine.solver.codes.play import all_guesses_are_alike, choose


def hint(rules: DigitRules, history: History) -> Hint:
    """Count the possible codes, say what is certain of them, and give the guess of `best_guess`."""
    history = read_open_history(rules, history)
    earlier = possible_codes(rules, history[:-1])
    candidates = require_some(earlier.narrow(*history[-1])) if history else earlier
    guess = choose(rules, history, candidates)
    sizes, can_win = candidates.part_sizes(guess), contradicted(history, guess, rules.mode) is None
    # Nothing beats a guess that may win, if it is the last or if a miss gives the code away.
    decisive = guesses_left(rules.guesses, len(history)) == 1 or len(sizes) == len(candidates)
    proven = all_guesses_are_alike(rules, history) or is_proven(rules, history)
    return Hint(
        len(candidates),
        guess,
        optimal=proven or (can_win and decisive),
        worst=worst_case(sizes, can_win),
        listed=listed(candidates),
        findings=findings(rules.mode, history, candidates.facts(), earlier.facts()),
    )
