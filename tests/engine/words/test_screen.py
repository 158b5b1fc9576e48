"""Which names are masked and which free codewords are refused. Rude words come from the lists."""

from random import Random

import pytest

from engine.words.blocklist import NOTHING_BLOCKED
from engine.words.lists import LANGUAGES
from engine.words.rude import is_refused
from engine.words.screen import MASK, Screen
from tests.support.dictionaries import lexicon
from tests.support.rude_words import avoided_words, refused_words

ENGLISH = sorted(refused_words("en"))


def screen(language="en", blocked=()):
    return Screen(language, NOTHING_BLOCKED.adding(blocked), lexicon)


def taken(words, language="en"):
    return [word for word in words if screen(language).shows_codeword(word)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_name_that_only_holds_rude_letters_is_shown(language):
    names = "Ishita Harshit Akshita Kshitij Yoshitaka Morishita Takeshita Mong'are Mông Cù MONGRÉ"
    assert screen(language).name(names) == names


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_refused_word_is_masked_as_a_name(language):
    shown = {word: screen(language).name(word.title()) for word in refused_words(language)}
    assert [word for word, name in shown.items() if name != MASK * len(word)] == []


@pytest.mark.parametrize("form", ["Big {}", "big{}", "BIG{}", "{}99", "_{}_", "{}'s", "l'{}"])
def test_a_refused_word_is_masked_among_other_words(form):
    for word in ENGLISH:
        assert screen().name(form.format(word.title())) == form.format(MASK * len(word))


@pytest.mark.parametrize(
    "invisible", "\u200b\u00ad\u200c\u200d\u2060\ufeff\u034f\ufe0f\u3164\u180b\x07\U000e0100"
)
def test_an_invisible_character_hides_no_word_in_a_name(invisible):
    for word in ENGLISH:
        assert screen().name(word[:2] + invisible + word[2:]) == MASK * len(word)


@pytest.mark.parametrize("name", ["Ann 👩\u200d🚀", "❤\ufe0f Bo", "1\ufe0f\u20e3", "Zoe\u0308"])
def test_a_name_keeps_its_emoji_and_accents(name):
    assert screen().name(name) == name


@pytest.mark.parametrize(
    ("entry", "name", "shown"),
    [
        ("jam", "James", "James"),
        ("jam", "Jams", "Jams"),
        ("jam", "Pearl Jám", "Pearl •••"),
        ("jam", "J\u200bam", "•••"),
        ("jam*", "James Benjamin", "••••• Benjamin"),
        ("*jam*", "James Benjamin", "••••• ••••••••"),
    ],
)
def test_a_blocked_word_masks_only_itself_or_what_its_wildcard_fits(entry, name, shown):
    assert screen(blocked=[entry]).name(name) == shown


def test_a_doubled_letter_hides_no_refused_word_inside_a_codeword():
    random = Random(0)
    places = ((word, random.randrange(len(word))) for word in ENGLISH)
    assert taken(f"youarea{word[: at + 1]}{word[at:]}" for word, at in places) == []


@pytest.mark.parametrize("filler", "xe")
def test_a_letter_between_each_two_hides_no_refused_word_inside_a_codeword(filler):
    assert taken(f"youarea{filler.join(word)}" for word in ENGLISH if len(word) <= 12) == []


def test_a_word_of_six_letters_is_found_backwards_inside_a_codeword():
    assert taken(f"youarea{word[::-1]}" for word in ENGLISH if len(word) >= 6) == []


@pytest.mark.parametrize("word", ["youarearaddish", "youarearxaxdxixsxh", "youareahsidar"])
def test_a_blocked_word_is_found_in_disguise_inside_a_codeword(word):
    assert screen().shows_codeword(word)
    assert not screen(blocked=["radish"]).shows_codeword(word)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_refused_word_of_any_language_is_no_codeword_unless_it_is_in_the_dictionary(language):
    words = {word for other in LANGUAGES if other != "en" for word in refused_words(other)}
    assert [word for word in taken(words, language) if word not in lexicon(language)] == []


def test_a_dictionary_word_is_a_codeword_though_another_language_refuses_it():
    words = [word for word in refused_words("fr") if word in lexicon("en")]
    words = [word for word in words if not is_refused(word, "en")]
    assert words
    assert taken(words) == words


def test_a_refused_word_of_another_language_is_found_inside_a_codeword():
    words = [word for word in refused_words("es") if len(word) >= 4 and word not in lexicon("en")]
    assert taken(f"youarea{word}" for word in Random(0).sample(sorted(words), 300)) == []


def test_everyday_words_may_hold_a_refused_word_by_chance():
    words = ["myreputation", "uniquecat", "connectfour", "summerdream", "dogwhitetail", "starduck"]
    assert taken(words) == words


def test_the_other_spelling_of_an_avoided_word_is_not_repeated_either():
    others = {word.replace("y", "i", 1) for word in avoided_words("en") if word.startswith("gyps")}
    assert any(map(lexicon("en").is_everyday, others))
    assert [word for word in others if screen().shows_guess(word)] == []
