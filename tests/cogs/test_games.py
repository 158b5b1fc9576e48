"""The games, coaching, daily, standings and help cogs."""

import pytest

from bot.play import moves


@pytest.mark.parametrize(
    ("name", "options"), [("guess", {"text": "1234"}), ("board", {}), ("resign", {}), ("hint", {})]
)
async def test_with_no_game_a_command_says_how_to_start_one(alice, name, options):
    assert "/play" in (await alice.slash(name, **options)).refusal


async def test_play_answers_in_public_and_guess_opens_a_form_for_the_code(alice):
    board = await alice.slash("play", digits=5, guesses=0)
    assert board.private is False
    assert "no limit" in board.text
    field, _, _ = (await alice.press(board, "Guess")).modal.to_components()
    assert field["label"] == "5 different digits"


@pytest.mark.parametrize("label", ["Guess", "Hint", "Give up"])
async def test_somebody_elses_button_is_refused(alice, bob, label):
    assert "somebody else's game" in (await bob.press(await alice.slash("play"), label)).refusal


async def test_a_board_left_behind_by_a_finished_game_offers_the_final_one(alice):
    stale = await alice.slash("play")
    await alice.slash("guess", text="1234")
    refused = await alice.press(stale, "Guess")
    assert "game is over" in refused.refusal
    assert "You win!" in (await alice.press(refused, "Show board")).text


async def test_a_team_game_needs_a_server(alice):
    alice.server_id = None
    assert "server channel" in (await alice.slash("play", team=True)).refusal


async def test_a_hint_says_optimal_only_where_it_is(alice):
    await alice.slash("play", guesses=0)
    assert "optimal" in (await alice.slash("hint")).refusal
    await alice.slash("resign")
    await alice.slash("play", digits=5)
    await alice.slash("guess", text="56789")
    assert "optimal" not in (await alice.slash("hint")).refusal


async def test_nobody_else_gets_the_review_of_a_daily(alice, bob):
    won = await alice.slash("daily", guess="1234")
    assert won.private
    assert "1234" not in (await bob.press(won, "Review")).refusal
    assert "1234" in (await alice.press(won, "Review")).refusal


async def test_a_game_in_play_has_no_review(alice):
    await alice.slash("play")
    await alice.slash("guess", text="5678")
    assert "finished game" in (await alice.send_id("cb:review:1")).refusal


@pytest.mark.parametrize(
    ("board", "way"),
    [("solo", "/play"), ("duels", "/challenge"), ("rating", "/challenge"), ("daily", "/daily")],
)
async def test_an_empty_leaderboard_says_how_to_get_on_it(alice, board, way):
    assert way in (await alice.slash("leaderboard", board=board)).text


async def test_stats_of_a_newcomer(alice, bob):
    shown = await alice.slash("stats", member=bob.member)
    assert "Bob" in shown.text
    assert "No duels yet" in shown.text


async def test_help_is_private_and_turns_its_pages_in_place(alice):
    first = await alice.slash("help")
    assert "How to play" in first.refusal
    assert (await alice.press(first, "Duels")).kind == "update"


async def test_a_team_game_takes_no_guess_from_another_channel(alice, bob):
    board = await alice.slash("play", team=True)
    form = (await bob.press(board, "Guess")).modal
    bob.channel_id += 1
    assert "somebody else's game" in (await bob.send_id(form.custom_id, True, ["5678"])).refusal
    assert "6 guesses left" in (await alice.slash("board")).text


async def test_an_older_view_never_replaces_a_newer_one(bot, alice):
    await alice.slash("play")
    older = await bot.runner.write(moves.guess, alice.reply().actor, None, "5678")
    await alice.slash("guess", text="1243")
    late = alice.reply()
    await bot.boards.show(late, older)
    assert "`1243` **2.2**" in late.interaction.response.text
