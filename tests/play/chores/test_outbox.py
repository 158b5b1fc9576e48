"""What follows when a job fails."""

from bot.play import moves
from bot.play.chores import outbox
from bot.play.games import duels
from bot.store.jobs import Lane
from engine.games.duel_terms import Proposal
from tests.support.table import ALICE, BOB


def test_a_setter_whose_dm_is_refused_is_called_though_they_asked_for_the_board(table):
    game = table(duels.challenge, ALICE, BOB, Proposal())
    table(duels.accept, BOB, game.id)
    table(moves.show, ALICE, game.id)
    lane = Lane("dm", ALICE.user_id)
    table(outbox.refused, table(outbox.next_job, lane))
    assert table.sql("SELECT kind FROM outbox WHERE detail = 'setting'") == [("call",)]
