from itertools import islice, permutations

import pytest

from engine import Mode, Refusal
from engine.errors import GameOver
from engine.games.solo import Solo
from engine.kinds import Kind, Outcome, Phase, Stop
from engine.targets.code import CodeRules, CodeTarget
from engine.targets.modes import GameDefaults, solo_rules

MISSES = ["".join(code) for code in islice(permutations("9876543210", 4), 500)]


def played(guesses, mode="score", kind=Kind.SOLO):
    game = Solo(kind, CodeTarget(CodeRules(mode), "1234"))
    for guess in guesses:
        game = game.guess(0, guess)
    return game


@pytest.mark.parametrize(
    ("mode", "used", "points"),
    [("score", 1, 110), ("score", 6, 60), ("score", 7, 10), ("clues", 4, 40), ("clues", 7, 5)],
)
def test_points(mode, used, points):
    assert played([*MISSES[: used - 1], "1234"], mode).points == points


def test_a_hint_costs_all_points_and_a_daily_has_none():
    assert played(["5678"]).take_hint().guess(0, "1234").points == 0
    with pytest.raises(Refusal, match="no hints"):
        played([], kind=Kind.DAILY).take_hint()


def test_a_game_without_a_limit_stops_at_500():
    assert played(MISSES[:499]).phase is Phase.GUESSING
    assert played(MISSES).outcome is Outcome.LOSS


def test_a_finished_game_takes_no_further_move():
    for game in (played(["1234"]), played([]).stopped(Stop.GAVE_UP)):
        with pytest.raises(GameOver):
            game.guess(0, "5678")


@pytest.mark.parametrize(
    ("mode", "asked", "usual", "allowed"),
    [
        (Mode.SCORE, None, None, 7),
        (Mode.SCORE, None, 3, 3),
        (Mode.SCORE, None, 0, None),
        (Mode.SCORE, 0, 3, None),
        (Mode.CLUES, None, 3, None),
        (Mode.CLUES, 9, None, 9),
    ],
)
def test_the_allowance_at_five_digits(mode, asked, usual, allowed):
    assert solo_rules(mode, 5, asked, GameDefaults(guesses=usual)).guesses == allowed


def test_printing_a_game_does_not_show_its_secret():
    assert "1234" not in repr(played(["5678"])) + repr(played(["5678"]).view())


def test_a_hint_from_before_the_first_guess_is_free_even_if_it_is_recorded_after_it():
    assert not played([]).hint_costs_points
    game = played(["5678"])
    assert game.hint_costs_points
    assert game.with_suggestion(0, "0123").guess(0, "1234").points
    assert not game.with_suggestion(1, "0129").hint_costs_points


def test_only_the_guess_straight_after_a_hint_follows_it():
    game = played([]).with_suggestion(0, "0123").guess(0, "5678").guess(0, "0123")
    assert game.with_suggestion(2, "1234").guess(0, "1234").followed_hints == {3}


def test_a_suggestion_is_kept_out_of_sight_until_the_game_is_over():
    game = played(["1243"]).with_suggestion(1, "1234")
    assert "1234" not in repr((game, game.view(), game.export(0)))
    assert game.give_up(0).export(0)["suggested"] == ["1234"]
