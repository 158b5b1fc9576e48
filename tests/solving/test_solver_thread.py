import asyncio
import subprocess
import sys
import threading
from random import Random
from types import SimpleNamespace

import pytest

from bot.play.runner import HostDefaults, Runner
from bot.solving.lexicons import Lexicons
from bot.solving.restarting import Restarting
from bot.solving.solver_thread import MAX_WAITING, SolverThread
from engine import Refusal
from engine.advice import Hint, Level
from engine.targets.code import CodeRules, CodeTarget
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
    guesses = [await solver.computer_guess(1, level, view, Random(5)) for view in (one, another)]
    assert guesses[0] == guesses[1]


@pytest.fixture
def held(monkeypatch):
    """Holds up the thread until `go` is set, and lists what its work was for, in order."""
    held = SimpleNamespace(go=threading.Event(), order=[])

    def work(label):
        assert held.go.wait(10)
        held.order.append(label)

    def adviser_for(target, lexicon, blocked):
        return SimpleNamespace(
            hint=lambda: work(target.label),
            review=lambda: work(target.label),
            guess=lambda level, random: work(target.label),
        )

    monkeypatch.setattr("engine.solver.advisers.adviser_for", adviser_for)
    monkeypatch.setattr("bot.solving.solver_thread.make", lambda label, random: work(label))
    monkeypatch.setattr("bot.solving.solver_thread.explain", work)
    yield held
    held.go.set()


def ask(solver, what, user_id, language=None):
    """Start a piece of work that `held` lists by the player's id."""
    target = SimpleNamespace(label=user_id, rules=SimpleNamespace(language=language))
    asking = {
        "hint": lambda: solver.hint(user_id, target),
        "review": lambda: solver.review(user_id, target),
        "explain": lambda: solver.explain(user_id, SimpleNamespace(clues=user_id)),
        "puzzle": lambda: solver.make_puzzle(user_id, user_id, Random(1)),
        "computer": lambda: solver.computer_guess(user_id, next(iter(Level)), target, Random(1)),
    }
    return asyncio.create_task(asking[what]())


@pytest.mark.parametrize("wanted", ["hint", "review", "explain", "puzzle", "computer"])
@pytest.mark.parametrize("flood", [["puzzle"] * 59, ["computer"] * 10, ["computer", "puzzle"] * 5])
async def test_a_player_waits_for_one_piece_of_anothers_work(solver, held, flood, wanted):
    asked = [*(ask(solver, what, 1) for what in flood), ask(solver, wanted, 2)]
    await asyncio.sleep(0)
    held.go.set()
    await asyncio.gather(*asked)
    assert held.order == [1, 2] + [1] * (len(flood) - 1)


@pytest.mark.parametrize("what", ["puzzle", "computer"])
async def test_players_who_all_ask_for_much_take_turns(solver, held, what):
    asked = [ask(solver, what, user_id) for user_id in (1, 2, 3) for _ in range(4)]
    await asyncio.sleep(0)
    held.go.set()
    await asyncio.gather(*asked)
    assert held.order == [1, 2, 3] * 4


async def test_a_hint_waits_for_one_guess_however_many_duel_the_computer(solver, held):
    asked = [*(ask(solver, "computer", user_id) for user_id in (1, 2, 3)), ask(solver, "hint", 4)]
    await asyncio.sleep(0)
    held.go.set()
    await asyncio.gather(*asked)
    assert held.order == [1, 4, 2, 3]


async def test_a_duel_that_waits_for_its_dictionary_holds_up_no_other(solver, held, monkeypatch):
    built = asyncio.Event()
    monkeypatch.setattr(Lexicons, "load", lambda self, language: built.wait())
    held.go.set()
    waiting = ask(solver, "computer", 1, "de")
    await asyncio.wait_for(ask(solver, "computer", 2), 10)
    built.set()
    await waiting
    assert held.order == [2, 1]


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
    runner = Runner(store, Clock(), HostDefaults())
    asked = asyncio.gather(
        *(runner.write(lambda tx: "banana" in tx.lexicon("en")) for _ in range(2))
    )
    await asyncio.to_thread(loading.wait, 10)
    assert await runner.write(lambda tx: "another player's move")
    release.set()
    assert (await asked, loads) == ([True, True], ["en"])


def test_starting_loads_no_dictionary_and_no_numpy():
    heavy = "{'numpy', 'simplemma', 'wordfreq'} & set(sys.modules)"
    modules = f"import sys, bot.cli.serve, cogs.games, cogs.duels; print({heavy})"
    assert subprocess.check_output([sys.executable, "-c", modules], text=True) == "set()\n"
