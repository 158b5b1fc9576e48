"""A hint for a code in play."""

from engine.advice import Hint, guesses_left
from engine.codes.digits import DigitRules, contradicted
from engine.codes.scoring import History
from engine.solver.codes.book import is_proven
from engine.solver.codes.candidates import Candidates, possible_codes
from engine.solver.codes.history import read_open_history
from engine.solver.codes.play import all_guesses_are_alike, choose


def hint(rules: DigitRules, history: History) -> Hint:
    """Count the possible codes and give the guess of `best_guess`."""
    history = read_open_history(rules, history)
    candidates = possible_codes(rules, history)
    guess = choose(rules, history, candidates)
    return Hint(len(candidates), guess, _is_optimal(rules, history, candidates, guess))


def _is_optimal(rules: DigitRules, history: History, candidates: Candidates, guess: str) -> bool:
    """Whether it is proved that no guess wins more often, nor as often in fewer guesses."""
    if all_guesses_are_alike(rules, history) or is_proven(rules, history):
        return True
    if contradicted(history, guess, rules.mode) is not None:
        return False
    # The guess may win. Nothing beats that on the last guess, or if a miss gives the code away.
    if guesses_left(rules.guesses, len(history)) == 1:
        return True
    return len(candidates.part_sizes(guess)) == len(candidates)
