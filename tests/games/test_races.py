"""Whole races on a simulated Discord."""

import json
import re

import pytest

from tests.support.messages import buttons, text
from tests.support.world import refusal

MISSES = ["5678", "5679", "5670", "5687", "5697", "5607"]


async def begin(world, **options):
    """A race of Alice, Bob and Mia. Returns Alice's own board."""
    await world.slash(world.alice, "race", **options)
    for who in (world.bob, world.manager):
        await world.press(who, "Join")
    [own] = (await world.press(world.alice, "Start")).followups
    return own


def as_it_is(world, message):
    """A private message after all the edits to it so far."""
    return world.env.backend.get_message(world.channel.id, message.id)


def deadline(world, message):
    """The seconds that a private board says are left."""
    [moment] = re.findall(r"<t:(\d+):R>", text(as_it_is(world, message)))
    return int(moment) - world.env.now().timestamp()


async def guess(world, who, *texts):
    for each in texts:
        answer = await world.slash(who, "guess", text=each)
    return refusal(answer)


async def test_three_rounds_end_in_a_podium_on_one_message_that_pings_nobody(world):
    alice, bob, mia = world.alice, world.bob, world.manager
    own = await begin(world)
    for number in (1, 2, 3):
        assert f"Round {number} of 3" in world.board
        assert f"Round {number} of 3" in text(as_it_is(world, own))
        done = await world.fill(alice, "Guess", own, guess="1234")
        assert "2 players are still racing" in text(done.response)
        assert "●○○○○○ **Alice** 🏁" in world.board
        await guess(world, bob, "5678", "1234")
        await guess(world, mia, "1234")
        assert "The code was `1234`" in world.board
        await world.wait(15)

    assert "You are **#1**, with 450 points" in text(as_it_is(world, own))
    [card] = world.messages()
    places = ["🥇 Alice\n-# 450 points", "🥈 Mia\n-# 450 points", "🥉 Bob\n-# 420 points"]
    assert [place for place in places if place not in text(card)] == []
    assert not any(call.json and "users" in str(call.json) for call in world.env.http_requests[3:])
    assert "1\\. `5678` " in refusal(await world.press(bob, "Review"))

    await world.slash(bob, "leaderboard", board="races")
    assert "**#1** Alice · 1 win" in world.board
    await world.slash(alice, "stats")
    assert "**Races**\n1 race · 1 win" in world.board
    await world.press(bob, "Again")
    assert "Bob starts a race" in world.board


async def test_a_word_race_is_played_on_a_private_keyboard(world):
    own = await begin(world, mode="word", rounds=1)
    after = await world.press(world.alice, "A", own)
    assert "`_ a _ a _ a`" in refusal(after)
    assert "● 1/12 Alice" in world.board
    assert "_" not in world.board


async def test_a_loser_is_not_shown_the_secret_by_board_review_or_export(world):
    await begin(world)
    assert "1234" not in await guess(world, world.bob, *MISSES)
    assert "1234" not in refusal(await world.press(world.bob, "Play"))
    export = await world.slash(world.bob, "privacy export")
    [race] = json.loads(await export.response.attachments[0].read())["games"]
    assert [(turn["guesses"], turn["secret"]) for turn in race["turns"]] == [(MISSES, None)]
    assert "5678" not in world.board


async def test_play_brings_an_old_board_back_and_lets_a_latecomer_in(world):
    await begin(world, minutes=30)
    await guess(world, world.bob, "5678")
    await world.wait(16 * 60)
    assert "`5678` **0.0**" in refusal(await world.press(world.bob, "Play"))
    assert "6 guesses left" in refusal(await world.press(world.member("Dan"), "Play"))
    assert "○○○○○○ Dan" in world.board


async def test_a_form_or_board_from_the_last_round_costs_nothing_in_this_one(world):
    own = await begin(world, minutes=1)
    form = await world.press(world.alice, "Guess", own)
    await guess(world, world.bob, "5678")
    await world.restart()  # after which the board cannot be edited until it is pressed
    await world.wait(65)
    await world.wait(15)
    assert "round is over" in refusal(await world.alice.submit_modal(form, {"guess": "5678"}))
    fresh = refusal(await world.press(world.alice, "Guess", own))
    assert "Round 2 of 3" in fresh
    assert "6 guesses left" in fresh


@pytest.mark.parametrize("between_rounds", [False, True])
async def test_downtime_is_charged_to_nobody(world, between_rounds):
    await begin(world, rounds=2, minutes=1)
    await guess(world, world.alice, "1234")
    await world.wait(60 if between_rounds else 20)
    await world.restart(after=3600)
    await world.wait(15)
    await guess(world, world.bob, "1234")
    await world.wait(60)
    if not between_rounds:
        await world.wait(15)
        await world.wait(60)
    assert f"Bob\n-# 150 points · 1:{'00' if between_rounds else '35'}" in world.board


async def test_the_race_goes_on_when_its_starter_deletes_their_data(world):
    await begin(world, rounds=1)
    await guess(world, world.alice, "5678")
    await guess(world, world.bob, "1234")
    question = await world.slash(world.alice, "privacy delete")
    await world.press(world.alice, "Delete", question.response)
    await guess(world, world.manager, "5678", "1234")
    assert "Bob wins!" in world.board
    assert "A former player" not in world.board
    assert "Not on the leaderboard" not in world.board


async def test_once_another_has_guessed_only_a_manager_ends_it(world):
    await begin(world)
    question = await world.slash(world.alice, "resign")
    assert list(buttons(question.response)) == ["End race", "Leave race", "Cancel"]
    await guess(world, world.bob, "5678")
    again = await world.press(world.alice, "End race", question.response)
    assert "Leave this race?" in text(again.response)
    await world.press(world.alice, "Leave race", again.response)
    assert "Alice" not in world.board

    told = refusal(await world.slash(world.manager, "manage end", member=world.bob))
    assert "goes on without them" in told
    assert "taken you out" in refusal(await world.press(world.bob, "Play"))
    await world.press(
        world.manager, "End race", (await world.slash(world.manager, "resign")).response
    )
    assert "no result" in world.board


async def test_a_race_that_is_not_started_expires(world):
    await world.slash(world.alice, "race")
    await world.press(world.bob, "Join")
    assert "starter or a server manager" in refusal(await world.press(world.bob, "Start"))
    assert "in this race already" in refusal(await world.press(world.bob, "Join"))
    await world.wait(15 * 60)
    assert "not started in time" in world.board


async def test_guess_reaches_the_game_meant_or_asks(world):
    await begin(world)
    await world.duel()
    await world.dm(world.alice, "banana 9")
    await world.slash(world.bob, "play")
    await world.slash(world.bob, "guess", text="a")
    assert "`_ a _ a _ a`" in world.board
    question = await world.slash(world.bob, "guess", text="5678")
    assert list(buttons(question.response)) == ["Solo game", "Race", "Cancel"]
    [own] = (await world.press(world.bob, "Race", question.response)).followups
    assert own.ephemeral
    assert not any("5678" in text(message) for message in world.messages())


async def test_wins_count_among_three_players_and_three_times_a_day(world):
    for players in ([world.bob], *[[world.bob, world.manager]] * 4):
        await world.slash(world.alice, "race", rounds=1)
        await world.press(world.alice, "Start")
        for who in players:
            await guess(world, who, "5678")
        await guess(world, world.alice, "1234")
        await world.wait(300)
    await world.slash(world.alice, "leaderboard", board="races")
    assert "**#1** Alice · 3 wins" in world.board


async def test_a_racer_cannot_delete_their_data_and_start_afresh_on_the_same_secret(world):
    await begin(world, rounds=1)
    await guess(world, world.bob, "5678", "1234")
    await world.press(
        world.bob, "Delete", (await world.slash(world.bob, "privacy delete")).response
    )
    assert "when you deleted your data" in await guess(world, world.bob, "1234")
    assert "when you deleted your data" in refusal(await world.press(world.bob, "Play"))

    await world.wait(300)
    await world.wait(15)
    kept = await world.store.read(lambda db: db.execute("SELECT * FROM spent_attempts").fetchall())
    assert kept == []


async def test_next_round_pressed_too_soon_says_so(world):
    done = await world.fill(world.alice, "Guess", await begin(world), guess="1234")
    assert "Not yet" not in text(done.response)
    assert "Not yet" in text((await world.press(world.alice, "Next round", done.response)).response)


async def test_a_racer_who_left_is_not_listed_in_it_and_guesses_for_the_team(world):
    await begin(world)
    await guess(world, world.bob, "5678")
    await world.press(world.bob, "Leave race", (await world.slash(world.bob, "resign")).response)
    assert "Race" not in refusal(await world.slash(world.bob, "games"))

    await world.slash(world.alice, "play", team=True)
    answer = (await world.slash(world.bob, "guess", text="5679")).response
    assert "Team game" in text(answer)
    assert "`5679`" in text(answer)


async def test_an_open_board_shows_the_last_call_and_then_the_time_given_back(world):
    own = await begin(world)
    assert "Last call" not in text(own)
    await guess(world, world.bob, "1234")
    await world.tick()
    assert "Last call" in text(as_it_is(world, own))
    assert deadline(world, own) == pytest.approx(60, abs=2)

    await guess(world, world.manager, "5678")
    await world.tick()
    assert "Last call" not in text(as_it_is(world, own))
    assert deadline(world, own) == pytest.approx(300, abs=3)


async def test_an_open_board_follows_the_race_for_a_racer_who_never_guesses(world):
    own = await begin(world, rounds=2)
    await guess(world, world.bob, "1234")
    await world.wait(66)
    assert "The next round opens" in text(as_it_is(world, own))
    await world.wait(15)
    assert "Round 2 of 2" in text(as_it_is(world, own))
    assert "Guess" in buttons(as_it_is(world, own))
    question = await world.slash(world.manager, "resign")
    await world.press(world.manager, "End race", question.response)
    await world.tick()
    assert "called off" in text(as_it_is(world, own))


async def test_a_round_opens_on_a_finished_racers_board_under_any_amount_of_chat(world):
    own = await begin(world)
    await guess(world, world.bob, "5678")
    await world.fill(world.alice, "Guess", own, guess="1234")
    for _ in range(30):
        await world.bob.send(world.channel, "chat")
    await guess(world, world.bob, "1234")
    await world.wait(60)
    await world.wait(15)
    assert "Round 2 of 3" in text(as_it_is(world, own))
    assert "still racing" not in text(as_it_is(world, own))
    assert deadline(world, own) == pytest.approx(300, abs=2)


async def test_a_guess_in_the_last_call_is_timed_from_the_start_of_the_round(world):
    await begin(world, rounds=1)
    await guess(world, world.alice, "1234")
    await world.wait(30)
    await guess(world, world.bob, "1234")
    await world.wait(60)
    assert "Bob\n-# 150 points · 0:30" in world.board


@pytest.mark.parametrize("first_guess", ["5678", "1234"])
@pytest.mark.parametrize("way_out", ["resign", "privacy delete", "ban"])
async def test_the_others_keep_their_time_when_the_only_guesser_goes(world, way_out, first_guess):
    own = await begin(world, rounds=1)
    await guess(world, world.bob, first_guess)
    if way_out == "ban":
        await world.slash(world.manager, "moderate ban", member=world.bob)
    else:
        label = "Leave race" if way_out == "resign" else "Delete"
        await world.press(world.bob, label, (await world.slash(world.bob, way_out)).response)
    await world.wait(280)
    assert "Last call" not in world.board + text(as_it_is(world, own))
    assert "Solved!" in await guess(world, world.alice, "1234")


async def test_a_host_who_does_not_race_keeps_the_race_and_can_call_it_off(world):
    await world.slash(world.alice, "race")
    await world.press(world.alice, "Leave")
    await world.press(world.bob, "Join")
    assert "starter or a server manager" in refusal(await world.press(world.bob, "Start"))
    await world.press(world.alice, "Start")
    question = await world.slash(world.alice, "resign")
    assert list(buttons(question.response)) == ["End race", "Cancel"]
    await world.press(world.alice, "End race", question.response)
    assert "called off" in world.board


@pytest.mark.parametrize("leaves_first", [False, True])
async def test_the_best_who_remains_wins_if_the_leader_deletes_their_data(world, leaves_first):
    await begin(world, rounds=1)
    await guess(world, world.bob, "1234")
    await guess(world, world.alice, "5678", "1234")
    for command, label in [("resign", "Leave race"), ("privacy delete", "Delete")][
        not leaves_first :
    ]:
        await world.press(world.bob, label, (await world.slash(world.bob, command)).response)
    await world.restart()
    await guess(world, world.manager, "5678", "5679", "1234")
    assert "Alice wins!" in world.board
    await world.slash(world.alice, "leaderboard", board="races")
    assert "**#1** Alice · 1 win" in world.board
