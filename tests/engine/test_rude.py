import pytest

from engine.rude import avoided_words, holds_refused, is_avoided, is_refused, refused_words
from engine.wordlists import LANGUAGES, codewords

each_language = pytest.mark.parametrize("language", LANGUAGES)


@each_language
def test_every_listed_word_is_in_its_tier(language):
    assert [word for word in refused_words(language) if not is_refused(word, language)] == []
    assert [word for word in avoided_words(language) if not is_avoided(word, language)] == []


@each_language
def test_no_codeword_is_refused_or_avoided(language):
    assert [word for word in codewords(language) if is_avoided(word, language)] == []


@each_language
def test_a_refused_word_is_found_inside_other_text(language):
    words = [word for word in refused_words(language) if len(word) >= 4]

    assert [word for word in words if not holds_refused(f"zq{word}zq", language)] == []
