"""A player can see themselves get better."""

import json
import shutil
from pathlib import Path

import pytest

import engine
from bot.play import moves
from bot.play.games import daily, solo
from bot.play.people import standings
from bot.play.runner import Actor
from bot.store import progress
from engine.codes.digits import Mode
from engine.records.progress import MEANS_FILE, WORD, Progress, Track
from engine.words.lists import LANGUAGES
from scripts import means
from tests.support.messages import text
from tests.support.table import Table
from tests.support.world import refusal

MISSES = ["5678", "5679", "5670", "5689", "5680", "5690", "5789"]


async def play(world, guesses, *, win=True, hint=False, **options):
    world.skip(10)
    await world.slash(world.alice, "play", **{"guesses": 7} | options)
    for guess in MISSES[: guesses - 1]:
        await world.slash(world.alice, "guess", text=guess)
    if hint:
        await world.slash(world.alice, "hint")
    await world.slash(world.alice, "guess", text="1234" if win else MISSES[-1])


async def stats(world, **options):
    return text((await world.slash(world.alice, "stats", **options)).response)


async def test_stats_for_a_mode_count_its_games_without_a_hint_at_the_usual_length(world):
    for guesses in (4, 5, 5, 7):
        await play(world, guesses)
    await play(world, 7, win=False)
    await play(world, 2, hint=True)
    await world.slash(world.alice, "play", digits=6)
    await world.slash(world.alice, "guess", text="123456")

    shown = await stats(world, mode="score")
    assert "5 played · 4 won (80%)" in shown
    assert "**5.25** guesses on average. The solver takes 5.2." in shown
    bars = [line.split() for line in shown.splitlines() if line.startswith("`")]
    assert [(bar[1], bar[-1]) for bar in bars] == [
        ("4`", "1"),
        ("5`", "2"),
        ("6`", "0"),
        ("7`", "1"),
    ]
    assert "Last 20" not in shown
    overall = await stats(world)
    assert "Score · 4 digits · 4 of 5 won · mean 5.25" in overall
    assert "Score · 6 digits · 1 of 1 won" in overall


async def test_a_mode_that_was_never_played_says_how_to_start(world):
    assert "`/play mode:word`" in await stats(world, mode="word")
    assert "`/daily`" in await stats(world, mode="daily")


async def test_forty_games_show_a_trend(world):
    await play(world, 1)
    results = ",".join(["1", *"6" * 19, "0", *"5" * 20])
    await world.store.write(lambda db: db.execute("UPDATE progress SET results = ?", [results]))
    shown = await stats(world, mode="score")
    assert (
        "**Last 20:** 20 won (100%) · mean 5.00\nThe 20 before: 19 won (95%) · mean 6.00" in shown
    )
    assert Progress((5,) * 39).trend is None


async def test_a_board_says_when_it_beats_every_earlier_win(world):
    for guesses, hint, best in [
        (4, False, False),
        (4, False, False),
        (2, True, False),
        (3, False, True),
    ]:
        await play(world, guesses, hint=hint)
        assert ("Your best" in world.board) == best


async def test_a_finished_daily_says_where_it_stands(world):
    await world.slash(world.alice, "daily", guess="5678")
    assert "first to finish" in refusal(await world.slash(world.alice, "daily", guess="1234"))
    assert "**#1** of 2" in refusal(await world.slash(world.bob, "daily", guess="1234"))
    assert "**#2** of 2" in refusal(await world.slash(world.alice, "daily"))
    assert "1 played · 1 won" in await stats(world, mode="daily")


async def test_a_review_opens_with_the_whole_game_and_games_names_mode_and_guesses(world):
    await play(world, 2, mode="clues")
    assert (
        "This game: **Skill " in refusal(await world.press(world.alice, "Review")).splitlines()[1]
    )
    assert "· Clues\n-# Won · 2 guesses" in refusal(await world.slash(world.alice, "games"))


def test_the_upgrade_counts_progress_afresh_as_play_would_have(database):
    shutil.copy(Path(__file__).parents[1] / "compatibility" / "format-2.db", database)
    table = Table(database)
    assert progress.by_track(table.db, 10, 1) == {
        Track(mode, digits): Progress((1,))
        for mode, digits in [("score", 4), ("clues", 4), ("word", 0)]
    }
    assert progress.by_track(table.db, 10, 2) == {Track("daily", 4): Progress((1,))}
    alice = Actor(1, "Alice", 10, 20)
    table(daily.play, alice, "1234")
    table(moves.guess, alice, table(solo.start, alice).id, "1234")
    assert table(standings.mode_stats, alice, alice, "score").progress == Progress((1, 1))
    assert table(standings.mode_stats, alice, alice, "daily").progress == Progress((2,))
    table.db.close()


def test_the_solvers_means_cover_every_mode_and_are_what_their_script_measures():
    stored = json.loads((Path(engine.__file__).parent / "records" / MEANS_FILE).read_text())
    assert {mode: list(by) for mode, by in stored.items()} == {
        **{mode: [str(digits) for digits in mode.traits.par] for mode in Mode},
        WORD: list(LANGUAGES),
    }
    assert stored["clues"]["3"] == means.code_mean(Mode.CLUES, 3)
    assert stored[WORD]["en"] == pytest.approx(means.word_mean("en"), abs=0.1)
