"""The one rule for what a message typed in the bot's DM means."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Refusal
from engine.games.duel import challenge
from engine.games.duel_terms import Terms
from engine.games.solo import Solo
from engine.games.typed import (
    SAME_CODEWORD,
    Question,
    Reading,
    Refused,
    Waiting,
    Wanted,
    chosen,
    meaning,
)
from engine.kinds import Kind
from engine.targets.code import CodeRules
from engine.targets.context import Context
from engine.targets.word import WordRules


def owed(rules):
    return challenge(Terms(rules)).accept(1)


GAMES = [
    Solo(Kind.SOLO, CodeRules(guesses=6).target("1234")),
    Solo(Kind.SOLO, CodeRules("pegs", 4, 10).target("1122")),
    Solo(Kind.SOLO, WordRules(12).target("hello")),
]
DUELS = [
    owed(CodeRules(guesses=6)),
    owed(CodeRules("pegs", 4, 10)),
    owed(WordRules()),
    owed(WordRules(8)),
    owed(WordRules()).set_secret(0, "plum"),
]
ALL = [
    Waiting(number, Wanted.GUESS if state in GAMES else Wanted.SECRET, state, 0, Context())
    for number, state in enumerate(GAMES + DUELS)
]
PIECES = st.sampled_from(
    ["hello", "plum", "help", "a", "ok", "9", "12", "1234", "1122", "5678", "12a4", "🔴🔴⭐🍇", "?"]
)
TEXTS = st.lists(PIECES | st.text("ab12", min_size=1, max_size=5), min_size=1, max_size=3)


def could_take(waiting, pieces):
    """Whether a game's own rules accept the message, worked out without the rule under test."""
    text = " ".join(pieces)
    ways = [(text, ""), (pieces[0], pieces[-1]), (pieces[-1], pieces[0])]
    if waiting.wants is Wanted.GUESS:
        with suppress(Refusal):
            return bool(waiting.state.guess(0, text))
        return False
    is_split = len(pieces) == 2 and isinstance(waiting.state.rules, WordRules)
    for secret, number in ways if is_split else ways[:1]:
        with suppress(Refusal):
            return bool(waiting.state.set_secret(0, secret, number))
    return False


@settings(max_examples=600)
@given(st.lists(st.sampled_from(ALL), min_size=1, max_size=4, unique=True), TEXTS)
def test_nothing_is_taken_that_another_could_take_and_no_word_is_dropped(waiting, pieces):
    text = " ".join(pieces)
    takers = {each for each in waiting if could_take(each, pieces)}
    match meaning(text, waiting):
        case Reading() as taken:
            assert takers <= {taken.waiting}
            if taken.waiting.wants is Wanted.SECRET:
                secret = taken.after.own_secret(0)
                assert all(word in secret.text for word in pieces if word.isalpha())
        case Question(readings):
            assert takers <= {each.waiting for each in readings}
            assert all(chosen(text, r.waiting, r.word).after == r.after for r in readings)
        case Refused(nearest):
            assert not takers
            assert nearest in waiting


def test_a_drawn_out_greeting_is_refused_as_too_long_by_whichever_game_waits():
    for waiting in ALL:
        found = meaning("he" + "y" * 200, [waiting])
        assert isinstance(found, Refused)
        assert "too long" in str(found.why)


def test_a_number_alone_keeps_the_codeword():
    taken = meaning("9", ALL[-1:])
    secret = taken.after.own_secret(0)
    assert (taken.word, secret.text, secret.allowance) == (SAME_CODEWORD, "plum", 9)


def test_a_pick_that_names_no_word_takes_a_bare_number_for_the_earlier_codeword():
    assert chosen("9", ALL[-1], 0).after.own_secret(0).allowance == 9


KINDS_OF_TEXT = {
    "digits": st.text("0123456789", min_size=1, max_size=6)
    | st.sampled_from(["🔴🔴⭐🍇", "1 2 3 4", "1-2-3-4", "3 guesses", "１２３４", "1234.", "`12`"]),
    "letter": st.sampled_from(["a", "É", "z.", "`q`"]),
    "word": st.text("ehlopum", min_size=2, max_size=8)
    | st.sampled_from(["hello", "Plum.", "kiwi 9", "9 kiwi", "ox 100", "||año||", "ice cream"]),
}


def symbols_taken(waiting):
    """The kinds of text that a game takes, valid or not, worked out without the rule under test."""
    if isinstance(waiting.state.rules, CodeRules):
        return {"digits"}
    if waiting.wants is Wanted.GUESS:
        return {"letter", "word"}
    return {"word", "digits"} if waiting.state.draft else {"word"}


@settings(max_examples=1500)
@given(
    st.sampled_from(ALL[len(GAMES) :]),
    st.lists(st.sampled_from(ALL), min_size=1, max_size=3, unique=True),
    st.sampled_from(list(KINDS_OF_TEXT)),
    st.data(),
)
def test_while_a_secret_is_owed_no_text_is_taken_whose_symbols_another_game_takes(
    owing, others, kind, data
):
    waiting = [*dict.fromkeys([*others, owing])]
    takers = [each for each in waiting if kind in symbols_taken(each)]
    found = meaning(data.draw(KINDS_OF_TEXT[kind]), waiting)
    if isinstance(found, Reading):
        assert takers == [found.waiting]
    elif isinstance(found, Question):
        named = {each.waiting for each in found.readings} | {r.nearest for r in found.refused}
        assert named == set(takers)
    elif takers:
        assert found.nearest in takers
