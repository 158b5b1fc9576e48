import pytest

from engine import Refusal
from engine.games.race import Race
from engine.games.race_rounds import Round
from engine.kinds import Cost, Outcome, Phase, Stop
from engine.targets.code import CodeRules
from engine.targets.context import Context

MISSES = ["5678", "5679", "5670", "5687", "5697", "1256"]


def started(racers=3, rounds=2):
    race = Race(CodeRules(guesses=6), (Round("1234"),) * rounds, minutes=5)
    for seat in range(1, racers):
        race = race.join(seat)
    return race.start(0)


def play(race, seat, *guesses, at=0):
    for guess in guesses:
        race = race.guess(seat, guess, Context(time_left=300 - at))
    return race


def standings(race):
    return [(each.rank, each.seat, each.points, each.seconds) for each in race.rankings]


def test_points_are_a_duel_turns_and_equal_totals_go_to_the_lesser_time():
    race = play(play(started(4, rounds=1), 2, "1234", at=10), 1, "1234", at=20)
    race = play(race, 0, *MISSES, at=30).stopped(Stop.TIMED_OUT)
    assert standings(race) == [(1, 2, 150, 10), (2, 1, 150, 20), (3, 0, 50, 300)]
    assert [result.outcome for result in race.results].count(Outcome.WIN) == 1
    assert race.results[3].rank == 4


def test_a_missed_round_counts_in_full_and_is_not_waited_for_again():
    race = play(started(), 0, "1234", at=10).stopped(Stop.TIMED_OUT).stopped(Stop.TIMED_OUT)
    assert (race.phase, race.turn, race.awaited) == (Phase.GUESSING, 1, {0})
    race = play(play(race, 1, "1234", at=5), 0, "1234", at=50)
    assert race.phase is Phase.OVER
    assert standings(race) == [(1, 0, 300, 60), (2, 1, 150, 305)]


def test_a_round_with_no_guess_ends_the_race_on_the_points_so_far():
    race = (
        play(started(rounds=5), 1, "1234")
        .stopped(Stop.TIMED_OUT)
        .stopped(Stop.TIMED_OUT)
        .stopped(Stop.TIMED_OUT)
    )
    assert (race.phase, race.results[1].outcome) == (Phase.OVER, Outcome.WIN)
    assert started().stopped(Stop.TIMED_OUT).results == ()


def test_time_given_back_by_a_crash_puts_nobody_ahead_of_an_earlier_finisher():
    race = play(play(started(2, rounds=1), 0, "1234", at=40), 1, "1234", at=30)
    assert [seconds for *_, seconds in standings(race)] == [40, 40]


def test_nothing_is_revealed_to_a_loser_or_in_public_while_others_play():
    race = play(play(started(), 0, *MISSES), 1, "1234")
    public = repr(race.view())
    assert [text for text in ("1234", *MISSES) if text in public] == []
    assert "1234" not in repr(race.view(0)) + repr(race.export(0)) + repr(race.played_by(0))
    assert (
        race.stopped(Stop.TIMED_OUT).view(0).target.revealed
        == race.stopped(Stop.TIMED_OUT).view().revealed
        == "1234"
    )


def test_the_card_does_not_tell_breaking_the_code_from_running_out():
    assert play(started(), 0, *MISSES).view() == play(started(), 0, *MISSES[:5], "1234").view()


def test_the_starter_can_end_it_only_until_another_has_guessed():
    race = play(started(), 0, "5678")
    assert race.cost_of_giving_up(0) is Cost.RACE_ENDS
    race = play(race, 1, "5678")
    assert race.give_up(0).phase is Phase.GUESSING
    assert race.give_up(7, manager=True).results == ()


def test_a_round_ends_when_the_last_racer_it_waits_for_leaves():
    race = play(play(started(), 0, "1234"), 1, "1234")
    assert race.leave(2).phase is race.without_player(2, removed=True).phase is Phase.RESTING


def test_one_who_left_may_return_to_their_guesses_and_one_who_was_removed_may_not():
    race = play(started(), 1, "5678")
    assert race.leave(1).join(1).view(1).target.used == 1
    with pytest.raises(Refusal, match="manager has taken you out"):
        play(race.without_player(1, removed=True), 1, "1234")


@pytest.mark.parametrize("removed", [False, True])
@pytest.mark.parametrize("races", [False, True])
def test_any_racer_may_start_only_once_the_host_is_banned_or_deleted(races, removed):
    lobby = Race(CodeRules(guesses=6), (Round("1234"),), minutes=5).join(1)
    lobby = lobby if races else lobby.leave(0)
    with pytest.raises(Refusal, match="starter or a server manager"):
        lobby.start(1)
    assert lobby.without_player(0, removed=removed).start(1).phase is Phase.GUESSING


def test_a_host_who_does_not_race_can_end_it_only_until_somebody_has_guessed():
    race = started().leave(0)
    assert race.give_up(0).stop is Stop.CALLED_OFF
    with pytest.raises(Refusal, match="only a server manager"):
        play(race, 1, "5678").give_up(0)


def test_a_race_whose_only_guesser_deleted_their_data_has_no_result():
    race = play(started(rounds=1), 1, "1234").without_player(1, removed=False)
    assert race.stopped(Stop.TIMED_OUT).results == ()


def test_a_newcomer_can_win_from_the_seat_of_somebody_who_deleted_their_data_unplayed():
    race = started(rounds=1).without_player(1, removed=False)
    assert race.free_seat(3) == 1
    assert play(race, 1, "1234").stopped(Stop.TIMED_OUT).results[1].outcome is Outcome.WIN
