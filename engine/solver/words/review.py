"""The review of a finished word: each guess's skill and luck, and one lesson."""

from collections.abc import Container
from dataclasses import replace

import numpy as np

from engine.advice import TOP_MARK, Review, ReviewedGuess, WordPosition
from engine.solver.judging.hindsight import MAX_REVIEWED, Judged, lesson, require_guess, skill
from engine.solver.judging.merit import WIN_BITS
from engine.solver.words.candidates import Candidates, as_played
from engine.solver.words.lexicon import Lexicon
from engine.solver.words.play import choose
from engine.solver.words.word_filter import WordFilter, as_written


def review(
    lexicon: Lexicon, position: WordPosition, avoid: Container[str], revealed: str | None = None
) -> Review:
    """Review the first `MAX_REVIEWED` guesses of a word that was broken, lost or left.

    The guesses stay in keys, and the solver's choices come as they are written.
    `revealed` is the word in keys, if the game has shown it. It decides only which words are
    counted and which guess is the lesson, and never the solver's choices among those words.
    """
    played = len(position.history)
    require_guess(played)
    secret = position.pattern if position.solved else revealed
    legal = Candidates.among(lexicon, position, rare_too=False)
    rare_too = legal.broken_by(secret) is None if secret and not position.solved else not legal

    judged = []
    earlier = replace(position, history=())
    before = Candidates.among(lexicon, earlier, rare_too=rare_too)
    for number in range(1, min(played, MAX_REVIEWED) + 1):
        later = replace(position, history=position.history[:number])
        after = Candidates.among(lexicon, later, rare_too=rare_too)
        word_filter = WordFilter(lexicon, earlier, avoid)
        listed = WordFilter(lexicon, later, avoid).listed(after)
        judged.append(_judge_last(word_filter, later, before, after, secret, listed))
        earlier, before = later, after
    taught = lesson(
        judged,
        played=played,
        won=position.solved,
        remaining=lambda: len(Candidates.among(lexicon, position, rare_too=rare_too)),
    )
    return Review(tuple(each.step for each in judged), *taught)


def _judge_last(
    word_filter: WordFilter,
    later: WordPosition,
    before: Candidates,
    after: Candidates,
    secret: str | None,
    listed: tuple[str, ...],
) -> Judged:
    earlier, typed = word_filter.position, later.history[-1][0]
    guess = as_played(word_filter.lexicon, typed, later.length)
    if later.solved and len(guess) > 1:
        guess = later.pattern
    choice = choose(word_filter, before)

    chances = _chance(before, guess), _chance(before, choice)
    only_a_win_counts = earlier.left == 1 and any(chances)
    merit = _chance if only_a_win_counts else _progress
    if best := merit(before, choice):
        mark = skill(merit(before, guess), best)
    else:
        # The solver can only spell the word out, or knows none, so any progress is as good.
        helped = later.pattern != earlier.pattern or guess == choice or len(before) == 0
        mark = TOP_MARK if helped or merit(before, guess) else 0
    step = ReviewedGuess(
        guess=typed,
        before=len(before),
        after=len(after),
        contradicts=_first_contradicted(word_filter.lexicon, earlier, guess),
        solver_guess=as_written(word_filter.lexicon, earlier, choice),
        skill=mark,
        luck=_luck(before, guess, after) if after else None,
        worst=before.worst_case(guess),
        solver_worst=before.worst_case(choice),
        listed=listed,
    )
    return Judged(
        step,
        cost=_progress(before, choice) - _progress(before, guess),
        solver_after=_left_by(before, choice, secret),
        missed_win=(only_a_win_counts or len(choice) > 1) and chances[0] < chances[1],
    )


def _chance(words: Candidates, guess: str) -> float:
    row = words.broken_by(guess)
    return 0.0 if row is None else float(words.weights[row] / words.weights.sum())


def _progress(words: Candidates, guess: str) -> float:
    """Measure a guess in bits, by what it tells and by its chance of winning."""
    return words.bits(words.answers(guess)) + WIN_BITS * _chance(words, guess) if words else 0.0


def _left_by(words: Candidates, guess: str, secret: str | None) -> int | None:
    """Count the words that a guess would have left, and 0 for a win, if the secret is known."""
    if secret is None or (row := words.broken_by(secret)) is None:
        return None
    answers = words.answers(guess)
    return 0 if answers[row] == words.hidden else int((answers == answers[row]).sum())


def _luck(before: Candidates, guess: str, after: Candidates) -> int | None:
    """Give the percentage chance that more words would have been left, ties counting half."""
    answers = before.answers(guess)
    if not np.ptp(answers):
        return None
    left = np.where(answers == before.hidden, 0, np.bincount(answers)[answers])
    real = left[before.words == after.words[0]][0]
    worse, same = before.weights[left > real].sum(), before.weights[left == real].sum()
    return int((100 * worse + 50 * same) // before.weights.sum())


def _first_contradicted(lexicon: Lexicon, position: WordPosition, word: str) -> int | None:
    if len(word) != position.length:
        return None
    for number, (guess, pattern) in enumerate(position.history, start=1):
        clashes = ((a == guess) != (b == guess) for a, b in zip(word, pattern, strict=True))
        if any(clashes) or as_played(lexicon, guess, position.length) == word:
            return number
    return None
