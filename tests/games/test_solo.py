"""Whole solo and team games on a simulated Discord."""

import pytest

from tests.support.messages import buttons, text
from tests.support.world import refusal


async def test_a_score_game_is_won_on_one_board(world):
    await world.slash(world.alice, "play")
    assert "Hi Alice!" in world.board
    assert list(buttons(world.boards()[0])) == ["Guess", "Hint", "Give up"]
    first = world.boards()[0].id

    await world.fill(world.alice, "Guess", guess="1243")
    assert "`1243` **2.2**" in world.board
    assert "5 guesses left" in world.board
    await world.fill(world.alice, "Guess", guess="1-2-3-4")

    assert [board.id for board in world.boards()] == [first]
    assert "You win!" in world.board
    assert "2 guesses" in world.board
    assert "100 points" in world.board
    assert list(buttons(world.boards()[0])) == ["Play again", "Review", "More games"]


async def test_a_clues_game_lists_digits_ruled_out_and_untried(world):
    await world.slash(world.alice, "play", mode="clues")
    await world.slash(world.alice, "guess", text="1325")

    assert "`1325` 🟩🟡🟡❌" in world.board
    assert "Ruled out: 5\nNot tried: 0 4 6 7 8 9" in world.board
    await world.slash(world.alice, "guess", text="1234")
    assert "50 points" in world.board


async def test_a_leading_zero_is_kept(world):
    world.codes.next = "0123"
    await world.slash(world.alice, "play")
    await world.slash(world.alice, "guess", text="0132")
    assert "`0132` **2.2**" in world.board


async def test_running_out_reveals_the_code_and_play_again_keeps_the_rules(world):
    await world.slash(world.alice, "play", digits=3, guesses=1)
    await world.slash(world.alice, "guess", text="987")
    assert "Game over" in world.board
    assert "`123`" in world.board

    await world.press(world.alice, "Play again")
    assert len(world.boards()) == 2
    assert "3 digits" in world.board
    assert "1 guess left" in world.board


async def test_three_bad_guesses_get_three_refusals_and_cost_nothing(world):
    await world.slash(world.alice, "play")
    answers = [
        refusal(await world.slash(world.alice, "guess", text=bad))
        for bad in ("1155", "123", "12a4")
    ]
    assert "twice" in answers[0]
    assert "length" in answers[1]
    assert "only digits" in answers[2]
    await world.slash(world.alice, "board")
    assert "6 guesses left" in world.board


@pytest.mark.parametrize(("command", "options"), [("guess", {"text": "5678"}), ("board", {})])
async def test_a_command_moves_the_board_to_the_bottom(world, command, options):
    await world.slash(world.alice, "play")
    await world.bob.send(world.channel, "1234")
    await world.slash(world.alice, command, **options)
    assert [m.id for m in world.boards()] == [world.messages()[-1].id]
    assert "You win" not in world.board


async def test_an_old_board_acts_on_the_game_as_it_stands(world):
    await world.slash(world.alice, "play")
    world.env.inject_error("DELETE", "/channels/*/messages/*", status=403, code=50001)
    world.env.inject_error("DELETE", "/webhooks/*/*/messages/*", status=404, code=10015)
    await world.slash(world.alice, "guess", text="5678")
    old, _ = world.boards()

    await world.fill(world.alice, "Guess", old, guess="1243")
    assert ["`5678` **0.0**\n2\\. `1243` **2.2**" in text(b) for b in world.boards()] == [True]


async def test_a_guess_in_another_channel_leaves_this_game_alone(world):
    elsewhere = world.server.create_text_channel("elsewhere")
    await world.slash(world.alice, "play")
    answer = await world.slash(world.alice, "guess", channel=elsewhere, text="1234")
    assert "no game in this channel" in refusal(answer)
    await world.slash(world.alice, "board")
    assert "6 guesses left" in world.board


async def test_a_second_game_is_refused_with_a_way_out(world):
    await world.slash(world.alice, "play")
    answer = await world.slash(world.alice, "play")
    assert "already have a game" in refusal(answer)

    await world.press(world.alice, "Show board", answer.response)
    ending = await world.press(world.alice, "Give up", answer.response)
    assert "The code was `1234`" in refusal(ending)
    assert not world.boards()


async def test_a_name_or_guess_of_everyone_pings_nobody(world):
    loud = world.member("loud", nick="@everyone")
    await world.slash(loud, "play")
    answer = await world.slash(loud, "guess", text="@everyone")

    assert "everyone" not in refusal(answer)
    assert "\\@everyone" in world.board
    assert not world.boards()[0].mention_everyone
    sent = [r.json["data"] for r in world.env.http_requests if r.path.endswith("/callback")]
    assert [body["allowed_mentions"] for body in sent] == [{"parse": []}] * 2


async def test_giving_up_after_five_misses_is_a_loss_but_before_any_is_nothing(world):
    await world.slash(world.alice, "play")
    await world.slash(world.alice, "resign")
    await world.slash(world.alice, "play")
    for miss in ("5678", "5679", "5670", "5687", "5697"):
        await world.slash(world.alice, "guess", text=miss)
    question = await world.press(world.alice, "Give up")
    assert "counts as a loss" in refusal(question)
    await world.press(world.alice, "Give up", question.response)

    await world.slash(world.alice, "stats")
    assert "1 game · 0 won" in world.board


async def test_the_board_updates_after_its_interaction_has_expired(world):
    await world.slash(world.alice, "play")
    await world.wait(16 * 60)
    await world.fill(world.alice, "Guess", guess="4321")
    await world.slash(world.alice, "guess", text="5234")
    assert len(world.boards()) == 1
    assert "`4321` **0.4**\n2\\. `5234` **3.0**" in world.board


async def test_a_form_opened_before_a_restart_still_works(world):
    await world.slash(world.alice, "play")
    form = await world.press(world.alice, "Guess")
    await world.restart()
    await world.alice.submit_modal(form, {"guess": "2345"})
    assert "`2345` **0.3**" in world.board


async def test_a_game_in_a_dm_stays_off_the_leaderboards(world):
    await world.alice.user.slash("play")
    won = await world.alice.user.slash("guess", text="1234")
    assert "You win!" in text(won.response)
    await world.slash(world.alice, "leaderboard")
    assert "Nobody is on this board yet" in world.board


async def test_an_idle_game_ends_after_a_day_as_if_given_up(world):
    await world.slash(world.alice, "play")
    await world.slash(world.alice, "guess", text="5678")
    await world.wait(24 * 3600 - 10)
    assert "Game over" not in world.board
    await world.wait(20)
    assert "Game over" in world.board
    await world.slash(world.alice, "stats")
    assert "1 game · 0 won" in world.board


async def test_a_hint_is_private_shows_on_the_board_and_costs_the_points(world):
    await world.slash(world.alice, "play")
    await world.slash(world.alice, "guess", text="5678")
    question = await world.press(world.alice, "Hint")
    hint = await world.press(world.alice, "Show hint", question.response)
    assert "360 codes are still possible" in refusal(hint)
    assert "A hint was used" in world.board
    await world.fill(world.alice, "Guess", hint.response, guess="1234")
    assert len(world.boards()) == 1
    assert "0 points" in world.board


async def test_a_review_explains_a_guess_that_was_ruled_out(world):
    await world.slash(world.alice, "play")
    for guess in ("5678", "5670", "1234"):
        await world.slash(world.alice, "guess", text=guess)
    review = refusal(await world.press(world.alice, "Review"))

    assert "5,040 possible codes → 360" in review
    assert "guess 1 had already ruled this code out" in review
    assert "if the code were 5670, then 5678 would have got 3.0, not 0.0" in review


async def test_a_review_tells_a_good_test_from_a_wasted_guess(world):
    world.codes.next = "0916"
    await world.slash(world.alice, "play", mode="clues")
    for guess in ("0123", "1032", "4567", "0916"):
        await world.slash(world.alice, "guess", text=guess)
    review = refusal(await world.press(world.alice, "Review"))
    assert "Ruled out by guess 1, but still a good test" in review
    assert "guess 2 beforehand, so it told you nothing" in review


async def test_a_team_takes_turns_and_stays_off_the_leaderboards(world):
    await world.slash(world.alice, "play", team=True)
    await world.fill(world.bob, "Guess", guess="5678")
    assert "somebody else" in refusal(await world.slash(world.bob, "guess", text="1243"))
    world.skip(30)
    await world.slash(world.bob, "guess", text="1243")
    await world.restart()
    await world.slash(world.alice, "guess", text="1234")

    assert "`1243` **2.2** · Bob\n3\\. `1234` **4.0** · Alice" in world.board
    assert "You win!" in world.board
    await world.slash(world.alice, "leaderboard")
    assert "Nobody is on this board yet" in world.board


async def test_a_players_own_game_comes_before_the_teams(world):
    await world.slash(world.alice, "play", team=True)
    await world.slash(world.bob, "play")
    await world.slash(world.bob, "guess", text="5678")
    assert ["5678" in text(board) for board in world.boards()] == [False, True]


@pytest.mark.parametrize("who", ["alice", "manager"])
async def test_only_its_starter_or_a_manager_gives_up_a_team_game(world, who):
    await world.slash(world.alice, "play", team=True)
    assert "starter or a server manager" in refusal(await world.press(world.bob, "Give up"))
    who = getattr(world, who)
    question = await world.slash(who, "resign")
    assert "team game that Alice started" in refusal(question)
    assert "Game over" not in world.board
    await world.press(who, "Give up", question.response)
    assert f"**Game over.** {who.name} gave up." in world.board
