"""Making a puzzle for a position in a streak."""

import string
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from operator import and_
from random import Random

from engine.codes.scoring import Score, score
from engine.deduction.codesets import Clues, code_sets
from engine.deduction.explanation import MAX_TOGETHER, Solver
from engine.deduction.pencil import MAX_LENGTH

CLUE_COUNTS = range(3, 8)
_MOST_STEPS = 15
_POOL = 30
_DRAWS = 60
"""How many sets of clues to draw from each pool, as finding the codes that fit a clue is slow."""


@dataclass(frozen=True, slots=True)
class Puzzle:
    """Clues, each a guess with its score, that only `answer` fits."""

    answer: str = field(repr=False)
    clues: tuple[tuple[str, Score], ...]


@dataclass(frozen=True, slots=True)
class Stage:
    """How hard the puzzles of a streak are, from puzzle number `first` until the next stage."""

    first: int
    digits: int
    together: range
    """How many clues the hardest step needs at once."""
    suppositions: int
    """The most steps of the explanation that may begin with "Suppose"."""


STAGES = (
    Stage(1, digits=3, together=range(1, 2), suppositions=0),
    Stage(4, digits=4, together=range(1, 2), suppositions=0),
    Stage(7, digits=4, together=range(2, 3), suppositions=1),
    Stage(11, digits=5, together=range(2, 3), suppositions=2),
    Stage(16, digits=5, together=range(3, MAX_TOGETHER + 1), suppositions=3),
)


def make(number: int, random: Random) -> Puzzle:
    """Make the puzzle for a position in a streak, counted from 1. Every clue of it is needed."""
    if number < 1:
        raise ValueError("The puzzles of a streak are numbered from 1.")
    stage = next(stage for stage in reversed(STAGES) if stage.first <= number)
    sets = code_sets(stage.digits)
    fewer = stage.together[0] - 1
    return next(
        puzzle
        for puzzle, fitting in _drafts(stage.digits, random)
        if not (fewer and sets.marks_can_solve(fewer, fitting, puzzle.answer))
        and Solver(puzzle.clues).explain(stage.together[-1], stage.suppositions, _MOST_STEPS)
    )


def as_puzzle(clues: Clues) -> Puzzle | None:
    """Take a game's guesses as a puzzle, if they leave one code of a length that is explained."""
    if not clues or len(clues[0][0]) > MAX_LENGTH:
        return None
    sets = code_sets(len(clues[0][0]))
    answer = sets.only_code(reduce(and_, (sets.fitting(*clue) for clue in clues)))
    return Puzzle(answer, tuple(clues)) if answer else None


def _drafts(digits: int, random: Random) -> Iterator[tuple[Puzzle, list[int]]]:
    """Give endless puzzles of any difficulty, each with the set of codes that fits each clue.

    A draw of random clues is kept if only the answer fits it, and then loses its spare clues.
    """
    sets = code_sets(digits)
    answer = _any_code(digits, random)
    while True:
        guesses = [_any_code(digits, random) for _ in range(_POOL)]
        pool = [(guess, score(answer, guess)) for guess in guesses if guess != answer]
        fitting = {clue: sets.fitting(*clue) for clue in pool}
        only = sets.fitting(answer, Score(digits, 0))
        for _ in range(_DRAWS):
            clues = random.sample(pool, CLUE_COUNTS[-1] + 1)
            if reduce(and_, (fitting[clue] for clue in clues)) != only:
                continue
            for clue in clues[::-1]:
                others = [other for other in clues if other is not clue]
                if reduce(and_, (fitting[other] for other in others), sets.everything) == only:
                    clues = others
            if len(clues) in CLUE_COUNTS:
                yield Puzzle(answer, tuple(clues)), [fitting[clue] for clue in clues]


def _any_code(digits: int, random: Random) -> str:
    return "".join(random.sample(string.digits, digits))
