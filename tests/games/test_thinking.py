"""A player can think on the board: numbered guesses, what is known, the form and its notes."""

import json
import logging

from bot.play import moves
from bot.play.people import privacy
from bot.play.runner import Actor
from bot.ui import ids
from tests.support.messages import text
from tests.support.world import refusal


async def form_of(world, who):
    """The text above the fields of the guess form, and the notes that it is filled in with."""
    _, shown, field = (await world.press(who, "Guess")).modal["components"]
    return shown["content"], field["component"].get("value", "")


async def stored_notes(world):
    return await world.store.read(
        lambda db: [row[0] for row in db.execute("SELECT text FROM notes")]
    )


async def test_the_board_and_the_form_number_the_guesses_and_list_what_is_known(world):
    await world.slash(world.alice, "play")
    for guess in ("5678", "1290"):
        await world.fill(world.alice, "Guess", guess=guess)
    for shown in (world.board, (await form_of(world, world.alice))[0]):
        assert "1\\. `5678` **0.0**\n2\\. `1290` **2.0**" in shown
        assert "Ruled out: 5 6 7 8\nNot tried: 3 4" in shown


async def test_a_regulars_board_loses_its_small_print_at_the_first_guess(world):
    for number in range(1, 5):
        await world.slash(world.alice, "play")
        assert "2.1 means 2 in the right place" in world.board
        await world.slash(world.alice, "guess", text="1567")
        assert ("1.0 means 1" in world.board) == ("A hint costs" in world.board) == (number <= 3)
        await world.slash(world.alice, "guess", text="1234")
    await world.slash(world.alice, "play", mode="clues")
    await world.slash(world.alice, "guess", text="5678")
    assert "misplaced" in world.board


async def test_notes_come_back_cost_nothing_and_go_with_the_secret(world, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    await world.slash(world.alice, "play")
    deadline = await world.store.read(
        lambda db: db.execute("SELECT deadline FROM games").fetchone()[0]
    )
    assert "Notes saved" in refusal(await world.fill(world.alice, "Guess", notes="maybe a 7"))
    assert (await form_of(world, world.alice))[1] == "maybe a 7"
    assert "6 guesses left" in world.board
    assert deadline == await world.store.read(
        lambda db: db.execute("SELECT deadline FROM games").fetchone()[0]
    )

    assert "wrong length" in refusal(
        await world.fill(world.alice, "Guess", guess="12", notes="no 7")
    )
    await world.restart()
    assert (await form_of(world, world.alice))[1] == "no 7"
    await world.fill(world.alice, "Guess", guess="5678", notes="")
    assert await stored_notes(world) == []
    await world.fill(world.alice, "Guess", guess="1234", notes="got it")
    assert await stored_notes(world) == []
    assert "no 7" not in caplog.text


async def test_in_a_team_each_members_notes_are_theirs_alone(world):
    await world.slash(world.alice, "play", team=True)
    await world.fill(world.bob, "Guess", notes="bob thinks")
    assert (await form_of(world, world.alice))[1] == ""
    assert not any(
        "bob thinks" in text(message) for message in world.channel.history(viewer=world.alice)
    )
    for who in (world.alice, world.bob):
        exported = json.dumps(await world.bot.runner.read(privacy.export, who.id))
        assert ("bob thinks" in exported) == (who is world.bob)
    await world.bot.runner.write(privacy.delete, world.bob.id)
    assert await stored_notes(world) == []


async def test_notes_from_a_form_of_an_earlier_turn_are_not_kept_for_the_next(world):
    await world.duel(game="score", by_turns=True, rounds=2)
    await world.dm(world.alice, "1234")
    old = await world.press(world.bob, "Guess")
    await world.slash(world.bob, "guess", text="1234")
    await world.dm(world.bob, "1234")
    await world.slash(world.alice, "guess", text="1234")
    await world.dm(world.alice, "5678")
    bob = Actor(world.bob.id, "Bob", world.server.id, world.channel.id)
    stale = ids.parse(old.modal["custom_id"])
    assert not await world.bot.runner.write(moves.save_notes, bob, 1, stale.target_key, "stale")
    assert await stored_notes(world) == []


async def test_an_empty_form_is_refused(world):
    await world.slash(world.alice, "play")
    assert "was empty" in refusal(await world.fill(world.alice, "Guess"))


async def test_a_long_clue_takes_two_lines_and_the_latest_stands_over_its_digits(world):
    await world.slash(world.alice, "play", mode="clues", digits=9)
    for guess in ("987654321", "023456789"):
        await world.slash(world.alice, "guess", text=guess)
    assert (
        "1\\. `987654321`\n🟡🟡🟡🟡🟩🟡🟡🟡🟡\n2\\. `023456789`\n❌" + "🟩" * 8 + "\n0\ufe0f\u20e3"
        in world.board
    )
