from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine import DigitRules, Refusal, clues, new_secret, parse_guess, score

FOUR = DigitRules()
CODES = ["".join(code) for code in permutations("0123456789", 4)]


def codes(length):
    return st.permutations("0123456789").map(lambda digits: "".join(digits[:length]))


pairs = st.integers(3, 9).flatmap(lambda length: st.tuples(codes(length), codes(length)))


@pytest.mark.parametrize(
    ("secret", "guess", "expected"),
    [
        ("1234", "1243", "2.2"),
        ("1234", "2345", "0.3"),
        ("1234", "5234", "3.0"),
        ("0123", "0132", "2.2"),
        ("1234", "4321", "0.4"),
    ],
)
def test_scores(secret, guess, expected):
    assert str(score(secret, guess)) == expected


def test_clues_are_strings_by_position():
    assert clues("1234", "1325") == ("correct", "misplaced", "misplaced", "wrong")


@pytest.mark.parametrize("other", ["0123", "9876", "5091", "4710"])
def test_every_four_digit_code_against_an_independent_scorer(other):
    assert len(CODES) == 5040
    for code in CODES:
        matches = [(i, j) for i in range(4) for j in range(4) if code[i] == other[j]]
        exact = sum(i == j for i, j in matches)
        assert score(code, other) == score(other, code) == (exact, len(matches) - exact)
        by_position = {j: "correct" if i == j else "misplaced" for i, j in matches}
        assert list(clues(code, other)) == [by_position.get(j, "wrong") for j in range(4)]


@given(pairs)
def test_a_score_counts_the_shared_digits_and_is_full_only_for_the_secret(pair):
    secret, guess = pair
    exact, misplaced = score(secret, guess)
    assert exact + misplaced == len(set(secret) & set(guess))
    assert (exact == len(secret)) == (secret == guess)


@pytest.mark.parametrize("guess", ["123", "1155"])
def test_scoring_what_is_no_code_is_refused(guess):
    with pytest.raises(Refusal):
        score("1234", guess)


@pytest.mark.parametrize("digits", range(3, 10))
def test_secrets_repeat_no_digit_and_may_begin_with_zero(digits):
    random = Random(digits)
    secrets = [new_secret(DigitRules(digits=digits), random) for _ in range(200)]
    assert all(secret.isdigit() and len(set(secret)) == len(secret) == digits for secret in secrets)
    assert any(secret.startswith("0") for secret in secrets)


def test_secrets_do_not_come_from_the_seedable_generator():
    import random

    def after_seeding():
        random.seed(1)
        return [new_secret(DigitRules(digits=9)) for _ in range(5)]

    assert after_seeding() != after_seeding()


@pytest.mark.parametrize(
    "typed",
    [
        "0123",
        " 0 1 2 3 ",
        "0-1-2-3",
        "0,1, 2.3!",
        "０１２３",
        "٠١٢٣",
        "०१२३",
        "0️⃣1️⃣2️⃣3️⃣",
        "“0123”",
        "`0123`",
        "||0123||",
        "**0123**",
        "\u200e01\u200b23\ufeff\n",
    ],
)
def test_what_plainly_means_a_code_is_read_as_one(typed):
    assert parse_guess(typed, FOUR) == "0123"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1155", "twice"),
        ("123", "length"),
        ("", "length"),
        ("12a4", "only digits"),
        ("1234a", "only digits"),
        ("12³4", "only digits"),
        ("½34", "only digits"),
        ("1234🎉", "only digits"),
        ("1234" + " " * 97, "100 characters"),
    ],
)
def test_anything_else_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_guess(typed, FOUR)


@pytest.mark.parametrize(
    "options", [{"mode": "words"}, {"digits": 2}, {"digits": 10}, {"digits": "4"}, {"guesses": 0}]
)
def test_impossible_rules_are_refused(options):
    with pytest.raises(Refusal):
        DigitRules(**options)


def test_par():
    assert [DigitRules("score", n).par for n in range(3, 10)] == [6, 6, 7, 8, 9, 10, 11]
    assert {DigitRules("clues", n).par for n in range(3, 10)} == {6}


def test_the_public_names_stay():
    names = "Clue DigitRules Mode Refusal Score clues new_secret parse_guess score"
    assert set(names.split()) <= set(engine.__all__)
