"""Puzzles and their explanations, checked by a plain solver that lists codes one at a time."""

from copy import deepcopy
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations, permutations
from operator import eq
from random import Random

import pytest

from engine import Score
from engine.deduction import contradicted, explain, make
from engine.phrases import Phrase
from tests.support.pencil import Reader

STAGES = {1: (3, 1), 3: (3, 1), 4: (4, 1), 6: (4, 1), 7: (4, 2), 10: (4, 2)}
STAGES |= {11: (5, 2), 15: (5, 2), 16: (5, 3), 1000: (5, 3)}
"""The first and last puzzle of each stage: its digits, and the clues that it needs together."""


@cache
def all_codes(length):
    return frozenset(map("".join, permutations("0123456789", length)))


@lru_cache(maxsize=8)
def fitting(guess, given):
    digits, (exact, misplaced) = set(guess), given
    return frozenset(
        code
        for code in all_codes(len(guess))
        if len(digits.intersection(code)) == exact + misplaced
        and sum(map(eq, code, guess)) == exact
    )


def fitting_all(clues, length):
    return frozenset.intersection(*[fitting(*clue) for clue in clues] or [all_codes(length)])


def within(codes, positions, known):
    known = set(known)
    return [c for c in codes if known.issubset(c) and all(map(set.__contains__, positions, c))]


def yields_to(together, clues, length):
    """Keep pencil marks, making every one that follows from any `together` clues."""
    groups = [fitting_all(group, length) for group in combinations(clues, together)]
    marks, before = ([set("0123456789")] * length, set()), None
    while marks != before:
        before = marks
        for group in groups:
            codes = within(group, *marks)
            columns = [set(column) for column in zip(*codes, strict=True)]
            marks = columns, set(codes[0]).intersection(*codes)
    return all(len(digits) == 1 for digits in marks[0])


def read(clues, steps):
    reader = Reader(len(clues[0][0]))
    for step in steps:
        reader.follow(step, clues)
        assert [set(digits) for digits in step.marks.positions] == reader.sheet.positions
        assert set(step.marks.known) == reader.sheet.known
        assert set(step.marks.out) == set("0123456789") - reader.sheet.left
    return reader


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("number", STAGES)
def test_a_puzzle_is_sound_and_each_step_follows(number, seed):
    length, together = STAGES[number]
    puzzle = make(number, Random(f"{number} {seed}"))
    clues = puzzle.clues

    assert len(puzzle.answer) == length
    assert fitting_all(clues, length) == {puzzle.answer}
    assert all(len(fitting_all(rest, length)) > 1 for rest in combinations(clues, len(clues) - 1))
    assert together == 1 or not yields_to(together - 1, clues, length)

    possible, reader = all_codes(length), Reader(length)
    for step in explain(clues):
        following = possible & fitting_all([clues[n - 1] for n in step.clues], length)
        noted = deepcopy((vars(reader.sheet), reader.placed))
        reader.follow(step, clues)
        assert (vars(reader.sheet), reader.placed) != noted
        marks = list(map(set, step.marks.positions)), step.marks.known
        possible = frozenset(within(possible, *marks))
        assert following <= possible
    assert possible == {puzzle.answer}


@pytest.mark.parametrize("number", STAGES)
def test_every_sentence_is_true_and_an_explanation_is_short(number):
    random = Random(number)
    for _ in range(25):
        puzzle = make(number, random)
        steps = explain(puzzle.clues)

        read(puzzle.clues, steps)

        assert 3 <= len(puzzle.clues) <= 7
        assert len(steps) <= 15
        assert max(len(step.lines) for step in steps) <= 6
        assert min(3, max(len(step.clues) for step in steps)) == STAGES[number][1]
        assert str(steps[-1].lines[-1][-1]) == f"The code is `{puzzle.answer}`."


def test_the_reader_notices_any_false_number():
    puzzle = make(16, Random(0))
    steps = explain(puzzle.clues)

    def falsified(sentence):
        for name, value in sentence.fields.items():
            if name in ("count", "position", "length", "room"):
                yield Phrase(
                    sentence.template, {**sentence.fields, name: value + 1}, sentence.plural
                )

    tried = 0
    for number, step in enumerate(steps):
        for row, line in enumerate(step.lines):
            for at, sentence in enumerate(line):
                for lie in falsified(sentence):
                    lines = list(step.lines)
                    lines[row] = type(line)((*line[:at], lie, *line[at + 1 :]))
                    tried += 1
                    with pytest.raises((AssertionError, IndexError)):
                        read(puzzle.clues, [*steps[:number], replace(step, lines=tuple(lines))])
    assert tried > 20


def test_a_beginner_is_told_the_plainest_thing_first():
    clues = (
        ("179", Score(0, 1)),
        ("957", Score(0, 0)),
        ("476", Score(0, 1)),
        ("368", Score(0, 0)),
        ("740", Score(0, 1)),
    )

    first = explain(clues)[0]

    assert first.clues == (2,)
    [line] = first.lines
    assert line == (
        Phrase(
            "`{code}` scored {score}, so {digits} are out.",
            {"code": "957", "score": "0.0", "digits": ("9", "5", "7")},
        ),
    )
    assert first.marks.out == ("5", "7", "9")


def test_puzzles_differ_even_with_their_digits_renamed():
    def shape(puzzle):
        """What renaming digits and reordering positions and clues all leave alone."""
        return tuple(
            sorted(
                (
                    given,
                    *sorted(
                        (len({*guess} & {*b}), sum(map(eq, guess, b))) for b, _ in puzzle.clues
                    ),
                )
                for guess, given in puzzle.clues
            )
        )

    random = Random(0)

    assert len({shape(make(16, random)) for _ in range(30)}) == 30


def test_the_same_seed_gives_the_same_puzzle_and_its_repr_hides_the_answer():
    puzzle = make(7, Random(5))

    assert puzzle == make(7, Random(5))
    assert puzzle.answer not in repr(puzzle)


def test_a_wrong_code_is_told_the_first_clue_that_it_contradicts():
    puzzle = make(1, Random(0))

    for code in all_codes(3):
        broken = [index for index, clue in enumerate(puzzle.clues) if code not in fitting(*clue)]
        assert contradicted(puzzle.clues, code) == min(broken, default=None)


@pytest.mark.parametrize(
    "clues",
    [
        [],
        [("123", Score(1, 0))],
        [("123", Score(0, 0)), ("123", Score(1, 0))],
        [("123456", Score(6, 0))],
    ],
)
def test_clues_that_are_no_puzzle_are_not_explained(clues):
    with pytest.raises(ValueError, match="A puzzle has"):
        explain(clues)


def test_a_streak_starts_at_one():
    with pytest.raises(ValueError, match="from 1"):
        make(0, Random(0))
