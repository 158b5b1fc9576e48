"""Many things happen to the real process at once."""

import asyncio
import re

from tests.process.steps import boards, challenge, duel, moves, notices, private, solo
from tests.standin.players import Player
from tests.standin.process import until
from tests.support.messages import text

MISSES = [f"{a}{b}{c}0" for a in "56789" for b in "56789" for c in "56789" if len({a, b, c}) == 3]


async def test_ten_plays_at_once_make_one_game(running):
    alice = Player(running.discord, 1)
    answers = await asyncio.gather(*(alice.slash("play") for _ in range(10)))
    assert sum(not private(answer) for answer in answers) == 1
    assert running.sql("SELECT count(*) FROM games") == [(1,)]


async def test_of_forty_guesses_at_once_five_are_taken_and_one_board_is_left(running):
    alice, _ = await solo(running, guesses=5)
    answers = await asyncio.gather(*(alice.slash("guess", text=miss) for miss in MISSES[:40]))

    assert sum(not private(answer) for answer in answers) == 5
    await until(lambda: len(boards(running)) == 1)
    assert re.findall(r"`(\d+)` \*\*", text(boards(running)[0])) == moves(running) == MISSES[:5]


async def test_a_guess_on_a_board_that_is_being_replaced_reaches_the_new_one(running):
    alice, old = await solo(running, team=True)
    bob = Player(running.discord, 2)
    form = await bob.press(old, "Guess")
    slow = running.discord.fail("callback", 502, times=1)  # discord.py retries after a second
    replacing = asyncio.create_task(alice.slash("guess", text="5678"))
    await until(lambda: slow.hits)
    await asyncio.gather(replacing, bob.submit(old, form, "1234"))
    await until(lambda: ["You win!" in text(board) for board in boards(running)] == [True])
    assert moves(running) == ["5678", "1234"]


async def test_a_form_submitted_twice_counts_once(running):
    alice, board = await solo(running)
    form = await alice.press(board, "Guess")
    answers = await asyncio.gather(*(alice.submit(board, form, "1243") for _ in range(2)))
    assert sorted(map(private, answers)) == [False, True]
    assert moves(running) == ["1243"]


async def test_accept_against_decline_has_one_outcome(running):
    for first_id, labels in [(10, ["Accept", "Decline"]), (20, ["Decline", "Accept"])]:
        _, bob, card = await challenge(running, first_id)
        answers = await asyncio.gather(*(bob.press(card, label) for label in labels))
        assert list(map(private, answers)) == [False, True]
    assert running.sql("SELECT phase FROM games") == [("setting",), ("over",)]


async def test_a_guess_against_its_timeout_has_one_outcome(running):
    await until(lambda: "Ready as" in running.log)
    for game_id, delay in enumerate((0, 0.1, 0.2, 0.3, 0.5, 0.8), start=1):
        _, bob, board = await duel(running, 10 * game_id)
        board = await bob.press(board, "A")
        running.sql("UPDATE games SET deadline = 0 WHERE id = ?", game_id)
        await asyncio.sleep(delay)
        taken = not private(await bob.press(board, "B"))
        await running.tick()
        await running.outbox_empty()

        [(phase, guesses)] = running.sql(
            "SELECT phase, count(*) FROM games JOIN moves ON game_id = id WHERE id = ?", game_id
        )
        told = sum(f"player{bob.id} ran out of time" in notice for notice in notices(running))
        assert (phase, guesses, told) == (("guessing", 2, 0) if taken else ("over", 1, 1))


async def test_ten_players_opening_the_first_daily_at_once_get_one_code(running):
    await asyncio.gather(*(Player(running.discord, n).slash("daily") for n in range(1, 11)))
    assert running.sql("SELECT count(*), count(DISTINCT secret) FROM puzzles") == [(10, 1)]


async def test_a_click_or_submit_is_one_call_and_a_guess_command_two(running):
    _, bob, keyboard = await duel(running, 10)
    alice, board = await solo(running)
    running.sql("UPDATE puzzles SET secret = 'banana' WHERE game_id = 1")
    calls = running.discord.calls
    calls.clear()

    await alice.fill(board, "Guess", "5678")
    await bob.press(keyboard, "A")
    await alice.slash("guess", text="1234")
    await running.stop()
    assert [call.split("/")[1] for call in calls] == ["interactions"] * 4 + ["webhooks"]


async def test_a_secret_is_not_overtaken_by_the_next_dm_while_its_dictionary_loads(running):
    alice, bob, card = await challenge(running, game="dictionary")
    await bob.press(card, "Accept")
    await running.outbox_empty()
    await alice.dm("banana")
    await alice.dm("good luck")
    await until(lambda: len(alice.dms) == 3)
    assert running.sql("SELECT secret FROM puzzles") == [("banana",)]
