"""A real bot starts from a backup, after players have gone on without it."""

import shutil

import pytest

from tests.process.steps import boards, challenge, duel, notices, solo
from tests.standin.players import Player
from tests.standin.process import until
from tests.support.messages import buttons, text

WHY = "restored from a backup, so this game is called off, with no result"


async def back_up(bot):
    assert (await bot.run("backup", "safe.db"))[0] == 0


async def go_back(bot, how="restore"):
    await bot.outbox_empty()
    await bot.kill()  # which leaves a -wal file
    if how == "cp":
        shutil.copy(bot.folder / "safe.db", bot.database)
    else:
        assert (await bot.run("restore", "safe.db"))[0] == 0
    await bot.start()
    await bot.outbox_empty()


@pytest.mark.parametrize("how", ["restore", "cp"])
async def test_a_duel_since_played_out_is_called_off_and_a_solo_game_goes_on(running, how):
    carol, own_board = await solo(running, 3)
    alice, bob, card = await challenge(running, game="score", guesses=9, rounds=1)
    await alice.fill(await bob.press(card, "Accept"), "Set secret", "5678")
    await bob.dm("9012")
    await until(lambda: running.sql("SELECT 1 FROM puzzles WHERE secret = '9012'"))
    await bob.slash("guess", text="1234")
    await back_up(running)
    await bob.slash("guess", text="5678")
    assert "wins!" in text(await alice.slash("guess", text="9012"))
    assert running.sql("SELECT * FROM ratings")

    await go_back(running, how)
    assert WHY in text(boards(running)[-1])
    assert "this game earns no points" in text(boards(running)[0])
    assert notices(running)[-1].startswith("<@1> <@2> I was restored")
    await running.pass_time(16 * 60)
    assert running.sql("SELECT * FROM ratings") == running.sql("SELECT * FROM totals") == []
    won = text(await carol.fill(own_board, "Guess", "1234"))
    assert "You win!" in won
    assert "**0 points**" in won


async def test_no_old_dm_is_read_and_no_old_job_is_done(running):
    fault = running.discord.fail("POST /channels/1000000001/messages", 503)
    alice, bob, card = await challenge(running)
    await bob.press(card, "Accept")
    await until(lambda: fault.hits)
    await back_up(running)  # with the prompt in its outbox
    running.discord.network.faults.clear()
    await alice.dm("banana 9")
    await until(lambda: "Guess" in buttons(boards(running)[-1]))
    await running.outbox_empty()
    sent = len(alice.dms)

    await go_back(running)
    assert (running.sql("SELECT * FROM puzzles"), len(alice.dms)) == ([], sent)

    # Nor is it read for the next duel, when a restart has the bot look for missed DMs.
    alice, bob, card = await challenge(running)
    await bob.press(card, "Accept")
    await running.outbox_empty()
    await running.kill()
    await alice.dm("cherry 9")
    await running.start()
    await running.outbox_empty()
    assert running.sql("SELECT secret FROM puzzles") == [("cherry",)]


async def test_a_lost_games_card_starts_no_other_game_and_the_deleted_stay_deleted(running):
    carol, board = await solo(running, 3)
    await carol.fill(board, "Guess", "1234")
    await back_up(running)
    await carol.press(await carol.slash("privacy delete"), "Delete")
    for _ in range(2):  # the ids that were given out after a restore are not reused either
        _, bob, lost_card = await challenge(running)
        await go_back(running)
        await Player(running.discord, 4).slash("challenge", member=bob.id)
        assert "That game no longer exists" in text(await bob.press(lost_card, "Accept"))
        assert running.sql("SELECT user_id FROM players ORDER BY 1") == [(2,), (4,)]
        assert running.sql("SELECT * FROM totals") == []
        await bob.press(boards(running)[-1], "Decline")


async def test_a_database_moved_to_another_machine_ends_nothing(running):
    _, bob, board = await duel(running)
    await back_up(running)
    assert "already using" in (await running.run("restore", "safe.db"))[1]
    await running.stop()
    moved = running.database.read_bytes()
    shutil.rmtree(running.database.parent)
    running.database.parent.mkdir()
    running.database.write_bytes(moved)
    await running.start()
    assert "`_ a _ a _ a`" in text(await bob.press(board, "A"))
    assert "backup" not in running.log.replace("Backed up", "").replace("backups", "")
