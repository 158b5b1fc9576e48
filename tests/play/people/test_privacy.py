import json
import re
from dataclasses import replace
from random import Random

import pytest

from bot.play import moves
from bot.play.chores import membership, upkeep
from bot.play.chores.outages import Coverage
from bot.play.games import daily, dms, duels, secrets, solo
from bot.play.people import manage, moderation, privacy, visits
from bot.store import players
from engine.games.duel_terms import Proposal
from engine.records.standings import Tally
from tests.support.table import ALICE, BOB, MANAGER, SERVER

DAY = 86400


def tables(table):
    return [name for (name,) in table.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]


def everything(table):
    return str([table.sql(f"SELECT * FROM {name}") for name in tables(table)])


def leave_traces(table):
    """Put Alice in every table that can hold a person."""
    table.win_solo(ALICE)
    table.win_solo(replace(ALICE, server_id=11, channel_id=30))
    table.win_duel(BOB, ALICE)
    table(daily.play, ALICE, "1234")
    table(solo.start, ALICE, team=True)
    table(moves.save_notes, ALICE, table(solo.start, ALICE).id, "", "a note")
    table(duels.challenge, MANAGER, ALICE, Proposal())
    table(duels.challenge, ALICE, BOB, Proposal())
    table(dms.save_dm_channel, ALICE.user_id, 99)
    table(privacy.allow_challenges, ALICE.user_id, False)


@pytest.mark.parametrize("who", [ALICE, BOB])
def test_an_export_holds_no_secret_that_is_still_in_play(table, who):
    table.begin_duel(ALICE, BOB)
    table.codes.next = "9053"
    table(solo.start, who)
    table(daily.play, ALICE, "9053")
    table(daily.play, BOB, "5678")

    games = json.dumps(table(privacy.export, who.user_id)["games"])
    assert [secret for secret in ("banana", "9053") if secret in games] == []
    table.clock.now += 2 * DAY
    table(upkeep.sweep)
    games = json.dumps(table(privacy.export, who.user_id)["games"])
    assert "banana" in games
    assert "9053" in games


def test_an_export_covers_every_table_that_holds_people(table):
    leave_traces(table)
    exported = table(privacy.export, ALICE.user_id)
    personal = {
        name
        for name in tables(table)
        if any(c[1] == "user_id" for c in table.sql(f"PRAGMA table_info({name})"))
    }
    assert {name for name in personal if not exported.get(name)} == {"seats", "playing", "bans"}
    assert len(exported["games"]) == 8


def test_after_deletion_the_player_is_in_no_table_and_opponents_records_stand(table):
    leave_traces(table)
    rating = table.ranking("rating")[0]
    table(privacy.delete, ALICE.user_id)

    assert str(ALICE.user_id) not in everything(table)
    assert "Alice" not in everything(table)
    assert table.stats(BOB).record.duels == Tally(wins=1)
    assert (table.ranking("duels"), table.ranking("rating")) == ([(1, "Bob", 1)], [rating])
    assert table(moves.guess, BOB, None, "1234").solo.target.solved  # the team plays on
    table.reopen()
    assert b"Alice" not in table.path.read_bytes()


@pytest.mark.parametrize("escape", ["gives up", "times out", "deletes their data"])
def test_a_player_about_to_lose_cannot_deny_the_win(table, escape):
    game = table.begin_duel(ALICE, BOB)
    if escape == "gives up":
        table(moves.forfeit, BOB, game.id)
    elif escape == "times out":
        table.clock.now += 15 * 60
        table(upkeep.sweep)
    else:
        table(privacy.delete, BOB.user_id)
    assert table.ranking("duels")[0] == (1, "Alice", 1)
    assert table.stats(ALICE).rating.shown > 1000


def test_a_strangers_dm_leaves_no_trace(table):
    table(dms.by_message, dms.DirectMessage(1, 2, ALICE.user_id, "hello"))
    assert players.inbox(table.db, ALICE.user_id) is None


@pytest.mark.parametrize("invited_back", [False, True])
def test_a_servers_data_goes_30_days_after_the_bot_was_removed(table, invited_back):
    leave_traces(table)
    table(dms.save_dm_channel, BOB.user_id, 98)
    table(membership.reconcile, Coverage(1, {0}, {11}))
    table.clock.now += 30 * DAY - 1
    table(upkeep.tidy)
    assert table.ranking("solo")
    if invited_back:
        table(membership.reconcile, Coverage(1, {0}, {11, SERVER}))
    table.clock.now += 1
    table(upkeep.tidy)

    assert (str(BOB.user_id) in everything(table)) == invited_back
    assert table.ranking("solo", who=replace(ALICE, server_id=11)) == [(1, "Alice", 110)]


@pytest.mark.parametrize("allowance", ["9", ""])
def test_an_export_has_ids_as_text_and_ones_own_codeword_that_nobody_guessed_at(table, allowance):
    game = table(duels.challenge, ALICE, BOB, Proposal())
    table(duels.accept, BOB, game.id)
    table(secrets.by_form, ALICE, game.id, "banana", allowance)
    table(moves.forfeit, BOB, game.id)
    own, others = (json.dumps(table(privacy.export, who.user_id)) for who in (ALICE, BOB))
    assert ("banana" in own, "banana" in others) == (True, False)
    assert f'"opponent_id": "{BOB.user_id}"' in own
    assert not re.findall(r'_id": \d|: \d{16}', own)


def with_own_install(who):
    """The same member, after the bot has left their server."""
    return replace(who, bot_is_member=False, by_interaction=True)


def test_a_members_own_install_does_not_keep_a_removed_servers_data(table):
    table.win_solo(ALICE)
    table(membership.reconcile, Coverage(1, {0}, set()))
    table(visits.note_visit, with_own_install(BOB))
    table.clock.now += 30 * DAY
    table(upkeep.tidy)
    assert "Alice" not in everything(table)
    assert table.sql("SELECT id FROM servers") == []


def test_a_removed_servers_data_goes_but_no_game_that_is_being_played_there(table):
    leave_traces(table)
    table(manage.settings, MANAGER, manage.Changes(block="radish", timezone="Tokyo"))
    table(moderation.ban, MANAGER, 999)
    table(membership.reconcile, Coverage(1, {0}, {11}))
    table.clock.now += 30 * DAY
    table(solo.start, bob := with_own_install(BOB))
    table(upkeep.tidy)

    left = {
        name
        for name in tables(table)
        if any(c[1] == "server_id" for c in table.sql(f"PRAGMA table_info({name})"))
        and table.sql(f"SELECT 1 FROM {name} WHERE server_id = ?", SERVER)
    }
    assert left == {"games", "players"}
    assert table.sql("SELECT name FROM players WHERE server_id = ?", SERVER) == [("Bob",)]
    assert not any(setting in everything(table) for setting in ("radish", "Tokyo"))
    assert table(moves.guess, bob, None, "1234").solo.target.solved


def test_the_id_of_the_dm_that_gave_a_secret_is_exported_and_goes_with_the_duel(table):
    game = table(duels.challenge, ALICE, BOB, Proposal())
    table(duels.accept, BOB, game.id)
    table(dms.by_message, dms.DirectMessage(777_000_777, 2, ALICE.user_id, "banana 9"))
    found = [
        "777000777" in json.dumps(table(privacy.export, who.user_id)["secret_dms"])
        for who in (ALICE, BOB)
    ]
    assert found == [True, False]
    table(privacy.delete, ALICE.user_id)
    assert "777000777" not in everything(table)


def duel_counts(table, one, another):
    return table.win_duel(one, another).seats[0].counted


@pytest.mark.parametrize("seed", range(12))
def test_three_duels_a_day_count_whoever_deletes_their_data_and_when(table, seed):
    random = Random(seed)
    for _ in range(2):
        counted = []
        for _ in range(6):
            counted.append(duel_counts(table, *random.sample([ALICE, BOB], 2)))
            for who in random.choices([ALICE, BOB], k=random.randrange(3)):
                table(privacy.delete, who.user_id)
                assert str(who.user_id) not in everything(table)
            table(upkeep.tidy)
        assert counted == [True] * 3 + [False] * 3
        table.clock.now += DAY


def test_a_duel_that_a_deletion_ends_stays_counted_only_if_it_has_a_result(table):
    table(duels.accept, BOB, table(duels.challenge, ALICE, BOB, Proposal()).id)
    table(privacy.delete, BOB.user_id)
    table.begin_duel(ALICE, BOB)
    table(privacy.delete, BOB.user_id)
    assert [duel_counts(table, ALICE, BOB) for _ in range(3)] == [True, True, False]
    assert table.ranking("duels") == [(1, "Alice", 3)]


def test_what_is_kept_of_a_pairs_duels_bars_nothing_else_and_goes_at_midnight(table):
    table.win_duel(MANAGER, BOB)
    table.clock.now += DAY
    for _ in range(4):
        table.win_duel(ALICE, BOB)
    table(privacy.delete, BOB.user_id)
    assert table.sql("SELECT count(DISTINCT digest) FROM spent_attempts") == [(3,)]
    assert duel_counts(table, MANAGER, BOB)
    assert duel_counts(table, *(replace(who, server_id=11, channel_id=30) for who in (ALICE, BOB)))
    assert table(daily.play, BOB, "1234").solo.target.solved

    table.clock.now += DAY / 2
    table(upkeep.tidy)
    assert table.sql("SELECT * FROM spent_attempts") == []
