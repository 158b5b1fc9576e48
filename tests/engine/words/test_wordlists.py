import string
import subprocess
import sys
import unicodedata
from collections import Counter
from pathlib import Path

import pytest
from wordfreq import zipf_frequency

from engine.spelling import keys
from engine.words.lists import DICTIONARIES, DICTIONARY_LENGTHS, LANGUAGES, additions, codewords


def test_the_languages():
    assert LANGUAGES == ("en", "es", "pt-BR", "de", "fr")


@pytest.mark.parametrize("language", LANGUAGES)
def test_there_are_enough_codewords_of_every_length(language):
    lengths = Counter(map(len, codewords(language)))

    assert lengths.total() >= (2000 if language == "en" else 1000)
    assert sorted(lengths) == [5, 6, 7, 8, 9, 10]
    assert min(lengths.values()) >= lengths.total() / 20


@pytest.mark.parametrize("language", LANGUAGES)
def test_codewords_are_tidy_and_differ_on_the_keyboard(language):
    words = codewords(language)

    assert len(set(map(keys, words))) == len(words)
    for word in words:
        assert unicodedata.normalize("NFC", word) == word
        assert set(keys(word)) <= set(string.ascii_lowercase)


@pytest.mark.parametrize("language", LANGUAGES)
def test_codewords_are_common(language):
    code = DICTIONARIES[language].code
    zipfs = [zipf_frequency(word, code, wordlist="large") for word in codewords(language)]

    # A few words that every child knows, such as `xylophone`, are seldom written.
    assert min(zipfs) >= 2
    assert sum(zipf < 2.5 for zipf in zipfs) <= len(zipfs) / 100


@pytest.mark.parametrize("language", LANGUAGES)
def test_additions_are_tidy_and_only_nouns_have_a_capital(language):
    words = additions(language)

    assert len(set(words)) == len(words)
    for word in words:
        assert unicodedata.normalize("NFC", word) == word
        assert set(keys(word.lower())) <= set(string.ascii_lowercase)
        assert len(word) in DICTIONARY_LENGTHS
        assert word.islower() or (DICTIONARIES[language].capital_nouns and word.istitle())


@pytest.mark.parametrize(
    ("language", "words", "names"),
    [
        ("en", "unresolved hunky", "john york manhattan"),
        ("es", "ninja hacerlo", "juan brasil negrete"),
        ("pt-BR", "gêmeo cômodo", "paulo brasília"),
        ("de", "Salsa Punktzahl", "Hildesheim Steinmeier"),
        ("fr", "bacon maths", "jacques canada"),
    ],
)
def test_additions_have_everyday_words_and_no_names(language, words, names):
    assert set(words.split()) <= set(additions(language))
    assert set(names.split()).isdisjoint(additions(language))


def test_an_unknown_language_has_no_lists():
    with pytest.raises(ValueError, match="'ja'"):
        codewords("ja")


def test_picking_a_codeword_loads_no_dictionary():
    program = (
        "import sys; from engine.words.lists import codewords; codewords('en');"
        "print({'numpy', 'simplemma'} & set(sys.modules))"
    )
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", program], cwd=root).strip() == b"set()"
