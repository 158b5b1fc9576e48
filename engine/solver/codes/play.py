"""The solver's next guess: from a stored strategy where one applies, else worked out."""

from engine.advice import guesses_left
from engine.codes.digits import DigitRules
from engine.codes.scoring import History
from engine.solver.codes.book import stored_guess
from engine.solver.codes.candidates import Candidates, possible_codes
from engine.solver.codes.history import read_open_history


def best_guess(rules: DigitRules, history: History) -> str:
    """Give a strong next guess: always the same for one history, and never one already tried.

    `history` holds each guess with its answer. Raises `Refusal` if it is malformed, if no code
    fits it, or if the code is already found.
    """
    history = read_open_history(rules, history)
    return choose(rules, history, possible_codes(rules, history))


def choose(rules: DigitRules, history: History, candidates: Candidates) -> str:
    """Do the work of `best_guess`, for a caller that has checked the history already."""
    if all_guesses_are_alike(rules, history):
        return rules.mode.traits.alphabet[: rules.digits]
    if stored := stored_guess(rules, history):
        return stored
    left = guesses_left(rules.guesses, len(history))
    if len(candidates) <= 2 or left == 1:
        return candidates.first()
    return candidates.improvise(left)


def all_guesses_are_alike(rules: DigitRules, history: History) -> bool:
    """Whether this is the opening of a game without repeats, where guesses differ only in name."""
    return not history and not rules.mode.traits.repeats
