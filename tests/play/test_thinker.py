import asyncio
import threading
from random import Random

import pytest

from bot.play.thinker import MAX_WAITING, Restarting, Thinker
from engine import DigitRules, Refusal
from engine.advice import Hint, Level
from engine.puzzles import CodePuzzle


def position(secret):
    return CodePuzzle(DigitRules(guesses=7), secret, ("1567",)).view()


@pytest.fixture
def thinker():
    made = Thinker()
    yield made
    made.close()


async def test_the_solver_runs_off_the_loop_one_request_a_player_in_a_bounded_queue(
    thinker, monkeypatch
):
    release, threads = threading.Event(), set()

    def slow_hint(rules, history):
        threads.add(threading.current_thread())
        release.wait(10)
        return Hint(1, "1234", True)

    monkeypatch.setattr("engine.solver.hints.hint", slow_hint)
    asked = [asyncio.create_task(thinker.hint(n, position("1234"))) for n in range(MAX_WAITING)]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="your last hint"):
        await thinker.review(0, position("1234"))
    with pytest.raises(Refusal, match="Many players"):
        await thinker.hint(999, position("1234"))

    release.set()
    await asyncio.gather(*asked)
    assert len(threads) == 1
    assert threading.current_thread() not in threads
    assert await thinker.hint(0, position("1234"))


@pytest.mark.parametrize("level", Level)
async def test_the_computer_cannot_tell_apart_secrets_that_gave_the_same_answers(thinker, level):
    one, another = position("1234"), position("1098")
    assert "1234" not in repr(one)
    guesses = [await thinker.computer_guess(level, view, Random(5)) for view in (one, another)]
    assert guesses[0] == guesses[1]


async def test_a_closed_thinker_starts_nothing(thinker):
    thinker.close()
    with pytest.raises(Restarting):
        await thinker.hint(1, position("1234"))
