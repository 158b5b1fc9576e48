"""A hint for a game in play."""

from engine.advice import Hint
from engine.digits import DigitRules, History, answer
from engine.solver.codes.book import book_for
from engine.solver.codes.digit_candidates import Candidates
from engine.solver.codes.history import guesses_left, possible_codes, read_open_history
from engine.solver.codes.play import choose, stored_guess


def hint(rules: DigitRules, history: History) -> Hint:
    """Count the possible codes and give the guess of `best_guess`."""
    history = read_open_history(rules, history)
    candidates = possible_codes(rules, history)
    guess = choose(rules, history, candidates)
    return Hint(len(candidates), guess, _is_optimal(rules, history, candidates, guess))


def _is_optimal(rules: DigitRules, history: History, candidates: Candidates, guess: str) -> bool:
    """Whether it is proved that no guess wins more often, nor as often in fewer guesses."""
    if not history:
        return True  # all openings are alike
    book = book_for(rules)
    if book and book.proven and stored_guess(rules, history):
        return True  # a better branch would make a better tree than the optimum
    if any(answer(rules.mode, guess, tried) != given for tried, given in history):
        return False
    # The guess may win. Nothing beats that on the last guess, or if a miss gives the code away.
    if guesses_left(rules, history) == 1:
        return True
    return len(candidates.part_sizes(rules.mode, guess)) == len(candidates)
