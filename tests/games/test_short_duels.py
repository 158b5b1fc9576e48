"""A duel on the defaults: one round, few actions, and a winner whenever one played better."""

import pytest

from tests.support.messages import buttons, text, word_count


async def test_two_players_who_need_ten_guesses_take_at_most_28_actions(world):
    alice, bob, actions = world.alice, world.bob, []
    actions.append(await world.slash(alice, "challenge", member=bob))
    actions.append(await world.press(bob, "Accept"))
    for setter, breaker, word in ((alice, bob, "planet"), (bob, alice, "rocket")):
        actions.append(question := await world.dm(setter, word))
        actions.append(await setter.user.click(question, label="⭐ 12"))
        await world.tick()
        actions += [await world.press(breaker, letter) for letter in f"XYZQ{word.upper()}"]
    assert "Game over" in world.board
    assert len(actions) == 26


async def test_the_quicker_of_two_who_broke_their_word_wins_and_the_board_says_why(world):
    await world.duel()
    await world.dm(world.alice, "ox 9")
    await world.slash(world.bob, "guess", text="ox")
    await world.dm(world.bob, "ox 9")
    for letter in "OX":
        await world.press(world.alice, letter)
    assert "Alice **100** · Bob **100**" in world.board
    assert "Bob wins!" in world.board
    assert "Bob needed fewer guesses" in world.board
    await world.slash(world.alice, "leaderboard")
    assert "Bob · 1 win, 0 draws" in world.board


async def test_a_duel_from_before_the_tie_break_is_drawn_and_its_rematch_keeps_its_rounds(world):
    await world.duel(rounds=3)
    await world.store.write(lambda db: db.execute("UPDATE games SET breaks_ties = 0"))
    await world.restart()
    for _ in range(3):
        await world.dm(world.alice, "ox 9")
        await world.slash(world.bob, "guess", text="ox")
        await world.dm(world.bob, "ox 9")
        for letter in "OX":
            await world.press(world.alice, letter)
    assert "draw" in world.board
    await world.press(world.alice, "Rematch")
    assert "3 rounds" in world.board


async def test_an_empty_number_in_the_form_is_the_suggested_one(world):
    await world.duel()
    await world.fill(world.alice, "Set secret", secret="banana")
    assert "12 guesses left" in world.board


async def test_the_number_is_a_tap_and_a_second_tap_changes_nothing(world):
    await world.duel()
    question = await world.dm(world.alice, "banana")
    [fewest, *others] = buttons(question)
    assert "⭐ 12" in others
    receipt = await world.alice.user.click(question, label=fewest)
    assert f"with {fewest} guesses" in text(receipt.response)
    await world.tick()
    assert f"{fewest} guesses left" in world.board


@pytest.mark.parametrize("game", ["words", "dictionary", "score", "clues", "pegs"])
@pytest.mark.parametrize("is_open", [False, True])
async def test_the_card_has_at_most_40_words(world, game, is_open):
    await world.slash(
        world.alice, "challenge", game=game, **{} if is_open else {"member": world.bob}
    )
    assert word_count(world.boards()[-1]) <= 40
