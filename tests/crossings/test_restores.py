"""What the first start from a backup does to the jobs and games that the backup holds."""

from random import Random

import pytest

from bot.play import moves
from bot.play.chores import upkeep
from bot.play.games import daily, puzzles, solo
from bot.play.people import privacy
from bot.store.jobs import ResultsPost
from engine import Refusal, deduction
from engine.kinds import Phase, Stop
from engine.targets.word import WordMode
from tests.crossings.steps import take_jobs
from tests.play.chores.test_restored_dailies import back_up, restore
from tests.support.table import ALICE, BOB


@pytest.mark.parametrize(("from_backup", "posts"), [(False, 1), (True, 0)])
def test_a_waiting_job_is_done_after_a_restart_but_not_after_a_restore(table, from_backup, posts):
    table(daily.play, ALICE, "1234")
    table.sql("UPDATE bot SET restored = ?", from_backup)
    table.reopen()
    table(upkeep.resume)
    assert len(take_jobs(table, ResultsPost)) == posts


@pytest.mark.parametrize(("options", "secret"), [((), "1234"), ((WordMode.DICTIONARY,), "banana")])
def test_a_solo_game_goes_on_for_no_points_and_the_next_earns_them(table, options, secret):
    game = table(solo.start, ALICE, *options)
    back_up(table)
    table(moves.forfeit, ALICE, game.id)
    restore(table, next_code="1234")
    table.reopen()
    won = table(moves.guess, ALICE, game.id, secret).solo
    assert (won.target.solved, won.points, table.ranking("solo")) == (True, 0, [])
    assert table.sql("SELECT * FROM progress") == table.sql("SELECT * FROM records") == []
    assert table.win_solo(ALICE).solo.points == 110


def deal(table, seed):
    """Go on to the streak's next puzzle. Returns its board and its answer."""
    puzzle = deduction.make(1, Random(seed))
    board = table(puzzles.play, ALICE, dict.fromkeys(range(1, 9), puzzle))
    assert board.state.target.history == puzzle.clues
    return board, puzzle.answer


def answer(table, board, text):
    return table(moves.guess, ALICE, board.id, text, board.state.target_key).state


def test_a_streak_goes_on_with_a_new_puzzle_that_no_old_board_answers(table):
    answer(table, *deal(table, 1))
    old = [deal(table, 2)]
    back_up(table)
    table(moves.forfeit, ALICE, old[0][0].id)
    for seed in (3, 4):  # the same backup twice
        restore(table)
        table.reopen()
        assert table.ranking("puzzles") == [(1, "Alice", 1)]
        with pytest.raises(Refusal, match="no longer in play"):
            table(moves.guess, ALICE, old[0][0].id, old[0][1])

        new = deal(table, seed)
        table.reopen()
        for each in old:
            with pytest.raises(Refusal, match="no longer in play"):
                answer(table, *each)
        assert answer(table, *new).solved == 2
        assert table.ranking("puzzles") == [(1, "Alice", 2)]
        assert table.stats(ALICE).record.best_puzzle_streak == 2
        old.append(new)


def test_a_board_from_after_the_backup_does_not_answer_the_puzzle_that_takes_its_number(table):
    answer(table, *deal(table, 1))
    back_up(table)
    lost = deal(table, 2)
    restore(table)
    board, _ = deal(table, 3)
    with pytest.raises(Refusal, match="no longer in play"):
        answer(table, *lost)
    assert table(moves.view, ALICE, board.id).state.phase is Phase.GUESSING


def test_a_streak_with_nothing_solved_starts_afresh(table):
    board, known = deal(table, 1)
    back_up(table)
    restore(table)
    with pytest.raises(Refusal, match="streak has ended"):
        answer(table, board, known)
    assert table(moves.view, ALICE, board.id).state.stop is Stop.RESTORED
    assert answer(table, *deal(table, 2)).solved == 1


def test_a_pairs_duels_stay_counted_when_a_deletion_is_repeated(table):
    for _ in range(3):
        table.win_duel(ALICE, BOB)
    back_up(table)
    table(privacy.delete, BOB.user_id)
    restore(table)
    assert table.sql("SELECT * FROM rivalries") == []
    assert not table.win_duel(ALICE, BOB).seats[0].counted
