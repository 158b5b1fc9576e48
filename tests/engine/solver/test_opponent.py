from functools import partial
from random import Random

import pytest

from engine import DigitRules, Mode, Refusal, new_secret
from engine.advice import Level
from engine.solver import best_guess
from engine.solver.codes.opponent import choose_guess


@pytest.fixture
def games(referee):
    def run(level, rules, count):
        secrets, player = Random(5), partial(choose_guess, level, rules, random=Random(6))
        return [referee.play(rules.mode, new_secret(rules, secrets), player) for _ in range(count)]

    return run


@pytest.mark.parametrize("mode", [Mode.SCORE, Mode.CLUES])
@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("digits", [3, 6])
def test_no_level_repeats_a_guess(games, level, mode, digits):
    for game in games(level, DigitRules(mode, digits, 100), 3):
        assert len(dict(game)) == len(game)


@pytest.mark.parametrize("mode", [Mode.SCORE, Mode.CLUES])
def test_normal_never_contradicts_an_answer(referee, games, mode):
    for game in games(Level.NORMAL, DigitRules(mode, 5), 10):
        assert all(referee.fits(mode, guess, game[:made]) for made, (guess, _) in enumerate(game))


@pytest.mark.parametrize("mode", [Mode.SCORE, Mode.CLUES])
def test_easy_heeds_the_latest_answer_yet_is_much_slower(referee, games, mode):
    easy, normal = (games(level, DigitRules(mode), 30) for level in (Level.EASY, Level.NORMAL))

    for game in easy:
        assert all(referee.fits(mode, game[i][0], [game[i - 1]]) for i in range(1, len(game)))
    assert sum(map(len, easy)) > 1.3 * sum(map(len, normal))


def test_hard_is_the_solver(games):
    rules = DigitRules("score", 4, 6)
    for game in games(Level.HARD, rules, 5):
        assert all(guess == best_guess(rules, game[:made]) for made, (guess, _) in enumerate(game))


@pytest.mark.parametrize("level", Level)
def test_the_same_randomness_gives_the_same_game(games, level):
    assert games(level, DigitRules(), 2) == games(level, DigitRules(), 2)


@pytest.mark.parametrize("level", Level)
def test_every_level_refuses_answers_that_disagree(level):
    history = [("0123", (0, 0)), ("0123", (1, 0)), ("4567", (1, 1)), ("4589", (1, 1))]

    with pytest.raises(Refusal, match="No code fits"):
        choose_guess(level, DigitRules(), history, Random(0))
