"""Words as people know and write them, in whole games."""

from dataclasses import replace
from random import Random

import pytest

from bot.play import moves
from bot.play.games import solo
from engine.games.solo import GAMES_WITHOUT_A_REPEAT
from engine.targets.word import WordMode
from tests.support.table import ALICE, Table
from tests.support.world import refusal


async def dictionary_duel(world, language):
    """A duel in that language's dictionary, with English boards."""
    await world.slash(world.manager, "manage settings", language=language)
    await world.slash(world.alice, "challenge", member=world.bob, game="dictionary", rounds=1)
    await world.slash(world.manager, "manage settings", language="en")
    await world.press(world.bob, "Accept")


async def test_a_refusal_tells_too_rare_from_not_a_word(world):
    await dictionary_duel(world, "en")
    assert "too rare" in (await world.dm(world.alice, "erts")).content
    assert "not in my dictionary" in (await world.dm(world.alice, "ertsq")).content


@pytest.mark.parametrize(
    ("language", "typed", "guessed", "revealed"),
    [
        ("de", "Baeume", "Bäume", "Bäume"),
        ("de", "Bäume", "Baeume", "Bäume"),
        ("de", "kurbis", "KUERBIS", "Kürbis"),
        ("de", "Feuer", "feuer", "Feuer"),
        ("de", "laufen", "laufen", "laufen"),
        ("es", "sueno", "sueno", "sueño"),
        ("en", "hunky", "hunky", "hunky"),
    ],
)
async def test_a_word_is_taken_as_typed_and_revealed_as_written(
    world, language, typed, guessed, revealed
):
    await dictionary_duel(world, language)
    await world.dm(world.alice, typed)
    await world.slash(world.bob, "guess", text=guessed)
    assert f"broke the codeword `{revealed}` in 1 guess" in world.board


async def test_a_wrong_german_word_costs_a_guess_however_its_umlaut_is_typed(world):
    await dictionary_duel(world, "de")
    await world.dm(world.alice, "Bäume")
    await world.slash(world.bob, "guess", text="Raeume")
    assert "11 guesses left" in world.board
    assert "already tried" in refusal(await world.slash(world.bob, "guess", text="Räume"))
    assert "has 5 letters" in refusal(await world.slash(world.bob, "guess", text="Bauern"))


@pytest.mark.parametrize("rounds", [1, 2])
async def test_the_computers_guesses_are_on_the_board_after_its_turn(world, rounds):
    await world.slash(world.alice, "challenge", member=world.me, game="dictionary", rounds=rounds)
    query = "SELECT guess FROM moves WHERE turn = (SELECT max(turn) FROM moves)"
    for _ in range(rounds):
        await world.dm(world.alice, "pumpkin")
        await world.tick()
        made = await world.store.read(lambda db: db.execute(query).fetchall())
        trail = world.board.partition("played by Codebreaker")[2].splitlines()[2]
        assert [each.split()[1].lower() for each in trail.split(" · ")] == [
            guess for (guess,) in made
        ]
        await world.slash(world.alice, "guess", text="banana")


def test_a_player_meets_no_word_twice_within_200_games_on_any_server(database):
    table = Table(database)
    table.codes = Random(0)
    met = []
    for number in range(GAMES_WITHOUT_A_REPEAT + 1):
        player = replace(ALICE, server_id=10 + number % 2)
        game = table(solo.start, player, WordMode.DICTIONARY)
        met.append(table(moves.give_up, player, game.id).solo.target.revealed)
    assert len(set(met)) == len(met)
    table.db.close()
