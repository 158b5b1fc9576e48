"""Skill, luck and the lesson: what the reviews of codes and of words have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.advice import SOUND_SKILL, TOP_MARK, Lesson, ReviewedGuess
from engine.errors import Refusal

MAX_REVIEWED = 15


@dataclass(frozen=True, slots=True)
class Judged:
    """A reviewed guess, with what it takes to choose the lesson."""

    step: ReviewedGuess
    cost: float
    """How many bits less the guess was expected to gain than the solver's choice."""
    solver_after: int | None
    """How many secrets the solver's choice would have left: 0 for a win, None if unknown."""
    missed_win: bool = False
    """Whether the guess passed over a word that had a better chance to win at once."""

    @property
    def fault(self) -> Lesson:
        """What there is to learn from the guess, if it was a weak one."""
        if self.step.before == 1:
            return Lesson.FINISH
        if self.step.contradicts:
            return Lesson.HEED_ANSWERS
        return Lesson.GO_FOR_IT if self.missed_win else Lesson.SPLIT_BETTER

    @property
    def did_harm(self) -> bool:
        """Whether the guess really left more to do than the solver's choice would have."""
        before, after = self.step.before, self.step.after
        if after == before:
            return True
        if after == 1 and self.fault is Lesson.SPLIT_BETTER:
            return False
        return after > (1 if self.solver_after is None else self.solver_after)


def require_guess(played: int) -> None:
    if not played:
        raise Refusal("That game has no guess to review. Play one, then ask again.")


def skill(played: float, best: float) -> int:
    """Mark the merit of a guess against that of the solver's choice."""
    if played <= 0:
        return 0
    return TOP_MARK if played >= best else int(TOP_MARK * played / best)


def luck(sizes: NDArray[np.int64], after: int, *, can_win: bool, won: bool) -> int | None:
    """Give the percentage of possible secrets that would have left more to do, ties counting half.

    `sizes` counts the secrets behind each answer that the guess could get. With only one such
    answer there was no luck in it.
    """
    if len(sizes) == 1:
        return None
    count = int(sizes.sum())
    if won:
        worse, same = count - 1, 1
    else:
        worse, same = int(sizes[sizes > after].sum()), int(sizes[sizes == after].sum())
        if can_win and after == 1:
            same -= 1  # one of the lone secrets would have been a win, which is better
    return (100 * worse + 50 * same) // count


def lesson(
    judged: Sequence[Judged], *, played: int, won: bool, remaining: Callable[[], int]
) -> tuple[Lesson, int | None]:
    """Choose a game's lesson, and give the number of the guess that it is about, if any.

    The lesson comes from the costliest weak guess that did harm, the earliest if several tie.

    `remaining` counts the secrets left after all the guesses played. That is slow for a long
    game, so it is called only if no reviewed guess did harm.
    """
    misses = enumerate(judged[: played - 1] if won else judged, start=1)
    weak = [(number, each) for number, each in misses if each.step.skill < SOUND_SKILL]
    weak.sort(key=lambda found: -found[1].cost)
    for number, each in weak:
        if each.did_harm:
            return each.fault, number
    if not won and remaining() == 1:
        return Lesson.ONE_LEFT, None
    if weak:
        number, each = weak[0]
        return Lesson.GOT_AWAY if each.fault is Lesson.SPLIT_BETTER else each.fault, number
    if played == 1:
        return Lesson.TOO_FEW, None
    return (Lesson.WELL_PLAYED if won else Lesson.KEEP_GOING), None
