"""Solving a puzzle as a person would, always by the plainest inference that is to be had."""

import string
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import combinations
from operator import and_

from engine.deduction import sentences as say
from engine.deduction.arguments import (
    Comparison,
    Link,
    Refutation,
    follow,
    refute,
    shorten,
)
from engine.deduction.codesets import Clues, code_sets
from engine.deduction.pencil import MAX_LENGTH, Pencil, list_digits
from engine.deduction.rules import (
    Exact,
    Inside,
    LastDigit,
    LastPosition,
    Length,
    Misplaced,
    Outside,
    Rule,
)
from engine.errors import Refusal
from engine.steps import Claim, Line, Step

MAX_STEPS = 25
MAX_SUPPOSITIONS = 6
MAX_TOGETHER = 4
"""The most clues that one step uses."""
MAX_CLUES = 10
"""Reasoning uses only so many guesses of a long game, as it compares each with every other."""
_JOINED_LINES = 3
"""Inferences from one clue are joined into a step of at most this many lines.

One more line may follow, if it needs no clue.
"""


def explain(clues: Clues) -> tuple[Step, ...]:
    """Solve a puzzle a step at a time. The same clues always get the same steps.

    Raises `ValueError` unless the clues have exactly one answer. Raises `Refusal` if they have no
    short explanation, which is never so for a puzzle from `make`.
    """
    if not clues or len(clues[0][0]) > MAX_LENGTH:
        raise ValueError(f"A puzzle has clues of at most {MAX_LENGTH} digits.")
    steps = Solver(clues).explain()
    if steps is None:
        raise Refusal("Only one code fits those answers, but I found no short way to show it.")
    return steps


class Solver:
    """Reasons from scored guesses alone. It is never told the code."""

    def __init__(self, clues: Clues) -> None:
        self._length = len(clues[0][0])
        self._sets, self._blank = code_sets(self._length), Pencil.blank(self._length)
        fitting = [self._sets.fitting(*clue) for clue in clues]
        self._codes = reduce(and_, fitting)
        numbered = [(at + 1, *clues[at]) for at in _most_telling(fitting)]
        inside = [Inside(*clue) for clue in numbered]
        outside = [Outside(*clue) for clue in numbered]
        scored = [clue for clue in numbered if sum(clue[2])]
        self._sides = inside, outside
        self._simple_rules: list[Rule] = [
            Length(self._length),
            *map(LastDigit, range(self._length)),
            *map(LastPosition, string.digits),
            *sorted(inside, key=lambda rule: 0 < rule.count < self._length),
            *(Exact(*clue) for clue in scored),
            *(rule for rule in outside if 0 < rule.count < self._length),
            *(Misplaced(*clue) for clue in scored),
        ]

    def explain(
        self,
        together: int = MAX_TOGETHER,
        suppositions: int = MAX_SUPPOSITIONS,
        most_steps: int = MAX_STEPS,
    ) -> tuple[Step, ...] | None:
        """Give the steps to the only code that fits, or None if they exceed one of the limits.

        The limits only end the search early. They never change which steps are found.
        """
        answer = self._sets.only_code(self._codes)
        if answer is None:
            raise ValueError(f"A puzzle has one answer, not {self._codes.bit_count()}.")
        plan = self.plan(self._blank, together, suppositions)
        links = list(follow(leading_to(self._is_solved, plan, self._blank), self._blank))
        steps = tuple(self._steps(links, answer)) if links else ()
        return steps if 0 < len(steps) <= most_steps else None

    def plan(
        self, marks: Pencil, together: int = MAX_TOGETHER, suppositions: int = MAX_SUPPOSITIONS
    ) -> list[Rule]:
        """List the inferences from these marks, until the code is found or none is to be had."""
        plan: list[Rule] = []
        while not self._is_solved(marks := self._apply_simple_rules(marks, plan)):
            rule = self._compare(marks) if together > 1 else None
            if rule is None and suppositions:
                rule, suppositions = self._suppose(marks), suppositions - 1
            if rule is None or len(rule.clues) > together:
                break
            plan.append(rule)
            marks = rule.apply(marks) or marks
        return plan

    def _is_solved(self, marks: Pencil) -> bool:
        return marks.placed.bit_count() == self._length

    def _apply_simple_rules(self, marks: Pencil, plan: list[Rule]) -> Pencil:
        """Apply the rules that need at most one clue, plainest first, and add them to `plan`."""
        rules = [rule for rule in self._simple_rules if not rule.can_never_apply(marks)]
        while True:
            for rule in rules:
                if after := rule.apply(marks):
                    plan.append(rule)
                    rules.remove(rule)
                    marks = after
                    break
            else:
                return marks

    @cached_property
    def _comparisons(self) -> list[Comparison]:
        """List every comparison of two clues, first those that count only the guesses' digits."""
        inside, outside = self._sides
        pairs = list(combinations(range(len(inside)), 2))
        return [
            Comparison(*two)
            for side in (inside, outside)
            for a, b in pairs
            for two in ((inside[a], side[b]), (side[b], inside[a]))
        ]

    def _compare(self, marks: Pencil) -> Rule | None:
        return next((rule for rule in self._comparisons if rule.apply(marks)), None)

    def _suppose(self, marks: Pencil) -> Rule | None:
        """Find the refutation that uses the fewest clues, and then tells most for its length."""
        rules = [rule for rule in self._simple_rules if not rule.can_never_apply(marks)]

        def effort(found: Refutation) -> tuple[int, float]:
            after = self._apply_simple_rules(marks.deny(found.supposition), [])
            gain = _left_to_find(marks) - _left_to_find(after)
            return max(len(found.clues), 2), len(found.chain) / gain

        for claims in self._suppositions(marks):
            # Only a claim that is false of every fitting code can lead to a clash.
            false = (each for each in claims if not self._sets.where(each) & self._codes)
            tried = (refute(each, rules, marks) for each in false if marks.leaves_open(each))
            if short := [found for found in tried if found and len(found.clues) <= MAX_TOGETHER]:
                return min(short, key=effort)
        return None

    def _suppositions(self, marks: Pencil) -> Iterator[list[Claim]]:
        """Yield the claims about which digits are in, then those about where one is."""
        yield [Claim(digit, is_in) for digit in string.digits for is_in in (True, False)]
        yield [
            Claim(digit, position=position)
            for position in range(1, self._length + 1)
            for digit in list_digits(marks.known)
        ]

    def _steps(self, links: Sequence[Link], answer: str) -> Iterator[Step]:
        clues: frozenset[int] = frozenset()
        lines: list[Line] = []
        closed = False
        for rule, before, after in links:
            told = rule.tell(before, after)
            # An argument of several lines is a step by itself.
            other_clue = bool(clues and rule.clues - clues)
            too_long = len(lines + told) > _JOINED_LINES + (not rule.clues)
            if lines and (closed or len(told) > 1 or other_clue or too_long):
                yield self._step(clues, lines, before)
                clues, lines = frozenset(), []
            clues |= rule.clues
            lines += told
            closed = len(told) > 1
        yield self._step(clues, [*lines, (say.solved(answer),)], links[-1][2])

    def _step(self, clues: frozenset[int], lines: list[Line], end: Pencil) -> Step:
        return Step(tuple(sorted(clues)), tuple(lines), end.marks(self._length))


def leading_to(goal: Callable[[Pencil], bool], plan: Sequence[Rule], start: Pencil) -> list[Rule]:
    """Keep the inferences of a plan that a goal needs. Empty if the plan does not reach it."""

    def reaches(rules: Sequence[Rule], marks: Pencil) -> bool:
        for rule in rules:
            marks = rule.apply(marks) or marks
        return goal(marks)

    return shorten(plan, start, reaches) if reaches(plan, start) else []


def _most_telling(fitting: Sequence[int]) -> list[int]:
    """Pick at most `MAX_CLUES` clues by their indexes, given the set of codes that fits each.

    Those that fewest codes fit come first, except that one which adds nothing to them comes last.
    """
    needed: list[int] = []
    spare: list[int] = []
    codes = -1
    for at in sorted(range(len(fitting)), key=lambda at: fitting[at].bit_count()):
        (needed if codes & ~fitting[at] else spare).append(at)
        codes &= fitting[at]
    return sorted([*needed, *spare][:MAX_CLUES])


def _left_to_find(marks: Pencil) -> int:
    """Estimate how much is left to find out. Finding a digit is worth several struck cells."""
    return marks.cells.bit_count() - 4 * marks.known.bit_count()
