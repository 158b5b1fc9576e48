import pytest

from engine.solver.dictionary.orthography import proper
from engine.solver.dictionary.packing import unpack
from engine.spelling import spelled_out
from engine.words.lists import DICTIONARY_LENGTHS, additions, codewords
from tests.support.dictionaries import lexicon as loaded
from tests.support.dictionaries import small

CASES = {
    "en": (
        "colour color puppies selfie naive naïve café cafe monday lily",
        "qzxj bananna ox ßun claß bänana john paris http cabg don't Colour internationally erts",
    ),
    "es": ("arbol árbol perros años antes", "ärbol arból méxico"),
    "pt-BR": ("coração coracao coraçao nove gêmeo cômodo", "córação merkel"),
    "de": ("häuser hauser haeuser straße strasse größe grösse groesse", "strase ßun häusér umts"),
    "fr": ("œuvre oeuvre bœuf boeuf temps", "bouff cœxister guillaume isbn"),
}


def shelved(lexicon, length, **options):
    return [unpack(word) for word in lexicon.shelf(length, **options).words.tolist()]


@pytest.mark.parametrize("language", CASES)
def test_a_dictionary_has_its_words_and_no_others(language):
    lexicon, (words, others) = loaded(language), CASES[language]
    added = [word.lower() for word in additions(language) if len(word) in DICTIONARY_LENGTHS]

    assert [word for word in (*words.split(), *added) if word not in lexicon] == []
    assert [word for word in others.split() if word in lexicon] == []


@pytest.mark.parametrize("language", CASES)
def test_the_bots_codewords_are_legal_and_properly_spelt(language):
    lexicon, own = loaded(language), codewords(language)

    assert [word for word in own if (lexicon.written(word) or "").lower() != word] == []
    assert [word for word in own if len(word) < 10 and spelled_out(word) not in lexicon] == []


@pytest.mark.parametrize(
    ("language", "pairs"),
    [
        ("en", "cafe:cafe banana:banana"),
        ("es", "sueno:sueño arbol:árbol papa:papa papá:papá publico:publico"),
        ("pt-BR", "coracao:coração gemeo:gêmeo"),
        ("fr", "coeur:cœur ecole:école"),
        ("de", "kurbis:Kürbis kuerbis:Kürbis baeume:Bäume strasse:Straße gruesse:Grüße"),
        ("de", "haus:Haus zeit:Zeit dusche:Dusche gabel:Gabel nacht:Nacht"),
        ("de", "aber:aber heute:heute laufen:laufen wenn:wenn jetzt:jetzt"),
        ("de", "schon:schon schoen:schön feuer:Feuer poet:Poet steuertuer:None"),
        ("de", "fluss:Fluss gross:groß masse:Masse maße:Maße aussehen:aussehen"),
    ],
)
def test_a_word_is_given_as_it_is_written(language, pairs):
    expected = dict(pair.split(":") for pair in pairs.split())

    assert {typed: str(loaded(language).written(typed)) for typed in expected} == expected


def test_only_german_writes_umlauts_apart():
    assert [small("mühle", name).written("muehle") for name in ("de", "fr")] == ["mühle", None]


def test_a_rare_word_as_typed_gives_way_to_a_legal_one():
    lexicon = small("Boen:0 Böen:300 bon:0", "de")

    assert (lexicon.written("boen"), lexicon.is_too_rare("boen")) == ("Böen", False)


def test_rare_uncommon_and_everyday_words_are_told_apart():
    english = loaded("en")
    words = ["qzxj", "erts", "unstrand", "carboxyl", "ingle", "teapot"]

    assert [word for word in words if english.is_too_rare(word)] == ["erts", "unstrand"]
    assert [word for word in words if word in english] == ["carboxyl", "ingle", "teapot"]
    assert [word for word in words if english.is_everyday(word)] == ["teapot"]


def test_names_and_english_quotations_are_not_everyday_words():
    words = ["dayton", "hannah", "title", "tiger", "butter", "november", "mandel"]

    assert [word for word in words if not loaded("de").is_everyday(word)] == words[:3]


def test_a_base_form_is_known_for_rare_words_too():
    assert [loaded("en").base(word) for word in ("puppies", "erts", "qzxj")] == [
        "puppy",
        "ert",
        None,
    ]
    assert loaded("de").base("baeume") == "baum"


def test_german_before_the_spelling_reform_is_legal_but_never_put_forward():
    german = loaded("de")

    assert "schloß" in german
    assert (german.is_everyday("schloß"), german.is_everyday("schloss")) == (False, True)


@pytest.mark.parametrize("word", ["Straße", "heißen", "Fußball", "draußen", "Maßnahme", "Soße"])
def test_a_sharp_s_stays_after_a_long_vowel(word):
    assert proper(word, "de", ()) == word
    assert proper(word.replace("ß", "ss"), "de", {word}) == word


@pytest.mark.parametrize("word", ["Fluss", "müsste", "Russland", "aussetzen", "Passwort", "Genuss"])
def test_a_sharp_s_goes_after_a_short_vowel(word):
    old = word.replace("ss", "ß")

    assert [proper(each, "de", {word, old}) for each in (word, old)] == [word, word]


@pytest.mark.parametrize(
    "text", ["", "    ", "слово", "ab\0d", "a1b2", "😀😀😀😀", "a" * 99, "ae" * 500, "haus\n"]
)
@pytest.mark.parametrize("language", ["en", "de"])
def test_other_text_is_no_word(language, text):
    lexicon = loaded(language)

    assert (text in lexicon, lexicon.is_too_rare(text), lexicon.base(text)) == (False, False, None)


def test_every_spelling_is_shelved_under_its_keys():
    lexicon = small("größe süß große", "de")

    assert [shelved(lexicon, length) for length in (3, 4, 5, 6)] == [
        [],
        ["suss"],
        ["grose"],
        ["grosse"],
    ]
    assert [word in lexicon for word in ("süß", "süss", "grose", "große")] == [0, 1, 0, 1]


def test_keys_that_are_also_a_word_stay_legal():
    assert small("buse buße", "de").written("buse") == "buse"


def test_every_word_is_found_on_its_page():
    english = loaded("en")
    legal, every = shelved(english, 4), shelved(english, 4, rare_too=True)

    assert len(every) > len(legal) > 1000
    assert [word for word in every if word in english] == legal
    assert all(english.entries(word) for word in every)
