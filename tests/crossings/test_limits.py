"""Which actions count toward the limits on public posts and on challenges."""

import pytest

from bot.play import moves
from bot.play.games import daily, duels, puzzles, solo
from bot.play.limits import PUBLIC_GAMES_A_MINUTE, public_posts
from bot.play.people import privacy
from engine.errors import Refusal
from engine.kinds import MINUTE
from tests.crossings.steps import end_a_streak_of_one
from tests.support.table import ALICE, BOB


@pytest.fixture
def limited(table):
    """The table, with one limit on public posts for all its use cases, as a running bot has."""
    limit = public_posts()

    def under_the_limit(tx, use_case, *args):
        tx.post_limit = limit
        return use_case(tx, *args)

    return lambda use_case, *args: table(under_the_limit, use_case, *args)


def start_public_games(limited, count):
    for _ in range(count):
        limited(moves.give_up, ALICE, limited(solo.start, ALICE).id)


def test_a_share_at_the_limit_is_refused_and_can_be_made_a_minute_later(table, limited):
    streak = end_a_streak_of_one(limited, ALICE)
    start_public_games(limited, PUBLIC_GAMES_A_MINUTE)
    with pytest.raises(Refusal, match="a minute"):
        limited(puzzles.share, ALICE, streak.id)
    table.clock.now += MINUTE
    assert limited(puzzles.share, ALICE, streak.id).id == streak.id


def test_a_share_counts_toward_the_limit_on_public_games(limited):
    limited(puzzles.share, ALICE, end_a_streak_of_one(limited, ALICE).id)
    start_public_games(limited, PUBLIC_GAMES_A_MINUTE - 1)
    with pytest.raises(Refusal, match="a minute"):
        limited(solo.start, ALICE)


def test_private_games_can_be_played_at_the_limit(limited):
    start_public_games(limited, PUBLIC_GAMES_A_MINUTE)
    assert limited(daily.play, ALICE, "1234").solo.target.solved
    assert end_a_streak_of_one(limited, ALICE).over


def test_a_rematch_is_no_way_round_a_member_turning_challenges_off(table):
    duel = table.win_duel(ALICE, BOB, guesses=None)
    table(privacy.allow_challenges, BOB.user_id, False)
    with pytest.raises(Refusal, match="challenges off"):
        table(duels.rematch, ALICE, duel.id)
    table(privacy.allow_challenges, BOB.user_id, True)
    assert not table(duels.rematch, ALICE, duel.id).over
