"""One clock serves a duel that waits for two players, and runs only once both could play."""

import pytest

from bot.play import lookup, moves
from bot.play.chores import boards, missed_dms, outbox, upkeep
from bot.play.games import dms, duels, secrets
from bot.store.jobs import Lane, Ping, Prompt, Redraw, lane_of
from bot.ui.boards import pings
from engine.codes.digits import Mode
from engine.games.duel_terms import Proposal
from engine.kinds import HOUR, MINUTE, Phase, Stop
from tests.support.table import ALICE, BOB


@pytest.fixture
def duel(table):
    return table(duels.accept, BOB, table(duels.challenge, ALICE, BOB, Proposal(Mode.SCORE)).id).id


def tell(table, duel, who):
    table(outbox.prompt_delivered, Prompt(duel, 0, who.user_id), table.clock(), repeated=False)


def after(table, duel, seconds):
    table.clock.now += seconds
    table(upkeep.sweep)
    return table(boards.current, duel)


def open_round(table, duel):
    for who in (ALICE, BOB):
        table(secrets.by_form, who, duel, "1234")


def test_a_player_who_is_told_an_hour_after_the_other_has_their_whole_time(table, duel):
    tell(table, duel, ALICE)
    table(secrets.by_form, ALICE, duel, "1234")
    assert after(table, duel, HOUR - 1).notice.unreached == (1,)
    tell(table, duel, BOB)
    assert not after(table, duel, 15 * MINUTE - 1).over
    assert after(table, duel, 1).duel.stopped_by == 1


def test_a_player_who_sets_a_code_untold_holds_the_clock_no_longer(table, duel):
    tell(table, duel, ALICE)
    table(secrets.by_form, BOB, duel, "1234")
    assert after(table, duel, 15 * MINUTE).duel.stop is Stop.TIMED_OUT


def test_only_the_player_whose_dm_fails_is_pinged_and_the_ping_tells_only_them(table, duel):
    table(outbox.refused, table(outbox.next_job, Lane("dm", BOB.user_id)))
    game = table(boards.current, duel)
    assert pings.to_ping(game) == (BOB.user_id,)
    table(outbox.ping_delivered, Ping(duel, 0, Phase.SETTING), game.destination, 1, [BOB.user_id])
    assert after(table, duel, 20 * MINUTE).notice.unreached == (0,)


def test_one_players_guesses_do_not_start_the_clock_of_the_other_who_is_untold(table, duel):
    open_round(table, duel)
    table(moves.guess, BOB, duel, "1234")
    table.reopen()
    assert not after(table, duel, 30 * MINUTE).over
    ended = after(table, duel, 30 * MINUTE).duel
    assert (ended.stop, ended.outcomes) == (Stop.CALLED_OFF, ())


def test_a_code_sent_while_the_bot_was_down_opens_the_round_and_both_are_pinged(table, duel):
    for who in (ALICE, BOB):
        tell(table, duel, who)
    table(secrets.by_form, ALICE, duel, "1234")
    sent_at = table.clock()
    table(missed_dms.expect)
    assert not after(table, duel, 30 * MINUTE).over
    table(dms.by_message, dms.DirectMessage(5, 50, BOB.user_id, "5678", sent_at=sent_at))
    game = table(boards.current, duel)
    assert (pings.to_ping(game), game.notice.unreached) == ((ALICE.user_id, BOB.user_id), (0, 1))


def test_missed_dms_hold_the_clock_until_both_players_are_read(table, duel):
    for who in (ALICE, BOB):
        tell(table, duel, who)
    table(missed_dms.expect)
    table.sql("DELETE FROM outbox")
    table(missed_dms.caught_up, ALICE.user_id)
    assert after(table, duel, 30 * MINUTE).notice.unreached == (1,)
    table(missed_dms.caught_up, BOB.user_id)
    assert after(table, duel, 15 * MINUTE).over


def test_a_refused_board_stops_the_clock_until_it_is_shown(table, duel):
    open_round(table, duel)
    table(moves.guess, ALICE, duel, "1234")
    table(outbox.refused, table(outbox.next_job, lane_of(Redraw(duel))))
    table(moves.show, BOB, duel)  # asking for the board is not seeing it
    assert not after(table, duel, 50 * MINUTE).over
    table(boards.shown_again, duel)
    assert table(lookup.by_id, duel).clock.deadline == table.clock() + 15 * MINUTE
