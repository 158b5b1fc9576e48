"""The disk, the database and Discord fail under the real process."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.process.steps import boards, challenge, duel, moves, notices, private, solo
from tests.standin import payloads
from tests.standin.payloads import CHANNEL_ID, SERVER_ID
from tests.standin.players import Player
from tests.standin.process import until
from tests.standin.server import SILENT_DEFER, THINKING
from tests.support.messages import text


async def test_while_the_database_is_locked_answers_are_deferred_and_forms_open(running):
    alice, board = await solo(running, 1)
    bob, _ = await solo(running, 2)
    carol = Player(running.discord, 3)
    with closing(sqlite3.connect(running.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        answers = asyncio.gather(
            alice.fill(board, "Guess", "1243"),
            bob.slash("guess", text="2345"),
            carol.slash("guess", text="1234"),
        )
        await asyncio.sleep(4)
    by_form, by_command, refused = await answers

    assert [p.last.first_response for p in (alice, bob, carol)] == [
        SILENT_DEFER,
        THINKING,
        THINKING,
    ]
    assert "`1243` **2.2**" in text(by_form)
    assert "`2345` **0.3**" in text(by_command)
    assert private(refused)
    assert moves(running) == ["1243", "2345"]
    await until(lambda: len(running.discord.history(CHANNEL_ID)) == 2)  # no placeholder is left


async def test_a_full_disk_gets_an_apology_and_changes_nothing(running):
    resource = pytest.importorskip("resource")
    alice, board = await solo(running)
    resource.prlimit(running.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    apology = await alice.fill(board, "Guess", "1243")
    assert private(apology)
    assert "nothing has changed" in text(apology)
    assert "6 guesses left" in text(await alice.slash("board"))
    await running.skip(16)
    await until(lambda: "A sweep failed" in running.log)

    resource.prlimit(running.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert "5 guesses left" in text(await alice.fill(board, "Guess", "1243"))
    running.sql("UPDATE games SET deadline = 0")
    await until(lambda: ["Time ran out" in text(each) for each in boards(running)] == [True])


@pytest.mark.parametrize(
    ("status", "code", "times"), [(429, 0, 2), (502, 0, 1), (404, 10062, 1), ("reset", 0, 1)]
)
async def test_when_an_answer_fails_the_move_stands_and_the_board_catches_up(
    running, status, code, times
):
    alice, board = await solo(running)
    form = await alice.press(board, "Guess")
    running.discord.fail("callback", status, code, times=times)
    guess = asyncio.create_task(alice.submit(board, form, "1243"))
    await until(lambda: "`1243` **2.2**" in text(boards(running)[0]))
    guess.cancel()

    assert moves(running) == ["1243"]
    assert "5 guesses left" in text(await alice.slash("board"))


async def test_a_game_whose_first_answer_was_lost_still_gets_a_board(running):
    running.discord.fail("callback", 404, 10062, times=1)
    lost = asyncio.create_task(Player(running.discord, 1).slash("play"))
    [board] = await until(lambda: boards(running))
    lost.cancel()
    assert "6 guesses left" in text(board)


@pytest.mark.parametrize(("status", "times"), [(429, 5), (503, 1), ("reset", 1)])
async def test_a_notice_that_fails_for_now_is_sent_later_by_the_timer(running, status, times):
    running.discord.fail(f"POST /channels/{CHANNEL_ID}/", status, times=times)
    await challenge(running)
    await until(lambda: running.sql("SELECT 1 FROM outbox WHERE attempts = 1"))
    assert notices(running) == []

    running.sql("UPDATE outbox SET due_at = 0")
    await running.outbox_empty()
    assert len(notices(running)) == 1


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (400, 50083), (429, 30046)])
async def test_a_board_that_cannot_be_edited_is_posted_afresh(running, status, code):
    alice, old = await solo(running)
    await alice.fill(old, "Guess", "5678")
    running.discord.fail("PATCH /", status, code)
    await alice.slash("hint")
    await until(lambda: running.sql("SELECT 1 FROM games WHERE hinted"))
    await running.outbox_empty()
    [board] = boards(running)
    assert board["id"] != old["id"]
    assert "A hint was used" in text(board)


async def test_a_form_whose_board_was_deleted_meanwhile_is_answered_with_a_new_one(running):
    alice, board = await solo(running)
    form = await alice.press(board, "Guess")
    running.discord.delete(board)
    assert "`1243` **2.2**" in text(await alice.submit(board, form, "1243"))


async def test_a_deleted_board_comes_back_with_the_next_command(running):
    alice, board = await solo(running)
    running.discord.delete(board)
    assert "`1243` **2.2**" in text(await alice.slash("guess", text="1243"))


async def test_without_permissions_a_duel_goes_on_by_its_buttons_and_nothing_is_retried(running):
    alice, bob, board = await duel(running, rounds=1)
    fault = running.discord.fail(f"/channels/{CHANNEL_ID}/", 403, 50013)
    board = await bob.fill(board, "Guess", "banana")
    board = await bob.fill(board, "Set secret", "fig", "3")
    assert "Game over" in text(await alice.fill(board, "Guess", "fig"))
    await running.outbox_empty()
    await running.stop()
    assert 0 < fault.hits <= 7  # at most two calls, a board, and messages to remove


async def test_a_player_who_left_the_server_forfeits_when_their_time_is_up(running):
    _, bob, board = await duel(running)
    fault = running.discord.fail("POST /users/@me/channels", 403, 50278)
    await bob.fill(board, "Guess", "banana")
    await running.outbox_empty()
    running.sql("UPDATE games SET deadline = 0")
    await until(lambda: "player1 wins" in str(notices(running)))
    assert fault.hits == 1


@pytest.mark.parametrize(("status", "code"), [(404, 10003), (403, 160005)])
async def test_a_channel_found_gone_or_locked_ends_its_games_with_no_result(running, status, code):
    _, bob, board = await duel(running)
    fault = running.discord.fail(f"/channels/{CHANNEL_ID}/", status, code)
    await bob.fill(board, "Guess", "banana")
    await running.outbox_empty()
    assert running.sql("SELECT phase, stop FROM games") == [("over", "called_off")]
    assert running.sql("SELECT count(*) FROM totals") == [(0,)]
    assert fault.hits == 1


THREAD = {
    "id": "701",
    "type": 11,
    "guild_id": str(SERVER_ID),
    "parent_id": str(CHANNEL_ID),
    "owner_id": "1",
    "name": "thread",
    "message_count": 0,
    "member_count": 0,
    "thread_metadata": {
        "locked": True,
        "archived": True,
        "auto_archive_duration": 60,
        "archive_timestamp": "2026-01-01T00:00:00+00:00",
    },
}


@pytest.mark.parametrize(
    ("event", "data"),
    [
        ("CHANNEL_DELETE", payloads.channel(CHANNEL_ID) | {"guild_id": str(SERVER_ID)}),
        ("THREAD_DELETE", THREAD),
        ("THREAD_UPDATE", THREAD),
    ],
)
async def test_deleting_a_channel_or_locking_a_thread_ends_only_its_games(running, event, data):
    for channel_id in (int(data["id"]), 702):
        await Player(running.discord, 1, channel_id).slash("play")
    await running.discord.dispatch(event, data)
    await until(lambda: running.sql("SELECT 1 FROM games WHERE stop = 'called_off'"))
    assert running.sql("SELECT channel_id FROM playing") == [(702,)]
