"""A board that may not show its game's last move is redrawn, unless an answer is about to."""

import pytest

from bot.play import moves
from bot.play.chores import boards, upkeep
from bot.play.games import solo
from tests.support.table import ALICE


@pytest.mark.parametrize(
    ("seconds", "answering", "redraws"), [(0, True, 0), (5, True, 1), (0, False, 1)]
)
def test_a_fresh_move_is_left_to_its_answer_except_after_a_gap(table, seconds, answering, redraws):
    game = table(boards.answering, ALICE, None, lambda tx: solo.start(tx, ALICE))
    table(boards.adopt, game, 500, game.version)
    table(boards.answering, ALICE, None, lambda tx: moves.guess(tx, ALICE, game.id, "5678"))
    table.clock.now += seconds
    table(upkeep.tidy, answering=answering)
    assert table.sql("SELECT count(*) FROM outbox WHERE kind = 'redraw'") == [(redraws,)]
