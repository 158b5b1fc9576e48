"""Who reads which language, in whole games."""

import re
import string

import pytest
from babel.numbers import format_decimal

from bot.ui.text.catalogues import language
from bot.ui.text.names import escape
from engine.words.lists import LANGUAGES, codewords
from scripts.catalogues import template
from tests.support.messages import buttons, text
from tests.support.world import refusal
from tests.text.tours import TOURS, sent_texts

ES, DE, FR = map(language, ("es", "de", "fr"))
NOT_YOUR_TURN = "It is not your turn. Wait while your opponent guesses your secret."
NO_WORD = "That is not in my dictionary ({language}). Check its spelling, or try another word."


async def dictionary_duel(world, code):
    await world.slash(world.manager, "manage settings", language=code)
    await world.slash(world.alice, "challenge", member=world.bob, game="dictionary", rounds=1)
    await world.press(world.bob, language(code)("Accept"))


async def test_a_german_and_a_french_player_duel_on_a_spanish_server(world):
    alice, bob = world.alice, world.bob
    world.languages = {"Alice": "de", "Bob": "fr"}
    await dictionary_duel(world, "es")
    assert list(buttons(world.dms(alice)[-1])) == [DE("Set secret")]
    no_word = f"**Alice gegen Bob** · {DE(NO_WORD, language='Español')}"
    assert (await world.dm(alice, "pumpkin")).content == no_word
    await world.dm(alice, "calabaza")
    assert ES("Give up") in buttons(world.boards()[-1])
    assert refusal(await world.press(alice, "A")) == DE(NOT_YOUR_TURN) != NOT_YOUR_TURN
    form = await world.press(bob, ES("Guess"))
    assert form.modal["title"] == FR("Your guess")
    await bob.submit_modal(form, {"guess": "calabaza"})

    assert list(buttons(world.dms(bob)[-1])) == [FR("Set secret")]
    await world.dm(bob, "ventana")
    assert refusal(await world.press(bob, "A")) == FR(NOT_YOUR_TURN) != NOT_YOUR_TURN
    call = ES("{mention}, the codeword is set. Your turn to break it!", mention=f"<@{alice.id}>")
    assert world.notices == [call]


async def test_the_screens_follow_a_new_language_and_the_duel_keeps_its_dictionary(world):
    await dictionary_duel(world, "es")
    await world.slash(world.manager, "manage settings", language="de")
    await world.tick()
    assert DE("Set secret") in buttons(world.boards()[-1])
    assert "(Español)" in (await world.dm(world.alice, "Fenster")).content
    assert "`ventana`" in (await world.dm(world.alice, "ventana")).content


async def test_a_solo_game_is_in_its_players_language_and_a_team_game_in_the_servers(world):
    world.languages = {"Alice": "fr"}
    await world.slash(world.manager, "manage settings", language="de")
    for options, t in (({}, FR), ({"team": True}, DE)):
        await world.slash(world.alice, "play", mode="word", **options)
        assert t("Hint") in buttons(world.boards()[-1])
        await world.slash(world.alice, "guess", text=codewords(t.code)[0])
        assert f"`{' '.join(codewords(t.code)[0])}`" in world.board
        assert t("Play again") in buttons(world.boards()[-1])


@pytest.mark.parametrize(
    ("code", "typed", "keys", "written"),
    [
        ("es", "arbol", "ARBOL", "árbol"),
        ("de", "Häuser", "HAUSER", "Häuser"),
        ("pt-BR", "coração", "CORA", "coração"),
        ("fr", "œuvre", "OUVRE", "œuvre"),
    ],
)
async def test_an_accented_word_is_taken_and_won_on_the_keyboard(world, code, typed, keys, written):
    await dictionary_duel(world, code)
    await world.dm(world.alice, typed)
    assert set(string.ascii_uppercase) <= set(buttons(world.boards()[-1]))
    for key in keys:
        await world.press(world.bob, key)
    assert f"`{written}`" in world.board
    assert f"Bob **{100 + 10 * (12 - len(keys))}**" in world.board


@pytest.mark.parametrize("code", LANGUAGES)
async def test_a_name_full_of_braces_percent_signs_and_markdown_stays_text(world, code):
    name, t = "{0}{name}%s%(a)d**_{", language(code)
    odd = world.member(name)
    world.languages = {name: code}
    await world.slash(world.manager, "manage settings", language=code)
    await world.slash(odd, "play")
    await world.slash(odd, "guess", text="1234")
    shown = [world.board]
    for command in ("leaderboard", "stats", "race", "challenge"):
        shown.append(text((await world.slash(odd, command)).response))
    await world.press(world.bob, t("Accept"))
    assert all(escape(name) in each for each in [*shown, world.board])


async def test_a_newcomer_who_looked_around_before_being_challenged_gets_dms_in_their_language(
    world,
):
    world.languages = {"Bob": "de"}
    await world.slash(world.bob, "help")
    await world.duel()
    await world.dm(world.alice, "fig 1")
    await world.press(world.bob, "A")
    assert list(buttons(world.dms(world.bob)[-1])) == [DE("Set secret")] != ["Set secret"]


async def test_a_rematch_takes_the_servers_present_language(world):
    await dictionary_duel(world, "en")
    await world.dm(world.alice, "banana")
    await world.press(world.bob, "A")
    await world.press(world.bob, "Give up", (await world.slash(world.bob, "resign")).response)
    await world.slash(world.manager, "manage settings", language="es")
    await world.press(world.bob, "Rematch")
    assert "Español" in world.board


async def test_a_hint_and_a_review_write_a_word_as_it_may_be_spelt(world):
    world.languages, world.codes.word = {"Alice": "de"}, "straße"
    await world.slash(world.alice, "play", mode="word")
    for key in "STRA":
        await world.press(world.alice, key)
    hint = await world.slash(world.alice, "hint")
    assert "`Straße`" in refusal(hint)
    await world.fill(world.alice, DE("Guess"), hint.response, guess="straße")
    assert "`Straße`" in refusal(await world.press(world.alice, DE("Review")))


async def test_a_review_gives_a_guessed_german_noun_its_capital(world):
    world.languages, world.codes.word = {"Alice": "de"}, "straße"
    await world.slash(world.alice, "play", mode="word")
    await world.slash(world.alice, "guess", text="straße")
    assert "**1. Straße**" in refusal(await world.press(world.alice, DE("Review")))


async def test_a_guessed_word_is_shown_with_its_accents_which_make_no_new_guess(world):
    await dictionary_duel(world, "es")
    await world.dm(world.alice, "araña")
    await world.slash(world.bob, "guess", text="Sueño")
    assert "sueño" in world.board
    assert "already tried" in refusal(await world.slash(world.bob, "guess", text="sueno"))
    await world.slash(world.bob, "guess", text="arana")
    await world.press(world.bob, "Give up", (await world.slash(world.bob, "resign")).response)
    review = refusal(await world.press(world.bob, ES("Review")))
    assert "**1. sueño** got ❌" in review
    assert "**2. araña** got \n`a r a ñ a`" in review


@pytest.fixture(scope="module")
def english():
    """Every run of three or more words in the English sentences, between their fields."""
    ids = (message.id if message.pluralizable else [message.id] for message in template())
    runs = r"[A-Za-z']+(?: [a-z']+){2,}"
    return {run for forms in ids for form in forms for run in re.findall(runs, form)}


@pytest.mark.parametrize("code", LANGUAGES[1:])
@pytest.mark.parametrize("tour", TOURS)
async def test_a_tour_is_wholly_in_the_language_of_its_server_and_players(
    world, english, tour, code
):
    world.languages = dict.fromkeys(["Alice", "Bob", "Mia"], code)
    await world.slash(world.manager, "manage settings", language=code)
    await tour(world, language(code))
    shown = "\n".join(sent_texts(world))
    assert {run for run in english if run in shown} == set()


async def test_the_tip_about_the_servers_language_is_in_the_players(world):
    world.languages = {"Alice": "de"}
    [tip] = (await world.slash(world.alice, "race")).followups
    assert "auf Englisch" in tip.content


@pytest.mark.parametrize("code", LANGUAGES)
def test_whole_numbers_are_written_as_babel_writes_them(code):
    for number in (0, 7, -12, 999, 1000, 5040, 3_628_800, -26_274):
        assert language(code).number(number) == format_decimal(number, locale=code[:2])
