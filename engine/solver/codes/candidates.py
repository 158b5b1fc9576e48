"""The candidates are the codes that fit every answer so far.

Digits and pegs each store theirs in their own way, and the rest of the solver serves both alike.
"""

from collections.abc import Collection
from random import Random
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray

from engine.advice import MAX_LISTED
from engine.codes.digits import DigitRules, Mode
from engine.codes.scoring import Answer, History
from engine.errors import Refusal
from engine.solver.codes.digit_candidates import DigitCandidates
from engine.solver.codes.peg_candidates import PegCandidates
from engine.steps import Claim


class Candidates(Protocol):
    """A set of codes that never changes."""

    def __len__(self) -> int: ...

    def narrow(self, guess: str, answer: Answer) -> Self:
        """Keep the codes that would give `answer` to `guess`."""

    def part_sizes(self, guess: str) -> NDArray[np.int64]:
        """Count, for each answer that `guess` can get, the codes that would give it."""

    def first(self) -> str:
        """Give one of the codes, always the same one."""

    def codes(self) -> list[str]:
        """Spell out every code, which only a small set can afford."""

    def facts(self) -> set[Claim]:
        """Find the claims that are true of all the codes."""

    def draw(self, random: Random, tried: Collection[str]) -> str:
        """Pick at random one of the codes that is not in `tried`."""

    def improvise(self, left: int | None) -> str:
        """Find a guess of high merit against these codes, with `left` guesses still allowed.

        A guess that was already tried has no merit, so it is never the one found.
        """


def fitting(rules: DigitRules, history: History) -> Candidates:
    """Find the codes that fit a history which `read_history` has checked. There may be none."""
    found: Candidates
    match rules.mode:
        case Mode.SCORE | Mode.CLUES:
            found = DigitCandidates.every_code(rules.mode, rules.digits)
        case Mode.PEGS:
            found = PegCandidates.every_code()
    for guess, answer in dict.fromkeys(history):  # a repeated guess rules nothing more out
        found = found.narrow(guess, answer)
    return found


def possible_codes(rules: DigitRules, history: History) -> Candidates:
    """Find the codes that fit a history, and refuse a history that leaves none."""
    return require_some(fitting(rules, history))


def require_some(candidates: Candidates) -> Candidates:
    if not candidates:
        raise Refusal("No code fits all of those answers. Check them for a mistake.")
    return candidates


def listed(candidates: Candidates) -> tuple[str, ...]:
    """List the codes in order if they are few, and otherwise none."""
    return tuple(sorted(candidates.codes())) if len(candidates) <= MAX_LISTED else ()


def worst_case(sizes: NDArray[np.int64], can_win: bool) -> int:
    """Give the most codes that a guess with these `part_sizes` can leave. A win leaves none."""
    return 0 if can_win and len(sizes) == 1 else int(sizes.max())
