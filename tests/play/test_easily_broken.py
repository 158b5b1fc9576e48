"""Rules that a change of one line would break without any whole game looking wrong."""

from dataclasses import replace

import pytest
from openskill.models import PlackettLuce

from bot.play import lookup, moves
from bot.play.chores import missed_dms
from bot.play.games import duels, races
from bot.play.people import manage, privacy
from bot.store import records
from engine.errors import Refusal
from engine.games.duel_terms import Proposal
from tests.support.table import ALICE, BOB, MANAGER, SERVER

DAY = 86400


def test_a_removed_racer_loses_their_rank_and_stays_out_after_a_reload(table):
    race = table(races.propose, ALICE, rounds=2)
    table(races.join, BOB, race.id)
    table(races.start, ALICE, race.id)
    table(moves.guess, BOB, race.id, "1234")
    table(moves.guess, ALICE, race.id, "5678")
    table(moves.guess, ALICE, race.id, "1234")
    assert [each.seat for each in table(races.card, ALICE, race.id).state.rankings] == [1, 0]

    table(manage.end_games, MANAGER, BOB.user_id)
    table.reopen()

    assert [each.seat for each in table(races.card, ALICE, race.id).state.rankings] == [0]
    with pytest.raises(Refusal, match="taken you out"):
        table(races.join, BOB, race.id)


def test_a_series_of_duels_is_rated_as_openskill_alone_rates_it(table):
    model = PlackettLuce()
    expected = {ALICE: model.rating(), BOB: model.rating()}
    for winner, loser in [(ALICE, BOB)] * 2 + [(BOB, ALICE), (ALICE, BOB), (BOB, ALICE)]:
        table.clock.now += DAY
        table.win_duel(winner, loser)
        [[expected[winner]], [expected[loser]]] = model.rate(
            [[expected[winner]], [expected[loser]]]
        )
        for player, rating in expected.items():
            stored = table.stats(player).rating
            assert (stored.mu, stored.sigma) == pytest.approx((rating.mu, rating.sigma))


def test_unrated_duels_make_no_rated_opponents(table):
    for number in range(3):
        table.win_duel(ALICE, replace(BOB, user_id=number + 1), guesses=None)
    for _ in range(5):
        table.clock.now += DAY
        table.win_duel(ALICE, BOB)
    assert records.rated_opponents(table.db, SERVER, ALICE.user_id) == 1
    assert not table.stats(ALICE).rating.established


def test_deleting_takes_a_players_dms_and_id_out_of_the_outbox(table):
    game = table(duels.challenge, ALICE, BOB, Proposal())
    table(duels.accept, BOB, game.id)
    table(missed_dms.expect)
    theirs = "SELECT lane FROM outbox WHERE ? IN (lane_id, number) ORDER BY lane"
    assert table.sql(theirs, ALICE.user_id) == [("dm",), ("history",)]

    table(privacy.delete, ALICE.user_id)

    assert table(lookup.find, game.id)  # or its jobs would have gone with it
    assert table.sql(theirs, ALICE.user_id) == []
