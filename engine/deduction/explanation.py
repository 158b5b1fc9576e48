"""Solving a puzzle as a person would, always by the plainest inference that is to be had."""

import string
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations

from engine.deduction import sentences as say
from engine.deduction.arguments import (
    Comparison,
    Link,
    Refutation,
    Supposition,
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
from engine.deduction.steps import Line, Step

MAX_STEPS = 15
MAX_TOGETHER = 4
"""The most clues that one step uses."""
MAX_SUPPOSITIONS = 3
_JOINED_LINES = 3
"""Inferences from one clue are joined into a step of at most this many lines.

One more line may follow, if it needs no clue.
"""


def explain(clues: Clues) -> tuple[Step, ...]:
    """Solve a puzzle a step at a time. The same clues always get the same steps.

    Raises `ValueError` for clues that `make` would not give: ones that do not have exactly one
    answer, or that cannot be explained in `MAX_STEPS` steps.
    """
    if not clues or len(clues[0][0]) > MAX_LENGTH:
        raise ValueError(f"A puzzle has clues of at most {MAX_LENGTH} digits.")
    steps = Solver(clues, code_sets(len(clues[0][0])).only_code(clues)).explain()
    if steps is None:
        raise ValueError("These clues have no short explanation.")
    return steps


class Solver:
    """Explains one puzzle. It uses the answer only to skip suppositions that are true."""

    def __init__(self, clues: Clues, answer: str) -> None:
        self._answer, self._length = answer, len(answer)
        self._blank = Pencil.blank(self._length)
        numbered = [(number, *clue) for number, clue in enumerate(clues, start=1)]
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
        self, together: int = MAX_TOGETHER, suppositions: int = MAX_SUPPOSITIONS
    ) -> tuple[Step, ...] | None:
        """Give the steps, or None if they need more clues `together` or more `suppositions`.

        The limits only end the search early. They never change which steps are found.
        """
        plan: list[Rule] = []
        marks = self._blank
        while True:
            marks = self._apply_simple_rules(marks, plan)
            if self._is_solved(marks):
                break
            rule = self._compare(marks) if together > 1 else None
            if rule is None and suppositions:
                rule, suppositions = self._suppose(marks), suppositions - 1
            if rule is None or len(rule.clues) > together:
                return None
            plan.append(rule)
            marks = rule.apply(marks) or marks
        plan = shorten(plan, self._blank, self._solves)
        steps = tuple(self._steps(list(follow(plan, self._blank))))
        return steps if len(steps) <= MAX_STEPS else None

    def _is_solved(self, marks: Pencil) -> bool:
        return marks.placed.bit_count() == self._length

    def _solves(self, plan: Sequence[Rule], marks: Pencil) -> bool:
        for rule in plan:
            marks = rule.apply(marks) or marks
        return self._is_solved(marks)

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
            after = self._apply_simple_rules(found.supposition.deny(marks), [])
            gain = _left_to_find(marks) - _left_to_find(after)
            return max(len(found.clues), 2), len(found.chain) / gain

        for suppositions in self._false_suppositions(marks):
            tried = (refute(each, rules, marks) for each in suppositions if each.is_open(marks))
            if short := [found for found in tried if found and len(found.clues) <= MAX_TOGETHER]:
                return min(short, key=effort)
        return None

    def _false_suppositions(self, marks: Pencil) -> Iterator[list[Supposition]]:
        """Yield the false claims about which digits are in, then those about where one is."""
        yield [Supposition(digit, is_in=digit not in self._answer) for digit in string.digits]
        yield [
            Supposition(digit, position=position)
            for position, right in enumerate(self._answer, start=1)
            for digit in list_digits(marks.known)
            if digit != right
        ]

    def _steps(self, links: Sequence[Link]) -> Iterator[Step]:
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
        yield self._step(clues, [*lines, (say.solved(self._answer),)], links[-1][2])

    def _step(self, clues: frozenset[int], lines: list[Line], end: Pencil) -> Step:
        return Step(tuple(sorted(clues)), tuple(lines), end.marks(self._length))


def _left_to_find(marks: Pencil) -> int:
    """Estimate how much is left to find out. Finding a digit is worth several struck cells."""
    return marks.cells.bit_count() - 4 * marks.known.bit_count()
