import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Refusal
from engine.advice import Level
from engine.games.duel import challenge
from engine.games.duel_terms import Proposal, Terms
from engine.games.duel_view import TieBreak
from engine.games.typed import Waiting, Wanted, chosen, meaning
from engine.kinds import Outcome, Phase, Stop
from engine.targets.code import CodeRules, CodeTarget
from engine.targets.context import Context
from engine.targets.modes import GameDefaults
from engine.targets.word import WordRules, WordTarget


def started(guesses=None, **terms):
    return challenge(Terms(WordRules(guesses), **terms)).accept(1)


def answer_prompt(duel, seat, line):
    """Type a line as the setter and, if asked what it means, pick the first meaning on offer."""
    waiting = Waiting(1, Wanted.SECRET, duel, seat, Context())
    found = meaning(line, [waiting])
    first = getattr(found, "readings", [found])[0]
    return chosen(line, waiting, getattr(first, "word", 0)).after


@pytest.mark.parametrize(
    ("guesses", "pattern", "points"),
    [("", "______", 0), ("a", "_a_a_a", 50), ("ab", "ba_a_a", 66), ("abn", "banana", 100)],
)
def test_word_points_are_the_share_revealed(guesses, pattern, points):
    target = WordTarget(WordRules(9), "banana", tuple(guesses))
    assert (target.pattern, target.duel_points) == (pattern, points)


def test_a_wrong_word_reveals_no_letter():
    assert WordTarget(WordRules(9), "banana").guess("bandit").pattern == "______"


@pytest.mark.parametrize(
    ("guesses", "points"),
    [(["1234"], 120), (["5678", "5679", "1234"], 100), (["1256", "2567"], 50), (["2567"], 12)],
)
def test_code_points(guesses, points):
    assert CodeTarget(CodeRules(guesses=3), "1234", tuple(guesses)).duel_points == points


@pytest.mark.parametrize(
    "lines", [["banana 9"], ["banana, 9"], ["||banana|| 9"], ["banana", "9"], ["fig", "banana 9"]]
)
def test_the_secret_and_allowance_come_together_or_apart(lines):
    duel = started()
    for line in lines:
        duel = answer_prompt(duel, 0, line)
    assert duel.set_by(0) == WordTarget(WordRules(9), "banana")


def test_a_fixed_allowance_is_not_the_setters_to_choose():
    assert answer_prompt(started(guesses=5), 0, "banana").set_by(0).rules.guesses == 5
    with pytest.raises(Refusal, match="guesses is always 5"):
        answer_prompt(started(guesses=5), 0, "banana 9")


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (lambda: challenge(Terms()).accept(0), "your own challenge"),
        (lambda: challenge(Terms()).guess(1, "a"), "not begun"),
        (lambda: started().accept(1), "already accepted"),
        (lambda: started().set_secret(1, "fig"), "sets a secret first"),
        (lambda: started().guess(0, "a"), "turn to set a secret"),
        (lambda: started().guess(1, "a"), "not your turn yet"),
        (lambda: started().set_secret(0, "fig", "3").guess(0, "a"), "not your turn"),
        (lambda: started().set_secret(0, "fig", "3").guess(1, "a").set_secret(0, "fog"), "begun"),
        (
            lambda: Proposal(level=Level.HARD).terms(GameDefaults(), against_computer=False),
            "against me",
        ),
        (
            lambda: Proposal(digits=5).terms(GameDefaults(), against_computer=False),
            "`digits` option",
        ),
        (lambda: Proposal(rounds=26).terms(GameDefaults(), against_computer=False), "1 to 25"),
    ],
)
def test_refusals_name_their_cause(move, cause):
    with pytest.raises(Refusal, match=cause):
        move()


def test_the_leader_who_gives_up_still_loses():
    duel = started().set_secret(0, "fig", "3").guess(1, "fig")
    assert duel.stopped(Stop.GAVE_UP, 1).outcomes == (Outcome.WIN, Outcome.LOSS)


@pytest.mark.parametrize(("seat", "opener"), [(0, 1), (1, 0)])
def test_whoever_asks_for_the_rematch_the_other_player_opens(seat, opener):
    assert started().rematch(seat).opener == opener


@given(st.integers(1, 3), st.data())
def test_any_duel_alternates_hides_open_secrets_and_goes_to_the_higher_total(rounds, data):
    duel, earned, broken, used = started(rounds=rounds), [0, 0], [0, 0], [0, 0]
    for turn in range(2 * rounds):
        setter, breaker = turn % 2, 1 - turn % 2
        word = data.draw(st.text("abcde", min_size=2, max_size=6))
        duel, tried = duel.set_secret(setter, word, "3"), set()
        for letter in data.draw(st.permutations("abcde")):
            if duel.turn == turn:
                assert duel.view().turns[turn].target.revealed is None
                duel, tried = duel.guess(breaker, letter), tried | {letter}
        earned[breaker] += 100 * sum(letter in tried for letter in word) // len(word)
        if tried >= set(word):
            broken[breaker] += 1
            used[breaker] += len(tried)

    assert duel.phase is Phase.OVER
    assert [duel.total(0), duel.total(1)] == [duel.view().total(0), duel.view().total(1)] == earned
    first, second = ((earned[seat], broken[seat], -used[seat]) for seat in (0, 1))
    assert duel.outcomes[0] == ("draw" if first == second else "win" if first > second else "loss")


def test_equal_totals_go_to_whoever_broke_more_secrets():
    duel = started(rounds=2).set_secret(0, "ab", "1").guess(1, "ab")
    duel = duel.set_secret(1, "ab", "1").guess(0, "a")
    duel = duel.set_secret(0, "ab", "1").guess(1, "z")
    duel = duel.set_secret(1, "ab", "1").guess(0, "a")
    assert (duel.total(0), duel.total(1)) == (100, 100)
    assert (duel.outcomes[1], duel.view().tie_break) == (Outcome.WIN, TieBreak.MORE_BROKEN)


@pytest.mark.parametrize(
    ("guesses", "points"), [(["banana"], 210), (["a", "n", "b"], 190), (["a"], 50)]
)
def test_a_dictionary_word_earns_ten_for_each_guess_left(guesses, points):
    assert WordRules(12, "en").target("banana", tuple(guesses)).duel_points == points


@pytest.mark.parametrize(
    ("secret", "typed", "pattern"),
    [
        ("œuvre", "o", "œ____"),
        ("œuvre", "oeuvre", "œuvre"),
        ("þorn", "Þ", "þ___"),
        ("cæsar", "æ", "_æ_a_"),
        ("straße", "grossen", "______"),  # it could have been right, so it costs a guess
        ("strasse", "straße", "strasse"),  # as version 1.0 stored it
    ],
)
def test_a_ligature_fills_one_position_and_may_be_spelt_out(secret, typed, pattern):
    target = WordRules(9).target(secret).guess(typed)
    assert (target.pattern, len(target.guesses)) == (pattern, 1)


def test_a_word_that_is_too_long_for_a_plain_secret_costs_nothing():
    with pytest.raises(Refusal, match="6 letters"):
        WordRules(9).target("banana").guess("strasse")
