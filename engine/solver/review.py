"""A finished game in hindsight: skill, luck and one lesson."""

import numpy as np
from numpy.typing import NDArray

from engine.advice import SOUND_SKILL, TOP_MARK, Lesson, Review, ReviewedGuess
from engine.digits import DigitRules, History, Mode, answer
from engine.errors import Refusal
from engine.solver.candidates import Candidates
from engine.solver.history import guesses_left, is_solved, possible_codes, read_history
from engine.solver.merit import merit
from engine.solver.play import choose

MAX_REVIEWED = 15


def review(rules: DigitRules, history: History) -> Review:
    """Review the first `MAX_REVIEWED` guesses of a game that was won, lost or given up."""
    history = read_history(rules, history)
    if not history:
        raise Refusal("That game has no guess to review. Play one, then ask again.")
    start = history[:MAX_REVIEWED]
    possible_codes(rules, start)  # refuses answers that disagree

    reviewed = []
    before = Candidates.fitting(rules.digits, ())
    for number, move in enumerate(start, start=1):
        after = before.narrow(*move)
        reviewed.append(_review_last(rules, history[:number], before, len(after)))
        before = after
    return Review(tuple(reviewed), *_lesson(reviewed, is_solved(history)))


def _review_last(
    rules: DigitRules, history: History, before: Candidates, after: int
) -> ReviewedGuess:
    earlier, guess = history[:-1], history[-1][0]
    left = guesses_left(rules, earlier)
    contradicts = _first_contradicted(rules.mode, earlier, guess)
    sizes = before.part_sizes(rules.mode, guess)
    choice = choose(rules, earlier, before)

    skill = 0
    # Both guesses are judged on every possible code, not on a sample, so that equals tie.
    if played := merit(sizes, contradicts is None, left):
        choice_can_win = _first_contradicted(rules.mode, earlier, choice) is None
        best = merit(before.part_sizes(rules.mode, choice), choice_can_win, left)
        skill = TOP_MARK if played >= best else int(TOP_MARK * played / best)
    return ReviewedGuess(
        guess=guess,
        before=len(before),
        after=after,
        contradicts=contradicts,
        solver_guess=choice,
        skill=skill,
        luck=_luck(sizes, after, can_win=contradicts is None, won=is_solved(history)),
    )


def _first_contradicted(mode: Mode, history: History, code: str) -> int | None:
    for number, (guess, given) in enumerate(history, start=1):
        if answer(mode, code, guess) != given:
            return number
    return None


def _luck(sizes: NDArray[np.int64], after: int, *, can_win: bool, won: bool) -> int:
    """The percentage of possible codes that would have left more to do, ties counting half."""
    count = int(sizes.sum())
    if won:
        worse, same = count - 1, 1
    else:
        worse, same = int(sizes[sizes > after].sum()), int(sizes[sizes == after].sum())
        if can_win and after == 1:
            same -= 1  # one of the lone codes was the guess itself, and winning is better
    return (100 * worse + 50 * same) // count


def _lesson(reviewed: list[ReviewedGuess], won: bool) -> tuple[Lesson, int | None]:
    """Teach from the weakest guess, the earliest if there are several."""
    number, weakest = min(enumerate(reviewed, start=1), key=lambda entry: entry[1].skill)
    if weakest.skill >= SOUND_SKILL:
        return (Lesson.WELL_PLAYED if won else Lesson.KEEP_GOING), None
    if weakest.before == 1:
        return Lesson.FINISH, number
    return (Lesson.HEED_ANSWERS if weakest.contradicts else Lesson.SPLIT_BETTER), number
