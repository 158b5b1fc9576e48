"""Hints, reviews and the computer's guesses for pegs: four of six kinds, which may repeat.

`history` holds each guess with its score, and `allowance` is the number of guesses allowed, or None
for no limit. A malformed history, and one that no code fits, raise `Refusal`. So does a solved
one, except in `review`.
"""

from collections.abc import Iterable
from random import Random

import numpy as np
from numpy.typing import NDArray

from engine.advice import Hint, Lesson, Level, Review, ReviewedGuess
from engine.digits import History, Score
from engine.errors import Refusal
from engine.solver.codes import peg_book
from engine.solver.codes.digit_codes import WIN
from engine.solver.codes.history import is_solved
from engine.solver.codes.peg_candidates import (
    CODES,
    NUMBERS,
    PEGS,
    SCORE_IDS,
    score_id,
    score_of,
    score_table,
)
from engine.solver.judging.hindsight import MAX_REVIEWED, Judged, lesson, luck, require_guess, skill
from engine.solver.judging.merit import WIN_BITS, merit

_EASY_MEMORY = 2
"""How many of the latest scores `easy` heeds."""

_Moves = tuple[tuple[str, Score], ...]
_Numbers = NDArray[np.int64]
"""Codes by their number in `CODES`, or counts of codes."""


def best_guess(history: History, allowance: int | None) -> str:
    """Give a strong next guess: always the same for one history, and never one already tried."""
    moves = _read_open(history)
    return _choose(moves, allowance, _possible(moves))


def hint(history: History, allowance: int | None) -> Hint:
    """Count the possible codes and give the guess of `best_guess`."""
    moves = _read_open(history)
    codes = _possible(moves)
    guess = _choose(moves, allowance, codes)
    optimal = peg_book.is_proven(moves, allowance) and peg_book.follow(moves) == guess
    if NUMBERS[guess] in codes:
        # Nothing beats a guess that may win on the last try, or whose miss gives the code away.
        optimal |= _left(moves, allowance) == 1 or len(_part_sizes(guess, codes)) == len(codes)
    return Hint(len(codes), guess, optimal)


def choose_guess(level: Level, history: History, allowance: int | None, random: Random) -> str:
    """Give the computer's next guess, never one already tried."""
    moves = _read_open(history)
    codes = _possible(moves)
    if Level(level) is Level.HARD:
        return _choose(moves, allowance, codes)
    if Level(level) is Level.EASY:
        codes = _fitting(moves[-_EASY_MEMORY:])
    tried = {guess for guess, _ in moves}
    fitting = (CODES[int(number)] for number in codes)
    return random.choice([code for code in fitting if code not in tried])


def review(history: History, allowance: int | None, revealed: str | None = None) -> Review:
    """Review the first `MAX_REVIEWED` guesses of a game that was won, lost or given up.

    `revealed` is the code, if the game has shown it. It decides only which guess is the lesson.
    """
    moves = _read(history)
    require_guess(len(moves))
    remaining = len(_possible(moves))
    won = is_solved(moves)
    secret = moves[-1][0] if won else revealed
    judged = [
        _judge_last(moves[:played], allowance, secret)
        for played in range(1, min(len(moves), MAX_REVIEWED) + 1)
    ]
    taught = lesson(judged, played=len(moves), won=won, remaining=lambda: remaining)
    return Review(tuple(each.step for each in judged), *taught)


def _judge_last(moves: _Moves, allowance: int | None, secret: str | None) -> Judged:
    earlier, guess = moves[:-1], moves[-1][0]
    before, after = _fitting(earlier), len(_fitting(moves))
    left = _left(earlier, allowance)
    choice = _choose(earlier, allowance, before)
    wrong = (n for n, (tried, given) in enumerate(earlier, 1) if score_of(guess, tried) != given)
    contradicts = next(wrong, None)

    played = _part_sizes(guess, before), contradicts is None
    best = _part_sizes(choice, before), NUMBERS[choice] in before
    step = ReviewedGuess(
        guess=guess,
        before=len(before),
        after=after,
        contradicts=contradicts,
        solver_guess=choice,
        skill=skill(merit(*played, left), merit(*best, left)),
        luck=luck(played[0], after, can_win=contradicts is None, won=is_solved(moves)),
    )
    fault = Lesson.HEED_ANSWERS if contradicts else Lesson.SPLIT_BETTER
    solver_after = None
    if secret == choice:
        solver_after = 0
    elif secret:
        solver_after = len(_fitting((*earlier, (choice, score_of(secret, choice)))))
    cost = merit(*best, None) - merit(*played, None)
    return Judged(step, Lesson.FINISH if len(before) == 1 else fault, cost, solver_after)


def _choose(moves: _Moves, allowance: int | None, codes: _Numbers) -> str:
    left = _left(moves, allowance)
    # A strategy that counts on more guesses than are allowed must not spend the last two.
    too_long = allowance is not None and allowance < peg_book.PEGS_BOOK.allowance
    stored = None if too_long and left in (1, 2) else peg_book.follow(moves)
    return stored or _improvise(codes, left)


def _improvise(codes: _Numbers, left: int | None) -> str:
    """Pick the guess of most merit, preferring a possible code. One already tried has no merit."""
    if len(codes) <= 2 or left == 1:
        return CODES[int(codes[0])]
    cells = score_table()[codes] + np.arange(len(CODES)) * SCORE_IDS
    sizes = np.bincount(cells.ravel(), minlength=len(CODES) * SCORE_IDS).reshape(len(CODES), -1)
    can_win = sizes[:, WIN] > 0
    # This ranks all the guesses at once as `merit` would. Rounding lets equal splits tie.
    doubt = (sizes * np.log2(np.maximum(sizes, 1))).sum(axis=1)
    ranks = [~can_win, np.round(doubt - WIN_BITS * can_win, 6)]
    if left == 2:
        ranks.append(-np.count_nonzero(sizes, axis=1))
    return CODES[int(np.lexsort(ranks)[0])]


def _part_sizes(guess: str, codes: _Numbers) -> _Numbers:
    """Count the codes behind each score that the guess can get."""
    sizes = np.bincount(score_table()[NUMBERS[guess], codes])
    return sizes[sizes > 0]


def _left(moves: _Moves, allowance: int | None) -> int | None:
    """Count the guesses still allowed. Play past the allowance is treated as having no limit."""
    return None if allowance is None or len(moves) >= allowance else allowance - len(moves)


def _fitting(moves: _Moves) -> _Numbers:
    fits = np.ones(len(CODES), np.bool_)
    for guess, given in moves:
        fits &= score_table()[NUMBERS[guess]] == score_id(given)
    return np.flatnonzero(fits)


def _possible(moves: _Moves) -> _Numbers:
    codes = _fitting(moves)
    if not len(codes):
        raise Refusal("No code fits all of those answers. Check them for a mistake.")
    return codes


def _read(history: Iterable[object]) -> _Moves:
    """Return the history with every answer as a `Score`, or refuse it. Lists are accepted too."""
    moves: list[tuple[str, Score]] = []
    for number, move in enumerate(history, start=1):
        if is_solved(moves):
            raise Refusal(f"The code was already found at guess {number - 1}. Remove what follows.")
        if not isinstance(move, tuple | list) or len(move) != 2:
            raise Refusal(f"Entry {number} of the history must be a guess and its answer.")
        guess, answer = move
        if not isinstance(guess, str) or guess not in NUMBERS:
            raise Refusal(f"Guess {number} must be a string of {PEGS} pegs, each from 1 to 6.")
        match answer:
            case [int(exact), int(misplaced)] if 0 <= exact <= exact + misplaced <= PEGS:
                moves.append((guess, Score(exact, misplaced)))
            case _:
                raise Refusal(
                    f"Answer {number} must be a score: the exact and the misplaced count, "
                    f"together at most {PEGS}."
                )
    return tuple(moves)


def _read_open(history: Iterable[object]) -> _Moves:
    moves = _read(history)
    if is_solved(moves):
        raise Refusal("That code is already found. Start a new game to play on.")
    return moves
