"""Which game `/guess` goes to, when one is of four pegs and another of four digits."""

import pytest

from bot.play import moves
from bot.play.games import duels, secrets, solo
from bot.play.which import WhichGame
from engine.codes.digits import Mode
from engine.games.duel_terms import Proposal
from tests.support.table import ALICE, BOB


@pytest.fixture
def games(table):
    """The ids of a solo game of pegs and of a duel of digits, which both wait for Bob's guess."""
    duel = table(duels.challenge, ALICE, BOB, Proposal(Mode.SCORE))
    table(duels.accept, BOB, duel.id)
    table(secrets.by_form, ALICE, duel.id, "1234")
    table(secrets.by_form, BOB, duel.id, "1234")
    return {"pegs": table(solo.start, BOB, Mode.PEGS).id, "digits": duel.id}


@pytest.mark.parametrize(
    ("guess", "meant"), [("7890", "digits"), ("1237", "digits"), ("🔴🔶⭐💚", "pegs")]
)
def test_a_guess_that_only_one_game_can_take_goes_there_unasked(table, games, guess, meant):
    assert table(moves.guess, BOB, None, guess).id == games[meant]


def test_a_guess_that_both_can_take_is_asked_about(table, games):
    with pytest.raises(WhichGame) as asked:
        table(moves.guess, BOB, None, "3456")
    assert {game.id for game in asked.value.games} == set(games.values())
