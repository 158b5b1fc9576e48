from datetime import date

import pytest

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
