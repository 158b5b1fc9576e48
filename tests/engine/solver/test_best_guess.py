import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import pytest

from engine import DigitRules, Mode, Refusal, clues, new_secret, parse_guess, score, solver
from engine.solver import best_guess

SCORE = DigitRules("score")
CLUES = DigitRules("clues")


def test_best_guess_is_the_only_public_name():
    assert solver.__all__ == ["best_guess"]


@pytest.mark.parametrize("mode", [Mode.SCORE, Mode.CLUES])
@pytest.mark.parametrize("digits", range(3, 10))
def test_it_finishes_a_game_that_somebody_else_began(referee, mode, digits):
    rules, random = DigitRules(mode, digits), Random(digits)
    secret, *begun = (new_secret(rules, random) for _ in range(3))

    def player(history):
        return begun[len(history)] if len(history) < 2 else best_guess(rules, history)

    guesses = [guess for guess, _ in referee.play(mode, secret, player, rules.par + 1)]

    assert guesses[-1] == secret
    assert len(set(guesses)) == len(guesses)
    assert all(parse_guess(guess, rules) == guess for guess in guesses)


@pytest.mark.parametrize("mode", [Mode.SCORE, Mode.CLUES])
@pytest.mark.parametrize(("digits", "allowance"), [(3, 3), (4, 2), (4, 3), (4, 4), (7, 2)])
def test_the_last_guess_can_always_win(referee, mode, digits, allowance):
    rules, random = DigitRules(mode, digits, allowance), Random(2)
    for _ in range(5):
        secret = new_secret(rules, random)
        *earlier, (last, _) = referee.play(mode, secret, partial(best_guess, rules), allowance)
        assert referee.fits(mode, last, earlier)


def test_with_two_guesses_left_no_guess_wins_more_often(referee):
    history = referee.history("score", "714", ["012", "345"])
    possible = referee.possible("score", 3, history)

    guess = best_guess(DigitRules("score", 3, 4), history)

    most = max(len(referee.split("score", possible, other)) for other in referee.codes(3))
    assert len(referee.split("score", possible, guess)) == most


def test_the_choice_is_the_same_in_another_process(referee):
    history = referee.history("score", "8203571", ["0123456", "9876543"])
    program = (
        "from engine import DigitRules; from engine.solver import best_guess;"
        f"print(best_guess(DigitRules('score', 7), {history!r}))"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[3],
        env={**os.environ, "PYTHONHASHSEED": "7"},
        text=True,
    )

    assert printed.strip() == best_guess(DigitRules("score", 7), history)


def test_threads_do_not_disturb_each_other(referee):
    ask = partial(best_guess, DigitRules("score", 6))
    histories = [referee.history("score", secret, ["012345"]) for secret in ("901234", "678901")]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, histories * 2)) == [ask(history) for history in histories] * 2


@pytest.mark.parametrize(("rules", "answer"), [(SCORE, score), (CLUES, clues)])
def test_a_history_that_went_through_json_is_understood(rules, answer):
    history = [("0123", answer("1234", "0123"))]

    assert best_guess(rules, json.loads(json.dumps(history))) == best_guess(rules, history)


@pytest.mark.parametrize(
    ("rules", "history", "cause"),
    [
        (SCORE, [("012", (0, 1))], "4 different digits"),
        (SCORE, [("0012", (0, 1))], "4 different digits"),
        (SCORE, [("01a3", (0, 1))], "4 different digits"),
        (SCORE, [("０１２３", (0, 1))], "4 different digits"),
        (SCORE, [(1234, (0, 1))], "4 different digits"),
        (SCORE, ["0123"], "a guess and its answer"),
        (SCORE, [("0123", clues("1234", "0123"))], "must be a score"),
        (SCORE, [("0123", (3, 2))], "must be a score"),
        (SCORE, [("0123", (2, -1))], "must be a score"),
        (SCORE, [("0123", None)], "must be a score"),
        (CLUES, [("0123", score("1234", "0123"))], "4 clues"),
        (CLUES, [("0123", ["wrong", "wrong", "wrong", "green"])], "4 clues"),
        (SCORE, [("0123", (3, 1))], "No code fits"),
        (SCORE, [("0123", (0, 0)), ("4567", (0, 0))], "No code fits"),
        (CLUES, [("0123", ["correct"] * 3 + ["misplaced"])], "No code fits"),
        (DigitRules("score", 9), [("012345678", (0, 0)), ("123456789", (1, 7))], "No code fits"),
        (SCORE, [("0123", (4, 0))], "already found"),
        (CLUES, [("0123", ["correct"] * 4)], "already found"),
        (SCORE, [("0123", (4, 0)), ("4567", (0, 0))], "already found"),
    ],
)
def test_a_bad_history_is_refused_with_its_cause(rules, history, cause):
    with pytest.raises(Refusal, match=cause):
        best_guess(rules, history)
