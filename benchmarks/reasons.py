"""The rows of the hints benchmark that need no bot: how often there are reasons, and how fast.

The games are the modelled beginner's. Their seeds must never be used to tune the reasoning.
"""

import string
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, permutations
from random import Random

from benchmarks.measure import Row, report
from benchmarks.solver import MODES, beginner
from engine.codes.digits import CODE_LENGTHS, MAX_GUESSES, DigitRules, Mode, answer, new_secret
from engine.codes.scoring import Answer, History, score
from engine.deduction import explain
from engine.deduction.findings import matches, scores
from engine.errors import Refusal
from engine.solver.codes.hints import hint
from engine.steps import Claim

GAMES = 500
TIMED_GAMES = 20
_MOST_LINES = 8


def rows() -> Iterator[Row]:
    yield from _reasoned()
    yield from map(_explained, (3, 4, 5))
    yield from _slowest()


def _games(rules: DigitRules, count: int) -> Iterator[History]:
    """Yield the wrong guesses of each game, played to its end."""
    for number in range(count):
        random = Random(f"held out {rules.mode} {rules.digits} {number}")
        secret = new_secret(rules, random)
        history: list[tuple[str, Answer]] = []
        while (guess := beginner(rules, random, history)) != secret:
            history.append((guess, answer(rules.mode, secret, guess)))
        yield history


def _certain(codes: list[str]) -> set[Claim]:
    claims = [Claim(digit, digit in codes[0]) for digit in string.digits]
    claims += (Claim(digit, position=at + 1) for at, digit in enumerate(codes[0]))
    return {claim for claim in claims if all(map(claim.is_true_of, codes))}


def _reasoned() -> Iterator[Row]:
    """Count, by a plain list of codes, the positions that have a fact, and see what they get."""
    rules, every_code = DigitRules(), list(map("".join, permutations(string.digits, 4)))
    unshown, hard = [], []
    for game in _games(rules, GAMES):
        codes = every_code
        for made, (guess, given) in enumerate(game, start=1):
            codes, history = [code for code in codes if score(code, guess) == given], game[:made]
            shown = {Claim(d, False) for tried, got in history if not matches(got) for d in tried}
            if not (facts := _certain(codes) - shown):
                continue
            first = hint(rules, history).findings[0]
            unshown.append(first.fact in facts and 0 < len(first.reasoning) <= _MOST_LINES)
            if any(matches(got) == rules.digits for _, got in history):
                facts = {fact for fact in facts if fact.position}
            if facts:
                hard.append(unshown[-1] and first.fact in facts)
    name = (
        "Four-digit positions with a fact that the board does not show, whose hint reasons to one"
    )
    yield _share(f"{name} in at most {_MOST_LINES} lines", unshown)
    yield _share("The same, without the facts that a score of all four digits tells at sight", hard)


def _explained(digits: int) -> Row:
    rules, found = DigitRules(digits=digits), []
    for game in _games(rules, 2 * GAMES):
        if len(game) >= rules.par and hint(rules, game[: rules.par]).possible == 1:
            found.append(False)
            with suppress(Refusal):
                found[-1] = bool(explain(scores(game[: rules.par])))
    return _share(f"Games of {digits} digits lost at par with one code left, explained", found)


def _share(name: str, held: list[bool]) -> Row:
    share = sum(held) / len(held)
    return name, f"{share:.1%} of {len(held):,}", "at least 90%", share >= 0.9


def _long_games(rules: DigitRules) -> Iterator[History]:
    """Yield games of up to `MAX_GUESSES`: random ones, and timid ones that rule little out."""
    random, alphabet = Random(f"held out long {rules}"), rules.mode.traits.alphabet
    for _ in range(3):
        secret = new_secret(rules, random)
        wild = [new_secret(rules, random) for _ in range(MAX_GUESSES)]
        timid = map("".join, islice(permutations(alphabet, rules.digits), MAX_GUESSES))
        for guesses in (wild, timid):
            wrong = [guess for guess in dict.fromkeys(guesses) if guess != secret]
            yield [(guess, answer(rules.mode, secret, guess)) for guess in wrong[: MAX_GUESSES - 1]]


def _slowest() -> Iterator[Row]:
    every = [DigitRules(mode, digits) for mode in MODES for digits in CODE_LENGTHS]
    usual: list[tuple[float, str]] = []
    long: list[tuple[float, str]] = []
    for rules in (*every, DigitRules(Mode.PEGS)):
        for game in _games(rules, TIMED_GAMES):
            usual += (_timed(rules, game[:made]) for made in range(len(game) + 1))
        for game in _long_games(rules):
            long += (_timed(rules, game[:made]) for made in (10, 30, 100, MAX_GUESSES))
    for name, taken in (
        ("the beginner's games", usual),
        (f"games of up to {MAX_GUESSES} guesses", long),
    ):
        seconds, where = max(taken)
        measure = f"Slowest of {len(taken):,} hints in {name}, at every mode and length"
        yield measure, f"{seconds:.3f} s, {where}", "at most 0.3 s", seconds <= 0.3


def _timed(rules: DigitRules, history: History) -> tuple[float, str]:
    began = time.perf_counter()
    hint(rules, history)
    where = f"in `{rules.mode}` of {rules.digits} after {len(history)}"
    return time.perf_counter() - began, where


if __name__ == "__main__":
    raise SystemExit(not report("Reasons", *rows()))
