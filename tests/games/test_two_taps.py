"""From every public message of the bot, a newcomer is at most two taps from playing."""

import ast
from pathlib import Path
from random import Random

import pytest

from bot import ui
from bot.play.chores import membership
from tests.games.test_puzzles import solve, start
from tests.support.messages import buttons, text

HOUR, DAY = 3600, 86400

# Every function of bot/ui that makes a message is in one of these three.
PUBLIC = """
board closed_board challenge_card results midnight_post duel_board welcome menu_card reminder ping
board_that_pings shared_streak race_board solo_board team_board leaderboard mode_stats stats
"""
PRIVATE = """
ended_board left_board hint review results_page nothing_waits not_taken which_meaning turns_page
language_tip help_page settings blocked_page ended banned unbanned bans my_games in_play_page
unseen_by_opponent choices challenges_set deleted export puzzle_board explanation refusal which_game
other_game_is_open board_is_elsewhere dictionary_is_coming guess_sent confirm_forfeit forfeited
see_below confirm_hint outdated_hint
confirm_reset confirm_delete racers_page prompt receipt late_receipt daily_board guesses_page
"""
PARTS = """
page card layout with_buttons headed note note_in_rows target_card
setting guessing with_last_round unchanged
"""

SCENES = {}
"""Steps that leave a message last in the channel, with the function of bot/ui that draws it."""


def scene(drawn_by):
    def register(steps):
        SCENES[steps] = drawn_by
        return steps

    return register


@scene("menu_card")
async def the_menu(world):
    await world.menu()


@scene("welcome")
async def the_welcome(world):
    await world.store.write(lambda db: db.execute("UPDATE servers SET welcomed = 0"))
    await world.bot.runner.write(membership.welcome, world.server.id, world.channel.id, "en")


@scene("solo_board")
async def a_code_in_play(world):
    await world.slash(world.alice, "play")


@scene("solo_board")
async def a_word_in_play(world):
    await world.slash(world.alice, "play", mode="word")


@scene("board")
async def a_finished_code(world):
    await a_code_in_play(world)
    await world.slash(world.alice, "guess", text="1234")


@scene("closed_board")
async def the_board_of_a_deleted_player(world):
    await a_code_in_play(world)
    question = await world.slash(world.alice, "privacy delete")
    await world.press(world.alice, "Delete", question.response)


@scene("team_board")
async def a_team_game(world):
    await world.slash(world.alice, "play", team=True)


@scene("team_board")
async def a_finished_team_game(world):
    await a_team_game(world)
    await world.slash(world.alice, "guess", text="1234")


@scene("challenge_card")
async def an_open_challenge(world):
    await world.slash(world.alice, "challenge")


@scene("ping")
async def a_challenge(world):
    await world.slash(world.alice, "challenge", member=world.bob)


@scene("duel_board")
async def a_declined_challenge(world):
    await a_challenge(world)
    await world.press(world.bob, "Decline")


@scene("ping")
async def a_secret_being_set(world):
    await world.duel(game="score", pace="days")


@scene("ping")
async def a_secret_being_broken(world):
    await a_secret_being_set(world)
    await world.dm(world.alice, "1234")
    await world.dm(world.bob, "1234")


@scene("reminder")
async def a_reminder(world):
    await a_secret_being_broken(world)
    await world.wait(66 * HOUR)


@scene("duel_board")
async def a_finished_duel(world):
    await a_secret_being_broken(world)
    await world.slash(world.bob, "guess", text="1234")
    await world.slash(world.alice, "guess", text="1234")


@scene("race_board")
async def a_lobby(world):
    await world.slash(world.alice, "race", rounds=2)


@scene("race_board")
async def an_expired_lobby(world):
    await a_lobby(world)
    await world.wait(DAY)


@scene("race_board")
async def a_race_under_way(world):
    await a_lobby(world)
    await world.press(world.alice, "Start")


@scene("race_board")
async def a_race_between_rounds(world):
    await a_race_under_way(world)
    await world.slash(world.alice, "guess", text="1234")


@scene("race_board")
async def a_podium(world):
    await a_race_between_rounds(world)
    await world.wait(60)
    await world.slash(world.alice, "guess", text="1234")


@scene("results")
async def the_days_results(world):
    await world.slash(world.alice, "daily", guess="1234")


@scene("midnight_post")
async def the_midnight_post(world):
    await world.slash(world.manager, "manage settings", daily_channel=world.channel)
    await world.wait(DAY)


@scene("shared_streak")
async def a_shared_streak(world):
    world.bot.runner.random = Random(0)
    await solve(world, await start(world), 1)
    question = await world.slash(world.alice, "resign")
    await world.press(world.alice, "Give up", question.response)
    await world.press(world.alice, "Share", world.channel.history(viewer=world.alice)[0])


@scene("leaderboard")
async def a_leaderboard(world):
    await world.slash(world.alice, "leaderboard")


@scene("stats")
async def a_record(world):
    await world.slash(world.alice, "stats")


@scene("mode_stats")
async def a_record_in_one_mode(world):
    await world.slash(world.alice, "stats", mode="score")


def test_every_kind_of_public_message_has_a_scene():
    makers = {
        node.name
        for path in Path(ui.__file__).parent.rglob("*.py")
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
        if ast.unparse(node.returns).startswith("Post")
    }
    assert makers == {*PUBLIC.split(), *PRIVATE.split(), *PARTS.split()}
    # `board_that_pings` only puts a mention above a duel's board.
    assert {*SCENES.values(), "board_that_pings"} == set(PUBLIC.split())


async def taps_to_play(world, message):
    """How few taps get a member who has never played into a game. None if two do not."""

    async def is_playing(member, answer):
        seated = (
            "SELECT 1 FROM seats JOIN games ON game_id = id WHERE user_id = ? AND phase != 'over'"
        )
        in_a_game = await world.store.read(lambda db: db.execute(seated, [member.id]).fetchone())
        return in_a_game or (answer.modal and answer.modal["title"] == "Your guess")

    for label in buttons(message):
        member = world.member("Newcomer")
        answer = await world.press(member, label, message)
        if await is_playing(member, answer):
            return 1
        offered = buttons(answer.response) if answer.response else {}
        if "Play" in offered and await is_playing(
            member, await world.press(member, "Play", answer.response)
        ):
            return 2
    return None


@pytest.mark.parametrize("steps", SCENES, ids=lambda steps: steps.__name__)
async def test_a_newcomer_is_at_most_two_taps_from_playing(world, steps):
    await steps(world)
    await world.tick()
    world.bot.runner.random = Random(0)
    assert world.messages()
    for message in reversed(world.messages()):
        assert await taps_to_play(world, message), text(message)


@pytest.mark.parametrize(
    ("steps", "way_in"),
    [
        (a_code_in_play, "Play"),
        (a_word_in_play, "Play"),
        (a_challenge, "Duel"),
        (a_secret_being_set, "Duel"),
        (a_secret_being_broken, "Duel"),
        (a_finished_duel, "Duel"),
    ],
)
async def test_whatever_a_bystander_presses_their_private_answer_has_a_way_in(world, steps, way_in):
    await steps(world)
    for message in world.messages():
        for label in buttons(message):
            answer = (await world.press(world.manager, label, message)).response
            assert (answer.ephemeral, way_in in buttons(answer)) == (True, True), label


async def test_play_on_a_bystanders_answer_and_play_again_start_that_mode(world):
    await world.slash(world.alice, "play", mode="pegs")
    board = world.boards()[-1]
    await world.press(world.bob, "Play", (await world.press(world.bob, "Hint")).response)
    assert "Bob · Pegs" in world.board
    await world.slash(world.alice, "guess", text="1122")
    await world.press(world.manager, "Play again", world.with_button("Play again"))
    assert "Mia · Pegs" in world.board
    assert board.id != world.boards()[-1].id


async def test_a_refusal_that_names_a_command_has_it_as_a_button(world):
    answer = (await world.slash(world.alice, "guess", text="1234")).response
    assert "`/play`" in text(answer)
    await world.press(world.alice, "Play", answer)
    assert "Hi Alice!" in world.board
