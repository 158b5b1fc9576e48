from random import Random

import numpy as np
import pytest

from engine import DigitRules, Mode, new_secret
from engine.solver.codes.candidates import fitting
from engine.solver.codes.digit_codes import all_codes, to_text
from engine.solver.codes.digit_guesses import merits
from engine.solver.codes.history import read_history
from engine.solver.judging.merit import merit
from tests.support.arrays import to_codes


def spelt(codes):
    return [to_text(codes, index) for index in range(codes.shape[1])]


def test_all_codes_come_in_numerical_order(referee):
    assert spelt(all_codes(3)) == referee.codes(3)


@pytest.mark.parametrize("mode", [Mode.SCORE, Mode.CLUES])
@pytest.mark.parametrize("digits", [3, 4, 5])
def test_counting_and_splitting_agree_with_a_plain_filter(referee, mode, digits):
    rules, random = DigitRules(mode, digits), Random(digits)
    secret, *guesses = (new_secret(rules, random) for _ in range(5))
    expected, found = referee.codes(digits), fitting(rules, ())

    for guess, given in read_history(rules, referee.history(mode, secret, guesses)):
        parts = referee.split(mode, expected, guess)
        assert sorted(found.part_sizes(guess)) == sorted(map(len, parts.values()))
        expected, found = parts[given], found.narrow(guess, given)
        assert sorted(spelt(found.pick(np.arange(len(found))))) == expected


def test_nine_digit_counts_match_the_number_of_derangements():
    rules = DigitRules("clues", 9)
    history = read_history(rules, [("012345678", ["misplaced"] * 9)])

    assert len(fitting(rules, ())) == 3_628_800
    assert len(fitting(rules, history)) == 133_496


@pytest.mark.parametrize("mode", [Mode.SCORE, Mode.CLUES])
@pytest.mark.parametrize("left", [None, 1, 2])
@pytest.mark.parametrize("digits", [4, 9])
def test_judging_many_guesses_agrees_with_judging_each(referee, mode, left, digits):
    rules, random = DigitRules(mode, digits), Random(1)
    secrets = sorted({new_secret(rules, random) for _ in range(200)})
    guesses = secrets[:5] + [new_secret(rules, random) for _ in range(5)]

    together = merits(mode, to_codes(guesses), to_codes(secrets), left)

    for guess, found in zip(guesses, together, strict=True):
        sizes = np.array([len(part) for part in referee.split(mode, secrets, guess).values()])
        assert found == merit(sizes, guess in secrets, left)
