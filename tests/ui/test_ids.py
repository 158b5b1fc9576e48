from dataclasses import fields
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui import ids
from engine.kinds import Cost


@pytest.mark.parametrize(
    ("posted", "asked"),
    [
        ("cb:guess:17", ids.OpenGuess(17)),
        ("cb:try:17:a:", ids.PlayGuess(17, "a", "")),
        ("cb:try:17:a:0-6-12", ids.PlayGuess(17, "a", "0-6-12")),
        ("cb:round:17:2:1", ids.ReviewRound(17, 2, computers=True)),
        ("cb:round:17:2:0", ids.ReviewRound(17, 2, computers=False)),
        ("cb:forfeit:17:rated", ids.Forfeit(17, Cost.RATED_DUEL_LOST)),
        ("cb:dailies:2026-03-10:0:2", ids.AllResults(date(2026, 3, 10), 0, 2)),
        ("cb:turns:17", ids.AllTurns(17, None)),
    ],
)
def test_an_id_is_written_and_read_as_releases_posted_it(posted, asked):
    assert ids.parse(posted) == ids.parse(asked.for_form()) == asked
    assert str(asked) == posted


@pytest.mark.parametrize("text", ["", "cb", "cb:nothing", "xx:guess:1", "cb:guess:x", "cb:reset"])
def test_what_is_not_one_of_our_ids_reads_as_none(text):
    assert ids.parse(text) is None


@pytest.mark.parametrize("kind", ids.ACTIONS.values(), ids=ids.ACTIONS)
@settings(max_examples=25)
@given(data=st.data())
def test_every_id_reads_back_as_it_was_written(kind, data):
    awkward = {str: st.text("a1:#%é-", max_size=4)}
    awkward[str | None] = st.none() | awkward[str]
    values = (awkward.get(each.type, st.from_type(each.type)) for each in fields(kind))
    asked = kind(*map(data.draw, values))
    assert ids.parse(str(asked)) == ids.parse(asked.for_form()) == asked


def test_a_field_after_one_that_is_none_keeps_its_place():
    assert ids.parse(str(ids.OpenGuess(17, None, 5))).version == 5


def test_an_action_cannot_be_named_twice():
    with pytest.raises(TypeError, match="OpenGuess"):
        type("Second", (ids.Id,), {}, action="guess")
    assert ids.ACTIONS["guess"] is ids.OpenGuess
