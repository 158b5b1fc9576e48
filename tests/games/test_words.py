"""Dictionary duels, the computer that plays them, and the solo word game."""

import pytest

from bot.play.games import secrets
from bot.play.runner import Actor
from engine.words.lists import codewords
from tests.support.messages import buttons, text
from tests.support.world import refusal


@pytest.mark.parametrize("typed", ["colour", "Puppies", "selfie", "naive"])
async def test_a_real_word_is_taken(world, typed):
    await world.duel(game="dictionary")
    assert f"`{typed.lower()}`, with 12 guesses" in (await world.dm(world.alice, typed)).content


async def test_what_is_no_word_is_refused_in_private_and_the_turn_goes_on(world):
    await world.slash(world.manager, "manage settings", blocked_words="cherry")
    await world.slash(world.alice, "challenge", member=world.bob, game="dictionary", rounds=1)
    assert "Real words (English)" in world.board
    assert "This duel is rated" in world.board
    await world.press(world.bob, "Accept")
    causes = {"qzxj": "not in my", "bananna": "not in my", "ox": "4 to 12", "cherry": "blocked"}
    for typed, cause in causes.items():
        assert cause in refusal(await world.fill(world.alice, "Set secret", secret=typed))

    await world.dm(world.alice, "banana")
    await world.press(world.bob, "A")
    await world.slash(world.bob, "guess", text="banana")
    await world.dm(world.bob, "rhythm")
    for letter in "HAEIOUSLNDCP":
        await world.press(world.alice, letter)
    assert "Alice **33** · Bob **200**" in world.board
    assert "Bob: rating 1105" in world.board
    assert "**1. A** got \n`_ a _ a _ a`" in refusal(await world.press(world.bob, "Review"))


async def test_free_letters_stay_legal_but_are_unrated_and_have_no_review(world):
    await world.duel(rounds=1, guesses=1)
    assert "Unrated, as made-up words" in world.board
    await world.dm(world.alice, "xqzvk 1")
    await world.press(world.bob, "X")
    await world.dm(world.bob, "qx")
    await world.press(world.alice, "E")
    assert "Bob wins!" in world.board
    assert "rating" not in world.board
    assert list(buttons(world.boards()[-1])) == ["Rematch", "More games"]


async def test_a_digit_duel_with_few_guesses_says_why_it_is_unrated(world):
    await world.slash(world.alice, "challenge", member=world.bob, game="score", guesses=1)
    assert "Unrated, as a rated duel has at least 6 guesses" in world.board


async def test_a_codeword_keeps_its_spelling(world):
    await world.duel()
    await world.dm(world.alice, "año 3")
    await world.press(world.bob, "N")
    assert "`_ ñ _`" in world.board
    await world.slash(world.bob, "guess", text="ano")
    assert "`año`" in world.board

    await world.dm(world.bob, "Straße 5")
    await world.slash(world.alice, "guess", text="ß")
    assert "`s _ _ _ ß _`\nMisses: none\n**4 guesses left**" in world.board
    await world.slash(world.alice, "guess", text="strasse")
    assert "broke the codeword `straße` in 2 guesses" in world.board


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize("game", ["words", "dictionary"])
async def test_the_computer_plays_dictionary_words(world, game, level):
    await world.slash(world.alice, "challenge", member=world.me, game=game, level=level, rounds=1)
    assert "not in my dictionary" in (await world.dm(world.alice, "xqzvk")).content
    await world.dm(world.alice, "pumpkin")
    assert "the codeword `pumpkin`" in world.board
    await world.slash(world.alice, "guess", text="banana")
    assert "Alice wins!" in world.board
    review = await world.press(world.alice, "Review")
    mine = await world.press(world.alice, "Codebreaker's guesses", review.response)
    assert "possible words" in text(mine.response)


async def test_a_hint_spells_out_a_word_that_was_blocked_meanwhile(world):
    await world.slash(world.alice, "play", mode="word")
    for letter in "AN":
        await world.press(world.alice, letter)
    await world.slash(world.manager, "manage settings", blocked_words="banana, manana")
    hint = refusal(await world.slash(world.alice, "hint"))
    assert "banana" not in hint
    assert "Try ||`B`||" in hint or "Try ||`M`||" in hint


async def test_a_solo_word_earns_four_points_for_each_guess_short_of_24(world):
    await world.slash(world.alice, "play", mode="word")
    assert "`_ _ _ _ _ _`" in world.board
    assert "12 guesses left" in world.board
    for letter in "EAN":
        await world.press(world.alice, letter)
    await world.fill(world.alice, "Guess", guess="Banana.")
    assert "4 guesses · **80 points**" in world.board
    assert "**4. banana**" in refusal(await world.press(world.alice, "Review"))
    await world.press(world.alice, "Play again")
    assert "words still fit" in refusal(await world.press(world.alice, "Hint"))


async def test_a_team_takes_turns_at_a_word(world):
    await world.slash(world.alice, "play", mode="word", team=True)
    await world.press(world.bob, "A")
    assert "Last guess: A, by Bob" in world.board
    assert "somebody else" in refusal(await world.press(world.bob, "N"))


async def test_the_bot_never_picks_a_blocked_word(world):
    await world.slash(world.manager, "manage settings", blocked_words="banana")
    await world.slash(world.alice, "play", mode="word")
    ending = await world.slash(world.alice, "resign")
    assert f"`{codewords('en')[0]}`" in refusal(ending)


async def test_the_computer_breaks_a_secret_that_was_replaced_while_it_thought(world, monkeypatch):
    bot, think = world.bot, world.bot.solver.computer_guess

    async def replace_first(*position):
        monkeypatch.setattr(bot.solver, "computer_guess", think)
        alice = Actor(world.alice.id, "Alice", world.server.id, world.channel.id)
        await bot.runner.write(secrets.by_form, alice, 1, "pumpkin")
        return await think(*position)

    monkeypatch.setattr(bot.solver, "computer_guess", replace_first)
    await world.slash(world.alice, "challenge", member=world.me, game="dictionary", rounds=1)
    await world.dm(world.alice, "banana")
    assert "the codeword `pumpkin`" in world.board


async def test_a_review_says_when_a_whole_word_was_the_best_guess(world):
    await world.slash(world.alice, "play", mode="word", guesses=1)
    await world.press(world.alice, "Z")
    assert "had a better chance to win" in refusal(await world.press(world.alice, "Review"))


async def test_a_review_offers_nothing_in_place_of_the_winning_guess(world):
    await world.slash(world.alice, "play", mode="word")
    await world.slash(world.alice, "guess", text="banana")
    assert "would have" not in refusal(await world.press(world.alice, "Review"))
