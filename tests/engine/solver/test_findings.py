"""The facts and reasons of hints, checked against a plain list of codes and by the pencil."""

import string
from itertools import permutations, product
from random import Random

import pytest

from engine import DigitRules, Refusal, Score, new_secret
from engine.codes.digits import answer
from engine.deduction import as_puzzle, explain
from engine.solver.codes.hints import hint
from engine.solver.codes.review import review
from engine.steps import Claim, Step
from tests.support.pencil import Reader

GAMES = {3: 30, 4: 25, 5: 5}


def every_code(rules):
    if rules.mode == "pegs":
        return list(map("".join, product("123456", repeat=4)))
    return list(map("".join, permutations(string.digits, rules.digits)))


def positions(rules, games, most=9):
    """Yield each history, with the codes that fit before and after its last guess.

    The player guesses a possible code half of the time, and otherwise any.
    """
    random, start = Random(f"{rules}"), every_code(rules)
    for _ in range(games):
        secret, codes, history = new_secret(rules, random), start, []
        while len(history) < most:
            guess = random.choice(random.choice([codes, start]))
            if guess == secret:
                break
            given = answer(rules.mode, secret, guess)
            history = [*history, (guess, given)]
            before, codes = codes, [c for c in codes if answer(rules.mode, c, guess) == given]
            yield history, before, codes


def holds(fact, code):
    if fact.position:
        return code[fact.position - 1] == fact.digit
    return (fact.digit in code) == fact.is_in


def certain(rules, codes):
    alphabet, places = rules.mode.traits.alphabet, range(1, rules.digits + 1)
    claims = [Claim(digit, is_in) for digit in alphabet for is_in in (True, False)]
    claims += [Claim(digit, position=at) for digit in alphabet for at in places]
    return {claim for claim in claims if all(holds(claim, code) for code in codes)}


def on_board(history):
    shown = set()
    for guess, given in history:
        for at, digit in enumerate(guess):
            clue = "wrong" if given == (0, 0) else None if isinstance(given, Score) else given[at]
            if clue:
                shown.add(Claim(digit, clue != "wrong"))
            if clue == "correct":
                shown.add(Claim(digit, position=at + 1))
    return shown


def follow(history, findings):
    """Read a hint's steps in turn, with only the board and the steps so far to go by."""
    reader, numbers = Reader(len(history[0][0])), {g: n for n, (g, _) in enumerate(history, 1)}
    for finding in findings:
        assert not reader.has_marked(finding.fact)
        if not finding.reasoning:
            reader.take(finding.fact)
            continue
        sheet = finding.known or Reader(reader.length).sheet
        assert list(map(set, sheet.positions)) == reader.sheet.positions
        assert set(sheet.known) == reader.sheet.known
        said = [sentence.fields for line in finding.reasoning for sentence in line]
        quoted = tuple(numbers[fields["code"]] for fields in said if "score" in fields)
        reader.follow(Step(quoted, finding.reasoning, None), history)
        assert reader.has_marked(finding.fact)
        assert len(finding.reasoning) <= 8
    return reader


@pytest.mark.parametrize("digits", GAMES)
def test_every_fact_is_true_every_step_follows_and_the_steps_tell_all_that_is_certain(digits):
    rules, reasoned = DigitRules(digits=digits), 0
    for history, _, codes in positions(rules, GAMES[digits]):
        found = hint(rules, history).findings
        facts = certain(rules, codes) - on_board(history)
        reader = follow(history, found)

        assert {finding.fact for finding in found} <= facts
        assert all(map(reader.has_marked, facts))
        assert all(digit in reader.sheet.positions[at] for c in codes for at, digit in enumerate(c))
        reasoned += sum(bool(finding.reasoning) for finding in found)
    assert reasoned > 50


@pytest.mark.parametrize(
    ("rules", "games"),
    [(DigitRules("clues", 4), 15), (DigitRules("pegs"), 15), (DigitRules("score", 6), 2)],
    ids=["clues", "pegs", "six digits"],
)
def test_other_codes_get_each_fact_alone(rules, games):
    told = 0
    for history, _, codes in positions(rules, games):
        found, facts = hint(rules, history).findings, certain(rules, codes) - on_board(history)
        implied = {Claim(fact.digit) for fact in facts if fact.position}

        assert sorted(finding.fact for finding in found) == sorted(facts - implied)
        assert not any(finding.reasoning for finding in found)
        told += len(found)
    assert told > 10


@pytest.mark.parametrize("mode", ["score", "clues", "pegs"])
def test_a_fact_is_called_overlooked_only_if_it_was_knowable_and_the_guess_went_against_it(mode):
    rules, overlooked = DigitRules(mode), 0
    for history, before, _ in positions(rules, 10):
        known = certain(rules, before)
        for finding in hint(rules, history).findings:
            expected = finding.fact in known and not holds(finding.fact, history[-1][0])
            assert finding.overlooked == expected
            overlooked += expected
    assert overlooked


def first_fact(secret, *guesses):
    history = [(guess, answer(DigitRules().mode, secret, guess)) for guess in guesses]
    return hint(DigitRules(), history).findings[0]


def test_an_overlooked_fact_comes_first_and_then_one_that_is_new():
    opening = "3856", "0219"  # these show that 4 and 7 are in

    assert first_fact("4702", *opening).fact in (Claim("4"), Claim("7"))
    careless = first_fact("4702", *opening, "4190")
    assert (careless.fact, careless.overlooked) == (Claim("7"), True)
    assert first_fact("4702", *opening, "7419").fact not in (Claim("4"), Claim("7"))


def test_once_a_score_has_all_the_digits_the_hint_is_about_their_positions():
    assert first_fact("9218", "9230", "9281").fact.position


def test_a_long_game_is_reasoned_about_and_explained():
    rules, random = DigitRules(digits=5), Random(1)
    guesses = {new_secret(rules, random): None for _ in range(499)}
    history = [(guess, answer(rules.mode, "70314", guess)) for guess in guesses]

    found = hint(rules, history).findings

    assert found[0].reasoning
    assert follow(history, found).placed == {digit: at for at, digit in enumerate("70314")}
    reader = Reader(5)
    for step in explain(history):
        reader.follow(step, history)


@pytest.mark.parametrize("digits", GAMES)
def test_guesses_that_leave_one_code_are_explained_as_a_puzzle_is(digits):
    explained = 0
    for history, _, codes in positions(DigitRules(digits=digits), GAMES[digits]):
        puzzle = as_puzzle(history)
        assert (puzzle and puzzle.answer) == (codes[0] if len(codes) == 1 else None)
        try:
            steps = explain(history) if puzzle else ()
        except Refusal:
            continue
        reader = Reader(digits)
        for step in steps:
            reader.follow(step, history)
        explained += bool(steps)
    assert explained > 3


@pytest.mark.parametrize("mode", ["score", "clues", "pegs"])
def test_worst_cases_and_lists_are_those_of_a_plain_list_of_codes(mode):
    rules = DigitRules(mode)

    def worst(codes, guess):
        answers = [answer(rules.mode, code, guess) for code in codes if code != guess]
        return max(map(answers.count, set(answers)), default=0)

    for history, before, codes in positions(rules, 3, most=6):
        found, step = hint(rules, history), review(rules, history).guesses[-1]

        assert found.listed == step.listed == (tuple(codes) if len(codes) <= 10 else ())
        assert found.worst == worst(codes, found.guess)
        assert step.worst == worst(before, step.guess)
        assert step.solver_worst == worst(before, step.solver_guess)
