"""Whole duels on a simulated Discord."""

import discord
import pytest

from engine.spelling import keys
from tests.support.messages import buttons, text
from tests.support.world import refusal


def pinged(world):
    """Everybody whom a message was allowed to ping, deleted messages included."""
    sent = [
        call.json.get("data", call.json)
        for call in world.env.http_requests
        if call.json and "commands" not in call.path
    ]
    names = {who.id: who.name for who in (world.alice, world.bob)}
    return [
        names[int(user)]
        for body in sent
        for user in body.get("allowed_mentions", {}).get("users", ())
    ]


async def test_three_rounds_end_in_a_draw(world):
    alice, bob = world.alice, world.bob
    await world.duel(rounds=3)
    for word_a, word_b in [("banana", "cherry"), ("fig", "kiwi"), ("lime", "plum")]:
        await world.dm(alice, f"{word_a} 9")
        await world.slash(bob, "guess", text=word_a)
        await world.dm(bob, f"{word_b} 9")
        await world.slash(alice, "guess", text=word_b)

    assert len(world.boards()) == 1
    assert "Game over" in world.board
    assert "draw" in world.board
    for word in ("banana", "cherry", "fig", "kiwi", "lime", "plum"):
        assert world.board.count(f"`{word}` in 1 guess: **100 points**") == 1
    assert "Alice **300** · Bob **300**" in world.board
    assert len(world.messages()) == 2
    assert "Final score: Alice **300** · Bob **300**" in world.notices[-1]
    assert pinged(world) == ["Bob", *["Bob", "Alice"] * 3, "Bob"]

    await world.slash(alice, "leaderboard", board="duels")
    assert "**#1** Bob · 0 wins, 1 draw, 0 losses" in world.board


async def test_the_card_states_the_terms_and_pings_the_member(world):
    await world.slash(world.alice, "challenge", member=world.bob, rounds=2)
    assert pinged(world) == ["Bob"]
    assert world.notices == [f"<@{world.bob.id}>, Alice challenges you to a duel!"]
    for term in ("2 rounds", "Any letters", "Unrated", "<t:"):
        assert term in world.board


async def test_the_keyboard_marks_used_letters_and_part_of_a_word_earns_points(world):
    await world.duel(rounds=1)
    await world.fill(world.alice, "Set secret", secret="banana", guesses="3")
    await world.press(world.bob, "A")
    await world.press(world.bob, "Z")

    assert "`_ a _ a _ a`" in world.board
    assert "Misses: Z" in world.board
    assert "1 guess left" in world.board
    keys = buttons(world.boards()[-1])
    assert [label for label, key in keys.items() if key.get("disabled")] == ["A", "Z"]
    assert keys["A"]["style"] != keys["Z"]["style"] != keys["B"]["style"]

    await world.press(world.bob, "B")
    assert "`banana`: **66 points**" in world.board


@pytest.mark.parametrize("miss", ["z", "cherry"])
async def test_the_same_miss_twice_is_charged_once(world, miss):
    await world.duel()
    await world.dm(world.alice, "banana 9")
    await world.slash(world.bob, "guess", text=miss)
    assert "already tried" in refusal(await world.slash(world.bob, "guess", text=miss.upper()))
    await world.slash(world.bob, "board")
    assert "8 guesses left" in world.board


@pytest.mark.parametrize(("typed", "stored"), [("Paris", "paris"), ("Käfig", "käfig")])
async def test_capitals_and_accents_make_five_blanks_that_can_be_filled(world, typed, stored):
    await world.duel()
    assert "Puzzle Club" in world.dms(world.alice)[-1].content
    assert "Bob" in world.dms(world.alice)[-1].content
    confirmation = await world.dm(world.alice, typed)
    assert f"`{stored}`" in confirmation.content
    assert "I suggest **11**" in confirmation.content
    await world.dm(world.alice, "5")

    assert "`_ _ _ _ _`" in world.board
    assert not any(stored in text(m) + str(buttons(m)) for m in world.messages())
    for letter in keys(stored):
        await world.press(world.bob, letter.upper())
    assert "100 points" in world.board


async def test_with_closed_dms_the_duel_goes_on_through_the_form(world):
    await world.slash(world.alice, "challenge", member=world.bob)
    world.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await world.press(world.bob, "Accept")
    assert "couldn't send Alice a DM" in world.board

    assert pinged(world) == ["Bob", "Alice"]
    assert list(buttons(world.messages()[-1])) == ["Set secret"]

    stored = await world.fill(
        world.alice, "Set secret", world.boards()[-1], secret="banana", guesses="9"
    )
    [receipt] = stored.followups
    assert receipt.ephemeral
    assert "`banana`" in receipt.content
    assert "`_ _ _ _ _ _`" in world.board


async def test_a_secret_can_be_replaced_until_the_first_guess(world):
    await world.duel()
    confirmation = await world.dm(world.alice, "banana 9")
    assert "replace it" in confirmation.content
    form = await world.alice.user.click(confirmation, label="Set secret")
    await world.alice.user.submit_modal(form, {"secret": "fig", "guesses": "4"})
    assert "`_ _ _`" in world.board
    assert sum("Your turn to break" in notice for notice in world.notices) == 1

    assert "has changed" in refusal(await world.press(world.bob, "A"))
    await world.press(world.bob, "A")
    late = await world.alice.user.click(confirmation, label="Set secret")
    assert "guessing has begun" in refusal(late)


async def test_every_dm_is_answered(world):
    assert "not waiting for a secret" in (await world.dm(world.alice, "hello")).content
    await world.duel()
    assert "only the letters" in (await world.dm(world.alice, "ice cream")).content
    assert "from 1 to 100" in (await world.dm(world.alice, "banana 500")).content
    await world.dm(world.alice, "banana")
    assert "`banana` with `nine`?" in (await world.dm(world.alice, "nine")).content
    assert "`banana`, with 9 guesses" in (await world.dm(world.alice, "9")).content


async def owe_two_secrets(world):
    await world.duel()
    other = world.server.create_text_channel("other")
    card = await world.slash(world.alice, "challenge", channel=other, member=world.manager)
    await world.press(world.manager, "Accept", card.response)
    return other


async def test_with_two_secrets_owed_the_bot_asks_which(world):
    other = await owe_two_secrets(world)
    question = await world.dm(world.alice, "banana 9")
    assert "Which do you mean?" in question.content
    assert "banana" not in str(buttons(question))
    assert "Set secret" in buttons(world.boards(other)[-1])

    await world.alice.user.click(question, label="2. Alice vs Mia")
    assert "`_ _ _ _ _ _`" in text(world.boards(other)[-1])
    assert "Set secret" in buttons(world.boards()[-1])


async def test_a_reply_to_a_prompt_picks_its_duel(world):
    other = await owe_two_secrets(world)
    await world.dm(world.alice, "fig", reference={"message_id": world.dms(world.alice)[0].id})
    await world.dm(world.alice, "7")
    assert "`_ _ _`" in world.board
    assert "Set secret" in buttons(world.boards(other)[-1])


async def test_giving_up_is_confirmed_and_a_rematch_swaps_the_opener(world):
    await world.duel(game="dictionary", rounds=2, guesses=8)
    await world.dm(world.alice, "banana")
    await world.press(world.bob, "A")
    question = await world.press(world.bob, "Give up")
    assert "Your opponent wins" in refusal(question)
    assert "Game over" not in world.board

    await world.press(world.bob, "Give up", question.response)
    assert "Alice wins by forfeit!" in world.board
    assert "`banana`" in world.board
    assert "Alice: rating 1105 (+105), provisional" in world.board
    assert "Bob: rating 895 (-105), provisional" in world.board

    await world.press(world.alice, "Rematch")
    assert "2 rounds" in world.board
    await world.press(world.bob, "Accept")
    assert "**Bob** is choosing" in world.board


async def test_when_both_press_rematch_it_begins(world):
    await world.duel(rounds=1, guesses=1)
    for setter, breaker in [(world.alice, world.bob), (world.bob, world.alice)]:
        await world.dm(setter, "fig")
        await world.press(breaker, "Z")
    await world.press(world.alice, "Rematch")
    await world.press(world.bob, "Rematch")
    assert len(world.boards()) == 2
    assert "**Bob** is choosing" in world.board


async def test_a_dm_is_answered_even_if_its_duel_ends_first(world):
    await world.duel()
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    await world.alice.send_dm("banana")
    await world.slash(world.manager, "manage end", member=world.bob)
    await world.wait(2)
    assert "That turn is over" in world.dms(world.alice)[-1].content


async def test_guess_goes_to_the_game_that_can_take_it(world):
    await world.duel()
    await world.slash(world.bob, "play")
    await world.slash(world.bob, "guess", text="5678")
    await world.dm(world.alice, "banana 9")
    await world.slash(world.bob, "guess", text="a")
    assert "`_ a _ a _ a`" in world.board
    await world.slash(world.bob, "guess", text="1243")
    assert "`5678` **0.0**\n2\\. `1243` **2.2**" in world.board

    question = await world.slash(world.bob, "board")
    await world.press(world.bob, "Duel", question.response)
    assert "`_ a _ a _ a`" in world.board
    question = await world.slash(world.bob, "resign")
    sure = await world.press(world.bob, "Solo game", question.response)
    await world.press(world.bob, "Give up", sure.response)
    assert "Game over" in text(world.boards()[0])


async def test_a_digit_duel_beside_a_solo_game(world):
    await world.duel(game="score", by_turns=True, rounds=1)
    await world.slash(world.bob, "play")
    assert "twice" in (await world.dm(world.alice, "1155")).content
    await world.dm(world.alice, "0 9 8 7")
    for guess in ("0978", "0987"):
        question = await world.slash(world.bob, "guess", text=guess)
        assert "Which one" in refusal(question)
        await world.press(world.bob, "Duel", question.response)
    assert "`0978` **2.2**" in world.board
    assert "**140 points**" in world.board

    await world.fill(world.bob, "Set secret", secret="1357")
    for guess in ("1375", "0246", "0248", "0268", "0468", "2468"):
        await world.slash(world.alice, "guess", text=guess)
    assert "**75 points**" in world.board
    assert "Bob wins!" in world.board
    assert "1\\. `0978` " in refusal(await world.press(world.bob, "Review"))


@pytest.mark.parametrize("game", ["score", "clues"])
async def test_a_duel_against_the_bot(world, game):
    await world.slash(
        world.alice, "challenge", member=world.me, game=game, level="hard", rounds=2, guesses=7
    )
    for _ in range(2):
        await world.fill(world.alice, "Set secret", secret="9051")
        await world.tick()
        await world.slash(world.alice, "guess", text="1234")
        assert "`0123` " in world.board
        assert "Codebreaker broke the code `9051`" in world.board
    assert "Alice wins!" in world.board

    review = await world.press(world.alice, "Review")
    earlier = await world.press(world.alice, "Round 1", review.response)
    assert "round 1" in text(earlier.response)
    mine = await world.press(world.alice, "Codebreaker's guesses", earlier.response)
    assert "1\\. `0123` " in text(mine.response)
    await world.press(world.alice, "Rematch")
    assert "**Alice** is choosing" in world.board
    await world.slash(world.alice, "leaderboard", board="duels")
    assert "Nobody is on this board yet" in world.board


async def test_the_bot_may_have_the_last_turn(world):
    await world.slash(world.alice, "challenge", member=world.me, game="dictionary")
    question = await world.slash(world.alice, "resign")
    await world.press(world.alice, "Give up", question.response)
    await world.press(world.alice, "Rematch")
    await world.slash(world.alice, "guess", text="banana")
    await world.dm(world.alice, "cherry")
    await world.tick()
    assert "Alice wins!" in world.board
    assert "`cherry`" in world.board


async def test_a_declined_member_is_left_alone_for_ten_minutes(world):
    await world.slash(world.alice, "challenge", member=world.bob)
    await world.press(world.bob, "Decline")
    assert "Bob declined" in world.board
    assert "10 min" in refusal(await world.slash(world.alice, "challenge", member=world.bob))
    await world.wait(600)
    await world.slash(world.alice, "challenge", member=world.bob)
    await world.press(world.alice, "Decline")
    assert "Alice withdrew" in world.board


async def test_a_pending_challenge_occupies_only_the_challenger(world):
    card = await world.slash(world.alice, "challenge", member=world.bob)
    again = await world.slash(world.alice, "challenge", member=world.manager)
    assert "already have a duel" in refusal(again)
    await world.slash(world.bob, "challenge", member=world.manager)
    assert "Bob challenges Mia" in world.board
    assert "already have a duel" in refusal(await world.press(world.bob, "Accept", card.response))


async def test_a_channel_that_the_bot_cannot_post_in_is_refused(world):
    muted = world.server.create_text_channel(
        "muted", overwrites={world.bot.user: discord.PermissionOverwrite(send_messages=False)}
    )
    answer = await world.slash(world.alice, "challenge", channel=muted, member=world.bob)
    assert "I lack Send Messages" in refusal(answer)


async def test_a_setter_who_guesses_is_shown_the_way(world):
    await world.duel()
    answer = await world.slash(world.alice, "guess", text="a")
    assert "your turn to set a secret" in refusal(answer)
    assert (await world.press(world.alice, "Set secret", answer.response)).modal


async def test_a_long_duels_turns_are_all_a_tap_away(world):
    await world.duel(rounds=25, guesses=1)
    for _ in range(25):
        for setter, breaker in [(world.alice, world.bob), (world.bob, world.alice)]:
            await world.dm(setter, "q" * 30)
            await world.press(breaker, "Z")
    assert 30 < world.board.count("did not break") < 50
    first = await world.press(world.manager, "All turns")
    shown = refusal(first).count("did not break")
    last = await world.press(world.manager, "Next", first.response)
    assert shown + text(last.response).count("did not break") == 50
