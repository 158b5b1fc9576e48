"""Where the bot is not present: lost, late and hidden answers, and players who misbehave."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest

from bot.delivery.dispatcher import MAX_ACTIONS
from tests.games.test_public_words import rude_word
from tests.process.anywhere import (
    CHANNEL,
    as_before_the_upgrade,
    assert_one_call_each,
    assert_only_answers,
    code_duel,
    finish,
    live,
    lowest,
    meet,
    start_with_user_install,
)
from tests.process.steps import moves, private
from tests.standin.places import Place
from tests.standin.players import gather_in
from tests.standin.process import until
from tests.support.messages import buttons, text


@pytest.fixture
async def bot(stopped):
    return await start_with_user_install(stopped)


def with_button(bot, label):
    return next((m for m in bot.discord.messages.values() if label in buttons(m)), None)


def pinged(message):
    return [int(user_id) for user_id in re.findall(r"<@(\d+)>", text(message))]


async def unanswered(bot, action):
    """Take an action whose answer never arrives."""
    fault = bot.discord.fail("callback", 404, 10062, times=1)
    acting = asyncio.create_task(action)
    await until(lambda: fault.hits)
    acting.cancel()


async def slowly(bot, player, action):
    """Take an action while the database is busy, so that it is deferred."""
    before = player.last
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        acting = asyncio.create_task(action)
        await until(lambda: player.last is not before and player.last.deferred)
    return await acting


async def test_after_a_lost_answer_the_old_board_catches_up_and_no_guess_is_spent_twice(bot):
    alice, bob, _ = meet(bot)
    card = await alice.slash("challenge", member=bob.id, game="score")
    as_before_the_upgrade(bot)
    board = await alice.fill(await bob.press(card, "Accept"), "Set secret", "1234")
    form = await bob.press(board, "Guess")
    await unanswered(bot, bob.submit(board, form, "5678"))
    assert "`5678`" not in text(live(bot, board))
    assert "`5678`" in text(await bob.press(board, "Guess"))
    assert private(await bob.submit(board, form, "5678"))

    form = await bob.press(live(bot, board), "Guess")
    await unanswered(bot, bob.submit(board, form, "1234"))
    assert "Set secret" in buttons(await bob.press(live(bot, board), "Guess"))
    assert moves(bot) == ["5678", "1234"]
    await assert_only_answers(bot)


async def test_a_result_whose_answer_was_lost_can_be_had_by_command_for_a_day(bot):
    alice, _, _ = meet(bot)
    await alice.slash("play", mode="word", guesses=1)
    await unanswered(bot, alice.slash("guess", text="q"))

    again = await alice.slash("guess", text="q")
    assert private(again)
    assert "Game over" in text(await alice.press(again, "Show board"))
    assert "Game over" in text(await alice.slash("board"))
    assert moves(bot) == ["q"]

    await bot.stop()
    await bot.skip(25 * 3600)
    await bot.start()
    assert "You have no game" in text(await alice.slash("board"))
    await assert_only_answers(bot)


async def test_a_key_whose_answer_was_lost_is_not_spent_again(bot):
    alice, bob, _ = meet(bot)
    card = await alice.slash("challenge", member=bob.id)
    await unanswered(bot, bob.press(card, "Accept"))
    board = await alice.fill(await bob.press(card, "Accept"), "Set secret", "banana", "9")
    await unanswered(bot, bob.press(board, "A"))
    assert "`_ a _ a _ a`" in text(await bob.press(board, "A"))
    assert moves(bot) == ["a"]
    await assert_only_answers(bot)


async def test_every_old_board_is_redrawn_when_pressed_a_month_later(bot):
    alice, bob, _ = meet(bot)
    await finish(alice, bob, await code_duel(alice, bob))
    await bot.stop()
    await bot.skip(30 * 24 * 3600)
    await bot.start()
    *old, final = bot.discord.history(CHANNEL)
    assert len(old) == 3
    for board in old:
        shown = text(await alice.press(board, next(iter(buttons(board)))))
        assert f"<@{bob.id}>\n{shown}" == text(final)
    await assert_only_answers(bot)


async def test_a_board_that_is_deleted_under_its_form_is_posted_again(bot):
    alice, bob, _ = meet(bot)
    board = await code_duel(alice, bob)
    form = await bob.press(board, "Guess")
    bot.discord.delete(board)
    bob.patience = 10
    assert "wrong length" in text(await bob.submit(board, form, "56"))
    assert "`5678`" in text(await bob.submit(board, form, "5678"))
    assert "`5678`" in text(lowest(bot))
    await assert_only_answers(bot)


@pytest.mark.parametrize("tells", ["response_message_ephemeral", "flags"])
@pytest.mark.parametrize("options", [{"member": 2}, {}], ids=["named", "open"])
async def test_a_challenge_that_nobody_else_would_see_is_refused(bot, tells, options):
    alice, *_ = meet(bot, "server")
    place = bot.discord.places[CHANNEL]
    place.hides_answers_to, place.tells = {alice.id}, tells
    answer = await alice.slash("challenge", **options)
    await until(lambda: "to you alone" in text(live(bot, answer)), 10)
    assert list(buttons(live(bot, answer))) == ["Play", "Puzzle"]

    place.hides_answers_to = set()
    assert "Accept" in buttons(await alice.slash("challenge", **options))
    await assert_only_answers(bot)


async def test_a_hidden_challenge_that_discord_says_nothing_of_can_be_withdrawn(bot):
    alice, bob, _ = meet(bot, "server")
    place = bot.discord.places[CHANNEL]
    place.hides_answers_to, place.tells = {alice.id}, "nowhere"
    card = await alice.slash("challenge", member=bob.id)
    assert "Challenge closed" in text(await alice.press(card, "Decline"))
    await assert_one_call_each(bot)


@pytest.mark.parametrize("tells", ["response_message_ephemeral", "nowhere"])
async def test_solo_games_and_puzzles_work_where_answers_are_hidden(bot, tells):
    alice, *_ = meet(bot, "server")
    place = bot.discord.places[CHANNEL]
    place.hides_answers_to, place.tells = {alice.id}, tells
    board = await alice.slash("play")
    bot.sql("UPDATE puzzles SET secret = '1234'")
    assert (await alice.fill(board, "Guess", "5678"))["id"] == board["id"]
    assert "You win" in text(await alice.slash("guess", text="1234"))
    puzzle = await alice.slash("puzzle")
    answer = bot.sql("SELECT secret FROM puzzles")[-1]
    assert "Next" in buttons(await alice.fill(puzzle, "Guess", *answer))
    assert bot.discord.history(CHANNEL) == []
    await assert_one_call_each(bot)


async def test_a_duel_goes_on_in_public_if_only_one_players_answers_are_hidden(bot):
    alice, bob, _ = meet(bot, "server")
    place = bot.discord.places[CHANNEL]
    place.hides_answers_to = {bob.id}
    place.installers.append(bob.id)
    card = await alice.slash("challenge", member=bob.id, game="score")
    as_before_the_upgrade(bot)
    await bob.slash("board")
    await bot.tick()
    assert private(await bob.press(card, "Accept"))
    board = await alice.fill(await alice.press(card, "Accept"), "Set secret", "1234")
    assert (private(board), "Guess" in buttons(board)) == (False, True)
    await assert_only_answers(bot)


async def test_a_late_answer_that_is_hidden_still_reaches_the_other_player(bot):
    alice, bob = meet(bot, "friends' DM")
    bot.discord.places[CHANNEL].hides_follow_ups = True
    card = await slowly(bot, alice, alice.slash("challenge", member=bob.id, game="score", rounds=1))
    await slowly(bot, bob, bob.press(card, "Accept"))
    await until(lambda: "Set secret" in buttons(lowest(bot)), 10)

    await bob.fill(lowest(bot), "Set secret", "5678")
    final = await finish(alice, bob, await alice.fill(lowest(bot), "Set secret", "1234"))
    await slowly(bot, bob, bob.press(final, "Rematch"))
    await until(lambda: "Accept" in buttons(lowest(bot)), 10)
    assert "Set secret" in buttons(await alice.press(lowest(bot), "Accept"))
    await assert_only_answers(bot)


@pytest.mark.parametrize("place", ["friends' DM", "server"])
async def test_the_built_in_refusals_hold(bot, place):
    rude = rude_word()
    alice, bob, *_ = meet(bot, place)
    board = await bob.press(await alice.slash("challenge", member=bob.id), "Accept")
    assert "not allowed" in text(await alice.fill(board, "Set secret", rude, "9"))
    board = await alice.fill(board, "Set secret", "abcdefghijkl"[: len(rude)], "9")
    assert "not allowed" in text(await bob.fill(board, "Guess", rude))
    assert moves(bot) == []
    assert not any(rude in text(message) for message in bot.discord.history(CHANNEL))


async def test_the_limits_on_challenges_hold_across_dms_and_a_deletion(bot):
    dms = [gather_in(bot.discord, Place.dm(CHANNEL + n, 1, 2 + n)) for n in range(4)]
    for alice, friend in dms[:3]:
        await friend.press(await alice.slash("challenge", member=friend.id), "Decline")
    await alice.press(await alice.slash("privacy delete"), "Delete")
    for (alice, friend), why in (dms[0], "last challenge to that"), (dms[3], "last 3 challenges"):
        answer = await alice.slash("challenge", member=friend.id)
        assert (private(answer), why in text(answer)) == (True, True)
    await assert_only_answers(bot)
    prompt = [each for each in bot.discord.exchanges.values() if not each.deferred]
    # A friend who declines is also offered the choices of `/privacy`.
    assert {(each.user_id == alice.id, each.calls) for each in prompt} == {(True, 1), (False, 2)}


async def test_a_hidden_challenge_does_not_lift_the_other_players_pause(bot):
    alice, bob, _ = meet(bot, "server")
    place = bot.discord.places[CHANNEL]
    place.hides_answers_to = {bob.id}
    place.installers.append(bob.id)
    await bob.press(await alice.slash("challenge", member=bob.id), "Decline")
    answer = await bob.slash("challenge", member=alice.id)
    await until(lambda: "to you alone" in text(live(bot, answer)))
    assert "was not accepted" in text(await alice.slash("challenge", member=bob.id))


async def test_the_limits_on_new_games_and_on_actions_hold(bot):
    alice, bob, _ = meet(bot)
    for _ in range(10):
        board = await alice.press(await alice.slash("play"), "Give up")
    assert "10 games a minute" in text(await alice.slash("play"))

    presses = (bob.press(board, "Play again") for _ in range(MAX_ACTIONS + 1))
    answers = await asyncio.gather(*presses)
    assert any("too fast" in text(answer) for answer in answers)
    await assert_only_answers(bot)


async def test_a_mover_whose_answer_was_hidden_is_told_and_can_show_it_again(bot):
    alice, bob, _ = meet(bot, "server")
    board = await bob.press(await alice.slash("challenge", member=bob.id, game="score"), "Accept")
    board = await bob.fill(board, "Set secret", "5678")
    bot.discord.places[CHANNEL].hides_answers_to = {alice.id}
    assert private(await alice.fill(board, "Set secret", "1234"))
    warning = await until(lambda: with_button(bot, "Show again"))
    assert "your opponent has not been told" in text(warning)

    bot.discord.places[CHANNEL].hides_answers_to = set()
    again = await alice.press(warning, "Show again")
    assert (private(again), pinged(again)) == (False, [bob.id])
    await assert_only_answers(bot)


async def test_a_challenge_that_is_answered_late_still_pings_the_opponent(bot):
    alice, bob, _ = meet(bot, "server")
    card = await slowly(bot, alice, alice.slash("challenge", member=bob.id))
    await until(lambda: lowest(bot)["id"] != card["id"])
    assert pinged(lowest(bot)) == [bob.id]
    await assert_only_answers(bot)


async def test_board_pings_the_next_player_once_if_the_answer_that_passed_the_turn_was_lost(bot):
    alice, bob, _ = meet(bot)
    board = await bob.press(await alice.slash("challenge", member=bob.id, game="score"), "Accept")
    board = await bob.fill(board, "Set secret", "5678")
    await unanswered(bot, alice.submit(board, await alice.press(board, "Set secret"), "1234"))
    assert pinged(await alice.slash("board")) == [bob.id]
    await bot.tick()
    assert pinged(await alice.slash("board")) == []


async def test_after_a_lost_answer_in_a_duel_at_once_the_form_has_the_guess(bot):
    alice, bob, _ = meet(bot)
    board = await code_duel(alice, bob)
    await unanswered(bot, bob.submit(board, await bob.press(board, "Guess"), "5678"))
    form = await bob.press(board, "Guess")
    assert "`5678`" in text(form)
    assert "`5678`" in text(await bob.submit(board, form, "5678"))
    assert moves(bot) == ["5678"]
