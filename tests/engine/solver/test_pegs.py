"""The solver for pegs, refereed by a plain scorer."""

from collections import Counter, defaultdict
from functools import cache
from importlib.resources import files
from itertools import product
from random import Random
from statistics import mean

import numpy as np
import pytest

from engine import DigitRules, Refusal, Score
from engine.advice import Lesson, Level
from engine.solver import best_guess
from engine.solver.codes import book
from engine.solver.codes.hints import hint
from engine.solver.codes.opponent import choose_guess
from engine.solver.codes.peg_candidates import PegCandidates
from engine.solver.codes.review import review
from engine.solver.judging.merit import merit
from scripts.search.__main__ import PLANS, search
from scripts.search.bound import Search
from scripts.search.goals import FewestGuesses
from scripts.search.table import pegs_table

CODES = ["".join(code) for code in product("123456", repeat=4)]


def pegs(allowance):
    return DigitRules("pegs", 4, allowance)


def plain(secret, guess):
    """Pair off the exact pegs, then match each other peg of the guess at most once."""
    pairs = [
        (hidden, tried) for hidden, tried in zip(secret, guess, strict=True) if hidden != tried
    ]
    unmatched = [hidden for hidden, _ in pairs]
    for _, tried in pairs:
        if tried in unmatched:
            unmatched.remove(tried)
    return Score(4 - len(pairs), len(pairs) - len(unmatched))


def played(secret, *guesses):
    return [(guess, plain(secret, guess)) for guess in guesses]


def fitting(history):
    return [code for code in CODES if all(plain(code, guess) == given for guess, given in history)]


def split(codes, guess):
    parts = defaultdict(list)
    for code in codes:
        if code != guess:
            parts[plain(code, guess)].append(code)
    return parts


def positions(allowance, opening=None, history=(), codes=CODES):
    """Play every secret at once, giving each position with its codes and its guess."""
    guess = opening or best_guess(pegs(allowance), history)
    assert guess not in dict(history)
    yield history, codes, guess
    for given, part in split(codes, guess).items():
        yield from positions(allowance, None, (*history, (guess, given)), part)


def guesses_needed(allowance, opening=None):
    found = positions(allowance, opening)
    return [len(history) + 1 for history, codes, guess in found if guess in codes]


def test_the_table_agrees_with_a_plain_scorer():
    for guess in Random(0).sample(CODES, 60):
        for given, codes in {**split(CODES, guess), Score(4, 0): [guess]}.items():
            found = PegCandidates.every_code().narrow(guess, given)
            assert [CODES[number] for number in found.numbers] == codes


@pytest.mark.parametrize(
    ("allowance", "opening"), [(None, None), (10, None), (5, None), (10, "5646"), (10, "3211")]
)
def test_every_secret_is_broken_in_the_published_optimum(allowance, opening):
    needed = guesses_needed(allowance, opening)

    assert (len(needed), sum(needed), max(needed)) == (1296, 5626, 5)


def test_the_search_writes_the_stored_file():
    [plan] = [plan for plan in PLANS if plan.book is book.PEGS]

    assert search(plan) == (files("engine.solver.codes") / "strategies/pegs.txt").read_text("utf-8")


@pytest.mark.parametrize("opening", ["1122", "1234"])
def test_off_the_strategy_it_beats_knuths_rule(opening):
    needed = guesses_needed(10, opening)

    assert len(needed) == 1296
    assert sum(needed) < 5801
    assert max(needed) <= 6


@pytest.mark.parametrize("left", [2, None])
def test_off_the_strategy_no_guess_has_more_merit(left):
    history = played("3456", "1122", "3345")
    codes = fitting(history)

    def judge(guess):
        sizes = Counter(plain(code, guess) for code in codes)
        return merit(np.array(list(sizes.values())), guess in codes, left)

    assert judge(best_guess(pegs(left and left + 2), history)) == max(map(judge, CODES))


def test_with_two_guesses_it_wins_once_for_each_of_the_fourteen_scores():
    assert sum(needed <= 2 for needed in guesses_needed(2)) == 14


def test_optimal_is_withheld_just_where_six_guesses_could_do_better():
    """If mending the unclaimed branch gives the optimum, 5,625, every other guess is optimal."""
    unclaimed = [
        (history, codes)
        for history, codes, _ in positions(10)
        if not hint(pegs(10), history).optimal
    ]
    history, codes = unclaimed[0]
    assert all(other[: len(history)] == history for other, _ in unclaimed)

    table = pegs_table()
    better = Search(FewestGuesses(table), 4, {4: 60, 3: 30, 2: 30})
    spent = sum(len(part) for _, part, _ in positions(10, None, history, codes))

    numbers = table.everything[[CODES.index(code) for code in codes]]
    assert (len(history), better.cost(numbers, 4)) == (2, spent - 1)


def test_with_five_guesses_the_whole_strategy_is_optimal():
    assert all(hint(pegs(5), history).optimal for history, _, _ in positions(5))


def test_optimal_is_not_claimed_without_proof():
    assert not hint(pegs(4), []).optimal
    assert not hint(pegs(10), played("3456", "1122")).optimal


def test_off_the_strategy_a_claim_of_optimal_holds_and_the_count_is_right():
    random, claims = Random(0), Counter()
    for _ in range(40):
        secret, *guesses = random.sample(CODES, 4)
        history = played(secret, "1122", *guesses[: random.randint(1, 3)])
        codes = fitting(history)

        found, last = hint(pegs(None), history), hint(pegs(len(history) + 1), history)

        assert found.possible == len(codes)
        tells_all = len(split(codes, found.guess)) == len(codes) - 1
        assert found.optimal == (found.guess in codes and tells_all)
        assert last.optimal
        assert last.guess in codes
        claims[found.optimal] += 1
    assert min(claims[True], claims[False]) >= 5


@cache
def games(level):
    random, lengths = Random(0), []
    for secret in random.sample(CODES, 150):
        history = []
        while secret not in dict(history):
            guess = choose_guess(level, pegs(10), history, random)
            assert guess not in dict(history)
            heeded = {Level.EASY: history[-2:], Level.NORMAL: history, Level.HARD: []}[level]
            assert all(plain(guess, tried) == given for tried, given in heeded)
            history += played(secret, guess)
        lengths.append(len(history))
    return lengths


def test_each_level_is_stronger_than_the_one_below():
    assert mean(games(Level.EASY)) > mean(games(Level.NORMAL)) > mean(games(Level.HARD))


def test_a_review_counts_the_codes_and_names_what_a_guess_contradicts():
    history = played("6611", "1123", "1123", "1666", "6611")

    found = review(pegs(10), history)

    counts = [len(fitting(history[:made])) for made in range(5)]
    assert [step.before for step in found.guesses] == counts[:-1]
    assert [step.after for step in found.guesses] == counts[1:]
    assert [step.contradicts for step in found.guesses] == [None, 1, 1, None]
    assert (found.guesses[1].skill, found.guesses[1].luck) == (0, None)
    assert (found.lesson, found.lesson_guess) == (Lesson.HEED_ANSWERS, 2)


def test_luck_is_the_share_of_codes_that_would_have_left_more():
    [step] = review(pegs(10), played("2345", "1111")).guesses

    assert (step.after, step.luck) == (625, 50 * 625 // 1296)


def test_openings_differ_in_skill():
    one_kind, two_kinds, three_kinds = (
        review(pegs(10), played("2345", opening)).guesses[0].skill
        for opening in ("1111", "1122", "6465")
    )

    assert one_kind < 50 < 90 < two_kinds < three_kinds == 99


def test_the_solvers_own_game_is_well_played():
    history = []
    while "4263" not in dict(history):
        history += played("4263", best_guess(pegs(10), history))

    found = review(pegs(10), history)

    assert {step.skill for step in found.guesses} == {99}
    assert found.lesson is Lesson.WELL_PLAYED


def test_a_long_game_is_reviewed_up_to_its_fifteenth_guess():
    assert len(review(pegs(None), played("6666", *CODES[:500])).guesses) == 15


def test_a_history_from_json_is_accepted():
    assert best_guess(pegs(None), [["1123", [0, 0]]]) == "4456"


@pytest.mark.parametrize(
    "ask",
    [
        best_guess,
        hint,
        review,
        lambda *given: choose_guess("easy", *given, Random(0)),
    ],
)
@pytest.mark.parametrize(
    ("history", "cause"),
    [
        (["1123"], "Entry 1"),
        ([("1270", (0, 0))], "Guess 1"),
        ([("123", (0, 0))], "Guess 1"),
        ([(["1"], (0, 0))], "Guess 1"),
        ([("1123", (3, 2))], "Answer 1"),
        ([("1123", (1, -1))], "Answer 1"),
        ([("1123", "1.2")], "Answer 1"),
        ([("1123", (3, 1))], "No code fits"),
        ([("1123", (4, 0)), ("1124", (3, 0))], "already found at guess 1"),
    ],
)
def test_a_bad_history_is_refused(ask, history, cause):
    with pytest.raises(Refusal, match=cause):
        ask(pegs(10), history)


def test_a_solved_game_gets_no_hint_and_an_empty_one_no_review():
    with pytest.raises(Refusal, match="already found"):
        hint(pegs(10), played("1111", "1111"))
    with pytest.raises(Refusal, match="no guess to review"):
        review(pegs(10), [])
