"""The rules of a duel in which both codes are broken at once, over seeded games."""

from itertools import permutations
from random import Random

import pytest

from engine.advice import Level
from engine.games.duel import challenge
from engine.games.duel_terms import Pace, Terms
from engine.games.duel_view import TieBreak
from engine.kinds import Outcome, Phase
from engine.targets.code import CodeRules

CODES = ["".join(code) for code in permutations("0123", 3)]


def opened(duel, codes=("012", "012")):
    return duel.set_secret(0, codes[0]).set_secret(1, codes[1])


def started(rounds=1, pace=Pace.LIVE):
    return challenge(Terms(CodeRules("score", 3, 6), rounds, pace, at_once=True)).accept(1)


@pytest.mark.parametrize("pace", [Pace.LIVE, Pace.SLOW])
def test_what_the_board_says_the_last_player_needs_is_what_wins(pace):
    random, checked = Random(0), 0
    for _ in range(150):
        duel = started(random.randint(1, 3), pace)
        while duel.phase is not Phase.OVER and duel.view().need is None:
            if duel.phase is Phase.SETTING:
                duel = opened(duel, random.choices(CODES[:8], k=2))
            seat = random.choice(duel.waiting_for)
            tried = duel.set_by(1 - seat).guesses
            duel = duel.guess(seat, random.choice([c for c in CODES[:8] if c not in tried]))
        [seat], need = duel.waiting_for, duel.view().need
        within, used = need.wins_within, len(duel.set_by(1 - seat).guesses)
        while duel.phase is not Phase.OVER:
            target = duel.set_by(1 - seat)
            wins = duel.guess(seat, target.secret).outcomes[seat] is Outcome.WIN
            assert wins == (len(target.guesses) < within)
            checked += wins
            if not within and len(target.guesses) == used:
                assert need.can_draw == (Outcome.DRAW in duel.guess(seat, target.secret).outcomes)
            duel = duel.guess(seat, CODES[8 + len(target.guesses)])
        assert duel.outcomes[seat] is Outcome.WIN or not need.is_ahead
    assert checked > 50


@pytest.mark.parametrize(
    ("firsts", "winner"), [([0, 1], None), ([1, 0, 1], 1), ([0, 0, 1], 0), ([1], 1)]
)
def test_a_tie_goes_to_whoever_was_first_in_more_rounds(firsts, winner):
    duel = started(len(firsts))
    for first in firsts:
        duel = opened(duel).guess(first, "012").guess(1 - first, "012")
    assert [seat for seat in (0, 1) if duel.outcomes[seat] is Outcome.WIN] == [winner][
        : winner is not None
    ]
    assert duel.view().tie_break is (None if winner is None else TieBreak.FIRST)


def test_being_first_decides_nothing_against_the_computer():
    duel = challenge(Terms(CodeRules("score", 3, 6), level=Level.HARD, at_once=True))
    duel = duel.set_secret(0, "012").guess(1, "012")
    assert duel.view().turns[0].target.used == 0
    assert duel.guess(0, duel.set_by(1).secret).outcomes == (Outcome.DRAW, Outcome.DRAW)


def test_duels_that_differ_only_in_hidden_codes_look_alike():
    one, another = (started().set_secret(1, code) for code in ("012", "345"))
    assert one.view() == another.view()
    one, another = (each.set_secret(0, "678").guess(1, "678") for each in (one, another))
    assert one.view(0) == another.view(0)
