"""Giving up ends on the secret and a way on, and `/games` leads back to what is still in play."""

import pytest

from tests.support.messages import buttons, components, text
from tests.support.world import refusal


async def give_up(world, message):
    """Press Give up, confirm it if asked, and return the last answer."""
    answer = (await world.press(world.alice, "Give up", message)).response
    if "Cancel" in buttons(answer):
        answer = (await world.press(world.alice, "Give up", answer)).response
    await world.tick()
    return answer


@pytest.mark.parametrize("options", [{}, {"private": True}, {"team": True}])
async def test_a_confirmed_give_up_has_the_secret_and_play_again(world, options):
    await world.slash(world.alice, "play", digits=5, **options)
    board = (await world.slash(world.alice, "guess", text="56789")).response
    outcome = await give_up(world, board)
    assert "The code was `12345`" in text(outcome)
    assert "Game over" in text(board)
    again = (await world.press(world.alice, "Play again", outcome)).response
    assert "5 digits" in text(again)
    assert again.ephemeral == ("private" in options)


@pytest.mark.parametrize("guessed", [False, True])
@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({"mode": "pegs"}, "Pegs"),
        ({"digits": 7, "guesses": 33}, "33 guesses left"),
        ({"mode": "word", "private": True}, "Word"),
        ({"digits": 6, "team": True}, "Team game · Score · 6 digits"),
    ],
)
async def test_from_a_refusal_the_way_on_is_the_game_asked_for(world, options, shown, guessed):
    await world.slash(world.alice, "play", team="team" in options)
    if guessed:
        await world.slash(world.alice, "guess", text="5678")
    outcome = await give_up(world, (await world.slash(world.alice, "play", **options)).response)
    assert "`1234`" in text(outcome)
    new = (await world.press(world.alice, "Start the new game", outcome)).response
    assert shown in text(new)
    assert new.ephemeral == ("private" in options)


async def test_so_it_is_from_a_menus_button(world):
    menu = await world.menu()
    await world.press(world.alice, "Play", menu)
    outcome = await give_up(world, (await world.press(world.alice, "Pegs", menu)).followups[0])
    await world.press(world.alice, "Start the new game", outcome)
    assert "Pegs" in world.board


async def test_games_has_a_button_for_each_open_game_in_its_own_channel(world):
    other = world.server.create_text_channel("other")
    await world.slash(world.alice, "play", mode="pegs", channel=other)
    await world.slash(world.alice, "play")
    await world.slash(world.alice, "challenge")
    listed = (await world.slash(world.alice, "games")).response
    solo, _duel = buttons(listed)
    await world.press(world.alice, solo, listed)
    await world.tick()
    assert len(world.boards()) == 2
    assert "Alice · Score" in world.board


async def test_a_ban_says_what_stays_and_takes_a_team_game_off_their_list(world):
    await world.slash(world.alice, "play", team=True)
    await world.slash(world.bob, "guess", text="5678")
    assert "Team" in refusal(await world.slash(world.bob, "games"))
    banned = await world.slash(world.manager, "moderate ban", member=world.bob)
    assert "already posted keep their name" in refusal(banned)
    assert "Team" not in refusal(await world.slash(world.bob, "games"))
    assert "Team" in refusal(await world.slash(world.alice, "games"))


async def test_the_fullest_list_of_games_fits_one_message(world):
    for _ in range(10):
        await world.slash(world.alice, "play", private=True)
        await world.slash(world.alice, "guess", text="1234")
    for number in range(6):
        await world.slash(world.member(f"Rival {number}"), "challenge", member=world.alice)
    listed = (await world.slash(world.alice, "games")).response
    assert len(buttons(listed)) == 1 + 5
    assert 36 < len(list(components(listed))) <= 40
