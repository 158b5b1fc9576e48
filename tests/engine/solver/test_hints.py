from functools import partial
from random import Random

import pytest

from engine import DigitRules, Mode, Refusal, new_secret
from engine.solver import best_guess
from engine.solver.codes.hints import hint


@pytest.mark.parametrize("mode", [Mode.SCORE, Mode.CLUES])
def test_a_hint_counts_the_codes_and_gives_the_best_guess(referee, mode):
    rules = DigitRules(mode)
    game = referee.history(mode, "5071", ["1234", "1567", "8901"])
    for made in range(4):
        found = hint(rules, game[:made])
        assert found.possible == len(referee.possible(mode, 4, game[:made]))
        assert found.guess == best_guess(rules, game[:made])


def test_the_only_code_left_is_optimal(referee):
    history = referee.history("clues", "12345", ["12354"])

    found = hint(DigitRules("clues", 5), history)

    assert (found.possible, found.guess, found.optimal, found.worst) == (1, "12345", True, 0)


@pytest.mark.parametrize(
    ("rules", "guesses", "optimal"),
    [
        (DigitRules("score", 9), [], True),
        (DigitRules("score", 4), ["1234"], True),
        (DigitRules("score", 4, 7), ["1234"], True),
        (DigitRules("score", 4, 2), ["1234"], True),
        (DigitRules("score", 4, 6), ["1234"], False),
        (DigitRules("score", 4), ["1234", "1243"], False),
        (DigitRules("clues", 4), ["1234"], False),
        (DigitRules("score", 5), ["12345"], False),
    ],
)
def test_optimal_is_claimed_only_with_a_proof(referee, rules, guesses, optimal):
    history = referee.history(rules.mode, "567109248"[: rules.digits], guesses)

    assert hint(rules, history).optimal is optimal


def test_a_claim_made_off_the_book_needs_at_most_one_more_guess(referee):
    rules, random, claims = DigitRules("score", 3), Random(3), 0
    for _ in range(15):
        game = referee.play("score", new_secret(rules, random), partial(best_guess, rules))
        for made in range(1, len(game)):
            if (found := hint(rules, game[:made])).optimal:
                claims += 1
                possible = referee.possible("score", 3, game[:made])
                assert found.guess in possible
                assert len(referee.split("score", possible, found.guess)) == len(possible)
    assert claims


def test_a_won_game_gets_no_hint():
    with pytest.raises(Refusal, match="already found"):
        hint(DigitRules(), [("1234", (4, 0))])
