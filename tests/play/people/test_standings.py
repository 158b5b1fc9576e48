from dataclasses import replace

import pytest

from bot.play import moves
from bot.play.games import duels, secrets
from bot.play.people import manage, standings
from bot.play.people.manage import Changes
from bot.play.people.standings import Scope
from bot.play.runner import Actor
from engine import Refusal
from engine.codes.digits import Mode
from engine.days.calendar import Period, Streak
from engine.games.duel_terms import Pace, Proposal, Stakes
from engine.records.standings import Leaderboard, Tally
from tests.support.table import ALICE, BOB, CHANNEL, MANAGER, SERVER


def test_ties_share_a_rank_across_pages(table):
    for number in range(13):
        table.win_solo(Actor(number + 1, "p", SERVER, CHANNEL), misses=(number > 1) + (number > 11))
    pages = [
        table(standings.leaderboard, ALICE, Leaderboard.SOLO, Period.ALL, Scope.SERVER, n)
        for n in (0, 7)
    ]
    assert [line.rank for page in pages for line in page.lines] == [1, 1, *[3] * 10, 13]


def test_weeks_and_months_turn_in_the_servers_time_zone(table):
    table(manage.settings, MANAGER, Changes(timezone="Asia/Tokyo"))
    table.clock.set("2026-05-31T23:59+09:00")  # a Sunday
    table.win_solo(ALICE)
    table.clock.set("2026-06-01T00:01+09:00")
    table.win_solo(BOB, misses=1)

    assert table.ranking("solo") == [(1, "Alice", 110), (2, "Bob", 100)]
    assert table.ranking("solo", "week") == table.ranking("solo", "month") == [(1, "Bob", 100)]
    table.clock.set("2026-06-08T00:01+09:00")
    assert (table.ranking("solo", "week"), len(table.ranking("solo", "month"))) == ([], 1)


def test_scopes_keep_channels_and_servers_apart(table):
    table.win_solo(ALICE)
    table.win_solo(replace(ALICE, channel_id=21, name="Alicia"))
    table.win_solo(replace(BOB, server_id=11, channel_id=22))
    assert table.ranking("solo") == [(1, "Alicia", 220)]
    assert table.ranking("solo", scope="channel") == [(1, "Alicia", 110)]


def test_of_ten_wins_traded_in_a_day_three_count(table):
    games = [table.win_duel(*pair) for pair in [(ALICE, BOB), (BOB, ALICE)] * 5]
    assert [game.seats[0].counted for game in games] == [True] * 3 + [False] * 7
    assert table.ranking("duels") == [(1, "Alice", 2), (2, "Bob", 1)]
    assert table.stats(ALICE).rating.duels == 3
    assert table.stats(ALICE).record.duels == Tally(5, 0, 5)

    table.clock.now += 86400
    table.win_duel(BOB, ALICE)
    assert table.ranking("duels") == [(1, "Alice", 2), (1, "Bob", 2)]


@pytest.mark.parametrize("guesses", [None, 7])
def test_free_letters_and_few_guesses_are_unrated(table, guesses):
    table.win_duel(ALICE, BOB, guesses=guesses)
    assert (table.ranking("rating"), table.ranking("duels")) == ([], [(1, "Alice", 1)])


def test_a_rating_is_provisional_until_five_duels_against_three_opponents(table):
    carol, dave = (Actor(number, "p", SERVER, CHANNEL) for number in (5, 6))
    alices, mias = [], []
    for opponent in (BOB, BOB, carol, dave, dave, dave):
        table.clock.now += 86400
        alices.append(table.win_duel(ALICE, BOB).seats[0])
        mias.append(table.win_duel(opponent, MANAGER).seats[1])
    assert [seat.provisional for seat in alices] == [True] * 6
    assert [seat.provisional for seat in mias] == [True] * 4 + [False] * 2
    assert all(seat.rating_change > 0 for seat in alices)

    rating = 1000 + sum(seat.rating_change for seat in alices)
    assert table.ranking("rating")[:2] == [(1, "Mia", mias[-1].rating), (2, "Alice", rating)]
    assert (
        table(standings.leaderboard, ALICE, Leaderboard.RATING, Period.ALL, Scope.SERVER).own.rank
        == 2
    )

    table(manage.reset, MANAGER, MANAGER.user_id)
    for _ in range(5):
        table.clock.now += 86400
        seat = table.win_duel(MANAGER, BOB).seats[0]
    assert seat.provisional


def test_ratings_have_no_period(table):
    with pytest.raises(Refusal, match="all-time"):
        standings.require_possible(Leaderboard.RATING, Period.WEEK, standings.Scope.SERVER)


def test_a_reset_clears_boards_and_ratings_but_not_statistics(table):
    table.win_solo(ALICE)
    table.win_duel(ALICE, BOB)
    table(manage.reset, MANAGER, None)
    assert [table.ranking(board) for board in Leaderboard] == [[]] * len(Leaderboard)
    assert table.stats(ALICE).rating.duels == 0
    assert table.stats(ALICE).record.streak == Streak(1, 1)


def test_a_draw_between_equals_moves_no_rating(table):
    game = table(duels.challenge, ALICE, BOB, Proposal(Mode.SCORE, pace=Pace.SLOW))
    table(duels.accept, BOB, game.id)
    for setter in (ALICE, BOB):
        table(secrets.by_form, setter, game.id, "1234")
    for breaker in (ALICE, BOB):
        game = table(moves.guess, breaker, game.id, "1234")
    assert [(seat.rating, seat.rating_change) for seat in game.seats] == [(1000, 0)] * 2
    assert table.ranking("rating") == [(1, "Alice", 1000), (1, "Bob", 1000)]


def test_a_pairs_places_are_taken_at_accept_and_given_back_without_a_result(table):
    open_duels = [
        table.begin_duel(replace(ALICE, channel_id=n), replace(BOB, channel_id=n))
        for n in range(1, 4)
    ]
    card = table(duels.challenge, ALICE, BOB, Proposal(Mode.SCORE))
    assert card.duel.stakes is Stakes.OVER_THE_LIMIT
    table(
        manage.end_games,
        replace(MANAGER, channel_id=open_duels[0].destination.channel_id),
        BOB.user_id,
    )
    assert table(duels.accept, BOB, card.id).duel.stakes is Stakes.RATED


def test_a_reset_gives_a_pair_a_fresh_start(table):
    for _ in range(3):
        table.win_duel(ALICE, BOB)
    table(manage.reset, MANAGER, BOB.user_id)
    table.win_duel(BOB, ALICE)
    assert table.ranking("duels") == [(1, "Alice", 3), (2, "Bob", 1)]
