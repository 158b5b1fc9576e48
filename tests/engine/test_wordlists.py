import string
import subprocess
import sys
import unicodedata
from collections import Counter
from pathlib import Path

import pytest

from engine.spelling import keys
from engine.wordlists import LANGUAGES, additions, codewords


def test_the_languages():
    assert LANGUAGES == ("en", "es", "pt-BR", "de", "fr")


@pytest.mark.parametrize("language", LANGUAGES)
def test_there_are_enough_codewords_of_every_length(language):
    lengths = Counter(map(len, codewords(language)))

    assert lengths.total() >= (1000 if language == "en" else 500)
    assert sorted(lengths) == [5, 6, 7, 8, 9, 10]
    assert min(lengths.values()) >= lengths.total() / 20


@pytest.mark.parametrize("language", LANGUAGES)
def test_codewords_are_tidy_and_differ_on_the_keyboard(language):
    words = codewords(language)

    assert len(set(map(keys, words))) == len(words)
    for word in (*words, *additions(language)):
        assert unicodedata.normalize("NFC", word) == word
        assert set(keys(word)) <= set(string.ascii_lowercase)


def test_an_unknown_language_has_no_lists():
    with pytest.raises(ValueError, match="'ja'"):
        codewords("ja")


def test_picking_a_codeword_loads_no_dictionary():
    program = (
        "import sys; from engine.wordlists import codewords; codewords('en');"
        "print({'numpy', 'simplemma'} & set(sys.modules))"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", program], cwd=root).strip() == b"set()"
