"""Moderators can stop a troll, and the limits on nuisance hold without them."""

import asyncio
import json
from dataclasses import replace
from unittest.mock import patch

import discord
import pytest

from bot.play.games import duels, races
from bot.play.people import moderation, privacy
from engine.errors import Refusal
from engine.games.duel_terms import CHALLENGE_PAUSE, Proposal
from engine.games.race import MAX_RACERS
from tests.support.messages import buttons, text
from tests.support.mocks import Caller, offline_bot
from tests.support.table import ALICE, BOB, MANAGER, Table
from tests.support.world import refusal


@pytest.fixture
def table(database):
    opened = Table(database)
    yield opened
    opened.db.close()


def member(number):
    return replace(BOB, user_id=1000 + number, name=f"Member {number}")


async def ban(world, who, command="ban"):
    return refusal(await world.slash(world.manager, f"moderate {command}", member=who))


async def test_a_ban_ends_every_game_of_the_member_on_the_server(world):
    elsewhere = world.server.create_text_channel("elsewhere")
    await world.duel(game="score")
    await world.dm(world.alice, "1234")
    await world.slash(world.bob, "guess", text="5678")
    await world.slash(world.bob, "play", channel=elsewhere)
    await world.slash(world.bob, "daily")

    assert "Ended 3 of Bob's games" in await ban(world, world.bob)

    assert "no result" in world.board
    assert "no result" in text(world.boards(elsewhere)[-1])
    assert "1 win" not in text((await world.slash(world.alice, "stats")).response)


async def test_a_banned_member_is_kept_out_by_command_and_by_button(world):
    await world.slash(world.alice, "play", team=True)
    await world.slash(world.alice, "race")
    await world.slash(world.alice, "challenge")
    await ban(world, world.bob)
    for command in ("play", "daily", "race", "challenge", "board", "stats", "leaderboard"):
        assert "banned" in refusal(await world.slash(world.bob, command))
    assert "banned" in refusal(await world.slash(world.bob, "guess", text="1234"))
    for label in ("Guess", "Hint", "Give up", "Join", "Accept"):
        assert "banned" in refusal(await world.press(world.bob, label))
    assert "can't play" in refusal(await world.slash(world.manager, "challenge", member=world.bob))

    await ban(world, world.bob, "unban")
    await world.press(world.bob, "Join")
    assert "2 racers" in text(world.with_button("Join"))


async def test_only_a_moderator_bans_and_sees_the_list(world, table):
    with pytest.raises(Refusal, match="Timeout Members"):
        table(moderation.ban, replace(MANAGER, moderator=False), BOB.user_id)
    assert "Nobody" in refusal(await world.slash(world.manager, "moderate list"))
    assert "not banned" in await ban(world, world.bob, "unban")
    await ban(world, world.bob)
    assert "already" in await ban(world, world.bob)
    assert f"<@{world.bob.id}>" in refusal(await world.slash(world.manager, "moderate list"))


def test_a_name_leaves_the_leaderboards_for_as_long_as_its_ban_lasts(table):
    table.win_solo(BOB)
    table.win_solo(ALICE, misses=1)
    table.win_duel(BOB, ALICE)
    before = [table.ranking(board) for board in ("solo", "duels", "rating")]
    table(moderation.ban, MANAGER, BOB.user_id)
    assert table.ranking("solo") == [(1, "Alice", 100)]
    assert table.ranking("duels") == []
    assert [name for _, name, _ in table.ranking("rating")] == ["Alice"]
    table(moderation.unban, MANAGER, BOB.user_id)
    assert [table.ranking(board) for board in ("solo", "duels", "rating")] == before


async def test_a_ban_takes_the_name_off_the_days_results(world):
    for player in (world.alice, world.bob):
        await world.slash(player, "daily", guess="1234")
    assert "Bob" in world.notices[-1]
    await ban(world, world.bob)
    assert "Bob" not in world.notices[-1]
    assert "Alice" in world.notices[-1]


def test_a_ban_outlasts_deletion_and_is_in_the_export(table):
    table(moderation.ban, MANAGER, BOB.user_id)
    table(privacy.delete, BOB.user_id)
    with pytest.raises(Refusal, match="banned"):
        table.win_solo(BOB)
    assert str(BOB.user_id) in json.dumps(table(privacy.export, BOB.user_id)["bans"])
    assert table.win_solo(replace(BOB, server_id=11, channel_id=21)).over


@pytest.mark.parametrize("who_deletes", [ALICE, BOB])
def test_the_pause_after_a_challenge_outlasts_deletion_without_the_id(table, who_deletes):
    table(duels.challenge, ALICE, BOB, Proposal())
    table(privacy.delete, who_deletes.user_id)
    assert str(who_deletes.user_id) not in "".join(table.db.iterdump())
    with pytest.raises(Refusal, match="was not accepted"):
        table(duels.challenge, ALICE, BOB, Proposal())
    table.clock.now += CHALLENGE_PAUSE
    table(duels.challenge, ALICE, BOB, Proposal())


def test_three_challenges_in_ten_minutes_may_go_unaccepted(table):
    def challenge_and_withdraw(number):
        table(duels.decline, ALICE, table(duels.challenge, ALICE, member(number), Proposal()).id)
        table.clock.now += 60

    for number in range(3):
        table.win_duel(ALICE, member(10 + number))  # one that was accepted does not count
        challenge_and_withdraw(number)
        table(privacy.delete, ALICE.user_id)
    with pytest.raises(Refusal, match=r"last 3 challenges.* 7 min"):
        challenge_and_withdraw(3)
    table.clock.now += 7 * 60
    challenge_and_withdraw(3)


async def test_ten_public_games_a_minute_whatever_is_deleted(world):
    for _ in range(10):
        await world.slash(world.alice, "play")
        await world.slash(world.alice, "resign")
    await world.bot.runner.write(privacy.delete, world.alice.id)
    for command in ("play", "race", "challenge"):
        assert "10 games a minute" in refusal(await world.slash(world.alice, command))
    assert "Daily code" in refusal(await world.slash(world.alice, "daily"))
    assert not (await world.slash(world.bob, "play")).response.ephemeral
    await world.wait(60)
    assert not (await world.slash(world.alice, "play")).response.ephemeral


async def test_leaderboards_and_stats_cannot_flood_a_channel(world):
    for command in ("leaderboard", "stats") * 8:
        answer = await world.slash(world.alice, command)
    assert "Alice" in refusal(answer)
    assert len(world.messages()) == 10


def test_seats_that_were_left_are_free(table):
    race = table(races.propose, ALICE)
    for _ in range(MAX_RACERS + 20):
        table(races.join, BOB, race.id)
        table(privacy.delete, BOB.user_id)
    assert len(table(races.join, BOB, race.id).seats) == 2
    for number in range(MAX_RACERS - 2):
        table(races.join, member(number), race.id)
    with pytest.raises(Refusal, match="full"):
        table(races.join, MANAGER, race.id)
    table(races.leave, BOB, race.id)
    assert table(races.join, MANAGER, race.id).seats[1].name == "Mia"
    with pytest.raises(Refusal, match="full"):
        table(races.join, BOB, race.id)


async def test_a_member_has_one_export_under_way(store):
    async with offline_bot(store, lambda: 0.0) as bot:
        troll, other = Caller(bot, 1, "Troll"), Caller(bot, 2, "Other")
        with patch.object(privacy, "export", wraps=privacy.export) as export:
            asked = [troll.slash("privacy export") for _ in range(20)]
            *answers, others = await asyncio.gather(*asked, other.slash("privacy export"))
        assert export.call_count == 2
        assert others.post.file
        assert sum("still working" in answer.text for answer in answers) == 19
        assert (await troll.slash("privacy export")).post.file


async def test_a_removed_racer_no_longer_has_the_race_among_their_games(world):
    await world.slash(world.alice, "race")
    await world.press(world.bob, "Join")
    await world.press(world.alice, "Start")
    assert "Race" in refusal(await world.slash(world.bob, "games"))
    await world.slash(world.manager, "manage end", member=world.bob)
    assert "Race" not in refusal(await world.slash(world.bob, "games"))


async def test_a_race_whose_guessers_were_all_removed_does_not_say_that_nobody_guessed(world):
    await world.slash(world.alice, "race")
    await world.press(world.alice, "Start")
    await world.slash(world.alice, "guess", text="5678")
    await world.slash(world.manager, "moderate ban", member=world.alice)
    await world.tick()
    assert "No racer who guessed is left" in world.board


async def test_a_team_plays_on_without_a_banned_members_name(world):
    await world.slash(world.alice, "play", team=True)
    await world.slash(world.bob, "guess", text="5678")
    assert "Bob" in world.board
    await ban(world, world.bob)
    assert "Bob" not in world.board
    await world.slash(world.alice, "guess", text="1234")
    assert "`5678`" in world.board
    assert "Bob" not in world.board


async def test_a_ban_takes_a_members_name_and_words_off_every_open_board_at_once(world):
    await world.slash(world.alice, "play", team=True, mode="word")
    await world.slash(world.manager, "guess", text="garden")
    await world.slash(world.bob, "guess", text="monkey")
    await world.slash(world.bob, "race")
    await world.press(world.alice, "Join")
    await world.duel()
    await world.dm(world.alice, "giraffe 9")
    await world.fill(world.bob, "Guess", guess="chicken")
    before = "".join(map(text, world.messages()))
    assert all(each in before for each in ("Bob", "monkey", "chicken", f"<@{world.bob.id}>"))

    await ban(world, world.bob)

    after = "".join(map(text, world.messages()))
    assert not any(each in after for each in ("Bob", "monkey", "chicken", str(world.bob.id)))
    assert "garden" in after
    assert f"<@{world.alice.id}>" in world.notices[-1]
    assert not any("Rematch" in buttons(message) for message in world.messages())

    await ban(world, world.bob, "unban")
    assert all(each in text(world.boards()[0]) for each in ("Bob", "monkey"))


async def test_a_duel_against_the_computer_that_a_ban_ends_pings_nobody(world):
    await world.slash(world.bob, "challenge", member=world.me)
    await ban(world, world.bob)
    assert "called off" in world.board
    assert world.notices == []


@pytest.mark.parametrize("permission", ["administrator", "moderate_members"])
async def test_a_moderator_bans_neither_themselves_nor_another(world, permission):
    role = world.server.create_role("staff", permissions=discord.Permissions(**{permission: True}))
    other = world.member("Olga", roles=[role])
    assert "Timeout Members permission too" in await ban(world, other)
    assert "can't ban yourself" in await ban(world, world.manager)
    assert "Nobody" in refusal(await world.slash(world.manager, "moderate list"))


def test_a_banned_member_who_becomes_a_moderator_lifts_no_ban(table):
    for who in (ALICE, BOB):
        table(moderation.ban, MANAGER, who.user_id)
    for whose in (ALICE, BOB):
        with pytest.raises(Refusal, match="banned yourself"):
            table(moderation.unban, replace(BOB, moderator=True), whose.user_id)
    assert len(table(moderation.banned, MANAGER)) == 2


@pytest.mark.parametrize("to_anybody", [False, True])
async def test_a_waiting_challenge_is_called_off_once_its_game_is_turned_off(world, to_anybody):
    await world.slash(world.alice, "challenge", **({} if to_anybody else {"member": world.bob}))
    await world.slash(world.manager, "manage settings", free_words=False)
    await world.press(world.bob, "Accept")
    assert "turned made-up codewords off" in world.board
    await world.slash(world.alice, "challenge", member=world.bob)
    assert "Real words" in world.board
