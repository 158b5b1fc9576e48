"""Every screen says what is so, and shows what a player needs."""

from itertools import islice, permutations

from bot.play import moves
from bot.play.runner import Actor
from tests.support.messages import buttons, text
from tests.support.world import refusal

HOUR, DAY = 3600, 86400


async def test_the_card_of_a_pairs_fourth_duel_says_that_it_will_not_count(world):
    for _ in range(3):
        await world.duel(game="score", by_turns=True)
        assert "This duel is rated" in world.board
        for setter, breaker in [(world.alice, world.bob), (world.bob, world.alice)]:
            await world.dm(setter, "1234")
            await world.slash(breaker, "guess", text="1234")
    await world.slash(world.alice, "challenge", member=world.bob, game="score")
    assert "Unrated and off the leaderboards" in world.board


async def test_a_daily_says_which_day_it_is_and_when_the_next_comes(world):
    await world.slash(world.alice, "daily", guess="5678")
    await world.wait(DAY)
    old = await world.slash(world.alice, "daily")
    assert "This is yesterday's code" in refusal(old)
    won = await world.fill(world.alice, "Guess", old.response, guess="1234")
    assert "A newer code is out" in text(won.response)

    await world.press(world.alice, "Play today's code", won.response)
    await world.slash(world.manager, "manage settings", timezone="Honolulu")
    await world.slash(world.alice, "daily", guess="5678")
    end = await world.slash(world.alice, "daily", guess="1234")
    next_code = f"<t:{int(world.env.now().timestamp()) // DAY * DAY + DAY + 10 * HOUR}:R>"
    assert next_code in refusal(end)
    assert next_code in refusal(await world.slash(world.alice, "daily", guess="1234"))


async def test_a_manager_ends_a_daily_and_a_challenge(world):
    daily = await world.slash(world.bob, "daily", guess="5678")
    form = await world.press(world.bob, "Guess", daily.response)
    await world.slash(world.alice, "challenge", member=world.bob)
    answer = refusal(await world.slash(world.manager, "manage end", member=world.bob))
    assert "Ended 2 of Bob's games" in answer
    assert "daily streak stands" in answer
    assert "The challenge was called off" in world.board
    assert "A moderator has ended" in text(world.channel.history(viewer=world.bob)[0])
    assert "That daily game is over" in refusal(
        await world.bob.submit_modal(form, {"guess": "1234"})
    )


async def test_deleting_ones_data_closes_ones_boards(world):
    await world.slash(world.alice, "play", team=True)
    await world.slash(world.alice, "guess", text="5678")
    await world.slash(world.alice, "play")
    await world.slash(world.alice, "challenge", member=world.me)
    daily = await world.slash(world.alice, "daily")
    question = await world.slash(world.alice, "privacy delete")
    await world.press(world.alice, "Delete", question.response)

    team, *own = [*world.boards(), daily.response]
    assert "`5678` **0.0** · A former player" in text(team)
    closed = [("is closed" in text(board), list(buttons(board))) for board in own]
    assert closed == [(True, ["More games"])] * 3


async def test_a_player_with_no_win_is_not_ranked(world):
    await world.slash(world.alice, "play", guesses=1)
    await world.slash(world.alice, "guess", text="5678")
    await world.slash(world.alice, "leaderboard")
    assert "Nobody is on this board yet" in world.board


async def test_a_review_neither_faults_the_win_nor_calls_a_certain_one_lucky(world):
    world.codes.next = "1065"
    await world.slash(world.alice, "play", mode="clues")
    for guess in ("4059", "5086", "1065"):
        await world.slash(world.alice, "guess", text=guess)
    assert "guess 3" not in refusal(await world.press(world.alice, "Review"))

    world.codes.next = "1234"
    await world.slash(world.alice, "play", mode="clues")
    for guess in ("1243", "1234"):
        await world.slash(world.alice, "guess", text=guess)
    assert "luck" not in refusal(await world.press(world.alice, "Review")).partition("**2. ")[2]


async def test_a_review_does_not_praise_giving_up_with_one_code_left(world):
    await world.slash(world.alice, "play", mode="clues")
    await world.slash(world.alice, "guess", text="1243")
    await world.press(world.alice, "Give up", (await world.slash(world.alice, "resign")).response)
    assert "Only one code still fitted" in refusal(await world.press(world.alice, "Review"))


async def test_early_guesses_are_a_tap_away_and_a_repeat_brings_its_answer(world):
    await world.slash(world.alice, "play", mode="clues", digits=9)
    guesses = ["".join(code) for code in islice(permutations("987654321"), 140)]
    alice = Actor(world.alice.id, "Alice", world.server.id, world.channel.id)
    for guess in guesses:
        await world.bot.runner.write(moves.guess, alice, None, guess)
    await world.slash(world.alice, "board")
    assert guesses[0] not in world.board
    assert f"`{guesses[0]}`" in refusal(await world.press(world.bob, "All guesses"))
    again = refusal(await world.slash(world.alice, "guess", text=guesses[0]))
    assert "6🟡 5🟩 4🟡" in again.replace("\u2060", "")


async def test_a_board_gives_the_cost_of_a_hint_and_its_result_gives_par_and_points(world):
    await world.slash(world.alice, "play")
    await world.slash(world.alice, "guess", text="5678")
    assert "A hint costs this game's points" in world.board
    assert "par" not in world.board.lower()
    await world.slash(world.alice, "guess", text="1234")
    assert "(par) earns 60 points, plus 10 for each guess saved." in world.board


async def test_the_form_of_a_hint_does_not_spoil_its_suggestion(world):
    await world.slash(world.alice, "play")
    hint = await world.press(world.alice, "Hint")
    assert "0123" not in str(buttons(hint.response))
    form = await world.press(world.alice, "Guess", hint.response)
    assert "0123" not in str(form.modal["components"])


async def test_a_time_zone_is_echoed_with_its_local_time(world):
    answer = await world.slash(world.manager, "manage settings", timezone="São Paulo")
    assert "`America/Sao_Paulo`, where it is 21:00" in refusal(answer)


async def test_a_new_name_reaches_boards_and_leaderboards_with_any_command(world):
    await world.slash(world.alice, "play")
    await world.slash(world.alice, "guess", text="1234")
    await world.slash(world.alice, "play")
    world.env.backend.get_guild(world.server.id).members[world.alice.id].nick = "Alicia"
    await world.slash(world.alice, "help")
    await world.tick()
    assert "Hi Alicia!" in world.board
    await world.slash(world.bob, "leaderboard")
    assert "**#1** Alicia" in world.board
