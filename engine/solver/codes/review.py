"""The review of a finished code: each guess's skill and luck, and one lesson."""

from engine.advice import SOUND_SKILL, Review, ReviewedGuess, guesses_left
from engine.codes.digits import DigitRules, answer, contradicted
from engine.codes.scoring import History
from engine.solver.codes.candidates import Candidates, fitting, listed, possible_codes, worst_case
from engine.solver.codes.history import is_solved, read_history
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
    possible_codes(rules, start)  # this refuses answers that contradict each other

    secret = history[-1][0] if is_solved(history) else revealed
    judged = []
    before = fitting(rules, ())
    for number, move in enumerate(start, start=1):
        after = before.narrow(*move)
        judged.append(_judge_last(rules, history[:number], before, after, secret))
        before = after
    taught = lesson(
        judged,
        played=len(history),
        won=is_solved(history),
        remaining=lambda: len(fitting(rules, history)),
    )
    return Review(tuple(each.step for each in judged), *taught)


def _judge_last(
    rules: DigitRules, history: History, before: Candidates, after: Candidates, secret: str | None
) -> Judged:
    earlier, guess = history[:-1], history[-1][0]
    left = guesses_left(rules.guesses, len(earlier))
    clash = contradicted(earlier, guess, rules.mode)
    choice = choose(rules, earlier, before)

    # Both guesses are judged on every possible code, not on a sample, so that equals tie.
    played = before.part_sizes(guess), clash is None
    best = before.part_sizes(choice), contradicted(earlier, choice, rules.mode) is None
    step = ReviewedGuess(
        guess=guess,
        before=len(before),
        after=len(after),
        contradicts=None if clash is None else clash + 1,
        solver_guess=choice,
        skill=skill(merit(*played, left), merit(*best, left)),
        luck=luck(played[0], len(after), can_win=clash is None, won=is_solved(history)),
        worst=worst_case(*played),
        solver_worst=worst_case(*best),
        listed=listed(after),
    )
    solver_after = None
    if secret == choice:
        solver_after = 0
    elif secret and step.skill < SOUND_SKILL:
        solver_after = len(before.narrow(choice, answer(rules.mode, secret, choice)))
    return Judged(step, merit(*best, None) - merit(*played, None), solver_after)
