from functools import partial
from random import Random

import pytest

from engine import DigitRules, Mode, Refusal, new_secret
from engine.advice import SOUND_SKILL, Lesson
from engine.solver import best_guess
from engine.solver.codes.review import review

SCORE = DigitRules("score")


@pytest.fixture
def reviewed(referee):
    def run(secret, *guesses, rules=SCORE):
        return review(rules, referee.history(rules.mode, secret, guesses))

    return run


@pytest.mark.parametrize("mode", [Mode.SCORE, Mode.CLUES])
@pytest.mark.parametrize(("digits", "allowance"), [(3, None), (4, 6), (4, None), (7, 9)])
def test_the_solver_has_nothing_to_teach_itself(referee, mode, digits, allowance):
    rules = DigitRules(mode, digits, allowance)
    game = referee.play(mode, new_secret(rules, Random(4)), partial(best_guess, rules))

    found = review(rules, game)

    assert [(line.solver_guess, line.skill) for line in found.guesses] == [(g, 99) for g, _ in game]
    assert (found.lesson, found.lesson_guess) == (Lesson.WELL_PLAYED, None)


@pytest.mark.parametrize("mode", [Mode.SCORE, Mode.CLUES])
def test_counts_and_luck_agree_with_a_plain_count(referee, mode):
    game = referee.history(mode, "507", ["123", "156", "890", "057", "570", "507"])

    for made, line in enumerate(review(DigitRules(mode, 3), game).guesses):
        possible = referee.possible(mode, 3, game[:made])
        parts = referee.split(mode, possible, line.guess)
        to_do = {c: 0 if c == line.guess else len(part) for part in parts.values() for c in part}
        points = [100 * (n > to_do["507"]) + 50 * (n == to_do["507"]) for n in to_do.values()]
        assert (line.before, line.after) == (len(possible), len(parts[game[made][1]]))
        assert line.luck == (sum(points) // len(points) if len(parts) > 1 else None)


@pytest.mark.parametrize("mode", [Mode.SCORE, Mode.CLUES])
def test_any_opening_has_full_skill(reviewed, mode):
    (line,) = reviewed("012345678", "918273645", rules=DigitRules(mode, 9)).guesses

    assert (line.before, line.skill, line.contradicts) == (3_628_800, 99, None)


def test_a_mirror_image_of_the_solvers_choice_has_full_skill(reviewed):
    rules = DigitRules("score", 6)
    choice = reviewed("781902", "012345", "678901", rules=rules).guesses[1].solver_guess
    mirrored = choice.translate(str.maketrans("6789", "7896"))

    assert mirrored != choice
    assert reviewed("781902", "012345", mirrored, rules=rules).guesses[1].skill == 99


def test_winning_at_once_is_the_best_of_luck(reviewed):
    assert reviewed("1234", "1234").guesses[0].luck == 99


def test_passing_over_the_only_code_left_is_the_lesson(reviewed):
    found = reviewed("1234", "1243", "5678", "1234", rules=DigitRules("clues"))

    assert (found.lesson, found.lesson_guess) == (Lesson.FINISH, 2)
    assert [(line.skill, line.luck) for line in found.guesses[1:]] == [(0, None), (99, None)]


def test_the_winning_guess_is_never_the_lesson(reviewed):
    found = reviewed("1065", "4059", "5086", "1065", rules=DigitRules("clues"))

    assert found.guesses[2].skill < found.guesses[1].skill < SOUND_SKILL
    assert (found.lesson, found.lesson_guess) == (Lesson.SPLIT_BETTER, 2)


def test_a_weak_guess_that_wins_leaves_the_game_well_played(reviewed):
    found = reviewed("0129", "0123", "0129", rules=DigitRules("clues"))

    assert found.guesses[1].skill < SOUND_SKILL
    assert (found.lesson, found.lesson_guess) == (Lesson.WELL_PLAYED, None)


@pytest.mark.parametrize("guesses", [["1243"], ["5678", "1243"]])
def test_stopping_with_one_code_left_is_the_lesson(reviewed, guesses):
    found = reviewed("1234", *guesses, rules=DigitRules("clues"))

    assert found.guesses[-1].after == 1
    assert (found.lesson, found.lesson_guess) == (Lesson.ONE_LEFT, None)


@pytest.mark.parametrize("guess", ["5678", "1234"])
def test_one_guess_is_too_few_to_judge(reviewed, guess):
    found = reviewed("1234", guess)

    assert (found.lesson, found.lesson_guess) == (Lesson.TOO_FEW, None)


def test_reusing_digits_that_were_ruled_out_is_the_lesson(reviewed):
    found = reviewed("5678", "4589", "0123", "3210")

    assert found.guesses[2].contradicts == 1
    assert (found.lesson, found.lesson_guess) == (Lesson.HEED_ANSWERS, 3)


def test_the_first_answer_contradicted_is_the_one_named(reviewed):
    assert reviewed("5678", "0123", "4567", "4569").guesses[2].contradicts == 2


def test_a_ruled_out_guess_that_probes_well_is_no_fault(reviewed):
    found = reviewed("0129", "0123", "4567", rules=DigitRules("clues"))

    assert found.guesses[1].contradicts == 1
    assert (found.lesson, found.lesson_guess) == (Lesson.KEEP_GOING, None)


def test_trying_the_possible_codes_one_by_one_is_the_lesson(reviewed):
    found = reviewed("0129", "0123", "0124", "0125", rules=DigitRules("clues"))

    assert (found.lesson, found.lesson_guess) == (Lesson.SPLIT_BETTER, 2)


def test_a_last_guess_is_judged_by_whether_it_could_win(reviewed):
    rules = DigitRules("clues", 4, 2)

    assert reviewed("0129", "0123", "0124", rules=rules).guesses[1].skill == 99
    assert reviewed("0129", "0123", "4567", rules=rules).guesses[1].skill == 0


def test_only_the_start_of_a_very_long_game_is_reviewed(referee, reviewed):
    found = reviewed("9876", *referee.codes(4)[:500], rules=DigitRules("score", 4, 6))

    assert len(found.guesses) == 15
    assert all(0 <= line.skill <= 99 and 0 <= (line.luck or 0) <= 99 for line in found.guesses)


def test_a_game_without_guesses_is_refused():
    with pytest.raises(Refusal, match="no guess"):
        review(SCORE, [])


def test_answers_that_disagree_are_refused():
    with pytest.raises(Refusal, match="No code fits"):
        review(SCORE, [("0123", (0, 0)), ("0124", (4, 0))])
