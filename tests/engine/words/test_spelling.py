import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.spelling import keys, spelled_out


@pytest.mark.parametrize(
    ("word", "on_keys", "in_full"),
    [
        ("banana", "banana", "banana"),
        ("año", "ano", "ano"),
        ("coração", "coracao", "coracao"),
        ("größe", "grose", "grosse"),
        ("œuvre", "ouvre", "oeuvre"),
        ("æþǣ", "ata", "aethae"),
        ("øłđðħıŧǿ", "olddhito", "olddhito"),
        ("việt", "viet", "viet"),
    ],
)
def test_a_word_on_the_keyboard(word, on_keys, in_full):
    assert (keys(word), spelled_out(word)) == (on_keys, in_full)


@pytest.mark.parametrize("text", ["", "йод", "한글", "a-1 ™", "É"])
def test_what_has_no_key_stays(text):
    assert keys(text) == spelled_out(text) == text


@given(st.text())
def test_keys_are_one_for_one(text):
    assert len(keys(text)) == len(text)
