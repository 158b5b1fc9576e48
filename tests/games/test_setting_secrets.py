"""What setters really type, and what they do after it."""

import pytest

from tests.support.messages import buttons
from tests.support.world import refusal


@pytest.mark.parametrize("answer", ["ok 12", "yes, 12", "make it 12", "let's say 12", "sí, 12"])
async def test_a_number_among_other_words_takes_one_tap(world, answer):
    await world.duel()
    await world.dm(world.alice, "banana")
    question = await world.dm(world.alice, answer)
    assert "is choosing" in world.board
    await world.alice.user.click(question, label="Keep banana · 12 guesses")
    assert "`banana`, with 12 guesses" in world.dms(world.alice)[-1].content


@pytest.mark.parametrize(
    "typed", ["banana 9", "9 banana", "Banana,9", "banana (9)", "||banana|| 9"]
)
async def test_a_codeword_and_a_number_come_in_any_order(world, typed):
    await world.duel()
    assert "`banana`, with 9 guesses" in (await world.dm(world.alice, typed)).content


@pytest.mark.parametrize("typed", ["1,5", "banana 1.5", "banana 9 10", "r4dish"])
async def test_what_is_not_one_whole_number_is_not_taken_for_one(world, typed):
    await world.duel()
    await world.dm(world.alice, "banana")
    assert "only the letters" in (await world.dm(world.alice, typed)).content
    assert "is choosing" in world.board


async def test_a_number_before_any_codeword_is_not_a_codeword(world):
    await world.duel()
    assert "codeword first" in (await world.dm(world.alice, "9")).content


@pytest.mark.parametrize("lines", [["cancel 9"], ["forfeit"], ["ok 12"]])
async def test_a_word_that_may_be_meant_for_the_bot_is_asked_about(world, lines):
    await world.duel()
    for line in lines:
        answer = await world.dm(world.alice, line)
    assert "Use as codeword" in buttons(answer)
    assert "is choosing" in world.board


async def test_an_edit_to_such_a_word_is_asked_about_too(world):
    await world.duel(guesses=9)
    question = await world.edit(await world.alice.send_dm("banana"), "stop")
    assert "`_ _ _ _ _ _`" in world.board
    await world.alice.user.click(question, label="Replace")
    assert "`_ _ _ _`" in world.board


@pytest.mark.parametrize(("game", "guesses"), [("words", 10), ("dictionary", 12)])
async def test_the_codeword_can_be_edited_after_the_number_was_sent(world, game, guesses):
    await world.duel(game=game)
    world.skip(1)
    first = await world.alice.send_dm("giraff")
    await world.dm(world.alice, "10")
    assert f"`giraffe`, with {guesses} guesses" in (await world.edit(first, "giraffe")).content
    assert "`_ _ _ _ _ _ _`" in world.board


async def test_a_dm_whose_secret_was_replaced_by_form_no_longer_counts(world):
    await world.duel()
    first = await world.alice.send_dm("giraff")
    receipt = await world.dm(world.alice, "10")
    form = await world.alice.user.click(receipt, label="Set secret")
    await world.alice.user.submit_modal(form, {"secret": "fig", "guesses": "5"})
    assert "changes nothing" in (await world.edit(first, "giraffe")).content
    assert "`_ _ _`" in world.board


async def test_a_breaker_is_told_of_new_terms_even_on_the_new_board(world):
    await world.duel()
    await world.edit(await world.alice.send_dm("banana 9"), "jazz 1")
    assert "1 guess left" in world.board
    assert "you now have 1 guess" in refusal(await world.press(world.bob, "E"))
    assert "1 guess left" in world.board
    await world.press(world.bob, "Z")
    assert "50 points" in world.board


async def test_a_setter_cannot_have_guess_after_guess_turned_down(world):
    await world.duel()
    first = await world.alice.send_dm("banana 9")
    await world.edit(first, "jazz 1")
    assert "has changed" in refusal(await world.press(world.bob, "E"))
    await world.restart()
    for other_terms in ("cherry 1", "jazz 2"):
        assert "one change already" in (await world.edit(first, other_terms)).content
    assert "`fizz`, with 1 guess" in (await world.edit(first, "fizz 1")).content
    assert "one change already" in (await world.edit(first, "cherry 1")).content
    await world.press(world.bob, "F")
    assert "25 points" in world.board


@pytest.mark.parametrize("command", ["resign", "board"])
async def test_a_command_in_the_dm_points_to_the_duel(world, command):
    await world.duel()
    answer = await world.alice.user.slash(command)
    assert f"/{world.channel.id}/{world.boards()[-1].id}" in refusal(answer)
    assert list(buttons(answer.response)) == ["Set secret", "Give up"]


async def test_a_refused_edit_says_which_secret_stands(world):
    await world.duel()
    sent = await world.alice.send_dm("banana 9")
    assert "still `banana`" in (await world.edit(sent, "b4nana 9")).content
    await world.slash(world.bob, "guess", text="z")
    assert "still `banana`" in (await world.edit(sent, "cherry 9")).content
