"""A finished game in hindsight: skill, luck and one lesson."""

from engine.advice import SOUND_SKILL, Lesson, Review, ReviewedGuess
from engine.digits import DigitRules, History, Mode, answer
from engine.solver.codes.digit_candidates import Candidates
from engine.solver.codes.history import guesses_left, is_solved, possible_codes, read_history
from engine.solver.codes.play import choose
from engine.solver.judging.hindsight import MAX_REVIEWED, Judged, lesson, luck, require_guess, skill
from engine.solver.judging.merit import merit


def review(rules: DigitRules, history: History, revealed: str | None = None) -> Review:
    """Review the first `MAX_REVIEWED` guesses of a game that was won, lost or given up.

    `revealed` is the code, if the game has shown it. It decides only which guess is the lesson.
    """
    history = read_history(rules, history)
    require_guess(len(history))
    start = history[:MAX_REVIEWED]
    possible_codes(rules, start)  # refuses answers that disagree

    secret = history[-1][0] if is_solved(history) else revealed
    judged = []
    before = Candidates.fitting(rules.digits, ())
    for number, move in enumerate(start, start=1):
        after = before.narrow(*move)
        judged.append(_judge_last(rules, history[:number], before, len(after), secret))
        before = after
    taught = lesson(
        judged,
        played=len(history),
        won=is_solved(history),
        remaining=lambda: len(Candidates.fitting(rules.digits, history)),
    )
    return Review(tuple(each.step for each in judged), *taught)


def _judge_last(
    rules: DigitRules, history: History, before: Candidates, after: int, secret: str | None
) -> Judged:
    earlier, guess = history[:-1], history[-1][0]
    left = guesses_left(rules, earlier)
    contradicts = _first_contradicted(rules.mode, earlier, guess)
    choice = choose(rules, earlier, before)

    # Both guesses are judged on every possible code, not on a sample, so that equals tie.
    played = before.part_sizes(rules.mode, guess), contradicts is None
    best = (
        before.part_sizes(rules.mode, choice),
        _first_contradicted(rules.mode, earlier, choice) is None,
    )
    step = ReviewedGuess(
        guess=guess,
        before=len(before),
        after=after,
        contradicts=contradicts,
        solver_guess=choice,
        skill=skill(merit(*played, left), merit(*best, left)),
        luck=luck(played[0], after, can_win=contradicts is None, won=is_solved(history)),
    )
    solver_after = None
    if secret == choice:
        solver_after = 0
    elif secret and step.skill < SOUND_SKILL:
        solver_after = len(before.narrow(choice, answer(rules.mode, secret, choice)))
    return Judged(step, _fault(step), merit(*best, None) - merit(*played, None), solver_after)


def _fault(step: ReviewedGuess) -> Lesson:
    if step.before == 1:
        return Lesson.FINISH
    return Lesson.HEED_ANSWERS if step.contradicts else Lesson.SPLIT_BETTER


def _first_contradicted(mode: Mode, history: History, code: str) -> int | None:
    for number, (guess, given) in enumerate(history, start=1):
        if answer(mode, code, guess) != given:
            return number
    return None
