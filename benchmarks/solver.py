"""The solver's speed, memory and strength: `python -m benchmarks.solver`."""

import string
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, permutations
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from engine.advice import Level
from engine.codes.digits import CODE_LENGTHS, MAX_GUESSES, DigitRules, Mode, answer, new_secret
from engine.codes.scoring import Answer, History, Score
from engine.solver.codes.candidates import fitting
from engine.solver.codes.hints import hint
from engine.solver.codes.opponent import choose_guess
from engine.solver.codes.review import review

Player = Callable[[History], str]

MODES = [mode for mode in Mode if set(mode.traits.par) == set(CODE_LENGTHS)]
"""The modes that come in every length. `benchmarks.puzzles` times pegs."""
LONG_GAMES = 100
LEVEL_GAMES = 1000
BEGINNER_SLIP = 0.2
"""The chance that the modelled beginner overlooks an older answer when choosing a guess."""
OPENING = "012345678"
VAGUEST = Score(1, 7)
"""An answer to `OPENING` that leaves about a third of all codes."""


class Row(NamedTuple):
    """One line of the report. A figure without a target always holds."""

    name: str
    figure: str
    target: str = ""
    holds: bool = True


def main() -> bool:
    """Print the measurements as a Markdown table, and return whether every target holds."""
    return report("Solver", _cold_start, _long_games, _counting, _reviews, _levels, _memory)


def report(title: str, *measures: Callable[[], Iterator[Row]]) -> bool:
    print(f"\n## {title}\n\n| {title} | Measured | Target | |\n|---|---|---|---|")
    holds = True
    for measure in measures:
        for row in measure():
            verdict = ("met" if row.holds else "MISSED") if row.target else ""
            print(f"| {row.name} | {row.figure} | {row.target} | {verdict} |", flush=True)
            holds &= row.holds
    return holds


def _cold_start() -> Iterator[Row]:
    program = f"""
import time
from engine import DigitRules
started = time.perf_counter()
from engine.solver.codes.hints import hint
loaded = time.perf_counter()
hint(DigitRules("score", 9), [({OPENING!r}, {tuple(VAGUEST)})])
print(loaded - started, time.perf_counter() - loaded)
"""
    loading, first = map(float, run_fresh(program).split())
    yield Row("Importing the solver and numpy, once per process", f"{loading:.3f} s")
    yield Row("First nine-digit hint of a process", f"{first:.3f} s", "< 0.3 s", first < 0.3)


def _long_games() -> Iterator[Row]:
    for mode in MODES:
        rules, secrets = DigitRules(mode, 9), Random(1)
        seconds: list[float] = []
        player = partial(_timed_hint, rules, seconds)
        needed = mean(_play(rules, new_secret(rules, secrets), player) for _ in range(LONG_GAMES))
        name = f"Nine digits, `{mode}`: slowest of {len(seconds)} hints"
        yield Row(name, f"{max(seconds):.3f} s", "< 0.3 s", max(seconds) < 0.3)
        row = Row(f"Nine digits, `{mode}`: mean guesses, {LONG_GAMES} secrets", f"{needed:.2f}")
        yield row._replace(target="≤ 9.6", holds=needed <= 9.6) if mode is Mode.SCORE else row


def nine_digit_hint_seconds(games: int) -> list[float]:
    """Time every hint of some games in each mode."""
    seconds: list[float] = []
    for mode in MODES:
        rules, secrets = DigitRules(mode, 9), Random(1)
        for _ in range(games):
            _play(rules, new_secret(rules, secrets), partial(_timed_hint, rules, seconds))
    return seconds


def _timed_hint(rules: DigitRules, seconds: list[float], history: History) -> str:
    started = time.perf_counter()
    guess = hint(rules, history).guess
    seconds.append(time.perf_counter() - started)
    return guess


def _counting() -> Iterator[Row]:
    started = time.perf_counter()
    expected = _count_in_plain_python(OPENING, VAGUEST)
    plain = time.perf_counter() - started
    started = time.perf_counter()
    counts = [len(fitting(DigitRules(Mode.SCORE, 9), [(OPENING, VAGUEST)])) for _ in range(10)]
    fast = (time.perf_counter() - started) / len(counts)
    yield Row(
        f"Counting {expected:,} nine-digit codes, against a plain Python filter",
        f"{fast * 1000:.1f} ms against {plain:.1f} s: {plain / fast:.0f} times as fast",
        "≥ 100 times",
        plain / fast >= 100 and set(counts) == {expected},
    )


def _count_in_plain_python(guess: str, given: Score) -> int:
    digits = set(guess)
    return sum(
        sum(map(str.__eq__, code, guess)) == given.exact
        and len(digits.intersection(code)) == given.exact + given.misplaced
        for code in permutations(string.digits, len(guess))
    )


def _reviews() -> Iterator[Row]:
    """Time the review of games whose guesses keep many codes possible, as those are slowest."""
    random = Random(2)
    timid = ["".join(code) for code in islice(permutations(OPENING), MAX_GUESSES)]
    slowest = 0.0
    for mode in MODES:
        rules = DigitRules(mode, 9)
        wild = [new_secret(rules, random) for _ in range(MAX_GUESSES)]
        for guesses in (timid, wild, [OPENING] * MAX_GUESSES):
            history = [(guess, answer(mode, "093456712", guess)) for guess in guesses]
            started = time.perf_counter()
            review(rules, history)
            slowest = max(slowest, time.perf_counter() - started)
    name = f"Slowest review of a nine-digit game of {MAX_GUESSES} guesses"
    yield Row(name, f"{slowest:.2f} s", "≤ 2 s", slowest <= 2)


def _levels() -> Iterator[Row]:
    for mode in MODES:
        rules = DigitRules(mode)
        players: dict[str, Player] = {"careful beginner": partial(beginner, rules, Random(3))}
        for level in Level:
            players[f"`{level}`"] = partial(choose_guess, level, rules, random=Random(3))
        means = []
        for name, player in players.items():
            secrets = Random(4)
            needed = [_play(rules, new_secret(rules, secrets), player) for _ in range(LEVEL_GAMES)]
            in_par = mean(count <= rules.par for count in needed)
            means.append(mean(needed))
            row = Row(f"Four digits, `{mode}`: {name}", f"{means[-1]:.2f}, {in_par:.0%} within par")
            if name == f"`{Level.EASY}`":
                row = row._replace(target="slower than the beginner", holds=means[-1] > means[0])
            yield row


def beginner(rules: DigitRules, random: Random, history: History) -> str:
    """Guess any untried code that fits the latest answer and most of the older ones."""
    heeded = [move for move in history[:-1] if random.random() >= BEGINNER_SLIP]
    while True:
        guess = choose_guess(Level.NORMAL, rules, [*heeded, *history[-1:]], random)
        if guess not in dict(history):
            return guess


def _memory() -> Iterator[Row]:
    # Linux alone reports a peak that is not inherited from the parent process.
    if not Path("/proc/self/status").exists():
        return
    program = f"""
from engine.codes.digits import DigitRules, Mode, answer
from engine.solver.codes.review import review
for mode in map(Mode, {[mode.value for mode in MODES]}):
    for length in {CODE_LENGTHS}:
        secret = "093456712"[:length]
        guesses = [{OPENING!r}[:length], "102345678"[:length], secret]
        review(DigitRules(mode, length), [(g, answer(mode, secret, g)) for g in guesses])
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
    peak = int(run_fresh(program)) / 1024
    yield Row(
        "Peak memory of a process using every length", f"{peak:.0f} MB", "< 130 MB", peak < 130
    )


def _play(rules: DigitRules, secret: str, player: Player) -> int:
    history: list[tuple[str, Answer]] = []
    while (guess := player(history)) != secret:
        history.append((guess, answer(rules.mode, secret, guess)))
    return len(history) + 1


def run_fresh(program: str) -> str:
    root = Path(__file__).parents[1]
    return subprocess.check_output([sys.executable, "-c", program], cwd=root, text=True)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
