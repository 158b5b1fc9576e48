import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import Refusal
from engine.words.blocklist import MAX_ENTRIES, NOTHING_BLOCKED, parse_entries
from tests.support.made_up import made_up_words


def blocklist(text):
    return NOTHING_BLOCKED.adding(parse_entries(text)[0])


@pytest.mark.parametrize(
    ("text", "usable", "skipped"),
    [
        ("foo bar", ["foo", "bar"], []),
        ("Foo, bar.", ["Foo", "bar"], []),
        ("go away\r\nfoo\r\n", ["go away", "foo"], []),
        ('"foo", "*bar*",, ', ["foo", "*bar*"], []),
        ("año, straße", ["año", "straße"], []),
        (
            "foo, r4dish, go  away, f*o, *, x, 😀",
            ["foo", "go away"],
            ["r4dish", "f*o", "*", "x", "😀"],
        ),
        ("foo, " + "a" * 200, ["foo"], ["a" * 200]),
    ],
)
def test_a_list_is_read_as_people_paste_it(text, usable, skipped):
    assert parse_entries(text) == (usable, skipped)


@pytest.mark.parametrize(
    ("entry", "hits", "misses"),
    [
        ("radish", "radish rádish", "radishy horseradish"),
        ("radish*", "radish radishy", "horseradish"),
        ("*radish", "radish horseradish", "radishy"),
        ("*radish*", "radish radishy horseradishy", "radis"),
        ("go away,", "goaway", "go away"),
        ("Straße", "straße strasse strase", "strass"),
        ("bär", "bär bar baer", "beer"),
    ],
)
def test_what_an_entry_matches(entry, hits, misses):
    assert all(map(blocklist(entry).matches, hits.split()))
    assert not any(map(blocklist(entry).matches, misses.split()))


def test_only_entries_of_four_letters_are_looked_for_inside_others():
    assert blocklist("radish fig").is_held_by("youareradishhead")
    assert not blocklist("radish fig").is_held_by("youarefighead")


def test_an_entry_is_kept_once_and_removed_however_it_is_spelt():
    listed = blocklist("Año, ano, AÑO, *año")
    assert listed.entries == ("*año", "Año")
    kept, absent = listed.removing(["ANO", "fig"])
    assert (kept.entries, absent) == (("*año",), ["fig"])


def test_a_list_has_a_limit():
    full = NOTHING_BLOCKED.adding(made_up_words(MAX_ENTRIES))
    assert len(full.entries) == MAX_ENTRIES
    with pytest.raises(Refusal, match="1001 blocked entries"):
        full.adding(["another"])


@given(st.text())
def test_any_text_gives_a_list_that_survives_being_stored(text):
    entries = blocklist(text).entries
    assert tuple("\n".join(entries).splitlines()) == entries
