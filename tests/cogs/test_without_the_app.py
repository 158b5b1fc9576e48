"""Outside servers: what strangers can see, and what a friend who has no commands can do."""

import json
from random import Random

import pytest

from bot.play.chores import upkeep
from engine.games.duel_terms import CHALLENGE_PAUSE
from tests.support.messages import buttons
from tests.support.mocks import Caller


@pytest.fixture(autouse=True)
def in_a_friends_dm(alice, bob):
    alice.enter_friends_dm()
    bob.enter_friends_dm()


async def stored(bot):
    return await bot.runner.read(lambda tx: "\n".join(tx.db.iterdump()))


@pytest.mark.parametrize("mode", [None, "score"])
async def test_stats_outside_a_server_are_the_callers_own(bot, alice, mode):
    await alice.slash("play")
    await alice.slash("guess", text="1234")
    assert "1 won" in (await alice.slash("stats", mode=mode)).text

    stranger = Caller(bot, 7, "Sam")
    stranger.server_id, stranger.channel_id = None, 70
    shown = (await stranger.slash("stats", member=alice.member, mode=mode)).text
    assert "📊 Sam" in shown
    assert "only your own record" in shown
    assert "won" not in shown
    assert mode or "**You against Alice**\nNo duels yet." in shown


async def test_decline_leads_in_private_to_turning_challenges_off(alice, bob, clock):
    card = await alice.slash("challenge", member=bob.member)
    [choices] = (await bob.press(card, "Decline")).follow_ups
    assert choices.private
    off = await bob.press(choices, "Stop challenges")
    clock.now += CHALLENGE_PAUSE
    assert "turned challenges off" in (await alice.slash("challenge", member=bob.member)).refusal
    await bob.press(off, "Allow challenges")
    assert "Accept" in buttons((await alice.slash("challenge", member=bob.member)).post)


async def test_withdrawing_a_challenge_offers_nothing(alice, bob):
    card = await alice.slash("challenge", member=bob.member)
    assert (await alice.press(card, "Decline")).follow_ups == []


async def test_every_board_leads_in_private_to_getting_and_deleting_ones_data(bot, alice, bob):
    bot.runner.random = Random(0)  # to make a puzzle with
    card = await alice.slash("challenge", member=bob.member)
    shown = [card, await bob.press(card, "Accept"), await alice.slash("puzzle")]
    shown.append(await alice.slash("play", team=True, mode="score"))
    for board in shown:
        choices = await bob.press(board, "Privacy")
        assert choices.private

    exported = (await bob.press(choices, "Get my data")).post.file
    assert json.load(exported.fp)["players"][0]["name"] == "Bob"
    deleted = await bob.press(await bob.press(choices, "Delete my data"), "Delete")
    assert "Bob" not in await stored(bot)
    assert "Challenges are off" in (await bob.press(deleted, "Stop challenges")).refusal


@pytest.mark.parametrize("how_it_ends", ["declined", "withdrawn", "ignored"])
async def test_somebody_who_was_only_challenged_is_forgotten(bot, alice, clock, how_it_ends):
    friend = Caller(bot, 222_000_000_000_000_222, "Fred").enter_friends_dm()
    card = await alice.slash("challenge", member=friend.member)
    if how_it_ends == "ignored":
        clock.now += 7 * 86400
        await bot.runner.write(upkeep.sweep)
    else:
        await (friend if how_it_ends == "declined" else alice).press(card, "Decline")

    for seconds, is_known in ((CHALLENGE_PAUSE - 1, True), (1, False)):
        clock.now += seconds
        await bot.runner.write(upkeep.tidy)
        found = await stored(bot)
        assert ("Fred" in found, str(friend.member.id) in found) == (is_known, is_known)


async def test_somebody_who_has_played_keeps_their_record_after_declining(bot, alice, bob, clock):
    await bob.slash("play")
    await bob.slash("guess", text="1234")
    await bob.press(await alice.slash("challenge", member=bob.member), "Decline")
    clock.now += CHALLENGE_PAUSE
    await bot.runner.write(upkeep.tidy)
    assert "1 won" in (await bob.slash("stats")).text


@pytest.mark.parametrize("command", ["board", "guess"])
async def test_new_boards_count_toward_the_limit_on_public_games(alice, clock, command):
    board = await alice.slash("play", mode="clues")
    answers = []
    for digits in range(23, 50):
        if len(set(code := f"01{digits}")) == 4:
            answers.append(
                await alice.slash(command, **{"text": code} if command == "guess" else {})
            )
    assert sum(not answer.private for answer in answers) == 9
    assert "at most 10 a minute" in answers[-1].refusal

    form = (await alice.press(answers[8] if command == "guess" else board, "Guess")).modal
    in_place = await alice.send_id(form.custom_id, on_card=True, fields=["9876"])
    assert in_place.text.count("\\. `") == (10 if command == "guess" else 1)
    clock.now += 60
    assert not (await alice.slash("board")).private
