"""No slip of the thumb costs a game."""

import pytest

from tests.support.messages import buttons, text
from tests.support.world import refusal


async def test_giving_up_is_asked_again_when_its_cost_has_changed(world):
    await world.duel(game="score")
    await world.dm(world.alice, "1234")
    await world.dm(world.bob, "1234")
    question = await world.press(world.alice, "Give up")
    assert "no result" in refusal(question)
    await world.slash(world.bob, "guess", text="5678")

    again = await world.press(world.alice, "Give up", question.response)
    assert "your rating falls" in text(again.response)
    assert "Game over" not in world.board
    await world.press(world.alice, "Give up", again.response)
    assert "Bob wins by forfeit!" in world.board


async def test_the_question_which_game_names_its_guess_closes_and_spends_it_once(world):
    await world.duel(game="score")
    await world.slash(world.bob, "play")
    await world.dm(world.alice, "9870")
    await world.dm(world.bob, "9870")
    question = await world.slash(world.bob, "guess", text="5 6 7 8")
    assert "**5678**" in refusal(question)
    ids = {label: each["custom_id"] for label, each in buttons(question.response).items()}

    closed = await world.press(world.bob, "Duel", question.response)
    assert buttons(closed.response) == {}
    assert ["`5678`" in text(board) for board in world.boards()] == [False, True]
    assert ids["Duel"].endswith(":0-4-6")


async def test_a_guess_for_an_earlier_turn_is_refused(world):
    await world.duel(game="score", by_turns=True, rounds=2)
    await world.slash(world.bob, "play")
    await world.dm(world.alice, "9870")
    question = await world.slash(world.bob, "guess", text="5678")
    await world.fill(world.bob, "Guess", guess="9870")
    await world.dm(world.bob, "1234")
    await world.slash(world.alice, "guess", text="1234")
    await world.dm(world.alice, "1357")
    assert "earlier turn" in refusal(await world.press(world.bob, "Duel", question.response))
    assert "6 guesses left" in world.board


async def test_the_length_of_a_guess_settles_which_game_it_is_for(world):
    await world.duel(game="score")
    await world.slash(world.bob, "play", digits=5)
    await world.dm(world.alice, "9870")
    await world.dm(world.bob, "9870")
    for guess in ("5678", "56789"):
        await world.slash(world.bob, "guess", text=guess)
        assert f"`{guess}`" in world.board


async def test_a_slip_in_ones_own_game_is_not_spent_on_the_teams(world):
    await world.slash(world.alice, "play", team=True)
    await world.slash(world.bob, "play", digits=5)
    assert "wrong length" in refusal(await world.slash(world.bob, "guess", text="5678"))


@pytest.mark.parametrize("by", ["form", "command"])
async def test_a_breaker_is_told_at_no_cost_when_the_setter_cuts_the_allowance(world, by):
    await world.duel()
    receipt = await world.dm(world.alice, "banana 9")
    form = await world.press(world.bob, "Guess")
    change = await world.alice.user.click(receipt, label="Set secret")
    await world.alice.user.submit_modal(change, {"secret": "banana", "guesses": "1"})
    if by == "form":
        told = await world.bob.submit_modal(form, {"guess": "e"})
    else:
        told = await world.slash(world.bob, "guess", text="e")
    assert "you now have 1 guess" in refusal(told)
    assert "1 guess left" in world.board
    await world.slash(world.bob, "guess", text="banana")
    assert "100 points" in world.board


async def test_a_guess_with_only_a_daily_open_is_asked_about_and_answered_in_private(world):
    await world.slash(world.alice, "daily")
    question = await world.slash(world.alice, "guess", text="1243")
    assert "for the daily code?" in refusal(question)
    [board] = (await world.press(world.alice, "Daily code", question.response)).followups
    assert board.ephemeral
    assert "`1243` **2.2**" in text(board)
    assert world.messages() == []


async def test_a_letter_out_of_turn_beside_a_solo_game_hears_that_it_is_not_its_turn(world):
    await world.duel()
    await world.slash(world.alice, "play")
    await world.dm(world.alice, "banana 9")
    assert "not your turn" in refusal(await world.slash(world.alice, "guess", text="e"))


async def test_a_challenged_member_finds_the_challenge(world):
    await world.slash(world.alice, "challenge", member=world.bob)
    await world.slash(world.bob, "board")
    assert "Alice challenges Bob" in world.board
    await world.slash(world.bob, "play")
    question = await world.slash(world.bob, "resign")
    assert list(buttons(question.response)) == ["Solo game", "Challenge from Alice", "Cancel"]
    await world.press(world.bob, "Challenge from Alice", question.response)
    assert ["declined" in text(board) for board in world.boards()] == [False, True]


@pytest.mark.parametrize("withdrawn", [True, False])
async def test_crossing_challenges_block_neither_accept_nor_the_rematch(world, withdrawn):
    own = await world.slash(world.alice, "challenge", member=world.bob)
    theirs = await world.slash(world.bob, "challenge", member=world.alice)
    if withdrawn:
        await world.press(world.alice, "Decline", own.response)
    await world.press(world.alice, "Accept", theirs.response)
    assert "Alice withdrew" in text(world.boards()[0])
    await world.slash(world.manager, "manage end", member=world.bob)
    await world.press(world.alice, "Rematch")
    assert "Alice challenges Bob" in world.board


async def edit(world, who, message, content):
    world.skip(0.2)
    world.env.backend.edit_message(message.channel.id, message.id, {"content": content})
    await world.env.settle()
    return world.dms(who)[-1].content


async def test_an_edited_dm_is_taken_or_answered(world):
    await world.duel()
    first = await world.alice.send_dm("ban ana")
    assert "`banana`" in await edit(world, world.alice, first, "banana")
    assert "`bandana`" in await edit(world, world.alice, first, "bandana")
    second = await world.alice.send_dm("9.")
    assert "`bandana`, with 8 guesses" in await edit(world, world.alice, second, "8")
    assert "8 guesses left" in world.board
    assert "`cherry`, with 8 guesses" in await edit(world, world.alice, first, "cherry")

    assert "has changed" in refusal(await world.press(world.bob, "A"))
    await world.press(world.bob, "A")
    assert "guessing has begun" in await edit(world, world.alice, second, "1")


@pytest.mark.parametrize("word", ["cancel", "Help!"])
async def test_a_dm_that_sounds_like_a_command_is_asked_about(world, word):
    await world.duel(guesses=9)
    question = await world.dm(world.alice, word)
    assert "as your codeword?" in question.content
    assert "Set secret" in buttons(world.boards()[-1])
    await world.alice.user.click(question, label="Use as codeword")
    assert "9 guesses left" in world.board


async def test_blocking_a_word_in_play_leaves_it_winnable(world):
    await world.duel()
    await world.dm(world.alice, "banana 1")
    await world.slash(world.manager, "manage settings", blocked_words="banana, cherry")
    assert "blocked" in refusal(await world.slash(world.bob, "guess", text="cherry"))
    await world.slash(world.bob, "guess", text="Banana.")
    assert "**100 points**" in world.board


async def test_giving_up_from_a_dm_keeps_the_name_that_the_server_knows(world):
    robert = world.member("Robert", nick="Bobby")
    await world.slash(robert, "challenge", member=world.alice)
    await world.press(world.alice, "Accept")
    question = await world.press(robert.user, "Give up", await world.dm(robert, "cancel"))
    await world.press(robert.user, "Give up", question.response)
    await world.tick()
    assert ("Bobby" in world.board, "Robert" in world.board) == (True, False)


async def test_a_board_never_leaves_its_channel_for_a_dm(world):
    await world.duel()
    question = await world.dm(world.alice, "help")
    await world.slash(world.manager, "manage end", member=world.bob)
    [final] = world.boards()

    over = await world.alice.user.click(question, label="Give up")
    answer = await world.alice.user.click(over.response, label="Show board")

    assert f"/{world.server.id}/{world.channel.id}/{final.id}" in refusal(answer)
    assert [board.id for board in world.boards()] == [final.id]
    assert (
        await world.store.read(lambda db: db.execute("SELECT board_id FROM games").fetchone()[0])
        == final.id
    )


@pytest.mark.parametrize("answer", ["great, 12", "12 max", "12 is enough"])
async def test_chat_around_the_number_of_guesses_is_not_taken_for_a_new_codeword(world, answer):
    await world.duel()
    await world.dm(world.alice, "banana")
    assert "Keep banana · 12 guesses" in buttons(await world.dm(world.alice, answer))
    assert "banana" in text(await world.dm(world.alice, "12"))
