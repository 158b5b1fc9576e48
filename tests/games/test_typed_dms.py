"""What a message in the bot's DM is taken for, when it could be several things."""

from random import Random
from unittest.mock import AsyncMock

import pytest

from bot.delivery.reply import Reply, Undelivered
from tests.games.test_puzzles import fitting
from tests.support.messages import buttons, text


def dm_board(world):
    return [m for m in world.dms(world.alice) if m.flags.components_v2][-1]


async def say(world, content, **options):
    await world.alice.send_dm(content, **options)
    await world.tick()
    return world.dms(world.alice)[-1]


async def play_in_dm_and_owe_a_code(world, mode):
    await world.alice.user.slash("play", mode=mode)
    await world.duel(game="score")


@pytest.mark.parametrize(
    ("label", "is_guess"), [("1. Alice vs Bob", False), ("2. Solo game", True)]
)
async def test_a_code_that_could_be_a_guess_or_a_secret_is_asked_about(world, label, is_guess):
    await play_in_dm_and_owe_a_code(world, "score")
    question = await say(world, "5678")
    assert "**Alice** is choosing" in world.board
    assert "`5678`" not in text(dm_board(world))
    assert not any("5678" in each["custom_id"].split(":") for each in buttons(question).values())

    await world.alice.user.click(question, label=label)
    await world.tick()
    assert (
        ("`5678`" in text(dm_board(world))) == ("**Alice** is choosing" in world.board) == is_guess
    )


async def test_a_reply_belongs_to_the_game_that_it_replies_to(world):
    await play_in_dm_and_owe_a_code(world, "score")
    prompt = world.dms(world.alice)[-1]
    await say(world, "5678", reference={"message_id": dm_board(world).id})
    assert "`5678` **0.0**" in text(dm_board(world))
    assert "**Alice** is choosing" in world.board
    assert "is `5679`" in text(await say(world, "5679", reference={"message_id": prompt.id}))


@pytest.mark.parametrize(
    ("mode", "typed", "shown"), [("word", "banana", "You win!"), ("word", "a", "_ a _ a _ a")]
)
async def test_what_only_the_game_can_take_is_a_guess(world, mode, typed, shown):
    await play_in_dm_and_owe_a_code(world, mode)
    await say(world, typed)
    assert shown in text(dm_board(world))
    assert "**Alice** is choosing" in world.board


@pytest.mark.parametrize(
    ("mode", "typed", "cause"), [("score", "12a4", "only digits"), ("word", "banan", "6 letters")]
)
async def test_a_slip_gets_the_refusal_of_its_game(world, mode, typed, cause):
    await world.alice.user.slash("play", mode=mode)
    answer = text(await say(world, typed))
    assert answer.startswith("**Solo game**")
    assert cause in answer


async def test_the_nearest_of_two_gives_the_refusal(world):
    await play_in_dm_and_owe_a_code(world, "word")
    assert text(await say(world, "banan")).startswith("**Solo game**")
    assert text(await say(world, "123")).startswith("**Alice vs Bob**")


@pytest.mark.parametrize(
    ("language", "word"), [("en", "hello"), ("fr", "merci"), ("de", "bitte"), ("es", "bueno")]
)
async def test_a_chatty_word_can_win(world, language, word):
    world.codes.word, world.languages = word, {"Alice": language}
    await world.alice.user.slash("play", mode="word")
    await world.store.write(lambda db: db.execute("UPDATE puzzles SET secret = ?", [word]))
    await world.restart()
    assert "🎉" in text(await say(world, word))


async def test_a_word_that_sounds_like_a_command_is_asked_about_first(world):
    await world.alice.user.slash("play", mode="word")
    question = await say(world, "cancel")
    assert "12 guesses left" in text(dm_board(world))
    await world.alice.user.click(question, label="Use as guess")
    await world.tick()
    assert "11 guesses left" in text(dm_board(world))


async def test_an_edit_says_what_the_whole_message_now_means(world):
    await world.duel()
    sent = await world.alice.send_dm("banana 9")
    assert "`number`, with 9 guesses" in text(await world.edit(sent, "number 9"))


@pytest.mark.parametrize(
    ("label", "secret"), [("hello · 2 guesses", "hello"), ("Keep plum · 2 guesses", "plum")]
)
async def test_a_word_beside_the_number_is_asked_about(world, label, secret):
    await world.duel()
    await say(world, "plum")
    question = await say(world, "hello 2")
    assert "**Alice** is choosing" in world.board
    await world.alice.user.click(question, label=label)
    await world.tick()
    assert f"`{secret}`, with 2 guesses" in text(world.dms(world.alice)[-1])


@pytest.mark.parametrize("from_dm", [True, False])
async def test_the_last_receipt_in_the_dm_is_true_after_the_form_is_used(world, from_dm):
    await world.duel()
    if from_dm:
        form = await world.alice.user.click(await say(world, "banana 9"), label="Set secret")
        await world.alice.user.submit_modal(form, {"secret": "cherry", "guesses": "9"})
    else:
        await say(world, "banana")
        await world.fill(world.alice, "Set secret", secret="cherry", guesses="9")
    await world.tick()
    lasting = [m for m in world.dms(world.alice) if not m.flags.ephemeral]
    assert "`cherry`" in text(lasting[-1])


async def test_pegs_are_confirmed_with_their_pegs(world):
    await world.duel(game="pegs")
    receipt = text(await say(world, "🔴🔴⭐🍇"))
    assert "`1136`" in receipt
    assert "🔴🔴⭐🍇" in receipt


async def test_typing_after_a_solved_puzzle_offers_next(world):
    world.bot.runner.random = Random(0)
    [answer] = fitting((await world.alice.user.slash("puzzle")).response)
    await say(world, answer)
    assert list(buttons(await say(world, "123"))) == ["Next"]


async def test_a_question_about_a_message_that_has_since_been_edited_sets_nothing(world):
    await world.duel(guesses=9)
    sent = await world.alice.send_dm("stop")
    question = world.dms(world.alice)[-1]
    await world.edit(sent, "cancel")
    answer = await world.alice.user.click(question, label="Use as codeword")
    assert "has changed" in text(answer.response)
    assert "**Alice** is choosing" in world.board


async def test_two_quick_taps_on_a_question_use_the_message_once(world, monkeypatch):
    await play_in_dm_and_owe_a_code(world, "score")
    question = await say(world, "5678")
    monkeypatch.setattr(Reply, "update", AsyncMock(side_effect=Undelivered("lost")))
    await world.alice.user.click(question, label="2. Solo game")
    second = await world.alice.user.click(question, label="1. Alice vs Bob")
    await world.tick()
    assert "already" in text(second.response)
    assert "`5678`" in text(dm_board(world))
    assert "**Alice** is choosing" in world.board


@pytest.mark.parametrize(("minutes", "beside_a_code"), [(20, False), (0, True)])
async def test_a_slip_does_not_answer_a_puzzle_that_may_not_be_meant(world, minutes, beside_a_code):
    world.bot.runner.random = Random(0)
    [answer] = fitting((await world.alice.user.slash("puzzle")).response)
    await world.wait(60 * minutes)
    if beside_a_code:
        await world.alice.user.slash("play")
    question = await say(world, answer)
    assert text(question) == "**Puzzle streak** · Did you mean that as a guess?"
    await world.alice.user.click(question, label="Use as guess")
    assert "Solved!" in text(dm_board(world))


async def test_the_edit_of_an_older_message_is_asked_about_if_there_is_another_duel(world):
    other = world.server.create_text_channel("other")
    await world.slash(world.alice, "challenge", member=world.manager, channel=other)
    await world.duel(game="score")
    sent = await world.alice.send_dm("123")
    await say(world, "?")
    question = await world.edit(sent, "1235")
    assert text(question) == "**Alice vs Bob** · Did you mean `1235` as your code?"
    assert "**Alice** is choosing" in world.board
    await world.alice.user.click(question, label="Use as code")
    await world.tick()
    assert "**Alice** is choosing" not in world.board


async def test_a_reply_from_whoever_is_to_guess_is_sent_to_the_board(world):
    await world.duel()
    receipt = await say(world, "ox 1")
    await world.press(world.bob, "Z")
    await world.dm(world.bob, "cherry 9")
    answer = await say(world, "e", reference={"message_id": receipt.id})
    assert "It is your turn to guess" in text(answer)


async def test_a_question_about_two_games_shows_the_guesses_that_a_secret_would_get(world):
    await world.duel()
    other = world.server.create_text_channel("other")
    await world.slash(world.alice, "challenge", member=world.bob, channel=other)
    await world.press(world.bob, "Accept", world.boards(other)[-1])
    await world.tick()
    assert text(await say(world, "hello 9")).count(" · 9 guesses") == 2
