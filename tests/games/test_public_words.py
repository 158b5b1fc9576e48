"""The bot answers for every word that it shows. Rude words are read from its own lists."""

from random import Random

import pytest

from bot.play.people import privacy
from engine.errors import Refusal
from engine.targets.context import NO_CONTEXT, Context
from engine.targets.word import WordRules
from engine.words.lists import LANGUAGES
from engine.words.screen import MASK
from tests.support.made_up import made_up_words
from tests.support.messages import buttons, text
from tests.support.rude_words import avoided_words, refused_words
from tests.support.world import refusal


def rude_word(length=6):
    return min(word for word in refused_words("en") if len(word) == length and word.isascii())


def in_public(world):
    return "\n".join(map(text, world.messages()))


async def block(world, words, option="blocked_words"):
    return await world.slash(world.manager, "manage settings", **{option: words})


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_refused_word_is_taken_neither_as_a_codeword_nor_as_a_guess(language):
    words = sorted(
        word for word in refused_words(language) if 4 <= len(word) <= 12 and "ß" not in word
    )
    for word in Random(0).sample(words, 100):
        for rules in (WordRules(9), WordRules(9, language)):
            context = Context(language=language)
            with pytest.raises(Refusal, match="not allowed"):
                rules.read_secret(word.upper(), context)
            with pytest.raises(Refusal, match="not allowed"):
                rules.target("z" * len(word)).guess(word, context)


@pytest.mark.parametrize(
    ("language", "word"),
    [
        ("en", "classic"),
        ("en", "cockpit"),
        ("en", "grape"),
        ("es", "negro"),
        ("es", "ratón"),
        ("fr", "retard"),
    ],
)
async def test_an_innocent_word_passes(world, language, word):
    await world.slash(world.alice, "challenge", member=world.bob, guesses=9)
    await world.press(world.bob, "Accept")
    await world.slash(world.manager, "manage settings", language=language)
    assert f"`{word}`" in (await world.dm(world.alice, word)).content


async def test_a_rude_guess_is_refused_in_private_at_no_cost(world):
    await world.slash(world.alice, "play", mode="word")
    assert "not allowed" in refusal(await world.slash(world.alice, "guess", text=rude_word()))
    assert "12 guesses left" in world.board
    assert rude_word() not in in_public(world)


async def test_a_free_codeword_may_not_hide_a_refused_or_blocked_word(world):
    await block(world, "radish, mouse")
    await world.duel(guesses=9)
    for word in ("radishes", "mice", "youareradishhead", rude_word(), f"youare{rude_word()}head"):
        assert "Try another" in (await world.dm(world.alice, word)).content
    assert "`horseradish`" in (await world.dm(world.alice, "horseradish")).content


@pytest.mark.parametrize("word", ["radissh", "raddissh", "raaadish", "hsidar", "xraxdishx"])
async def test_nor_may_it_be_a_blocked_word_in_a_thin_disguise(world, word):
    await block(world, "radish")
    await world.duel(guesses=9)
    assert "not allowed here" in (await world.dm(world.alice, word)).content


async def test_a_blocked_word_does_not_block_another_that_only_looks_inflected(world):
    await block(world, "car")
    await world.duel(guesses=9)
    assert "blocked" in (await world.dm(world.alice, "cars")).content
    assert "`card`" in (await world.dm(world.alice, "card")).content


async def test_a_pasted_list_is_saved_as_typed_and_its_skipped_entries_are_named(world):
    entries = ["año", "straße", "*radish*", "go away", "r4dish", *made_up_words(500)]
    saved = (await block(world, ", ".join(entries))).response
    assert "504 words" in saved.content
    assert "r4dish" in saved.content.partition("Skipped")[2]
    pages = [(await world.press(world.manager, "All blocked words", saved)).response]
    assert "Next" in buttons(pages[0])
    for typed in ("año", r"\*radish\*", "go away"):
        assert typed in text(pages[0])
    await world.duel(guesses=9)
    for word in ("horseradish", "goaway", "strasse"):
        assert "blocked" in (await world.dm(world.alice, word)).content


async def test_skipped_entries_that_do_not_fit_come_as_a_file(world):
    saved = await block(world, ", ".join(["fig", *(f"r{number}" for number in range(300))]))
    assert [file.filename for file in saved.response.attachments] == ["skipped.txt"]


async def test_block_and_unblock_change_the_list(world):
    await block(world, "fig, plum")
    assert "||fig, kiwi, plum||" in refusal(await block(world, "kiwi", "block"))
    answer = refusal(await block(world, "FIG, pear", "unblock"))
    assert "||kiwi, plum||" in answer
    assert "not unblocked: ||pear||" in answer


@pytest.mark.parametrize("option", ["block", "blocked_words"])
async def test_words_with_no_comma_are_blocked_one_by_one_and_the_answer_says_so(world, option):
    answer = refusal(await block(world, "go away", option))
    assert "Read as separate words: ||go, away||" in answer
    assert "`go away,`" in answer


async def test_a_phrase_is_blocked_with_a_comma_and_unblocked_without(world):
    answer = refusal(await block(world, "go away,", "block"))
    assert "1 word · ||go away||" in answer
    assert "separate" not in answer
    await block(world, "go, away", "block")
    assert "2 words · ||away, go||" in refusal(await block(world, "Go Away", "unblock"))
    assert "**Blocked words:** none" in refusal(await block(world, "go away", "unblock"))


async def test_a_name_with_an_invisible_character_in_a_rude_word_is_masked(world):
    troll = world.member("\u00ad".join(rude_word()))
    await world.slash(troll, "challenge", member=world.bob)
    await world.slash(world.alice, "challenge", member=troll)
    assert MASK * 6 in in_public(world)
    assert rude_word() not in in_public(world).replace("\u00ad", "")


async def test_an_innocent_name_is_shown(world):
    await block(world, "jam")
    for name in ("Ishita", "James"):
        await world.slash(world.member(name), "play")
        assert name in in_public(world)


async def test_misses_spell_nothing_and_only_everyday_wrong_words_are_shown(world):
    await world.duel(guesses=20)
    await world.dm(world.alice, "banana")
    avoided = min(word for word in avoided_words("en") if len(word) == 6)
    for guess in ("u", "g", "l", "y", "ihateu", "window", avoided, "garden"):
        await world.slash(world.bob, "guess", text=guess)
    assert "Misses: G, L, U, Y, garden, window, 2 wrong words" in world.board
    assert "ihateu" not in in_public(world)


async def test_a_team_sees_no_sentence_of_a_member_on_its_board_or_in_its_review(world):
    await world.slash(world.alice, "play", mode="word", team=True)
    await world.slash(world.bob, "guess", text="ihateu")
    assert "a wrong word, by Bob" in world.board
    await world.slash(world.alice, "guess", text="banana")
    assert "ihateu" not in in_public(world) + refusal(await world.press(world.alice, "Review"))


async def test_a_word_blocked_in_play_can_be_guessed_but_is_not_shown(world):
    await world.duel(guesses=9, rounds=1, game="dictionary")
    await world.dm(world.alice, "radish")
    await world.slash(world.bob, "guess", text="garden")
    assert "garden" in world.board
    await block(world, "radish, garden")
    assert "garden" not in world.board
    await world.slash(world.bob, "guess", text="radish")
    assert f"broke the codeword `{MASK * 6}`" in world.board
    assert "radish" not in in_public(world).replace(" ", "")


@pytest.mark.parametrize("command", ["manage end", "moderate ban"])
async def test_a_game_that_a_moderator_ends_shows_no_word_of_a_player(world, command):
    await world.duel(guesses=9)
    await world.dm(world.alice, "radish")
    for guess in ("r", "a", "d", "i", "s", "garden"):
        await world.slash(world.bob, "guess", text=guess)
    await world.slash(world.manager, command, member=world.alice)
    assert "called off" in world.board
    assert not any(word in in_public(world).replace(" ", "") for word in ("radis", "garden"))


async def test_a_race_neither_sets_nor_reveals_a_blocked_word(world):
    await block(world, "banana")
    await world.slash(world.alice, "race", mode="word", rounds=2)
    query = "SELECT secret FROM puzzles ORDER BY turn"

    async def secrets():
        return await world.store.read(lambda db: [word for (word,) in db.execute(query)])

    first, second = await secrets()
    assert "banana" not in (first, second)
    await world.press(world.alice, "Start")
    await block(world, f"{first}, {second}", "block")
    assert (await secrets())[0] == first
    assert (await secrets())[1] not in ("banana", first, second)
    await world.slash(world.alice, "guess", text=first)
    assert f"The word was `{MASK * len(first)}`" in world.board


async def test_a_list_that_blocks_every_word_gets_a_refusal(world):
    await block(world, ", ".join(f"*{vowel}*" for vowel in "aeiouy"))
    assert "All my words" in refusal(await world.slash(world.alice, "play", mode="word"))


async def test_free_words_can_be_turned_off(world):
    await world.duel()
    await world.slash(world.manager, "manage end", member=world.alice)
    await world.slash(world.manager, "manage settings", free_words=False)
    assert "turned `game:words` off" in refusal(await world.press(world.alice, "Rematch"))
    asked = await world.slash(world.alice, "challenge", member=world.bob, game="words")
    assert "turned `game:words` off" in refusal(asked)
    await world.slash(world.alice, "challenge", member=world.bob)
    assert "Real words" in world.board


async def test_a_rude_or_blocked_word_in_a_name_is_masked(world):
    await block(world, "radish")
    troll = world.member(f"Big_{rude_word().title()} RADISH")
    await world.slash(world.alice, "challenge", member=troll)
    await world.slash(troll, "play")
    await world.slash(troll, "guess", text="1234")
    await world.slash(troll, "leaderboard")
    await world.slash(world.alice, "stats", member=troll)
    assert f"{MASK * 6} {MASK * 6}" in world.board
    assert not any(word in in_public(world).lower() for word in (rude_word(), "radish"))
    assert NO_CONTEXT.screen().name("Scunthorpe Hancock") == "Scunthorpe Hancock"


@pytest.mark.parametrize("entry", ["radish", "radish*", "*radish"])
async def test_a_wildcard_blocks_no_less_than_its_word(world, entry):
    await world.slash(world.manager, "manage settings", blocked_words=entry)
    await world.duel()
    assert "not allowed here" in text(await world.dm(world.alice, "youareradishhead 1"))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("radish", "••••••"),
        ("radishes", "radishes"),
        ("BigRadish", "Big••••••"),
        ("Horseradish", "Horseradish"),
    ],
)
async def test_a_blocked_word_leaves_the_names_already_on_a_leaderboard(world, name, shown):
    member = world.member(name)
    await world.slash(member, "play")
    await world.slash(member, "guess", text="1234")
    await world.slash(world.manager, "manage settings", block="radish")
    assert f"** {shown} ·" in text((await world.slash(world.alice, "leaderboard")).response)


async def test_every_word_can_be_blocked_during_a_race(world):
    await world.slash(world.alice, "race", mode="word")
    await world.slash(world.manager, "manage settings", blocked_words="*a*,*e*,*i*,*o*,*u*,*y*")
    assert "All my words are blocked" in refusal(await world.slash(world.bob, "play", mode="word"))


async def test_neither_review_nor_export_tells_the_word_of_a_duel_that_was_called_off(world):
    await world.duel(game="dictionary")
    await world.dm(world.alice, "giraffe")
    await world.slash(world.bob, "guess", text="g")
    await world.slash(world.manager, "moderate ban", member=world.alice)
    await world.tick()
    assert "its words are hidden" in refusal(await world.press(world.bob, "Review"))
    for who, knows in ((world.alice, True), (world.bob, False)):
        assert ("giraffe" in str(await world.bot.runner.read(privacy.export, who.id))) is knows


async def test_a_team_games_end_counts_each_members_hidden_words(world):
    await world.slash(world.alice, "play", team=True, mode="word")
    for guess in ("qqqqqq", "zzzzzz", "banana"):
        await world.wait(31)
        await world.slash(world.bob, "guess", text=guess)
    assert "**Bob** · 🟩 banana · ❌ 2 wrong words" in world.board
