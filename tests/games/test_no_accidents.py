"""No accident in the bot's DM sets a secret, and the last receipt there is true."""

from datetime import UTC, datetime
from types import SimpleNamespace

import discord
import pytest

from bot.delivery.dms import as_direct
from bot.play.games import dms
from engine.words.chat import is_chat
from tests.games.test_duels_at_once import opened
from tests.support.messages import buttons, text
from tests.support.world import refusal


async def say(world, *lines, who=None, **options):
    """Send DMs, and return the last message in the DM."""
    for line in lines:
        world.skip(0.2)
        await (who or world.alice).send_dm(line, **options)
        await world.tick()
    return world.dms(who or world.alice)[-1]


async def click(world, message, label):
    answer = await world.alice.user.click(message, label=label)
    await world.tick()
    return answer


def lasting(world):
    return [m for m in world.dms(world.alice) if m.author.bot and not m.flags.ephemeral]


async def stored(world, query="SELECT secret, allowance FROM puzzles WHERE game_id = 1"):
    return await world.store.read(lambda db: [tuple(row) for row in db.execute(query)])


async def guesses_spent(world):
    return len(await stored(world, "SELECT 1 FROM moves"))


async def test_a_greeting_a_word_and_a_number_set_the_word(world):
    await world.duel()
    assert "Use as codeword" in buttons(await say(world, "hi"))
    await say(world, "banana", "12")
    assert await stored(world) == [("banana", 12)]


@pytest.mark.parametrize(
    "typed",
    ["hello?", "banana?", "banana!", "**banana?**", "hello", "Heyyyy", "thanks", "okay", "sorry"],
)
async def test_chat_is_asked_about_before_it_is_a_rated_duels_secret(world, typed):
    await world.duel(game="dictionary")
    await say(world, typed)
    assert await stored(world) == []


@pytest.mark.parametrize("typed", ["hola", "Sí", "não", "danke", "d'accord", "no", "¿qué?"])
async def test_chat_is_known_in_every_language(world, typed):
    await world.duel(guesses=9)
    await say(world, typed)
    assert await stored(world) == []


@pytest.mark.parametrize(
    ("game", "mode", "before", "typed", "label", "cause"),
    [
        ("dictionary", "word", None, "shoulder", "Use as codeword", "has 6 letters"),
        ("score", "score", "5678", "5678", "Use as code", "already tried"),
        ("dictionary", "word", None, "teachr", "Use as guess", "not in my dictionary"),
        ("score", "pegs", None, "1122", "Use as guess", "twice"),
    ],
)
async def test_a_slip_in_one_game_does_not_land_in_the_other(
    world, game, mode, before, typed, label, cause
):
    await world.slash(world.alice, "challenge", member=world.bob, game=game)
    await world.alice.user.slash("play", mode=mode)
    await say(world, *filter(None, [before]))
    await world.press(world.bob, "Accept")

    question = await say(world, typed)
    assert cause in text(question)
    assert (await stored(world), await guesses_spent(world)) == ([], bool(before))
    await click(world, question, label)
    assert len(await stored(world)) + await guesses_spent(world) == 1 + bool(before)


async def test_digits_beside_a_code_game_are_not_taken_for_the_number_of_guesses(world):
    await world.duel()
    await world.alice.user.slash("play")
    question = await say(world, "banana", "0012")
    assert "twice" in text(question)
    assert list(buttons(question)) == ["Keep banana · 12 guesses"]
    assert await stored(world) == [("banana", None)]


async def test_a_new_word_replaces_one_that_awaits_its_number_and_the_answer_says_so(world):
    await world.duel()
    assert "is `kiwi`.\nIt replaces `plum`" in text(await say(world, "plum", "kiwi"))
    await say(world, "3 guesses")
    assert await stored(world) == [("kiwi", 3)]


async def test_a_word_beside_the_awaited_number_may_replace_the_codeword(world):
    await world.duel()
    await click(world, await say(world, "plum", "kiwi 2"), "kiwi · 2 guesses")
    assert "It replaces `plum`" in text(lasting(world)[-1])
    assert await stored(world) == [("kiwi", 2)]


@pytest.mark.parametrize("pace", ["live", "days"])
async def test_a_new_secret_is_offered_as_a_replacement_until_the_first_guess(world, pace):
    await world.duel(pace=pace)
    await click(world, await say(world, "thanks 9"), "Use as codeword")
    question = await say(world, "pear")
    assert "Replace your secret `thanks` with `pear`?" in text(question)
    assert await stored(world) == [("thanks", 9)]
    await click(world, question, "Replace")
    assert await stored(world) == [("pear", 9)]

    assert "Play" in buttons(await say(world, "thanks"))
    for _ in range(2):  # the first only tells Bob of the new length
        await world.press(world.bob, "Z")
    assert "guessing has begun" in text(await say(world, "plum"))


async def test_a_slow_duels_secret_does_not_get_in_the_way_of_a_game_in_the_dm(world):
    await world.duel(game="score", pace="days")
    await say(world, "1234")
    await world.alice.user.slash("play")
    await say(world, "5678")
    assert await guesses_spent(world) == 1


async def test_a_breaker_who_types_their_codeword_early_hears_who_sets_first(world):
    await world.duel()
    answer = await say(world, "cherry", who=world.bob)
    assert text(answer).startswith("**Alice vs Bob** · Your opponent sets a secret first")


@pytest.mark.parametrize(("pace", "spent"), [("live", 0), ("slow", 1)])
async def test_a_guess_that_a_live_duel_awaits_is_not_spent_in_the_dm_unasked(world, pace, spent):
    await world.duel(pace=pace)
    await say(world, "cherry 9")
    await world.bob.user.slash("play", mode="word")
    answer = await say(world, "e", who=world.bob)
    assert await guesses_spent(world) == spent
    assert (f"/{world.channel.id}/" in text(answer)) == (not spent)


async def test_the_form_keeps_the_number_of_guesses_unless_it_gives_one(world):
    await world.duel()
    form = await click(world, await say(world, "plum 3"), "Set secret")
    assert "keep 3" in str(form.modal)
    await world.alice.user.submit_modal(form, {"secret": "kiwi"})
    await world.tick()
    assert await stored(world) == [("kiwi", 3)]
    receipts = [m for m in world.dms(world.alice) if "`kiwi`" in text(m)]
    assert [m.id for m in receipts] == [lasting(world)[-1].id]


async def test_a_button_that_names_an_older_codeword_is_out_of_date(world):
    await world.duel()
    question = await say(world, "plum", "hello 2")
    await say(world, "kiwi")
    assert "out of date" in refusal(await click(world, question, "Keep plum · 2 guesses"))
    assert await stored(world) == [("kiwi", None)]


async def test_the_last_receipt_is_true_after_a_tap_on_an_earlier_prompt(world):
    await world.duel()
    prompt = await say(world, "banana")
    await say(world, "3")
    await click(world, prompt, "15")
    assert await stored(world) == [("banana", 15)]
    assert "`banana`, with 15 guesses" in text(lasting(world)[-1])


async def test_the_last_receipt_is_true_after_two_taps_at_once(world, monkeypatch):
    await world.duel()
    prompt = await say(world, "banana")
    # Neither answer has landed when the second tap is made.
    monkeypatch.setattr(
        "bot.delivery.reply.Reply.update", lambda reply, post: reply.privately(post)
    )
    for label in ("8", "15"):
        await click(world, prompt, label)
    assert "`banana`, with 15 guesses" in text(lasting(world)[-1])


async def while_down(world, act):
    listening = world.bot.get_cog("Dms")
    await world.bot.remove_cog(listening.qualified_name)
    world.skip(1)
    await act()
    await world.restart(after=5)
    await world.bot.get_cog("Dms").on_shard_connect(0)
    await world.tick()


@pytest.mark.parametrize("first", ["banana 9", "banana"])
async def test_an_edit_made_while_the_bot_is_down_is_read_once(world, first):
    await world.duel()
    world.skip(1)
    sent = await world.alice.send_dm(first)
    await while_down(world, lambda: world.edit(sent, "cherry 9"))
    assert await stored(world) == [("cherry", 9)]
    answers = len(lasting(world))
    await while_down(world, world.tick)
    assert len(lasting(world)) == answers


@pytest.mark.parametrize("code_first", [False, True])
async def test_a_code_among_chat_sent_while_the_bot_is_down_is_answered(world, code_first):
    await world.duel(game="score")
    await world.alice.user.slash("play")
    chat = ["are you", "there", "anybody", "hm"]
    lines = ["5678", *chat] if code_first else [*chat, "5678"]
    await while_down(world, lambda: say(world, *lines))
    assert sum("Which do you mean?" in text(m) for m in lasting(world)) == 1


async def test_pinning_an_edited_dm_changes_nothing(world):
    await world.duel()
    sent = await world.alice.send_dm("banana 9")
    await world.edit(sent, "cherry 9")
    await click(world, await say(world, "plum"), "Replace")
    answers = len(lasting(world))
    await world.restart()
    edited = await world.bot.get_partial_messageable(sent.channel.id).fetch_message(sent.id)
    await world.bot.get_cog("Dms").on_raw_message_edit(SimpleNamespace(message=edited))
    await world.tick()
    assert (len(lasting(world)), await stored(world)) == (answers, [("plum", 9)])


@pytest.mark.parametrize("forwarded", [["1234"], []], ids=["a forward", "a sticker"])
async def test_a_forward_is_read_as_its_text_and_a_sticker_is_told_that_it_has_none(
    world, forwarded
):
    await world.duel(game="score")
    message = SimpleNamespace(
        id=2**62,
        channel=world.dms(world.alice)[-1].channel,
        author=world.alice,
        content="",
        message_snapshots=[SimpleNamespace(content=each) for each in forwarded],
        type=discord.MessageType.default,
        reference=None,
        created_at=datetime.now(UTC),
        edited_at=None,
    )
    answer = await world.bot.runner.write(dms.by_message, await as_direct(message))
    assert [secret for secret, _ in await stored(world)] == forwarded
    assert ("only text" in str(answer)) == (not forwarded)


@pytest.mark.parametrize("game", ["score", "dictionary"])
async def test_a_duel_in_the_bots_dm_has_one_prompt(world, game):
    await world.alice.user.slash("challenge", game=game)
    await world.tick()
    [prompt] = lasting(world)
    assert "Type it here" in text(prompt)
    assert "my DM" not in text(prompt)


@pytest.mark.parametrize("typed", ["help", "give up", "Give up!"])
async def test_a_command_typed_in_a_code_game_gets_buttons(world, typed):
    await world.alice.user.slash("play")
    answer = await say(world, typed)
    assert list(buttons(answer)) == ["Help", "Give up"]
    assert "only digits" not in text(answer)


async def second_duel(world, **options):
    two = world.server.create_text_channel("two")
    await world.slash(world.alice, "challenge", member=world.manager, channel=two, **options)
    await world.press(world.manager, "Accept", world.boards(two)[-1])
    await world.tick()


async def test_a_reply_to_a_refusal_belongs_to_the_refusals_game(world):
    await opened(world, pace="slow")
    await world.slash(world.bob, "guess", text="0123")
    refused = await say(world, "0124")  # "Alice vs Bob · It is your turn to guess..."
    await second_duel(world, game="score")
    reference = {"message_id": str(refused.id), "channel_id": str(refused.channel.id)}
    await say(world, "0125", reference=reference)
    assert await stored(world, "SELECT 1 FROM puzzles WHERE game_id = 2") == []


@pytest.mark.parametrize("pace", ["slow", "days"])
async def test_a_correction_for_a_slow_duel_is_not_another_duels_code(world, pace):
    await world.duel(game="score", pace=pace)
    await second_duel(world, game="score", pace=pace)
    question = await say(world, "1243")
    await world.alice.user.click(question, label="1. Alice vs Bob")
    await world.tick()
    await say(world, "1234")
    assert await stored(world, "SELECT 1 FROM puzzles WHERE game_id = 2") == []


@pytest.mark.parametrize(
    "typed", ["cheers", "goodbye", "morning", "alright", "good", "oops", "accept", "challenge"]
)
async def test_chat_is_no_rated_secret(world, typed):
    await world.duel(game="dictionary")
    await say(world, typed)
    assert await stored(world) == []


@pytest.mark.parametrize("typed", ["only 5", "just 5", "allow 5", "maximum 5"])
async def test_a_number_with_a_word_before_it_does_not_start_the_turn_on_that_word(world, typed):
    await world.duel()
    await say(world, "banana", typed)
    assert [secret for secret, _ in await stored(world)] == ["banana"]


async def test_a_secret_sent_while_down_is_answered_though_a_guess_follows(world):
    await world.duel(game="dictionary")
    await world.alice.user.slash("play", mode="word")
    await while_down(world, lambda: say(world, "orange", "e"))
    assert any("Which do you mean?" in text(m) for m in lasting(world))


@pytest.mark.parametrize("typed", ["twelve", "please"])
async def test_a_chat_word_that_a_live_duel_awaits_is_not_spent_in_the_dm(world, typed):
    await world.duel()
    await world.bob.user.slash("play", mode="word")
    await say(world, "orange 9")
    await say(world, typed, who=world.bob)
    assert await guesses_spent(world) == 0


async def test_3_guesses_is_a_number_after_the_codeword_is_set_too(world):
    await world.duel()
    assert "Keep banana · 3 guesses" in buttons(await say(world, "banana 9", "3 guesses"))


async def test_a_reply_to_ones_own_secret_belongs_to_its_duel(world):
    await world.duel(game="score", pace="slow")
    world.skip(1)
    sent = await world.alice.send_dm("1243")
    await second_duel(world, game="score")
    await say(world, "1234", reference={"message_id": sent.id})
    assert await stored(world, "SELECT 1 FROM puzzles WHERE game_id = 2") == []


async def test_the_name_of_every_command_is_chat(world):
    assert [each.name for each in world.bot.tree.get_commands() if not is_chat(each.name)] == []
