"""Whole games where the bot is not present, and can only answer interactions."""

import json
import re

import pytest

from engine.kinds import DAY, HOUR
from tests.process.anywhere import (
    CHANNEL,
    FOREIGN_SERVER,
    PLACES,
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

everywhere = pytest.mark.parametrize("place", PLACES)


@pytest.fixture
async def bot(stopped):
    return await start_with_user_install(stopped)


def ranked(bot):
    return bot.sql("SELECT 1 FROM totals UNION SELECT 1 FROM ratings")


async def test_a_whole_duel_in_a_dm_with_a_day_and_a_restart_between_moves(bot):
    alice, bob = meet(bot, "friends' DM")
    await alice.slash("challenge", member=bob.id, game="score", rounds=1)
    for player, label, *typed in [
        (bob, "Accept"),
        (alice, "Set secret", "1234"),
        (bob, "Set secret", "5678"),
        (bob, "Guess", "1234"),
        (alice, "Guess", "5687"),
        (alice, "Guess", "5678"),
    ]:
        await bot.kill()
        await bot.skip(DAY)
        await bot.start()
        await (player.fill if typed else player.press)(lowest(bot), label, *typed)
    assert "player2 wins" in text(lowest(bot))
    await assert_one_call_each(bot)


@everywhere
@pytest.mark.parametrize("by_turns", [False, True])
async def test_a_move_that_passes_the_turn_is_a_new_board_that_pings_the_next_player(
    bot, place, by_turns
):
    alice, bob, *_ = meet(bot, place)
    board = await alice.slash("challenge", member=bob.id, game="score", rounds=1)
    pings = bot.discord.pings[CHANNEL]
    assert pings == {bob.id: 1}
    at_once = [
        (bob, ["Accept"], alice),
        (alice, ["Set secret", "1234"], None),
        (bob, ["Set secret", "5678"], alice),
        (bob, ["Guess", "1243"], None),
        (alice, ["Guess", "5678"], None),
        (bob, ["Guess", "1234"], alice),
    ]
    in_turn = [
        (bob, ["Accept"], alice),
        (alice, ["Set secret", "1234"], bob),
        (bob, ["Guess", "1243"], None),
        (bob, ["Guess", "1234"], None),
        (bob, ["Set secret", "5678"], alice),
        (alice, ["Guess", "5678"], bob),
    ]
    if by_turns:
        as_before_the_upgrade(bot)
    for player, step, pinged in in_turn if by_turns else at_once:
        pings.clear()
        before, board = board, await (player.fill if step[1:] else player.press)(board, *step)
        assert not private(board)
        assert (board["id"] != before["id"]) == bool(pinged)
        assert pings == ({pinged.id: 1} if pinged else {})
        assert not pinged or f"<@{pinged.id}>" in text(board)
        assert step[0] != "Set secret" or step[1] not in json.dumps(board["components"])
    assert "player1 wins" in text(board)
    assert not ranked(bot)
    await assert_one_call_each(bot)


async def test_a_secret_is_not_taken_by_dm(bot):
    alice, bob, _ = meet(bot)
    board = await bob.press(await alice.slash("challenge", member=bob.id), "Accept")
    assert "DM" not in text(board)
    await alice.dm("banana 9")
    [answer] = await until(lambda: alice.dms)
    assert "not waiting for a secret" in text(answer)


async def test_a_word_duel_by_keys_and_its_rematch(bot):
    alice, bob, _ = meet(bot)
    card = await alice.slash("challenge", member=bob.id, rounds=1)
    board = await alice.fill(await bob.press(card, "Accept"), "Set secret", "banana", "9")
    board = await bob.press(board, "A")
    assert "`_ a _ a _ a`" in text(board)
    board = await bob.press(await bob.press(board, "B"), "N")
    board = await bob.fill(board, "Set secret", "cherry", "9")
    final = await alice.slash("guess", text="cherry")

    card = await bob.press(final, "Rematch")
    assert f"<@{alice.id}>" in text(card)
    board = await alice.press(final, "Rematch")
    assert f"<@{bob.id}>, your turn to set" in text(board)
    await assert_one_call_each(bot)


@everywhere
async def test_a_duel_against_the_computer_and_its_rematch(bot, place):
    alice, *_ = meet(bot, place)
    board = await alice.slash("challenge", game="score", rounds=1, guesses=12, level="hard")
    for own in ("5678", "9012"):
        [computers] = bot.sql("SELECT secret FROM puzzles WHERE allowance IS NULL")
        board = await alice.fill(await alice.fill(board, "Set secret", own), "Guess", *computers)
        assert f"Codebreaker broke the code `{own}`" in text(board)
        board = await alice.press(board, "Rematch")
    assert not +bot.discord.pings[CHANNEL]
    await assert_one_call_each(bot)


async def test_an_open_challenge_goes_to_the_first_who_accepts(bot):
    alice, bob, carol = meet(bot)
    card = await alice.slash("challenge")
    assert f"<@{alice.id}>" in text(await carol.press(card, "Accept"))
    assert "Set secret" in buttons(await bob.press(card, "Accept"))
    [refusal] = await until(lambda: bob.last.follow_ups)
    assert (private(refusal), "Somebody else has accepted" in text(refusal)) == (True, True)
    await assert_only_answers(bot)


@everywhere
async def test_giving_up_is_confirmed_in_private_and_told_in_public(bot, place):
    alice, bob, *_ = meet(bot, place)
    board = await bob.fill(await code_duel(alice, bob), "Guess", "5678")
    question = await bob.press(board, "Give up")
    assert private(question)
    assert "rating" not in text(question)
    final = await bob.press(question, "Give up")
    assert (private(final), f"<@{alice.id}>" in text(final)) == (False, True)
    assert "Rematch" in buttons(final)
    await assert_one_call_each(bot)


async def test_giving_up_from_another_dm_says_that_it_is_done(bot):
    alice, bob, _ = meet(bot)
    await bob.fill(await code_duel(alice, bob), "Guess", "5678")
    elsewhere, _ = gather_in(bot.discord, Place.dm(CHANNEL + 1, alice.id, 9))
    question = await elsewhere.press(await elsewhere.slash("resign"), "Give up")
    assert text(await elsewhere.press(question, "Give up")) == "You gave up."
    await assert_one_call_each(bot)


async def test_a_third_member_is_refused_in_private(bot):
    alice, bob, carol = meet(bot)

    async def keep_out(board):
        for label in buttons(board).keys() - {"Privacy"}:  # which is for anybody
            answer = await carol.press(board, label)
            assert (private(answer), "somebody else's" in text(answer)) == (True, True)

    await keep_out(card := await alice.slash("challenge", member=bob.id, game="score"))
    await keep_out(board := await bob.press(card, "Accept"))
    await keep_out(board := await bob.fill(board, "Set secret", "5678"))
    await keep_out(await alice.fill(board, "Set secret", "1234"))
    assert bot.sql("SELECT phase FROM games") == [("guessing",)]
    assert len(bot.discord.history(CHANNEL)) == 3
    await assert_one_call_each(bot)


@everywhere
async def test_a_friend_plays_a_team_game_by_its_buttons(bot, place):
    alice, bob, *_ = meet(bot, place)
    board = await alice.slash("play", team=True)
    bot.sql("UPDATE puzzles SET secret = '1234'")
    board = await bob.fill(await alice.fill(board, "Guess", "5678"), "Guess", "1234")
    assert "Guess" in buttons(await bob.press(board, "Play again"))
    assert moves(bot) == ["5678", "1234"]
    assert not ranked(bot)
    await assert_one_call_each(bot)


@everywhere
async def test_a_solo_game_and_every_other_command_cost_one_call_each(bot, place):
    alice, *_ = meet(bot, place)
    alice.locale = "fr"  # on a server with the bot, she would be told of `/manage`
    await alice.slash("play")
    alice.locale = "en-US"
    bot.sql("UPDATE puzzles SET secret = '1234'")
    await alice.slash("guess", text="5678")
    assert private(await alice.slash("hint"))
    await alice.slash("board")
    latest = await alice.slash("guess", text="1243")
    await until(lambda: bot.sql("SELECT 1 FROM games WHERE board_id = ?", int(latest["id"])))
    assert f"/{CHANNEL}/{latest['id']}" in text(await alice.slash("games"))
    final = await alice.slash("guess", text="1234")
    assert "You win" in text(final)
    assert private(await alice.press(final, "Review"))
    assert "player1" in text(await alice.slash("stats"))
    await alice.press(final, "Play again")
    assert "Play again" in buttons(await alice.slash("resign"))
    assert not ranked(bot)
    await assert_one_call_each(bot)


@everywhere
async def test_a_streak_of_puzzles_is_private_until_it_is_shared(bot, place):
    alice, *_ = meet(bot, place)
    board = await alice.slash("puzzle")
    board = await alice.fill(board, "Guess", *bot.sql("SELECT secret FROM puzzles")[-1])
    board = await alice.press(board, "Next")
    board = await alice.slash("guess", text=re.search(r"`(\d+)`", text(board))[1])
    assert private(await alice.press(board, "Explain"))
    assert bot.discord.history(CHANNEL) == []
    shared = await alice.press(board, "Share")
    assert bot.discord.history(CHANNEL) == [shared]
    await until(lambda: "Share" not in buttons(live(bot, board)))
    assert not ranked(bot)
    await assert_only_answers(bot)
    extra_calls = sum(each.calls - 1 for each in alice.exchanges if not each.deferred)
    assert extra_calls <= 1  # the edit that takes Share off the board


async def test_each_guess_lands_in_the_game_of_its_own_dm(bot):
    here = [gather_in(bot.discord, Place.dm(CHANNEL + n, 1, 2 + n))[0] for n in range(3)]
    for alice in here:
        await alice.slash("play")
    bot.sql("UPDATE puzzles SET secret = '1234'")
    codes = ["5678", "6789", "7890"]
    for alice, code in zip(here, codes, strict=True):
        board = text(await alice.slash("guess", text=code))
        assert [each for each in codes if f"`{each}`" in board] == [code]
    assert moves(bot) == codes
    await assert_one_call_each(bot)


async def test_a_duel_in_a_dm_stays_in_its_challengers_language(bot):
    alice, bob = meet(bot, "friends' DM")
    alice.locale = "de"
    card = await alice.slash("challenge", member=bob.id, game="score")
    accept = next(iter(buttons(card)))
    assert accept != "Accept"
    assert "Set secret" not in buttons(await bob.press(card, accept))


async def test_a_game_goes_on_unrated_when_the_bot_is_invited(bot):
    alice, bob, _ = meet(bot, "server")
    board = await code_duel(alice, bob)
    await bot.discord.gateway.invite(FOREIGN_SERVER)
    await bot.tick()
    await bot.outbox_empty()
    final = await finish(alice, bob, board)
    assert ("player2 wins" in text(final), ranked(bot)) == (True, [])

    await bob.press(await alice.press(final, "Rematch"), "Accept")
    await until(lambda: bob.dms)  # the next duel is one like any other on a server
    assert bot.sql("SELECT by_interaction FROM games") == [(1,), (0,)]


async def test_once_the_bot_is_invited_a_manager_can_end_such_a_game(bot):
    alice, bob, carol = meet(bot, "server")
    board = await code_duel(alice, bob)
    carol.manager = True
    assert not carol.has_command("manage")
    await bot.discord.gateway.invite(FOREIGN_SERVER)
    await carol.slash("manage end", member=bob.id)
    final = await bob.press(board, "Guess")
    assert ("Guess" in buttons(final), "no result" in text(final).lower()) == (False, True)
    await assert_only_answers(bot)


@pytest.mark.parametrize("place", ["friends' DM", "server"])
async def test_seven_days_without_a_move_end_a_game_with_no_result(bot, place):
    async def idle(seconds):
        bot.sql("UPDATE games SET deadline = deadline - ?", seconds)
        await bot.tick()
        await bot.tick()

    alice, bob, *_ = meet(bot, place)
    board = await code_duel(alice, bob, pace="slow")
    solo = await alice.slash("play")
    await idle(7 * DAY - HOUR)
    board = await bob.fill(board, "Guess", "5678")
    await idle(2 * HOUR)
    await until(lambda: bot.sql("SELECT stop FROM games") == [(None,), ("called_off",)])
    await idle(7 * DAY - HOUR)
    await until(lambda: bot.sql("SELECT stop FROM games") == [("called_off",)] * 2)

    assert "no result" in text(await bob.press(board, "Guess")).lower()
    assert "Guess" not in buttons(await alice.press(solo, "Guess"))
    assert bot.sql("SELECT 1 FROM seats WHERE outcome NOTNULL") == []
    await assert_only_answers(bot)


async def test_an_export_has_these_games_and_a_deletion_ends_them(bot):
    alice, bob, _ = meet(bot)
    duel = await bob.fill(await code_duel(alice, bob), "Guess", "5678")
    solo = await alice.slash("play")
    bot.sql("UPDATE puzzles SET secret = '4321' WHERE game_id = 2")
    solo = await alice.fill(solo, "Guess", "9870")
    await alice.slash("privacy export")
    [file] = bot.discord.files
    games = json.loads(file)["games"]
    assert sorted((game["kind"], game["channel_id"]) for game in games) == [
        ("duel", str(CHANNEL)),
        ("solo", str(CHANNEL)),
    ]
    assert (b'"9870"' in file, b'"4321"' in file) == (True, False)

    await alice.press(await alice.slash("privacy delete"), "Delete")
    assert bot.sql("SELECT user_id FROM seats WHERE user_id NOTNULL") == [(bob.id,)]
    final = await bob.press(duel, "Guess")
    assert ("Game over" in text(final), "player1" in text(final)) == (True, False)
    assert not {"Guess", "Rematch"} & set(buttons(final))
    closed = await alice.press(solo, "Guess")
    assert ("Guess" in buttons(closed), "9870" in text(closed)) == (False, False)
    await assert_only_answers(bot)
