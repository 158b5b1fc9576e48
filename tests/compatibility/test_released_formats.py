"""A database from each release opens whole, and its games go on through the buttons it posted.

The files beside this one are never changed. `python -m scripts.freeze` adds a new format's.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import fields
from pathlib import Path
from random import Random

import pytest

from bot.play.chores import outages, outbox, upkeep
from bot.play.people import standings
from bot.play.people.standings import Scope
from bot.play.runner import Actor
from bot.store.connection import open_store
from bot.store.destination import Destination
from bot.store.disk import files
from bot.store.jobs import lane_of
from bot.ui import ids
from engine.days.calendar import Period
from engine.records.standings import Leaderboard
from scripts import freeze
from tests.support.fakes import Clock
from tests.support.mocks import Caller, offline_bot
from tests.support.table import Table

FROZEN = sorted(Path(__file__).parent.glob("format-*.db"))
OPEN = [
    "score",
    "clues",
    "team",
    "daily",
    "score duel",
    "clues duel",
    "computer duel",
    "words duel",
]


class Release:
    """Alice, Bob and Mia come back after some hours to the messages that a release posted."""

    def __init__(self, bot, posted):
        self.posted = posted
        self.alice = Caller(bot, 1, "Alice", manager=True)
        self.bob, self.mia = Caller(bot, 2, "Bob"), Caller(bot, 3, "Mia")

    async def press(self, who, message, label):
        who.channel_id = self.posted["channels"].get(message, 20)
        return await who.send_id(self.posted["buttons"][message][label], on_card=True)

    async def fill(self, who, message, label, *fields):
        form = (await self.press(who, message, label)).modal
        return await who.send_id(form.custom_id, on_card=True, fields=fields)


@pytest.fixture(params=FROZEN, ids=lambda path: path.stem)
async def release(request, database):
    shutil.copy(request.param, database)
    async with open_store(database) as store, offline_bot(store, Clock("2026-03-10T20:00Z")) as bot:
        await bot.runner.write(outages.keep_time, was_down=True)
        await bot.runner.write(upkeep.sweep)
        yield Release(bot, json.loads(request.param.with_suffix(".json").read_text()))


async def test_games_in_progress_play_on(release):
    assert "`_ a n a n a`" in (await release.press(release.alice, "words duel open", "N")).text
    assert "still possible" in (await release.press(release.alice, "team open", "Hint")).text
    for game in OPEN:
        secret = "banana" if game == "words duel" else "1234"
        end = (await release.fill(release.alice, f"{game} open", "Guess", secret)).text
        assert ("Game over" if "duel" in game else "You win!") in end
        assert game == "words duel" or "`1243` " in end

    assert "Round 1 of 3" in (await release.press(release.mia, "challenge", "Accept")).text
    assert (
        "`_ _ _ _`"
        in (await release.fill(release.alice, "setting", "Set secret", "plum", "5")).text
    )


async def test_open_forms_and_questions_are_answered(release):
    alice, forms = release.alice, release.posted["forms"]
    alice.channel_id = release.posted["channels"]["score open"]
    assert (
        "`1243` **2.2**\n2\\. `5678` **0.0**"
        in (await alice.send_id(forms["guess"], True, ["5678"])).text
    )
    assert "blocked" in (await alice.send_id(forms["secret"], True, ["fig", "5"])).text
    question = await release.press(alice, "clues open", "Give up")
    assert "gave up" in (await alice.press(question, "Give up")).text
    assert "declined" in (await release.press(release.mia, "challenge", "Decline")).text
    assert "gave up" in (await release.press(alice, "confirm forfeit", "Give up")).text
    assert "Cancelled" in (await release.press(alice, "confirm reset", "Cancel")).text
    assert "off the leaderboards" in (await release.press(alice, "confirm reset", "Reset")).text
    assert "deleted" in (await release.press(alice, "confirm delete", "Delete")).text


async def test_finished_games_are_reviewed_and_played_again(release):
    for game in OPEN[:-1]:
        who = release.bob if game == "daily" else release.alice
        assert "1\\. `1234` " in (await release.press(who, f"{game} over", "Review")).text
    assert "Hi Alice" in (await release.press(release.alice, "score over", "Play again")).text
    assert (
        "Bob challenges Alice"
        in (await release.press(release.bob, "words duel over", "Rematch")).text
    )
    assert "Hi Mia" in (await release.press(release.mia, "daily result", "Play today's code")).text


async def test_records_and_settings_are_whole(release):
    alice = release.alice
    assert (
        f"Alice, you are **#1**: {release.posted.get('points', 165)} points"
        in (await release.press(alice, "leaderboard", "Next")).text
    )
    stats = (await alice.slash("stats", member=release.bob.member)).text
    assert f"0 wins, {release.posted.get('draws', 3)} draws, 0 losses\nRating 1000" in stats
    assert "1 of 1 solved · streak 1" in stats
    assert "Europe/Berlin" in (await alice.slash("manage settings")).text
    assert "### Duels" in (await release.press(alice, "help", "Duels")).text
    unwilling = Caller(alice.bot, 4, "Uma").member
    assert "turned challenges off" in (await alice.slash("challenge", member=unwilling)).text


def test_every_action_is_listed_and_keeps_its_fields_in_their_order():
    """If this fails, add the new action or field to actions.txt. Never change a released one."""
    listed = Path(__file__).with_name("actions.txt").read_text().splitlines()
    known = [
        " ".join([action, *(field.name for field in fields(kind))])
        for action, kind in ids.ACTIONS.items()
    ]
    assert sorted(known) == sorted(listed)


async def test_the_present_format_is_frozen_as_the_migrations_build_it(tmp_path):
    """If this fails, a released migration was edited, or a new one has no frozen database yet."""

    def schema(path):
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro&immutable=1", uri=True)) as db:
            return set(db.execute("SELECT name, sql FROM sqlite_master"))

    await freeze.freeze(tmp_path)
    name = f"format-{len(files.migrations())}.db"
    assert schema(tmp_path / name) == schema(Path(__file__).with_name(name))


async def test_a_rated_word_duel_of_format_1_finishes_rated_and_its_rematch_is_not(database):
    shutil.copy(FROZEN[0], database)
    posted = json.loads(FROZEN[0].with_suffix(".json").read_text())
    async with open_store(database) as store, offline_bot(store, Clock("2026-03-11T20:00Z")) as bot:
        await bot.runner.write(upkeep.resume)
        release = Release(bot, posted)
        end = await release.fill(release.alice, "words duel open", "Guess", "banana")
        assert "Alice **100** · Bob **100**" in end.text
        assert "Alice: rating 1000 (+0), provisional" in end.text
        assert "Unrated, as made-up words" in (await release.alice.press(end, "Rematch")).text


@pytest.mark.parametrize(
    ("duels", "opponents", "established"), [(6, 1, True), (5, 3, True), (5, 2, False)]
)
def test_ratings_of_format_1_keep_their_numbers_and_their_standing(
    database, duels, opponents, established
):
    shutil.copy(FROZEN[0], database)
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.execute("UPDATE ratings SET duels = ? WHERE user_id = 1", (duels,))
        for number in range(1, opponents):  # her three rated duels were against Bob
            db.execute(
                "UPDATE seats SET user_id = ? WHERE game_id = ? AND seat = 1",
                (100 + number, 13 + number),
            )
            db.execute(
                "INSERT INTO rivalries VALUES (10, 1, ?, 0, 1, 0, '2026-03-10', 1)", (100 + number,)
            )
    table = Table(database)
    page = table(
        standings.leaderboard,
        Actor(1, "Alice", 10, 20),
        Leaderboard.RATING,
        Period.ALL,
        Scope.SERVER,
    )
    assert (page.own.total.score, page.own.total.provisional) == (1000, not established)
    table.db.close()


def test_what_format_1_still_had_to_send_is_in_the_outbox(database):
    shutil.copy(FROZEN[0], database)
    with closing(sqlite3.connect(database)) as db:
        nonces = db.execute("SELECT nonce FROM owed ORDER BY id").fetchall()
    table = Table(database)
    assert table.sql("SELECT nonce FROM outbox ORDER BY id") == nonces != []
    lanes = table(outbox.due_lanes)
    assert [lane for lane in lanes if lane_of(table(outbox.next_job, lane).job) != lane] == []
    assert {lane.id for lane in lanes if lane.name == "dm"} == {1, 2}
    table.db.close()


@pytest.mark.parametrize("release", FROZEN[1:], indirect=True, ids=lambda path: path.stem)
async def test_words_races_and_open_challenges_play_on(release):
    alice, bob, mia = release.alice, release.bob, release.mia
    for game in ("word", "dictionary duel"):
        assert "`_ a n a n a`" in (await release.press(alice, f"{game} open", "N")).text
        assert "**1. banana**" in (await release.press(alice, f"{game} over", "Review")).text
    assert "Round 1 of 3" in (await release.press(mia, "open challenge", "Accept")).text

    assert "3 racers" in (await release.press(mia, "race lobby", "Join")).text
    assert "`1243` **2.2**" in (await release.press(alice, "race open", "Play")).refusal
    assert "Solved!" in (await release.fill(alice, "race own board", "Guess", "1234")).text
    assert "The next round opens" in (await release.press(alice, "race resting", "Play")).refusal
    assert "1\\. `1234` " in (await release.press(bob, "race over", "Review")).text
    assert "Bob starts a race" in (await release.press(bob, "race over", "Again")).text


@pytest.mark.parametrize("release", FROZEN[2:], indirect=True, ids=lambda path: path.stem)
async def test_pegs_puzzles_notes_bans_and_duels_anywhere_go_on(release):
    alice, bob = release.alice, release.bob
    form = (await release.press(alice, "score open", "Guess")).modal
    assert "not 7" in str(form.to_dict())
    assert "You win!" in (await release.fill(alice, "pegs open", "Guess", "1234")).text
    assert "Game over" in (await release.fill(alice, "pegs duel open", "Guess", "1234")).text

    alice.bot.runner.random = Random(0)  # to make puzzles with
    assert "Puzzle 2" in (await release.press(alice, "puzzle solved", "Next")).text
    solved = await release.fill(alice, "puzzle open", "Guess", release.posted["puzzle"])
    assert "Puzzle 3" in (await alice.press(solved, "Next")).text
    assert "Step 1" in (await release.press(bob, "puzzle over", "Explain")).text
    [shared] = (await release.press(bob, "puzzle over", "Share")).follow_ups
    assert "solved 1 puzzle" in shared.text

    assert "banned" in (await Caller(alice.bot, 5, "Troy").slash("play")).refusal
    bob.server_id = None
    assert "`1243` **2.2**" in (await release.fill(bob, "duel anywhere", "Guess", "1243")).text


def test_a_ping_that_format_1_gave_up_on_is_made_and_starts_the_clock(database):
    shutil.copy(FROZEN[0], database)
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.execute("DELETE FROM owed")
        db.execute("UPDATE games SET unheard = 1 WHERE mode = 'words' AND phase = 'guessing'")
    table = Table(database)
    [lane] = table(outbox.due_lanes)
    assert table.sql("SELECT id FROM games WHERE holds") == [(lane.id,)]
    table(outbox.ping_delivered, table(outbox.next_job, lane).job, Destination(10, 20), 5000, [1])
    assert table.sql("SELECT id FROM games WHERE holds") == []
    table.db.close()
