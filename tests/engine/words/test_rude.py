import re
from importlib.resources import files

import pytest
from simplemma.strategies import DefaultDictionaryFactory

from engine.spelling import keys, spelled_out
from engine.words.lists import DICTIONARIES, LANGUAGES, additions, codewords
from engine.words.rude import is_avoided, is_refused, refused_parts
from tests.support.rude_words import avoided_words, refused_words

each_language = pytest.mark.parametrize("language", LANGUAGES)


def entries(language, name):
    text = (files("engine.words") / "vocabulary" / language / f"{name}.txt").read_text(
        encoding="utf-8"
    )
    return re.sub(r"(?m)^#.*", "", text).split()


def long_refusals(language):
    return sorted(word for word in refused_words(language) if len(word) >= 4)


@each_language
@pytest.mark.parametrize("name", ["refused", "offensive", "innocent"])
def test_every_entry_is_a_stem_an_ending_a_root_or_an_exception(language, name):
    listed = entries(language, name)

    assert [entry for entry in listed if not re.fullmatch(r"!?\w+|-\w*|\*\w+\*", entry)] == []
    assert [entry for entry in listed if not re.fullmatch("[-!*a-z]+", keys(entry))] == []


@each_language
def test_every_listed_word_is_in_its_tier(language):
    refused, avoided = refused_words(language), avoided_words(language)

    assert min(len(refused), len(avoided)) >= 500
    assert [word for word in refused if not is_refused(word, language)] == []
    assert [word for word in refused | avoided if not is_avoided(word, language)] == []
    assert [word for word in avoided if is_refused(word, language)] == []


@each_language
@pytest.mark.parametrize("plain", [keys, spelled_out])
def test_a_word_without_its_accents_is_refused_unless_that_is_another_word(language, plain):
    passed = {plain(word) for word in refused_words(language)}
    passed = {word for word in passed if not is_refused(word, language)}

    assert passed <= set(entries(language, "innocent"))


def test_german_umlauts_may_be_spelt_out():
    pairs = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
    words = {word.translate(pairs) for word in refused_words("de")} - refused_words("de")

    assert words
    assert [word for word in words if not is_refused(word, "de")] == []


@pytest.mark.parametrize(
    "disguise",
    [
        lambda word: word.translate(str.maketrans("aeiou", "àéïöü")),
        lambda word: re.sub(r"(?<![aeiou])([aeiou])(?![aeiou])", r"\1\1\1\1", word, count=1),
    ],
    ids=["accents", "a drawn-out vowel"],
)
def test_a_disguised_word_is_refused(disguise):
    words = [word for word in long_refusals("en") if not re.search(r"(.)\1\1", word)]

    assert [word for word in words if not is_refused(disguise(word), "en")] == []


@each_language
def test_a_refused_word_is_found_inside_other_text(language):
    words = long_refusals(language)

    assert [word for word in words if not refused_parts(f"zq{word}zq", language)] == []


def test_a_short_refused_word_counts_only_alone():
    words = [word for word in refused_words("en") if len(word) < 4]

    assert words
    assert [word for word in words if refused_parts(f"zz{word}zz", "en")] == []


def test_an_innocent_word_excuses_only_itself():
    assert not refused_parts("montenegrozq", "en")
    for word in long_refusals("en"):
        assert refused_parts(f"montenegrozq{word}", "en")


@each_language
def test_english_refusals_hold_in_every_language_but_for_its_own_words(language):
    passed = {word for word in refused_words("en") if not is_refused(word, language)}
    own = tuple(entries(language, "innocent"))

    assert len(passed) < 20
    assert [word for word in passed if not keys(word).startswith(tuple(map(keys, own)))] == []


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "classic cockpit grape analyst spices swanky saltwater therapist assassin"),
        ("es", "negro negros ratón cono conos años retardo mofa disputan diputado"),
        ("pt-BR", "negro negros cágado mofo coco computador deputado"),
        ("de", "wanken schwankung vogel vögel möhre asien schwül marsch kirscheis bellend"),
        ("fr", "retard retards tard technique chien fichier député violent habite cône"),
    ],
)
def test_innocent_words_pass(language, words):
    assert [word for word in words.split() if is_avoided(word, language)] == []


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("en", "pakistan montenegro mongolia stardust spicegirls smartwatch fukushima"),
        ("es", "chicago culiacán maricarmen vergara"),
        ("pt-BR", "chicago joaquim roxana maputo"),
        ("de", "warschau winterthur sozialpädagogik musikunterricht"),
        ("fr", "martinique connecticut dominique machiavel"),
    ],
)
def test_names_and_compounds_hold_nothing_by_chance(language, names):
    assert [name for name in names.split() if refused_parts(name, language)] == []


@each_language
def test_no_codeword_is_avoided_and_no_addition_is_refused(language):
    assert [word for word in codewords(language) if is_avoided(word, language)] == []
    assert [word for word in additions(language) if is_refused(word.lower(), language)] == []


@each_language
def test_every_dictionary_inflection_of_a_listed_word_is_caught(language):
    refused, avoided = refused_words(language), avoided_words(language)
    listed, innocent = refused | avoided, set(entries(language, "innocent"))
    factory = DefaultDictionaryFactory(cache_max_size=0)
    pairs = factory.get_dictionary(DICTIONARIES[language].code).items()
    if DICTIONARIES[language].capital_nouns:
        pairs = ((word.lower(), base.lower()) for word, base in pairs)
    forms = [
        (word, base)
        for word, base in pairs
        if base in listed and word.isalpha() and word.islower() and word not in innocent
    ]

    assert len(forms) >= 300
    assert [word for word, _ in forms if not is_avoided(word, language)] == []
    # A form that is also an innocent word is listed in the milder tier.
    milder = {word for word, base in forms if base in refused and not is_refused(word, language)}
    assert milder <= avoided


def test_an_unknown_language_has_no_lists():
    with pytest.raises(ValueError, match="'ja'"):
        is_refused("word", "ja")


@pytest.mark.parametrize(
    "disguised",
    [lambda word: word[::-1], "q".join, lambda word: word[:2] + word[1:]],
    ids=["backwards", "spaced", "doubled"],
)
def test_a_thin_disguise_hides_no_refused_word(disguised):
    words = [word for word in refused_words("en") if len(word) >= 4]
    assert sum(not refused_parts(disguised(word), "en") for word in words) == 0
