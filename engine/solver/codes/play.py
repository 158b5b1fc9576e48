"""The solver's next guess: from a stored strategy where one applies, else worked out."""

import string

from engine.digits import DigitRules, History, Mode
from engine.solver.codes import pegs
from engine.solver.codes.book import book_for, follow
from engine.solver.codes.digit_candidates import Candidates
from engine.solver.codes.digit_guesses import improvise
from engine.solver.codes.history import guesses_left, possible_codes, read_open_history


def best_guess(rules: DigitRules, history: History) -> str:
    """Give a strong next guess: always the same for one history, and never one already tried.

    `history` holds each guess with its answer. Raises `Refusal` if it is malformed, if no code
    fits it, or if the code is already found.
    """
    if rules.mode is Mode.PEGS:
        return pegs.best_guess(history, rules.guesses)
    history = read_open_history(rules, history)
    return choose(rules, history, possible_codes(rules, history))


def choose(rules: DigitRules, history: History, candidates: Candidates) -> str:
    """Do the work of `best_guess`, for a caller that has checked and counted already."""
    if not history:
        return string.digits[: rules.digits]  # every opening is this one, relabelled
    stored = stored_guess(rules, history)
    return stored or improvise(rules.mode, candidates, guesses_left(rules, history))


def stored_guess(rules: DigitRules, history: History) -> str | None:
    """Look the position up in the strategy for these rules."""
    book = book_for(rules)
    if book is None:
        return None
    # A strategy that counts on more guesses than the rules give must not spend the last two.
    too_long = rules.guesses is not None and rules.guesses < book.allowance
    if too_long and guesses_left(rules, history) in (1, 2):
        return None
    return follow(book, history)
