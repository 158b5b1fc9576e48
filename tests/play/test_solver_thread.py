import asyncio
import subprocess
import sys
import threading
from random import Random

import pytest

from bot.play.lexicons import Lexicons
from bot.play.restarting import Restarting
from bot.play.runner import Defaults, Runner
from bot.play.solver_thread import MAX_WAITING, SolverThread
from engine import Refusal
from engine.advice import Hint, Level
from engine.code_target import CodeRules, CodeTarget
from tests.support.fakes import Clock


def position(secret):
    return CodeTarget(CodeRules(guesses=7), secret, ("1567",)).view()


@pytest.fixture
def solver(tmp_path):
    made = SolverThread(Lexicons(tmp_path))
    yield made
    made.close()


async def test_the_solver_runs_off_the_loop_one_request_a_player_in_a_bounded_queue(
    solver, monkeypatch
):
    release, threads = threading.Event(), set()

    def slow_hint(rules, history):
        threads.add(threading.current_thread())
        release.wait(10)
        return Hint(1, "1234", True)

    monkeypatch.setattr("engine.solver.codes.hints.hint", slow_hint)
    asked = [asyncio.create_task(solver.hint(n, position("1234"))) for n in range(MAX_WAITING)]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="your last hint"):
        await solver.review(0, position("1234"))
    with pytest.raises(Refusal, match="Many players"):
        await solver.hint(999, position("1234"))

    release.set()
    await asyncio.gather(*asked)
    assert len(threads) == 1
    assert threading.current_thread() not in threads
    assert await solver.hint(0, position("1234"))


@pytest.mark.parametrize("level", Level)
async def test_the_computer_cannot_tell_apart_secrets_that_gave_the_same_answers(solver, level):
    one, another = position("1234"), position("1098")
    assert "1234" not in repr(one)
    guesses = [await solver.computer_guess(level, view, Random(5)) for view in (one, another)]
    assert guesses[0] == guesses[1]


async def test_a_closed_thinker_starts_nothing(solver):
    solver.close()
    with pytest.raises(Restarting):
        await solver.hint(1, position("1234"))


async def test_a_dictionary_is_loaded_once_off_the_loop_and_outside_the_transaction(
    store, monkeypatch
):
    loading, release, loads = threading.Event(), threading.Event(), []

    def slow_load(language, built):
        loads.append(language)
        loading.set()
        release.wait(10)
        return {"banana"}

    monkeypatch.setattr("engine.solver.words.lexicon.Lexicon", slow_load)
    runner = Runner(store, Clock(), Defaults())
    asked = asyncio.gather(
        *(runner.write(lambda tx: "banana" in tx.lexicon("en")) for _ in range(2))
    )
    await asyncio.to_thread(loading.wait, 10)
    assert await runner.write(lambda tx: "another player's move")
    release.set()
    assert (await asked, loads) == ([True, True], ["en"])


def test_starting_loads_no_dictionary_and_no_numpy():
    heavy = "{'numpy', 'simplemma', 'wordfreq'} & set(sys.modules)"
    modules = f"import sys, bot.serve, cogs.games, cogs.duels; print({heavy})"
    assert subprocess.check_output([sys.executable, "-c", modules], text=True) == "set()\n"
