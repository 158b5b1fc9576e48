import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import DigitRules, Refusal, parse_guess
from engine.days.zones import matching_zones, parse_zone
from engine.games.duel import challenge
from engine.games.duel_terms import Terms
from engine.games.typed import Waiting, Wanted, chosen
from engine.spelling import keys
from engine.targets.context import Context
from engine.words.reading import parse_allowance, parse_codeword, parse_word_guess


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("Paris", "paris"),
        ("Pumpkin.", "pumpkin"),
        ("¡**Fig**!", "fig"),
        ("Käfig", "käfig"),
        ("Ka\u0308fig", "käfig"),
        ("Straße", "straße"),
        ("ŁÓDŹ", "łódź"),
        ("İzmir", "izmir"),
        ("ｆｉｇ", "fig"),
        (" ||`fig`|| ", "fig"),
        ("“f\u200big”", "fig"),
    ],
)
def test_a_codeword_keeps_its_accents_but_not_its_case_or_wrapping(typed, word):
    assert parse_codeword(typed) == word


@pytest.mark.parametrize("typed", ["", "a", "a" * 31, "ice cream", "r2d2", "don't", "кот", "fig™"])
def test_what_is_no_codeword_is_refused(typed):
    with pytest.raises(Refusal):
        parse_codeword(typed)


def test_a_word_of_the_wrong_length_is_no_guess():
    with pytest.raises(Refusal, match="6 letters"):
        parse_word_guess("ab", "banana")


@pytest.mark.parametrize("typed", ["0", "101", "-3", "1.5", "1 0", "nine", ""])
def test_what_is_no_allowance_is_refused(typed):
    with pytest.raises(Refusal, match="1 to 100"):
        parse_allowance(typed)


OWED = Waiting(1, Wanted.SECRET, challenge(Terms()).accept(1), 0, Context())
PARSERS = [
    (lambda text: parse_guess(text, DigitRules()), r"[0-9]{4}"),
    (lambda text: keys(parse_codeword(text)), r"[a-z]{2,30}"),
    (lambda text: keys(parse_word_guess(text, "fig")), r"[a-z]|[a-z]{3}"),
    (lambda text: str(parse_allowance(text)), r"[1-9][0-9]?|100"),
    (parse_zone, r"[\w/+:-]+"),
    (lambda text: "".join(matching_zones(text)), r"[\w/+:-]*"),
    (lambda text: keys(chosen(text, OWED, 0).after.own_secret(0).text), r"[a-z]+"),
]
TRICKY = st.sampled_from(" \t\n\0-`|19aZß²٣９\u200b\u0301\u20e3\ud800ﷺŉ")


@settings(max_examples=400)
@given(st.text(st.characters() | TRICKY, max_size=8) | st.text(max_size=120))
def test_no_text_makes_a_parser_raise_anything_but_a_refusal(text):
    for parse, shape in PARSERS:
        with suppress(Refusal):
            assert re.fullmatch(shape, parse(text))
