"""Every four-digit secret, played out through `best_guess`."""

import pytest

from engine import DigitRules
from engine.solver import best_guess


@pytest.fixture
def replay(referee):
    """Count the guesses for each secret. Secrets that share a history share the call."""

    def run(rules, opening=None):
        needed = {}

        def play(secrets, history):
            guess = opening if opening and not history else best_guess(rules, history)
            assert guess not in dict(history)
            for given, part in referee.split(rules.mode, secrets, guess).items():
                if part == [guess]:
                    needed[guess] = len(history) + 1
                else:
                    play(part, [*history, (guess, given)])

        play(referee.codes(4), [])
        assert len(needed) == 5040
        return list(needed.values())

    return run


@pytest.mark.parametrize(("allowance", "opening"), [(None, None), (7, "9350")])
def test_score_mode_equals_the_proven_optimum(replay, allowance, opening):
    needed = replay(DigitRules("score", 4, allowance), opening)

    assert sum(needed) == 26_274
    assert max(needed) == 7


def test_six_guesses_lose_no_more_than_the_published_record(replay):
    needed = replay(DigitRules("score", 4, 6))

    assert sum(count > 6 for count in needed) <= 50
    assert max(needed) == 7


def test_clues_mode_never_needs_a_sixth_guess(replay):
    needed = replay(DigitRules("clues"))

    assert sum(needed) == 19_290
    assert max(needed) == 5
